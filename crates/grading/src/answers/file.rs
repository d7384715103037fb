//! Opens one file of answers. Its ending decides whether it is a table.

use encoding_rs::Encoding;
use formats::sets::split_table_with;
use formats::source::has_extension;
use formats::table::json::is_json;
use formats::table::load;
use formats::{Source, Table};
use tiles::Diagnostic;

use super::entries::Entries;

const TABLES: [&str; 6] = ["csv", "tsv", "tab", "xlsx", "xlsm", "ods"];
const JSON: [&str; 3] = ["json", "jsonl", "ndjson"];
/// One student's answers may be this large, and larger still for each entry.
const STUDENT_BYTES: usize = 16 << 20;
/// A path takes each tile across the board a few times, and a run's results write it three times.
const BYTES_A_CELL_AND_SIDE: usize = 64;

pub enum Opened {
    Text(Source),
    Table(Table),
}

pub enum Failure {
    /// The file is binary, or too large.
    Unreadable(Diagnostic),
    /// The file may well hold answers, but its rows cannot be told apart.
    Unsettled(Diagnostic),
}

pub fn may_be_table(name: &str) -> bool {
    has_extension(name, &TABLES) || has_extension(name, &JSON)
}

pub fn open(
    name: &str,
    bytes: Vec<u8>,
    columns: &[(String, String)],
    encoding: Option<&str>,
) -> Result<Opened, Failure> {
    // One class's files come from many machines, so --encoding is for those that are not UTF-8.
    let encoding = encoding.and_then(|label| Encoding::for_label(label.as_bytes()));
    let encoding = encoding.filter(|_| str::from_utf8(&bytes).is_err() || bytes.contains(&0));
    let source = if has_extension(name, &TABLES) {
        let is_workbook = bytes.starts_with(b"PK");
        load(name, bytes, None, encoding).map_err(if is_workbook {
            Failure::Unsettled
        } else {
            Failure::Unreadable
        })?
    } else {
        Source::decode_as(name, bytes, encoding).map_err(Failure::Unreadable)?
    };
    if has_extension(name, &TABLES) || has_extension(name, &JSON) && is_json(&source) {
        return split_table_with(source, columns)
            .map(Opened::Table)
            .map_err(Failure::Unsettled);
    }
    Ok(Opened::Text(source))
}

/// Fails if a file is over the limit for one student's answers.
pub fn check_size(name: &str, bytes: usize, entries: &Entries<'_>) -> Result<(), Failure> {
    let shapes = entries
        .all
        .iter()
        .flat_map(|(question, _)| &question.puzzle)
        .map(tiles::Puzzle::shape);
    let limit = || {
        STUDENT_BYTES
            + BYTES_A_CELL_AND_SIDE
                * shapes
                    .map(|it| it.cells() * it.width().max(it.height()))
                    .sum::<usize>()
    };
    match (bytes > STUDENT_BYTES)
        .then(limit)
        .filter(|&limit| bytes > limit)
    {
        Some(limit) => {
            let cause = format!(
                "it is larger than the limit of {} MiB for one student's answers",
                limit >> 20
            );
            Err(Failure::Unreadable(
                Diagnostic::error(cause)
                    .with_fix("hand in the answers alone")
                    .in_file(name),
            ))
        }
        None => Ok(()),
    }
}

/// A table with no header as plain text, in which an empty row keeps its place.
pub fn lines_of(table: &Table) -> String {
    let (mut text, mut line) = (String::new(), 1);
    for row in table.rows() {
        let cells: Vec<String> = row.cells().map(|cell| cell.replace('\n', " ")).collect();
        text.push_str(&"\n".repeat(row.line().saturating_sub(line)));
        text.push_str(&cells[0]);
        text.extend((cells.len() > 1).then(|| format!("\t{}", cells[1..].join(" "))));
        line = row.line();
    }
    text
}
