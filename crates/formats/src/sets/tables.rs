//! Tables whose separator is told by the headings that puzzlebatch knows.

use std::path::Path;

use tiles::Diagnostic;
use tiles::characters::header_name;

use super::entry::Key;
use crate::source::{file_name, read_bytes};
use crate::table::{Dialect, Heading, json, load};
use crate::{Source, Table};

/// Headers of the tables that are not sets: answers, keys and rosters.
const OTHER_HEADERS: &str = "student studentid answer path email login username status section";

/// Reads a table, or standard input for `-`. Of a workbook it reads `sheet`, which is a name or a
/// number, or else the only sheet that is filled.
pub fn read_table(path: &Path, sheet: Option<&str>) -> Result<Table, Diagnostic> {
    split_table(load(&file_name(path), read_bytes(path)?, sheet, None)?)
}

/// Splits JSON into its objects, and other text at the separator that it names in a `sep=` line, or
/// else seems to use.
pub fn split_table(source: Source) -> Result<Table, Diagnostic> {
    split_table_with(source, &[])
}

/// The same, where the user has named `columns`, each as a key and its header.
pub fn split_table_with(source: Source, columns: &[(String, String)]) -> Result<Table, Diagnostic> {
    if json::is_json(&source) {
        return Table::from_json(source);
    }
    let declared: Vec<String> = columns
        .iter()
        .map(|(_, header)| header_name(header))
        .collect();
    let dialect = Dialect::of(&source, &|name| match Key::from_header(name) {
        Some(Key::Start) => Heading::Essential,
        _ if declared.iter().any(|header| header == name) => Heading::Essential,
        None if !OTHER_HEADERS.split(' ').any(|header| header == name) => Heading::Unknown,
        _ => Heading::Known,
    });
    Table::split(source, dialect)
}
