//! The `results.json` of a Gradescope autograder.

use std::io::{self, Write};

use serde::Serialize;

use crate::judge::{Evidence, Verdict};
use crate::marking::marks::{Mark, Marks, Student};

#[derive(Serialize)]
struct Results {
    score: f64,
    output: String,
    /// Plain text, so that nothing that a program printed is taken for markup.
    output_format: &'static str,
    test_output_format: &'static str,
    /// The grader's own output names the faults on hidden entries.
    stdout_visibility: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    number: String,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
    visibility: &'static str,
}

pub fn write(out: &mut dyn Write, marks: &Marks<'_>, student: &Student<'_>) -> io::Result<()> {
    let tests = (marks.of(student).zip(1..))
        .filter(|(mark, _)| mark.judgement.verdict != Verdict::Skipped)
        .map(|(mark, number): (Mark, usize)| Test {
            name: mark.question.id.clone(),
            number: number.to_string(),
            score: mark.points,
            max_score: mark.max_points(),
            status: if mark.judgement.verdict.is_fault() {
                "failed"
            } else {
                "passed"
            },
            output: explain(&mark),
            visibility: if mark.question.hidden {
                "after_published"
            } else {
                "visible"
            },
        });
    let results = Results {
        score: marks.total(student).points,
        output: student.notes.join("\n\n"),
        output_format: "text",
        test_output_format: "text",
        stdout_visibility: "hidden",
        tests: tests.collect(),
    };
    serde_json::to_writer_pretty(&mut *out, &results)?;
    writeln!(out)
}

fn explain(mark: &Mark<'_>) -> String {
    let (shown, question) = (mark.disclosed(), mark.question);
    let mut lines = vec![match shown.detail {
        "" => shown.verdict.to_owned(),
        detail => format!("{}: {detail}", shown.verdict),
    }];
    if mark.pending > 0.0 {
        lines.push(format!(
            "Points pending, for the instructor to add: {}",
            mark.pending
        ));
    }
    if let Ok(puzzle) = &question.puzzle
        && mark.judgement.verdict.is_fault()
        && !question.hidden
    {
        lines.push(format!("start: {}", puzzle.start()));
        lines.push(match (&question.solution, &question.script) {
            (None, Some(script)) => format!("commands: {}", script.join(" ")),
            _ => format!("prices by tile number: {}", puzzle.costs()),
        });
    }
    match shown.evidence {
        Evidence::None | Evidence::Path { .. } => {}
        Evidence::Message(message) => lines.push(format!("\n{message}")),
        Evidence::Difference(difference) => lines.push(format!(
            "\nexpected:\n{}\n\nprinted:\n{}",
            difference.expected, difference.printed
        )),
    }
    lines.join("\n")
}
