//! Small damage to a file that a class shares, which must not cost everyone their rows.

use formats::sets::split_table_with;
use formats::{Source, Table};
use tiles::Diagnostic;

const MAX_STRAY_QUOTES: usize = 20;
const MAX_STRAY_ZEROS: usize = 20;

/// Drops the few zero bytes that, pasted into the cells of a text file, would make it binary.
pub fn drop_stray_zeros(bytes: &mut Vec<u8>) {
    if !bytes.contains(&0) {
        return;
    }
    let count = |wanted: u8| {
        bytes
            .iter()
            .filter(|&&byte| byte == wanted)
            .take(MAX_STRAY_ZEROS + 1)
            .count()
    };
    if count(0) <= MAX_STRAY_ZEROS.min(count(b'\n').saturating_sub(1))
        && str::from_utf8(bytes).is_ok()
    {
        bytes.retain(|&byte| byte != 0);
    }
}

/// Splits text into cells. A quote that one student left open must not cost the others their rows,
/// so its line is read as if it had no quotes.
pub fn table_of(mut source: Source, columns: &[(String, String)]) -> Result<Table, Diagnostic> {
    for _ in 0..MAX_STRAY_QUOTES {
        if !source.text.contains('"') || formats::table::json::is_json(&source) {
            break;
        }
        let (name, text) = (source.name.clone(), source.text.clone());
        let error = match split_table_with(source, columns) {
            Ok(table) => return Ok(table),
            Err(error) => error,
        };
        let stray = error.line().ok_or(error)?;
        let lines = text.split_inclusive('\n').zip(1..);
        let unquoted = lines.map(|(line, number)| {
            if number == stray {
                line.replace('"', "")
            } else {
                line.to_owned()
            }
        });
        source = Source::decode(&name, unquoted.collect::<String>().into_bytes())?;
    }
    split_table_with(source, columns)
}
