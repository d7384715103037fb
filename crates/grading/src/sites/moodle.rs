//! Moodle's grading worksheet, after `mod/assign/gradingtable.php` and `mod/assign/feedback/offline`,
//! and its zip of feedback files, after `mod/assign/feedback/file/importziplib.php`.
//!
//! The headings are in the user's language, but their order is fixed: identifier, full name, …,
//! status, group, marker, grade, maximum grade, …, last modified (grade), feedback comments.

use std::io::{Cursor, Write};

use formats::{FileNames, Row};
use tiles::Diagnostic;
use zip::write::SimpleFileOptions;

use super::export::{Column, Export, Line, Wanted, cells, decimal_mark, number};
use super::site::Site;
use crate::roster::{Identity, IdentityColumns, column_named};

pub fn is_header(header: Row, rows: &[Row]) -> bool {
    let is_english = column_named(header, "identifier").is_some();
    let is_participant = |row: &Row| {
        let id = row.get(0);
        id.starts_with(char::is_alphabetic) && id.ends_with(|c: char| c.is_ascii_digit())
    };
    let is_foreign = rows.first().is_some_and(is_participant) && last_modified(header).is_some();
    (is_english || is_foreign) && grade(header, rows).or(scale(header, rows)).is_some()
}

pub fn read(header: Row, rows: &[Row], wanted: &Wanted) -> Result<Export, Diagnostic> {
    let column = |names| column_named(header, names);
    let at = grade(header, rows).unwrap_or_default();
    // A worksheet is for one assignment, whose name it does not give.
    if let Some(at) = scale(header, rows) {
        let scale = Diagnostic::error("the assignment is graded on a scale, which takes no points")
            .with_fix("set its grade type to Point in Moodle, and download the worksheet again");
        return Err(header.locate(at, scale));
    }
    if wanted
        .name
        .is_some_and(|name| header.cells().any(|cell| cell == name))
    {
        let title = header.get(at);
        wanted.choose(header, &[Column { at, title }], rows)?;
    }
    let is_english = column("identifier").is_some();
    let placed = |names, place: Option<usize>| column(names).or(place.filter(|_| !is_english));
    let mut people = IdentityColumns::of(header, rows);
    people.site_id = placed("identifier", Some(0));
    people.student_number = column("idnumber");
    // Where marking is blind, the status comes straight after the identifier.
    people.name = Vec::from_iter(placed("fullname", (at > 2).then_some(1)).or(people.site_id));
    // Without headings that we know, the group is before the grade, or before the marker's name.
    let groups: Vec<usize> = if is_english {
        Vec::from_iter(column("group"))
    } else {
        let status = people.all().max().unwrap_or_default() + 1;
        (at.saturating_sub(2).max(status + 1)..at).collect()
    };
    let after_date = last_modified(header)
        .map(|at| at + 1)
        .filter(|&at| at < header.width());
    let maximum = placed("maximumgrade", Some(at + 1)).zip(rows.first());
    let maximum = maximum.map(|(at, row)| row.get(at));

    let all: Vec<usize> = (0..header.width()).collect();
    let status = |row: Row| column("status").map_or("", |at| row.get(at)).to_owned();
    let line = |&row: &Row| Line {
        groups: cells(row, &groups),
        is_late: status(row).ends_with(" late"),
        exemption: if status(row).starts_with("Draft") {
            Some("has only a draft in Moodle, which was never submitted")
        } else if column("gradecanbechanged").is_some_and(|at| row.get(at) == "No") {
            Some("has a locked grade, which Moodle would skip")
        } else {
            None
        },
        ..Line::new(people.identity(row), row, &all)
    };
    Ok(Export {
        site: Site::Moodle,
        head: vec![cells(header, &all)],
        lines: rows
            .iter()
            .map(line)
            .filter(|line| line.student.site_id.is_some())
            .collect(),
        mark_at: at,
        comment_at: placed("feedbackcomments", after_date),
        maximum: maximum.map(str::to_owned),
        decimal_mark: decimal_mark(maximum, &[], &[]),
    })
}

/// In any language, the grade comes before the last column that has one number all the way down.
fn grade(header: Row, rows: &[Row]) -> Option<usize> {
    let is_grade = |&at: &usize| {
        let is_mark = |cell: &str| cell.is_empty() || number(cell).is_some();
        let most = rows.first().map_or("", |row| row.get(at + 1));
        number(most).is_some()
            && rows
                .iter()
                .all(|row| row.get(at + 1) == most && is_mark(row.get(at)))
    };
    column_named(header, "grade").or_else(|| (1..last_modified(header)?).rfind(is_grade))
}

/// In any language, a scale's column lists its steps, a line each, and is the same all the way down.
fn scale(header: Row, rows: &[Row]) -> Option<usize> {
    let lists_steps = |&at: &usize| {
        let steps = rows.first().map_or("", |row| row.get(at));
        steps.contains('\n') && rows.iter().all(|row| row.get(at) == steps)
    };
    column_named(header, "scale").or_else(|| {
        (1..last_modified(header)?)
            .find(lists_steps)
            .filter(|_| grade(header, rows).is_none())
    })
}

/// `Last modified (grade)` is the last heading that ends in brackets.
fn last_modified(header: Row) -> Option<usize> {
    (0..header.width()).rfind(|&at| header.get(at).ends_with([')', '）']))
}

/// A zip with each text in the folder of a participant or a group.
pub fn feedback_zip(texts: &[(&Identity, Vec<u8>)]) -> anyhow::Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated);
    for (owner, text) in texts {
        // Moodle takes what follows the first `_` for the id.
        let name = FileNames::default()
            .stem(owner.own_name())
            .replace('_', " ");
        let id = owner.site_id.as_deref().unwrap_or_default();
        zip.start_file(
            format!("{name}_{id}_assignsubmission_file_/feedback.txt"),
            options,
        )?;
        zip.write_all(text)?;
    }
    Ok(zip.finish()?.into_inner())
}
