//! What a student is handed back.

use std::io::{self, Read, Write};
use std::path::Path;

use super::{Mark, Marks, Prepared, Student, written};
use crate::files::characters::printable;
use crate::judge::{Evidence, Question, Verdict};
use crate::puzzle::{NamedGoal, UNSOLVABLE};
use crate::solve::Solution;

const HEADING: &str = "Feedback for ";

/// Writes the feedback of one student after another.
pub struct Feedback<'a> {
    marks: &'a Marks<'a>,
    described: Prepared<'a, Described>,
    /// Kept for its room.
    text: Vec<u8>,
}

/// Text about one entry, each part empty until it is first needed.
#[derive(Default)]
struct Described {
    correct: Vec<u8>,
    puzzle: String,
}

impl<'a> Feedback<'a> {
    pub fn new(marks: &'a Marks<'a>) -> Self {
        Self {
            marks,
            described: Prepared::default(),
            text: Vec::new(),
        }
    }

    /// Whether a file starts as feedback does.
    pub fn is_at(path: &Path) -> bool {
        let mut start = [0; HEADING.len()];
        let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
        read.is_ok() && start == HEADING.as_bytes()
    }

    pub fn write(&mut self, out: &mut dyn Write, student: &Student<'a>) -> io::Result<()> {
        let (marks, total) = (self.marks, self.marks.total(student));
        writeln!(out, "{HEADING}{}", printable(&student.identity.name))?;
        let title = printable(marks.title.unwrap_or(marks.set));
        write!(
            out,
            "{title}: {} of {} points",
            total.points, total.max_points
        )?;
        if total.pending > 0.0 {
            write!(
                out,
                ", and {} pending until the least cost is proved",
                total.pending
            )?;
        }
        writeln!(out, "\n")?;
        for note in &student.notes {
            write_lines(out, "", note)?;
            writeln!(out)?;
        }
        let (text, described) = (&mut self.text, self.described.of(student.problem_set));
        text.clear();
        for (mark, Described { correct, puzzle }) in marks.of(student).zip(described) {
            if mark.is_plainly_correct() {
                if correct.is_empty() {
                    write_mark(correct, &mark)?;
                }
                text.extend_from_slice(correct);
                continue;
            }
            write_mark(text, &mark)?;
            if shows_puzzle(&mark) {
                if puzzle.is_empty() {
                    *puzzle = describe(mark.question);
                }
                text.extend_from_slice(puzzle.as_bytes());
            }
        }
        out.write_all(text)
    }
}

fn write_mark(out: &mut Vec<u8>, mark: &Mark<'_>) -> io::Result<()> {
    let (question, shown) = (mark.question, mark.disclosed());
    for part in [&printable(&question.id), ": ", shown.verdict] {
        out.write_all(part.as_bytes())?;
    }
    if mark.judgement.verdict != Verdict::Skipped {
        for part in [
            ", ",
            &written(mark.points),
            " of ",
            &written(question.points),
        ] {
            out.write_all(part.as_bytes())?;
        }
    }
    for (applies, tag) in [
        (question.extra_credit, " (extra credit)"),
        (question.hidden, " (hidden entry)"),
        (true, "\n"),
    ] {
        if applies {
            out.write_all(tag.as_bytes())?;
        }
    }
    if !shown.detail.is_empty() {
        for part in ["    ", &printable(shown.detail), "\n"] {
            out.extend_from_slice(part.as_bytes());
        }
    }
    match shown.evidence {
        Evidence::None | Evidence::Path { .. } => Ok(()),
        Evidence::Message(message) => write_lines(out, "    | ", message),
        Evidence::Difference(difference) => {
            if let Some(command) = &difference.command {
                writeln!(
                    out,
                    "    command {}: {}",
                    difference.step,
                    printable(command)
                )?;
            }
            writeln!(out, "    expected:")?;
            write_lines(out, "    | ", &difference.expected)?;
            writeln!(out, "    printed:")?;
            write_lines(out, "    | ", &difference.printed)
        }
    }
}

fn shows_puzzle(mark: &Mark<'_>) -> bool {
    let verdict = mark.judgement.verdict;
    !mark.question.hidden && verdict.is_fault() && verdict != Verdict::BuildFailed
}

/// What it takes to try an entry again: the puzzle, and its answer or else its script.
fn describe(question: &Question) -> String {
    let Ok(puzzle) = &question.puzzle else {
        return String::new();
    };
    let mut lines = vec![
        format!("start: {}", puzzle.start()),
        format!("goal: {}", NamedGoal::describe(puzzle.goal())),
    ];
    match (&question.solution, &question.script) {
        (Some(solution), _) => {
            lines.push(format!("prices by tile number: {}", puzzle.costs()));
            lines.push(match solution {
                Solution::Optimal(path) => format!("one right answer: {}", path.answer_line()),
                Solution::Bounded { path, .. } => {
                    format!("best answer known: {}", path.answer_line())
                }
                Solution::Unsolvable => format!("right answer: {UNSOLVABLE}"),
            });
        }
        (None, Some(script)) => lines.push(format!("commands: {}", printable(&script.join(" ")))),
        (None, None) => {}
    }
    format!("    {}\n", lines.join("\n    "))
}

fn write_lines(out: &mut (impl Write + ?Sized), margin: &str, text: &str) -> io::Result<()> {
    for line in text.lines() {
        for part in [margin, &printable(line), "\n"] {
            out.write_all(part.as_bytes())?;
        }
    }
    Ok(())
}
