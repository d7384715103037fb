//! Brightspace's export of grades, as scripts that write its imports describe it.
//!
//! `OrgDefinedId` or `Username`, each value after a `#`; names and e-mail address;
//! `<item> Points Grade <Numeric MaxPoints:10>`; and `End-of-Line Indicator`, which holds `#`.

use std::sync::LazyLock;

use formats::Row;
use regex::Regex;
use tiles::Diagnostic;

use super::export::{Column, Export, Line, Wanted, cells, decimal_mark};
use super::site::Site;
use crate::roster::{IdentityColumns, column_named};

const END: &str = "#";
const POINTS: &str = " Points Grade";
/// What comes before the item's properties, and its maximum.
static PROPERTIES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("^(.*?) *<[^<:]*: *([0-9]+(?:[.,][0-9]+)?)[^<]*>$").expect("a valid pattern")
});

pub fn is_header(header: Row, rows: &[Row]) -> bool {
    column_named(header, "endoflineindicator orgdefinedid").is_some()
        || (rows
            .first()
            .is_some_and(|row| row.get(header.width() - 1) == END)
            && header.cells().any(|cell| PROPERTIES.is_match(cell)))
}

pub fn read(header: Row, rows: &[Row], wanted: &Wanted) -> Result<Export, Diagnostic> {
    let is_english = header.cells().any(|cell| cell.contains(POINTS));
    let assignment = |(at, heading): (usize, _)| {
        let heading: &str = heading;
        let named = PROPERTIES
            .captures(heading)
            .map(|found| &heading[..found[1].len()]);
        let title = if is_english {
            named.unwrap_or(heading).strip_suffix(POINTS)
        } else {
            named
        };
        Some(Column { at, title: title? })
    };
    let assignments: Vec<Column> = header.cells().enumerate().filter_map(assignment).collect();
    let first = assignments
        .first()
        .map_or(header.width(), |column| column.at);
    let mut people = IdentityColumns::of(header, rows);
    let names = ["firstname", "lastname"].map(|name| column_named(header, name));
    people.name = names.into_iter().flatten().collect();
    if people.name.is_empty() {
        let is_key = |&at: &usize| rows.first().is_some_and(|row| row.get(at).starts_with('#'));
        let keys = (0..first).take_while(is_key).count();
        people.student_number = people.student_number.or((keys > 1).then_some(0));
        people.login = people.login.or(keys
            .checked_sub(1)
            .filter(|&at| Some(at) != people.student_number));
        let is_name = |at: &usize| people.all().all(|known| known != *at);
        people.name = (keys..first.min(keys + 2)).rev().filter(is_name).collect();
    }
    let is_student = |row: &Row| people.identity(*row).has_identifier();
    let students: Vec<Row> = rows.iter().copied().filter(is_student).collect();
    let at = wanted.choose(header, &assignments, &students)?;
    let is_kept = |at: &usize| people.all().any(|known| known == *at);
    let kept: Vec<usize> = (0..header.width()).filter(is_kept).chain([at]).collect();

    let is_end = |&at: &usize| students.first().is_some_and(|row| row.get(at) == END);
    let end =
        column_named(header, "endoflineindicator").or(Some(header.width() - 1).filter(is_end));
    let mut head = cells(header, &kept);
    head.push(
        end.map_or("End-of-Line Indicator", |at| header.get(at))
            .to_owned(),
    );
    let line = |&row: &Row| {
        let mut line = Line::new(people.identity(row), row, &kept);
        line.cells.push(END.to_owned());
        line
    };
    let maximum = (PROPERTIES.captures(header.get(at))).map(|found| found[2].to_owned());
    Ok(Export {
        site: Site::Brightspace,
        decimal_mark: decimal_mark(maximum.as_deref(), &assignments, &students),
        head: vec![head],
        lines: students.iter().map(line).collect(),
        mark_at: kept.len() - 1,
        comment_at: None,
        maximum,
    })
}
