//! `review.csv`: an overrides file with a row for all that waits for the instructor.

use std::io::{self, Write};

use formats::CsvWriter;

use super::overrides::{AS_JUDGED, COLUMNS, EXTENSION};
use super::{Award, Marks, Override, Student, written};

const CONTEXT: [&str; 4] = ["max_points", "verdict", "answer", "detail"];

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
    csv.row(COLUMNS.iter().chain(&CONTEXT))?;
    let start_row =
        |csv: &mut CsvWriter<_>, student: &Student<'_>, id: &str, given: Option<&Override>| {
            csv.cell(&student.identity.name);
            csv.cell(id);
            match given.map(|given| given.award) {
                Some(Award::Points(points)) => csv.cell(&written(points)),
                Some(Award::Extension) => csv.cell(EXTENSION),
                Some(Award::AsJudged) if given.is_some_and(|it| it.note.is_empty()) => {
                    csv.cell(AS_JUDGED);
                }
                Some(Award::AsJudged) | None => csv.cell(""),
            }
            csv.cell(given.map_or("", |given| &given.note));
        };
    for student in &marks.students {
        for mark in marks.of(student) {
            if mark.is_waiting || with_overrides && mark.overridden.is_some() {
                let judgement = mark.judgement;
                let text = judgement.response.as_ref().map_or("", |it| &it.text);
                start_row(&mut csv, student, &mark.question.id, mark.overridden);
                csv.row([
                    &written(mark.question.points),
                    judgement.verdict.name(),
                    text,
                    &judgement.detail,
                ])?;
            }
        }
        if let Some(total) = &student.overrides.total
            && (with_overrides || total.is_outdated)
        {
            start_row(&mut csv, student, "", Some(total));
            csv.row([&written(marks.total(student).max_points), "", "", ""])?;
        }
    }
    csv.finish()
}
