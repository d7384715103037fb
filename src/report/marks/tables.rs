//! `verdicts.csv` and `gradebook.csv`.

use std::io::{self, Write};

use super::{Marks, written};
use crate::judge::Verdict;
use crate::report::file::CsvWriter;

/// A row for each student and entry.
pub fn write_verdicts(out: &mut dyn Write, marks: &Marks<'_>) -> io::Result<()> {
    let mut csv = CsvWriter::new(out);
    csv.row(["student", "id", "verdict", "points", "detail"])?;
    for student in &marks.students {
        for mark in marks.of(student) {
            csv.cell(&student.name);
            csv.cell(&mark.question.id);
            csv.cell(mark.judgement.verdict.name());
            csv.cell(&written(mark.points));
            csv.cell(&mark.judgement.detail);
            csv.end_row()?;
        }
    }
    csv.finish()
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
        csv.cell(&student.name);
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
