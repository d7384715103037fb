//! CSV in which text stays text when a spreadsheet opens it.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use tiles::characters::is_invisible;

/// Writes rows a cell at a time, with no allocation for a row. A cell whose first visible character
/// would start a formula gets a leading `'`.
pub struct CsvWriter<W: Write> {
    writer: csv::Writer<W>,
    row: csv::ByteRecord,
    text: String,
}

impl<W: Write> CsvWriter<W> {
    pub fn new(out: W) -> Self {
        Self {
            writer: csv::WriterBuilder::new()
                .flexible(true)
                // In quotes, a first cell such as `# 1` is not read back as a comment.
                .comment(Some(b'#'))
                .buffer_capacity(64 * 1024)
                .from_writer(out),
            row: csv::ByteRecord::new(),
            text: String::new(),
        }
    }

    /// Writes a whole row.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        for cell in cells {
            self.cell(cell.as_ref());
        }
        self.end_row()
    }

    /// Adds a cell to the row in hand.
    pub fn cell(&mut self, text: &str) {
        if needs_guard(text) {
            self.row.push_field(format!("'{text}").as_bytes());
        } else {
            self.row.push_field(text.as_bytes());
        }
    }

    /// Adds a cell that holds a value as it displays.
    pub fn display(&mut self, value: impl Display) {
        // Writing to a `String` cannot fail.
        self.build(|text| _ = write!(text, "{value}"));
    }

    /// Adds a cell whose text `fill` appends to an empty string.
    pub fn build(&mut self, fill: impl FnOnce(&mut String)) {
        let mut text = std::mem::take(&mut self.text);
        text.clear();
        fill(&mut text);
        self.cell(&text);
        self.text = text;
    }

    pub fn end_row(&mut self) -> io::Result<()> {
        self.writer.write_byte_record(&self.row)?;
        self.row.clear();
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }

    /// Writes what is still buffered. Dropping the writer would hide an error.
    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Adds a cell as [`CsvWriter`] writes it, in half the time, for files of millions of rows.
pub fn push_cell(row: &mut Vec<u8>, text: &str) {
    let is_special = |byte| matches!(byte, b',' | b'"' | b'#' | b'\n' | b'\r');
    let guard = needs_guard(text).then_some(b'\'');
    if text.bytes().fold(false, |any, byte| any | is_special(byte)) {
        row.push(b'"');
        row.extend(guard);
        for part in text.as_bytes().split_inclusive(|&byte| byte == b'"') {
            row.extend_from_slice(part);
            row.extend(part.last().filter(|&&byte| byte == b'"'));
        }
        row.push(b'"');
    } else {
        row.extend(guard);
        row.extend_from_slice(text.as_bytes());
    }
}

/// Whether a cell needs a `'` in front: it would start a formula, or would lose its own `'` for
/// looking like a guarded one.
pub fn needs_guard(text: &str) -> bool {
    let is_unseen = |c: char| c.is_whitespace() || c.is_control() || is_invisible(c);
    match text.as_bytes().first() {
        None | Some(b'0'..=b'9' | b'a'..=b'z') => false,
        Some(_) => (text.trim_start_matches('\''))
            .trim_start_matches(is_unseen)
            .starts_with(['=', '+', '-', '@']),
    }
}

/// A cell as it was before [`CsvWriter`] guarded it.
#[inline]
pub fn unguarded(text: &str) -> &str {
    (text.strip_prefix('\'').filter(|rest| needs_guard(rest))).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_cells_that_would_start_a_formula_are_guarded() {
        let mut out = Vec::new();
        let mut csv = CsvWriter::new(&mut out);
        csv.row(["=1+1", " = $0", "\t@x", "\u{200b}+1", "a=b", "", "x,\"y\""])
            .unwrap();
        csv.display(-1);
        csv.end_row().unwrap();
        csv.finish().unwrap();
        assert_eq!(
            String::from_utf8(out).unwrap(),
            "'=1+1,' = $0,'\t@x,'\u{200b}+1,a=b,,\"x,\"\"y\"\"\"\n'-1\n"
        );
    }

    #[test]
    fn a_cell_is_encoded_as_the_csv_writer_encodes_it() {
        let parts = [
            "", "a", "é", " ", ",", "\"", "#", "\n", "\r", "=", "\u{200b}",
        ];
        for one in parts {
            for text in parts
                .iter()
                .flat_map(|two| parts.map(|three| [one, two, three].concat()))
            {
                let mut expected = Vec::new();
                let mut csv = CsvWriter::new(&mut expected);
                csv.row([&*text, "end"]).unwrap();
                csv.finish().unwrap();
                let mut cell = Vec::new();
                push_cell(&mut cell, &text);
                assert_eq!([cell, b",end\n".into()].concat(), expected, "{text:?}");
            }
        }
    }
}
