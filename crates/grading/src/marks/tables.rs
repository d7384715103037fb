//! `verdicts.csv`, `gradebook.csv` and `timings.csv`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use formats::{CsvWriter, push_cell};

use super::{Marks, Prepared, written};
use crate::judge::Question;
use crate::pipeline::Command;

pub const VERDICTS_CSV: &str = "verdicts.csv";
pub const TIMINGS_CSV: &str = "timings.csv";
/// The counters follow these.
pub const TIMING_COLUMNS: [&str; 5] =
    ["student", "id", "cpu_seconds", "wall_seconds", "peak_bytes"];
pub const VERDICT_COLUMNS: [&str; 8] = [
    "student",
    "id",
    "verdict",
    "points",
    "detail",
    "cost",
    "least_cost",
    "length",
];

/// A row for each student and entry. There may be millions, so what they share is encoded once.
pub fn write_verdicts(out: &mut dyn Write, marks: &Marks<'_>) -> io::Result<()> {
    let ids: Vec<Vec<u8>> = marks.questions().iter().map(|it| encoded(&it.id)).collect();
    writeln!(out, "{}", VERDICT_COLUMNS.join(","))?;
    let (mut rows, mut last_figures) = (Vec::new(), Prepared::<(_, String)>::default());
    for student in &marks.students {
        let name = encoded(&student.identity.name);
        let entries = ids.iter().zip(last_figures.of(student.problem_set));
        for (mark, (id, (last, text))) in marks.of(student).zip(entries) {
            let (verdict, points) = (mark.judgement.verdict.name(), written(mark.points));
            for cell in [&name, id, verdict.as_bytes(), points.as_bytes()] {
                rows.extend_from_slice(cell);
                rows.push(b',');
            }
            push_cell(&mut rows, &mark.detail());
            let figures = mark.cost_and_length();
            if *last != Some(figures) {
                (*last, *text) = (Some(figures), last_cells(mark.question, figures));
            }
            rows.extend_from_slice(text.as_bytes());
        }
        out.write_all(&rows)?;
        rows.clear();
    }
    Ok(())
}

fn last_cells(question: &Question, (cost, length): (Option<u64>, Option<u32>)) -> String {
    let amount = |units: Option<u64>| {
        Some(
            question
                .puzzle
                .as_ref()
                .ok()?
                .costs()
                .amount(units?)
                .to_string(),
        )
    };
    let cells = [
        amount(cost),
        amount(question.least_cost()),
        length.map(|it| it.to_string()),
    ];
    let [cost, least, length] = cells.map(Option::unwrap_or_default);
    format!(",{cost},{least},{length}\n")
}

/// A row for each run. `test` has one program, and so no column for the student.
pub fn write_timings(out: &mut dyn Write, marks: &Marks<'_>) -> io::Result<()> {
    let (mut csv, skipped) = (
        CsvWriter::new(out),
        usize::from(marks.command == Command::Test),
    );
    let timings = marks
        .students
        .iter()
        .flat_map(|student| student.timings.iter().flatten());
    let counters: BTreeSet<&str> = timings
        .flat_map(|timing| timing.counters.keys())
        .map(String::as_str)
        .collect();
    csv.row(TIMING_COLUMNS.iter().chain(&counters).skip(skipped))?;
    for student in &marks.students {
        for (question, timing) in student.problem_set.questions.iter().zip(&student.timings) {
            let Some(timing) = timing else { continue };
            let names = [&student.identity.name, &question.id].map(|it| Some(it.clone()));
            let times =
                [timing.cpu_seconds, timing.wall_seconds].map(|it| it.map(|it| format!("{it:.6}")));
            let counts = counters
                .iter()
                .map(|&name| timing.counters.get(name).map(f64::to_string));
            let cells = names
                .into_iter()
                .chain(times)
                .chain([timing.peak_bytes.map(|it| it.to_string())])
                .chain(counts);
            csv.row(cells.skip(skipped).map(Option::unwrap_or_default))?;
        }
    }
    csv.finish()
}

fn encoded(text: &str) -> Vec<u8> {
    let mut cell = Vec::new();
    push_cell(&mut cell, text);
    cell
}

/// A row for each student, and a column for each entry and each part. The cell of an entry that counts for nothing is empty.
pub fn write_gradebook(
    out: &mut dyn Write,
    marks: &Marks<'_>,
    scale_to: Option<f64>,
) -> io::Result<()> {
    const TOTALS: [&str; 4] = ["student", "points", "max_points", "pending"];
    let mut csv = CsvWriter::new(out);
    for name in TOTALS {
        csv.cell(name);
    }
    for question in marks.questions() {
        // Whoever reads the columns by name must get the totals.
        if TOTALS.contains(&question.id.as_str()) || scale_to.is_some() && question.id == "scaled" {
            csv.display(format_args!("{} (entry)", question.id));
        } else {
            csv.cell(&question.id);
        }
    }
    let parts = marks
        .parts
        .iter()
        .filter(|_| marks.parts.len() > 1)
        .map(|part| format!("{} (total)", part.name));
    csv.row(
        scale_to
            .map(|_| "scaled".to_owned())
            .into_iter()
            .chain(parts),
    )?;
    for student in &marks.students {
        let total = marks.total(student);
        csv.cell(&student.identity.name);
        for points in [total.points, total.max_points, total.pending] {
            csv.cell(&written(points));
        }
        for mark in marks.of(student) {
            if mark.counts() || mark.points > 0.0 {
                csv.cell(&written(mark.points));
            } else {
                csv.cell("");
            }
        }
        let parts = marks
            .by_part(student)
            .into_iter()
            .map(|(_, sum)| sum.points);
        csv.row(
            scale_to
                .map(|most| total.scaled_to(most))
                .into_iter()
                .chain(parts)
                .map(written),
        )?;
    }
    csv.finish()
}
