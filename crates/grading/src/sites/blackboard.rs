//! Blackboard Learn's "Work Offline" download, as scripts that fill it in describe it.
//!
//! Last name, first name, username and student id come first, in the user's language. Rows are
//! matched on the username. A column such as `Quiz 3 [Total Pts: 10 Score] |664617` must keep its number.

use std::sync::LazyLock;

use formats::Row;
use regex::Regex;
use tiles::Diagnostic;

use super::export::{Column, Export, Line, Wanted, cells, decimal_mark};
use super::site::Site;
use crate::roster::{IdentityColumns, column_named};

/// The title, what comes before the maximum, and the maximum.
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(.*?) *\[[^\[:：]*[:：] *([^\[0-9]*)([0-9][0-9.,]*)[^\[]*\](?: *\|[0-9]+)?$")
        .expect("a valid pattern")
});

pub fn is_header(header: Row, _: &[Row]) -> bool {
    let has_username = column_named(header, "username").is_some();
    (header.cells()).any(|cell| (has_username || cell.contains('|')) && HEADING.is_match(cell))
}

pub fn read(header: Row, rows: &[Row], wanted: &Wanted) -> Result<Export, Diagnostic> {
    let headings: Vec<_> = header.cells().map(|cell| HEADING.captures(cell)).collect();
    let first = headings
        .iter()
        .position(Option::is_some)
        .unwrap_or_default();
    let mut people = IdentityColumns::of(header, rows);
    if people.login.is_some() {
        let names = ["firstname", "lastname"].map(|name| column_named(header, name));
        people.name = names.into_iter().flatten().collect();
    } else if first > 2 {
        (people.name, people.login) = (vec![1, 0], Some(2));
        people.student_number = (first > 3).then_some(3);
    } else {
        let cause = Diagnostic::error("the export has no column of usernames");
        return Err(header.locate(0, cause.with_fix("download it from Blackboard again")));
    }
    let assignment = |(at, heading): (usize, &Option<regex::Captures>)| {
        // A total is out of `up to 100`.
        let heading = heading.as_ref().filter(|heading| heading[2].is_empty())?;
        let title = &header.get(at)[..heading[1].len()];
        Some(Column { at, title })
    };
    let assignments: Vec<Column> = headings.iter().enumerate().filter_map(assignment).collect();
    let is_student = |row: &Row| people.identity(*row).login.is_some();
    let students: Vec<Row> = rows.iter().copied().filter(is_student).collect();
    let at = wanted.choose(header, &assignments, &students)?;
    if let Some(display) = ["Percentage", "Letter"]
        .iter()
        .find(|it| header.get(at).contains(&format!(" {it}]")))
    {
        let cause = Diagnostic::error(format!(
            "the column shows a {display}, and the upload has points"
        ));
        return Err(header.locate(
            at,
            cause.with_fix("set its primary display to Score in Blackboard, and download it again"),
        ));
    }
    let is_kept = |&at: &usize| at < first || people.all().any(|column| column == at);
    let kept: Vec<usize> = (0..header.width()).filter(is_kept).chain([at]).collect();
    let line = |row| Line::new(people.identity(row), row, &kept);
    let maximum = headings[at].as_ref().map(|heading| heading[3].to_owned());
    Ok(Export {
        site: Site::Blackboard,
        decimal_mark: decimal_mark(maximum.as_deref(), &assignments, &students),
        head: vec![cells(header, &kept)],
        lines: students.into_iter().map(line).collect(),
        mark_at: kept.len() - 1,
        comment_at: None,
        maximum,
    })
}
