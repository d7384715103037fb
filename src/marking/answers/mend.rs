//! Small damage to a file that a class shares, which must not cost everyone their rows.

use std::fs::File;
use std::io::Read;

use super::AnswerFile;
use crate::files::{Diagnostic, Source, Table};
use crate::sets::split_table;

const MAX_STRAY_QUOTES: usize = 20;
const MAX_STRAY_ZEROS: usize = 20;
const MAX_MENDED_BYTES: u64 = 128 << 20;

/// The text of a file that only a few zero bytes, pasted into its cells, make binary.
pub fn without_stray_zeros(file: &AnswerFile) -> Option<Source> {
    let mut text = String::new();
    let size = File::open(&file.path)
        .ok()?
        .take(MAX_MENDED_BYTES)
        .read_to_string(&mut text)
        .ok()?;
    let zeros = text.matches('\0').take(MAX_STRAY_ZEROS + 1).count();
    if size as u64 == MAX_MENDED_BYTES || zeros > MAX_STRAY_ZEROS.min(text.lines().skip(1).count())
    {
        return None;
    }
    Source::decode(&file.name(), text.replace('\0', "").into_bytes()).ok()
}

/// Splits text into cells. A quote that one student left open must not cost the others their rows,
/// so its line is read as if it had no quotes.
pub fn table_of(mut source: Source) -> Result<Table, Diagnostic> {
    for _ in 0..MAX_STRAY_QUOTES {
        if !source.text.contains('"') {
            break;
        }
        let (name, text) = (source.name.clone(), source.text.clone());
        let error = match split_table(source) {
            Ok(table) => return Ok(table),
            Err(error) => error,
        };
        let stray = error.line().ok_or(error)?;
        let mut mended = String::with_capacity(text.len());
        for (line, number) in text.split_inclusive('\n').zip(1..) {
            if number == stray {
                mended.push_str(&line.replace('"', ""));
            } else {
                mended.push_str(line);
            }
        }
        source = Source::decode(&name, mended.into_bytes())?;
    }
    split_table(source)
}
