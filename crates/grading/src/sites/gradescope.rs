//! The `results.json` of a Gradescope autograder.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::judge::{Evidence, Verdict};
use crate::marks::{Mark, Marks, Student};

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
    /// None while points are pending.
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'static str>,
    output: String,
    visibility: &'static str,
}

pub fn write(out: &mut dyn Write, marks: &Marks<'_>, student: &Student<'_>) -> io::Result<()> {
    let tests = (marks.of(student).zip(1..))
        .filter(|(mark, _)| mark.counts())
        .map(|(mark, number): (Mark, usize)| Test {
            name: mark.question.id.clone(),
            number: number.to_string(),
            score: mark.points,
            max_score: mark.max_points(),
            status: match mark.judgement.verdict {
                verdict if verdict.is_pending() => None,
                verdict if verdict.is_fault() => Some("failed"),
                _ => Some("passed"),
            },
            output: explain(&mark),
            visibility: if mark.question.hidden {
                "after_published"
            } else {
                "visible"
            },
        });
    write_results(
        out,
        marks.total(student).points,
        student.notes.join("\n\n"),
        tests.collect(),
    )
}

/// Results for when there are no marks. The cause is left out, as it may quote the set.
pub fn write_unfinished(out: &mut dyn Write) -> io::Result<()> {
    let output = "The autograder did not finish, so this is not your mark. Please tell your \
                  instructor, who can find the cause in the autograder's output.";
    write_results(out, 0.0, output.to_owned(), Vec::new())
}

/// Whether a file holds such results.
pub fn is_at(path: &Path) -> bool {
    let read = || serde_json::from_slice::<serde_json::Value>(&std::fs::read(path).ok()?).ok();
    path.is_file() && read().is_some_and(|results| results.get("stdout_visibility").is_some())
}

fn write_results(
    out: &mut dyn Write,
    score: f64,
    output: String,
    tests: Vec<Test>,
) -> io::Result<()> {
    let results = Results {
        score,
        output,
        output_format: "text",
        test_output_format: "text",
        stdout_visibility: "hidden",
        tests,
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
    lines.extend(mark.reasons().map(String::from));
    if mark.pending > 0.0 {
        lines.push(format!(
            "Points pending, for the instructor to add: {}",
            mark.pending
        ));
    }
    if let Ok(puzzle) = &question.puzzle
        && mark.judgement.verdict.is_fault()
        && !question.hidden
        && question.covers.is_empty()
    {
        lines.push(format!("start: {}", puzzle.start()));
        lines.push(match (&question.solution, &question.script) {
            (None, Some(script)) => format!("commands: {}", script.join(" ")),
            _ => format!("prices by tile number: {}", puzzle.costs()),
        });
    }
    if let Some(response) = shown
        .response
        .filter(|_| mark.judgement.verdict != Verdict::Correct)
    {
        for (label, text) in [
            ("to repeat the run", &response.repeat),
            ("output", &response.text),
        ] {
            lines.extend((!text.is_empty()).then(|| format!("\n{label}:\n{text}")));
        }
    }
    match shown.evidence {
        Evidence::None | Evidence::Path { .. } => {}
        Evidence::Message(message) => lines.push(format!("\n{message}")),
        Evidence::Difference(difference) => lines.push(format!(
            "\nboard before:\n{}\n\nexpected:\n{}\n\nprinted:\n{}",
            difference.before, difference.expected, difference.printed
        )),
    }
    lines.join("\n")
}
