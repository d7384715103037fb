//! What `calamine` does not tell of an `.ods` file: which cells are merged, and how much memory its
//! repeated rows and cells will take. Both stand in the attributes of a few tags.

use std::io::BufRead;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use tiles::Diagnostic;

use super::sheet_text::Place;
use super::workbook_errors::{damaged, too_large};
use crate::limits;

/// `calamine` keeps a value and a formula for every place up to a sheet's last filled row and column.
const BYTES_A_PLACE: u64 = 56;
/// As in every spreadsheet.
const MOST_COLUMNS: usize = 16_384;

/// A sheet's merged cells, each by its first place and its last row.
pub type Merges = Vec<(Place, u32)>;

/// The merged cells of each sheet of `content.xml`, unless it would unpack past the limit.
pub fn read(content: impl BufRead) -> Result<Vec<Merges>, Diagnostic> {
    let (mut layout, mut buffer) = (Layout::default(), Vec::new());
    let mut reader = Reader::from_reader(content);
    while layout.bytes() <= limits::WORKBOOK_BYTES {
        let spaces = match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(layout.sheets),
            Event::Start(tag) | Event::Empty(tag) => layout.add(&tag),
            _ => 0,
        };
        let size = (buffer.len() as u64 + spaces).saturating_mul(layout.copies);
        layout.written = layout.written.saturating_add(size);
        buffer.clear();
    }
    Err(too_large(limits::WORKBOOK_BYTES))
}

#[derive(Default)]
struct Layout {
    sheets: Vec<Merges>,
    /// The place after the current cell, and after the repeats of it and of its row.
    end: Place,
    row_repeats: u32,
    /// How many places the current cell fills: none if it is empty.
    copies: u64,
    /// How many rows and columns of this sheet are in use.
    extent: Place,
    earlier_places: u64,
    /// The size of the filled cells, with their repeats written out.
    written: u64,
}

impl Layout {
    /// Notes a tag, and returns the number of spaces that it stands for.
    fn add(&mut self, tag: &BytesStart) -> u64 {
        match tag.name().as_ref() {
            "table:table" => {
                self.earlier_places = self.places();
                (self.end, self.extent, self.copies) = Default::default();
                self.sheets.push(Merges::new());
            }
            "table:table-row" => {
                self.row_repeats = count_in(tag, "table:number-rows-repeated");
                (self.end, self.copies) = ((self.end.0.saturating_add(self.row_repeats), 0), 0);
            }
            "table:table-cell" | "table:covered-table-cell" => self.add_cell(tag),
            "text:s" => return count_in(tag, "text:c").into(),
            _ => {}
        }
        0
    }

    fn add_cell(&mut self, tag: &BytesStart) {
        let repeats = count_in(tag, "table:number-columns-repeated");
        let (row, column) = (self.end.0 - self.row_repeats.min(self.end.0), self.end.1);
        self.end.1 = column.saturating_add(repeats);
        self.copies = 0;
        if !tag.contains("office:") && !tag.contains("table:formula") {
            return;
        }
        self.copies = u64::from(repeats) * u64::from(self.row_repeats);
        self.extent = (self.end.0, self.extent.1.max(self.end.1));
        let rows = count_in(tag, "table:number-rows-spanned");
        if let Some(merges) = self.sheets.last_mut().filter(|_| rows > 1) {
            let last_row = row.saturating_add(rows - 1);
            let columns = (column..self.end.1).take(MOST_COLUMNS);
            merges.extend(columns.map(|column| ((row, column), last_row)));
        }
    }

    fn places(&self) -> u64 {
        let places = u64::from(self.extent.0) * u64::from(self.extent.1);
        places.saturating_add(self.earlier_places)
    }

    fn bytes(&self) -> u64 {
        self.places()
            .saturating_mul(BYTES_A_PLACE)
            .max(self.written)
    }
}

/// The value of an attribute that counts something, which is 1 where it is left out.
fn count_in(tag: &BytesStart, name: &str) -> u32 {
    let attribute = tag.try_get_attribute(name).ok().flatten();
    let count = attribute.and_then(|it| it.value.parse::<u64>().ok());
    count.map_or(1, |count| count.try_into().unwrap_or(u32::MAX))
}
