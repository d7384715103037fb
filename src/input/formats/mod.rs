//! The kinds of file that hold a set.

use std::path::Path;

use super::entry::{Builder, Draft, Key};
use super::{Diagnostic, Set, header_name, read_table};

/// A way to read a set's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A table of separated text
    Csv,
}

/// How to read a set, where the file does not say.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The goal of the entries that have none: a name or a board.
    pub goal: Option<String>,
    /// The prices of the entries that have none: `unit`, `heavy`, or prices by tile number.
    pub tile_costs: Option<String>,
    /// The format, where the content should not decide it.
    pub format: Option<Format>,
    /// The sheet of a workbook, by name or by number.
    pub sheet: Option<String>,
}

/// Reads a set from a file, a folder of files, or standard input for `-`.
///
/// # Errors
/// If the set as a whole cannot be read. A bad entry is no error: it is an invalid [`super::Entry`].
pub fn read_set(path: &Path, options: &ReadOptions) -> Result<Set, Diagnostic> {
    let table = read_table(path, options.sheet.as_deref())?;
    let mut rows = table.rows();
    let header = rows.next().ok_or_else(|| Diagnostic::error("the set is empty"))?;
    let keys: Vec<_> = header.cells().map(|cell| Key::from_header(&header_name(cell))).collect();
    let mut builder = Builder::new(table.source(), options, Draft::default());
    for row in rows {
        let mut draft = Draft::at(row.span(0));
        for (column, key) in keys.iter().enumerate() {
            if let Some(key) = *key && !row.get(column).is_empty() {
                draft.set(key, row.get(column), row.span(column));
            }
        }
        builder.add(draft)?;
    }
    Ok(Set {
        name: Path::new(table.name()).file_stem().unwrap_or_default().to_string_lossy().into(),
        entries: builder.finish(),
        sources: vec![path.to_owned()],
        ..Set::default()
    })
}
