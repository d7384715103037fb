//! `verdicts.json`: what `verdicts.csv` and `gradebook.csv` hold, by student.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::json;

use super::FORMAT_VERSION;
use crate::judge::Verdict;
use crate::report::marks::{Marks, Student};

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    verdict: Verdict,
    points: f64,
    max_points: f64,
    pending: f64,
    detail: &'a str,
}

/// Writes `verdicts.json`. It is for the instructor: hidden entries are not held back.
pub fn write_verdicts(out: &mut dyn Write, marks: &Marks<'_>) -> io::Result<()> {
    // `serde_json` makes many small writes, which are quick only to a buffer of a known type.
    let mut out = BufWriter::with_capacity(64 * 1024, out);
    writeln!(out, "{{\n  \"format_version\": {FORMAT_VERSION},")?;
    writeln!(out, "  \"command\": {},", json!(marks.command))?;
    write!(out, "  \"set\": {},\n  \"students\": [", json!(marks.set))?;
    for (index, student) in marks.students.iter().enumerate() {
        out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
        write_student(&mut out, marks, student)?;
    }
    out.write_all(b"\n  ]\n}\n")?;
    out.flush()
}

fn write_student(out: &mut impl Write, marks: &Marks<'_>, student: &Student<'_>) -> io::Result<()> {
    let total = marks.total(student);
    write!(
        out,
        r#"    {{"student":{},"points":{},"max_points":{},"pending":{},"notes":{},"verdicts":["#,
        json!(student.name),
        json!(total.points),
        json!(total.max_points),
        json!(total.pending),
        json!(student.notes),
    )?;
    for (index, mark) in marks.of(student).enumerate() {
        out.write_all(if index == 0 {
            b"\n      "
        } else {
            b",\n      "
        })?;
        let line = Line {
            id: &mark.question.id,
            verdict: mark.judgement.verdict,
            points: mark.points,
            max_points: mark.max_points(),
            pending: mark.pending,
            detail: &mark.judgement.detail,
        };
        serde_json::to_writer(&mut *out, &line)?;
    }
    out.write_all(b"\n    ]}")
}
