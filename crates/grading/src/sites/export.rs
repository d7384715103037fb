//! A site's gradebook, cut down to the students and the one column that is to be filled.
//!
//! Other assignments are left out: uploading them would undo any change made since the export.

use formats::Row;
use tiles::Diagnostic;
use tiles::characters::header_name;

use super::site::Site;
use crate::roster::Identity;

pub struct Export {
    pub site: Site,
    /// The header, and any row that the site needs below it.
    pub head: Vec<Vec<String>>,
    pub lines: Vec<Line>,
    /// Where the mark goes among a line's cells.
    pub mark_at: usize,
    /// Where a comment for the student goes.
    pub comment_at: Option<usize>,
    /// The most that the assignment is worth, as the site writes it.
    pub maximum: Option<String>,
    pub decimal_mark: &'static str,
}

/// One student's row.
#[derive(Default)]
pub struct Line {
    pub student: Identity,
    pub cells: Vec<String>,
    /// The cells that may name the group with which they hand in their work, the likelier first.
    pub groups: Vec<String>,
    /// Why the site must get no mark for them.
    pub exemption: Option<&'static str>,
    /// Whether the site says that their work is late.
    pub is_late: bool,
}

/// The column that the user asks for.
pub struct Wanted<'a> {
    pub name: Option<&'a str>,
    /// The names that the assignment may have otherwise, the best first.
    pub titles: &'a [&'a str],
}

/// A column of marks.
pub struct Column<'a> {
    pub at: usize,
    /// Its heading, less what the site adds to an assignment's name.
    pub title: &'a str,
}

impl Line {
    pub fn new(student: Identity, row: Row, columns: &[usize]) -> Self {
        Self {
            student,
            cells: cells(row, columns),
            ..Self::default()
        }
    }
}

pub fn cells(row: Row, columns: &[usize]) -> Vec<String> {
    columns.iter().map(|&at| row.get(at).to_owned()).collect()
}

/// A number in any language: its last `.` or `,` is the decimal point.
pub fn number(text: &str) -> Option<f64> {
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, "0"));
    let digits = format!("{}.{fraction}", whole.replace(['.', ','], ""));
    (digits.parse().ok()).filter(|_| text.starts_with(|c: char| c.is_ascii_digit()))
}

/// That of the maximum or, if that is whole, of the first mark in `columns` that has one.
pub fn decimal_mark(maximum: Option<&str>, columns: &[Column], rows: &[Row]) -> &'static str {
    let marks = (columns.iter()).flat_map(|column| rows.iter().map(|row| row.get(column.at)));
    let mut figures = maximum
        .into_iter()
        .chain(marks.filter(|it| number(it).is_some()));
    match figures.find_map(|figure| figure.rmatches(['.', ',']).next()) {
        Some(",") => ",",
        _ => ".",
    }
}

impl Wanted<'_> {
    /// The marks of another assignment are never replaced on a guess.
    pub fn choose(
        &self,
        header: Row,
        columns: &[Column],
        rows: &[Row],
    ) -> Result<usize, Diagnostic> {
        let named = |name: &str| -> Vec<usize> {
            let exact = columns.iter().find(|column| header.get(column.at) == name);
            let is_named = |column: &&Column| {
                let names = [header.get(column.at), column.title];
                names.map(header_name).contains(&header_name(name))
            };
            let alike = || {
                columns
                    .iter()
                    .filter(is_named)
                    .map(|column| column.at)
                    .collect()
            };
            exact.map_or_else(alike, |column| vec![column.at])
        };
        let found = match self.name {
            Some(name) => named(name),
            None => (self.titles.iter().map(|title| named(title)))
                .find(|found| !found.is_empty())
                .unwrap_or_default(),
        };
        let is_unmarked = |at: usize| !rows.iter().any(|row| is_mark(row.get(at)));
        let doubt = match (&found[..], columns, self.name) {
            (&[at], ..) => return Ok(at),
            ([], [only], None) if is_unmarked(only.at) => return Ok(only.at),
            (_, [], _) => {
                let none = Diagnostic::error("the export has no column of marks")
                    .with_fix("add the assignment to the site's gradebook, and export it again");
                return Err(header.locate(0, none));
            }
            (.., Some(name)) => format!("no one assignment is named {name:?}"),
            (.., None) => "it is not clear which assignment to fill in".to_owned(),
        };
        let choices = columns
            .iter()
            .map(|column| format!("{:?}", header.get(column.at)));
        let choices = choices.collect::<Vec<_>>().join(", ");
        let fix = format!("give --gradebook-column with one of {choices}");
        Err(header.locate(columns[0].at, Diagnostic::error(doubt).with_fix(fix)))
    }
}

/// Not empty, and no status such as `EX` or `Needs Grading`.
fn is_mark(cell: &str) -> bool {
    let is_phrase = cell.contains(' ') && !cell.starts_with(char::is_numeric);
    !is_phrase && !matches!(header_name(cell).as_str(), "" | "ex" | "na")
}
