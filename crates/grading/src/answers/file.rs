//! Opens one file of answers. Its ending decides whether it is a table.

use encoding_rs::Encoding;
use formats::sets::split_table_with;
use formats::source::has_extension;
use formats::table::json::is_json;
use formats::table::{Dialect, cells_of, load};
use formats::{Source, Table};
use tiles::Diagnostic;

use super::entries::Entries;

const TABLES: [&str; 6] = ["csv", "tsv", "tab", "xlsx", "xlsm", "ods"];
const JSON: [&str; 3] = ["json", "jsonl", "ndjson"];
/// One student's answers may be this large, and larger still for each entry.
const STUDENT_BYTES: usize = 16 << 20;
/// A path takes each tile across the board a few times, and a run's results write it three times.
const BYTES_A_CELL_AND_SIDE: usize = 64;
/// Starts one student's rows of a class's table.
pub const EXCERPT: &str = "sep=,\n";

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
        let workbook = bytes.starts_with(b"PK").then(|| bytes.clone());
        load(name, bytes, None, encoding).map_err(|error| {
            if workbook.is_some_and(|bytes| load(name, bytes, Some("2"), None).is_ok()) {
                Failure::Unsettled(
                    error.with_fix("save the sheet with the answers as a file of its own"),
                )
            } else {
                Failure::Unreadable(error)
            }
        })?
    } else {
        Source::decode_as(name, bytes, encoding).map_err(Failure::Unreadable)?
    };
    if let Some(rows) = source
        .text
        .strip_prefix(EXCERPT)
        .filter(|_| may_be_table(name))
    {
        let dialect = Dialect {
            separator: Some(b','),
            width: cells_of(rows.lines().next().unwrap_or(rows), Some(b',')).len(),
            body: EXCERPT.len(),
            header: Some(EXCERPT.len()),
        };
        return Table::split(source, dialect)
            .map(Opened::Table)
            .map_err(Failure::Unsettled);
    }
    if has_extension(name, &TABLES) || has_extension(name, &JSON) && is_json(&source) {
        return split_table_with(source, columns)
            .map(Opened::Table)
            .map_err(Failure::Unsettled);
    }
    Ok(Opened::Text(source))
}

/// Fails if a file is over the limit for one student's answers.
pub fn check_size(name: &str, bytes: u64, entries: &Entries<'_>) -> Result<(), Diagnostic> {
    let puzzles = entries.all.iter().flat_map(|it| &it.0.puzzle);
    let room = |shape: tiles::Shape| shape.cells() * shape.width().max(shape.height());
    let limit =
        STUDENT_BYTES + BYTES_A_CELL_AND_SIDE * puzzles.map(|it| room(it.shape())).sum::<usize>();
    if bytes <= limit as u64 {
        return Ok(());
    }
    let cause = format!(
        "it is larger than the limit of {} MiB for one student's answers",
        limit >> 20
    );
    Err(Diagnostic::error(cause)
        .with_fix("hand in the answers alone")
        .in_file(name))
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
