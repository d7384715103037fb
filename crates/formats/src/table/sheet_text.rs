//! Writes a sheet's cells out as comma-separated text, so that it is read as any other table is.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use calamine::Data;
use tiles::Diagnostic;

use super::workbook_errors::{damaged, too_large};
use crate::limits;

/// A row and a column, from 0.
pub type Place = (u32, u32);

#[derive(Default)]
pub struct SheetText {
    text: String,
    /// The cell at the end of the text.
    last: Option<Place>,
    /// The last row of each merged cell, by its first place.
    merges: BTreeMap<Place, u32>,
    /// The places that merged cells reach next, with their values and last rows.
    carried: BTreeMap<Place, (Data, u32)>,
}

impl SheetText {
    /// A cell that is merged over several rows holds for each of them.
    pub fn merge_down(&mut self, first: Place, last_row: u32) {
        self.merges.insert(first, last_row);
    }

    /// Adds the next cell, in reading order.
    pub fn push(&mut self, place: Place, value: &Data) -> Result<(), Diagnostic> {
        if *value == Data::Empty {
            return Ok(());
        }
        self.carry_to(place)?;
        if self.last == Some(place) {
            // A merged cell covers it.
            return Ok(());
        }
        if let Some(last_row) = self.merges.remove(&place) {
            self.carried.insert(place, (value.clone(), last_row));
            return self.carry_to(place);
        }
        self.put(place, value)
    }

    pub fn finish(mut self) -> Result<String, Diagnostic> {
        self.carry_to((self.last.unwrap_or_default().0, u32::MAX))?;
        Ok(self.text)
    }

    fn carry_to(&mut self, end: Place) -> Result<(), Diagnostic> {
        while let Some(next) = self.carried.first_entry().filter(|next| *next.key() <= end) {
            let ((row, column), (value, last_row)) = next.remove_entry();
            self.put((row, column), &value)?;
            if row < last_row {
                self.carried.insert((row + 1, column), (value, last_row));
            }
        }
        Ok(())
    }

    fn put(&mut self, place: Place, value: &Data) -> Result<(), Diagnostic> {
        if self.last >= Some(place) {
            return Err(damaged("its cells are out of order"));
        }
        let (row, column) = self.last.replace(place).unwrap_or_default();
        let lines = (place.0 - row) as usize;
        let commas = (if lines > 0 { place.1 } else { place.1 - column }) as usize;
        if (self.text.len() + lines + commas) as u64 > limits::WORKBOOK_BYTES {
            return Err(too_large(limits::WORKBOOK_BYTES));
        }
        self.text.extend(std::iter::repeat_n('\n', lines));
        self.text.extend(std::iter::repeat_n(',', commas));
        self.write(value).map_err(damaged)
    }

    fn write(&mut self, value: &Data) -> fmt::Result {
        match value {
            Data::String(text) if text.contains([',', '"', '\n', '\r']) || text.trim() != text => {
                // A line separator in place of each line end keeps a row on one line.
                let text = text.replace("\r\n", "\n").replace(['\n', '\r'], "\u{2028}");
                write!(self.text, "\"{}\"", text.replace('"', "\"\""))
            }
            // A spreadsheet keeps 15 digits, and shows a longer number like this.
            Data::Float(number) if number.abs() >= 1e15 => self
                .text
                .write_str(&format!("{number:.5E}").replace('E', "E+")),
            Data::DateTime(date) => {
                let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
                write!(self.text, "{year:04}-{month:02}-{day:02}")?;
                match (hour, minute, second) {
                    (0, 0, 0) => Ok(()),
                    _ => write!(self.text, " {hour:02}:{minute:02}:{second:02}"),
                }
            }
            other => write!(self.text, "{other}"),
        }
    }
}
