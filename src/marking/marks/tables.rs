//! `verdicts.csv` and `gradebook.csv`.

use std::io::{self, Write};

use super::{Marks, written};
use crate::files::{CsvWriter, push_cell};
use crate::judge::Verdict;

/// A row for each student and entry. There may be millions, so names and ids are encoded once.
pub fn write_verdicts(out: &mut dyn Write, marks: &Marks<'_>) -> io::Result<()> {
    let ids = marks
        .questions()
        .iter()
        .map(|question| encoded(&question.id));
    let ids: Vec<Vec<u8>> = ids.collect::<Result<_, _>>()?;
    out.write_all(b"student,id,verdict,points,detail\n")?;
    let mut rows = Vec::new();
    for student in &marks.students {
        let name = encoded(&student.identity.name)?;
        for (mark, id) in marks.of(student).zip(&ids) {
            let (verdict, points) = (mark.judgement.verdict.name(), written(mark.points));
            for cell in [&name, id, verdict.as_bytes(), points.as_bytes()] {
                rows.extend_from_slice(cell);
                rows.push(b',');
            }
            push_cell(&mut rows, &mark.judgement.detail)?;
            rows.push(b'\n');
        }
        out.write_all(&rows)?;
        rows.clear();
    }
    Ok(())
}

fn encoded(text: &str) -> io::Result<Vec<u8>> {
    let mut cell = Vec::new();
    push_cell(&mut cell, text).map(|()| cell)
}

/// A row for each student, and a column for each entry. A skipped entry's cell is empty.
pub fn write_gradebook(out: &mut dyn Write, marks: &Marks<'_>) -> io::Result<()> {
    const TOTALS: [&str; 4] = ["student", "points", "max_points", "pending"];
    let mut csv = CsvWriter::new(out);
    for name in TOTALS {
        csv.cell(name);
    }
    for question in marks.questions() {
        // Whoever reads the columns by name must get the totals.
        if TOTALS.contains(&question.id.as_str()) {
            csv.display(format_args!("{} (entry)", question.id));
        } else {
            csv.cell(&question.id);
        }
    }
    csv.end_row()?;
    for student in &marks.students {
        let total = marks.total(student);
        csv.cell(&student.identity.name);
        for points in [total.points, total.max_points, total.pending] {
            csv.cell(&written(points));
        }
        for mark in marks.of(student) {
            match mark.judgement.verdict {
                Verdict::Skipped => csv.cell(""),
                _ => csv.cell(&written(mark.points)),
            }
        }
        csv.end_row()?;
    }
    csv.finish()
}
