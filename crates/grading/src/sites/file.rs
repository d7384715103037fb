//! Reads any site's export, and writes rows the way that it was written.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use formats::source::{Origin, file_name, read_bytes};
use formats::table::{Dialect, Heading, TITLE_ROWS, load};
use formats::{Row, Table, needs_guard};
use tiles::Diagnostic;

use super::export::{Export, Wanted};
use super::{blackboard, brightspace, canvas, moodle};

const HEADINGS: &str =
    "student id lastname username identifier grade orgdefinedid endoflineindicator";

type IsHeader = fn(Row, &[Row]) -> bool;
type Reader = fn(Row, &[Row], &Wanted) -> Result<Export, Diagnostic>;
/// The most peculiar headers first.
const SITES: [(IsHeader, Reader); 4] = [
    (brightspace::is_header, brightspace::read),
    (blackboard::is_header, blackboard::read),
    (canvas::is_header, canvas::read),
    (moodle::is_header, moodle::read),
];

/// How a table is written.
pub struct Format {
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
    separator: u8,
    has_carriage_returns: bool,
}

impl Default for Format {
    fn default() -> Self {
        Self {
            encoding: UTF_8,
            has_byte_order_mark: false,
            separator: b',',
            has_carriage_returns: false,
        }
    }
}

/// `None` if the file is no site's export.
pub fn read_export(
    path: &Path,
    wanted: &Wanted,
    encoding: Option<&str>,
) -> Result<Option<(Export, Format)>, Diagnostic> {
    let bytes = read_bytes(path)?;
    let has_byte_order_mark = Encoding::for_bom(&bytes).is_some();
    let has_carriage_returns = bytes
        .windows(2)
        .any(|pair| pair == b"\r\n" || pair == b"\r\0");
    let encoding = encoding.filter(|_| str::from_utf8(&bytes).is_err());
    let encoding = encoding.and_then(|label| Encoding::for_label(label.as_bytes()));
    let source = load(&file_name(path), bytes, None, encoding)?;
    let dialect = Dialect::of(&source, &|name| {
        if HEADINGS.split(' ').any(|known| known == name) {
            Heading::Known
        } else {
            Heading::Unknown
        }
    });
    let format = match source.origin {
        Origin::Text(encoding) => Format {
            encoding: Encoding::for_label(encoding.as_bytes()).unwrap_or(UTF_8),
            has_byte_order_mark,
            separator: dialect.separator.unwrap_or(b','),
            has_carriage_returns,
        },
        Origin::Sheet(_) => Format::default(),
    };
    let table = Table::split(source, dialect)?;
    let rows: Vec<Row> = table.rows().collect();
    for (at, &header) in rows.iter().enumerate().take(TITLE_ROWS) {
        // Joined exports repeat their header.
        let mut below = rows[at + 1..].to_vec();
        below.retain(|row| !row.cells().eq(header.cells()));
        if let Some((_, read)) = SITES
            .iter()
            .find(|(is_header, _)| is_header(header, &below))
        {
            let export = read(header, &below, wanted)?;
            if export.lines.is_empty() {
                let empty = Diagnostic::error("the export lists no student")
                    .with_fix("clear the site's filters, and export it again");
                return Err(header.locate(0, empty));
            }
            return Ok(Some((export, format)));
        }
    }
    Ok(None)
}

impl Format {
    /// The site would show a guard in the instructor's own `comments`, so they get none.
    pub fn write(&self, rows: &[Vec<String>], comments: Option<usize>) -> anyhow::Result<Vec<u8>> {
        let mut builder = csv::WriterBuilder::new();
        if self.has_carriage_returns {
            builder.terminator(csv::Terminator::CRLF);
        }
        let mark = if self.has_byte_order_mark {
            "\u{feff}"
        } else {
            ""
        };
        let mut csv = builder
            .delimiter(self.separator)
            .from_writer(Vec::from(mark));
        // Moodle's `-` for no date is no formula.
        let guard = |(at, cell): (usize, &String)| {
            if cell != "-" && Some(at) != comments && needs_guard(cell) {
                format!("'{cell}")
            } else {
                cell.clone()
            }
        };
        for row in rows {
            csv.write_record(row.iter().enumerate().map(guard))?;
        }
        let text = String::from_utf8(csv.into_inner()?)?;
        // The library does not encode UTF-16.
        Ok(match self.encoding {
            little if little == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            big if big == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            other => other.encode(&text).0.into_owned(),
        })
    }
}
