//! `review.csv`: an overrides file with a row for all that waits for the instructor.

use std::io::{self, Write};

use formats::CsvWriter;

use super::{EVERYONE, Mark, Marks, Override, written};

const COLUMNS: [&str; 12] = [
    "student",
    "id",
    "points",
    "note",
    "max_points",
    "verdict",
    "answer",
    "detail",
    "group",
    "suggested_points",
    "suggestion",
    "adjust",
];

pub fn has_rows(marks: &Marks<'_>) -> bool {
    marks.students.iter().any(|student| {
        student.overrides.iter().any(|(_, given)| given.is_outdated)
            || marks.of(student).any(|mark| mark.is_waiting)
    })
}

/// `with_overrides` also lists what is settled, for a file that is itself given as `--overrides`.
pub fn write_review(
    out: &mut dyn Write,
    marks: &Marks<'_>,
    with_overrides: bool,
) -> io::Result<()> {
    let mut csv = CsvWriter::new(out);
    csv.row(COLUMNS)?;
    let mut row = |student: &str,
                   id: &str,
                   given: Option<&Override>,
                   most: Option<f64>,
                   mark: Option<&Mark<'_>>| {
        let ([points, adjust], judgement) = (
            given.map(Override::cells).unwrap_or_default(),
            mark.map(|it| it.judgement),
        );
        let suggested = mark.and_then(|it| marks.suggested_points(it));
        csv.row([
            student,
            id,
            &points,
            given.map_or("", |it| &it.note),
            &most.map(written).unwrap_or_default(),
            judgement.map_or("", |it| it.verdict.name()),
            judgement
                .and_then(|it| it.response.as_ref())
                .map_or("", |it| &it.text),
            judgement.map_or("", |it| &it.detail),
            mark.map_or("", Mark::group),
            &suggested.map(written).unwrap_or_default(),
            judgement
                .and_then(|it| it.suggestion())
                .map_or("", |it| &it.text),
            &adjust,
        ])
    };
    for student in &marks.students {
        let name = &student.identity.name;
        for mark in marks
            .of(student)
            .filter(|mark| mark.is_waiting || with_overrides && mark.own.is_some())
        {
            row(
                name,
                &mark.question.id,
                mark.own,
                Some(super::rounded(mark.question.points)),
                Some(&mark),
            )?;
        }
        if let Some(total) = student
            .overrides
            .total
            .as_ref()
            .filter(|total| with_overrides || total.is_outdated)
        {
            row(
                name,
                "",
                Some(total),
                Some(marks.total(student).max_points),
                None,
            )?;
        }
    }
    for (id, given) in marks.everyone.iter().filter(|_| with_overrides) {
        row(EVERYONE, id, Some(given), None, None)?;
    }
    csv.finish()
}
