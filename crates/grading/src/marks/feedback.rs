//! What a student is handed back.

use std::io::{self, Read, Write};
use std::path::Path;

use formats::FileNames;
use tiles::characters::printable;
use tiles::{NamedGoal, Puzzle, Solution, UNSOLVABLE};

use super::{Award, Mark, Marks, Prepared, Student, rounded, written};
use crate::judge::{Evidence, Question, Response, Verdict};

pub const FEEDBACK: &str = "feedback";
const HEADING: &str = "Feedback for ";

/// Each student's file, by its path in the marks' folder.
pub fn file_names<'a>(students: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut names = FileNames::default();
    students
        .map(|name| format!("{FEEDBACK}/{}.txt", names.stem(name)))
        .collect()
}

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
            let is_for_review =
                |mark: Mark<'_>| mark.is_waiting && mark.judgement.verdict == Verdict::Review;
            let until = if marks.of(student).any(is_for_review) {
                "the instructor has looked"
            } else {
                "the least cost is proved"
            };
            write!(out, ", and {} pending until {until}", total.pending)?;
        }
        writeln!(out)?;
        write_adjustment(out, marks, student)?;
        for (part, sum) in marks.by_part(student) {
            writeln!(out, "  {part}: {} of {}", sum.points, sum.max_points)?;
        }
        writeln!(out)?;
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

/// Why the total is not the sum of the marks.
fn write_adjustment(
    out: &mut dyn Write,
    marks: &Marks<'_>,
    student: &Student<'_>,
) -> io::Result<()> {
    let earned = || marks.earned(student).points;
    match marks.award_on_total(student) {
        Award::Points(_) => writeln!(
            out,
            "The instructor set this total; the entries add up to {}.",
            earned()
        )?,
        Award::Extension => writeln!(out, "With an extension, the work counts as on time.")?,
        _ if student.late_penalty > 0.0 => {
            let percent = rounded(100.0 * student.late_penalty);
            writeln!(
                out,
                "The work was late, so {percent}% is taken off the {} that it earned.",
                earned()
            )?;
        }
        _ => {}
    }
    for given in marks.on_total(student) {
        if given.adjust != 0.0 {
            writeln!(
                out,
                "The instructor adjusted the total by {:+}.",
                given.adjust
            )?;
        }
        write_lines(out, "Instructor's note: ", &given.note)?;
    }
    Ok(())
}

fn write_response(out: &mut Vec<u8>, response: &Response) -> io::Result<()> {
    let own = if response.repeat.is_empty() {
        "your answer"
    } else {
        "your program's output"
    };
    for (label, text) in [
        (own, &response.text),
        ("to repeat the run", &response.repeat),
    ] {
        match text.lines().count() {
            0 => {}
            1 => write_lines(out, &format!("    {label}: "), text)?,
            _ => write_block(out, label, text)?,
        }
    }
    Ok(())
}

fn write_block(out: &mut Vec<u8>, label: &str, text: &str) -> io::Result<()> {
    writeln!(out, "    {label}:")?;
    write_lines(out, "    | ", text)
}

fn write_mark(out: &mut Vec<u8>, mark: &Mark<'_>) -> io::Result<()> {
    let (question, shown) = (mark.question, mark.disclosed());
    for part in [&printable(&question.id), ": ", shown.verdict] {
        out.write_all(part.as_bytes())?;
    }
    if mark.counts() {
        for part in [
            ", ",
            &written(mark.points),
            " of ",
            &written(rounded(question.points)),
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
    for reason in mark.reasons() {
        writeln!(out, "    {reason}")?;
    }
    mark.overrides()
        .try_for_each(|given| write_lines(out, "    instructor's note: ", &given.note))?;
    if let Some(response) = shown
        .response
        .filter(|_| mark.judgement.verdict != Verdict::Correct)
    {
        write_response(out, response)?;
    }
    match shown.evidence {
        Evidence::None | Evidence::Path { .. } => Ok(()),
        Evidence::Message(message) => write_block(out, "it printed", message),
        Evidence::Difference(difference) => {
            if !difference.before.is_empty() {
                write_block(out, "board before", &difference.before)?;
            }
            if let Some(command) = &difference.command {
                writeln!(
                    out,
                    "    command {}: {}",
                    difference.step,
                    printable(command)
                )?;
            }
            write_block(out, "expected", &difference.expected)?;
            write_block(out, "printed", &difference.printed)
        }
    }
}

fn shows_puzzle(mark: &Mark<'_>) -> bool {
    let verdict = mark.judgement.verdict;
    !mark.question.hidden
        && mark.question.covers.is_empty()
        && verdict.is_fault()
        && verdict != Verdict::BuildFailed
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
            lines.extend(prices(puzzle));
            lines.push(match solution {
                Solution::Optimal(path) => format!("one right answer: {}", path.answer_line()),
                Solution::Bounded { path, .. } => {
                    format!("best answer known: {}", path.answer_line())
                }
                Solution::Unsolvable => format!("right answer: {UNSOLVABLE}"),
            });
        }
        (None, Some(script)) => lines.push(format!("commands: {}", printable(&script.join(" ")))),
        (None, None) => lines.extend(prices(puzzle)),
    }
    format!("    {}\n", lines.join("\n    "))
}

/// In both orders where they differ, so that one is the list that the student was given.
fn prices(puzzle: &Puzzle) -> impl Iterator<Item = String> {
    let (by_number, as_they_appear) = (
        puzzle.costs(),
        puzzle.costs().taken_by_tile_number(puzzle.start()),
    );
    let first = (as_they_appear != *by_number)
        .then(|| format!("prices in order of appearance: {as_they_appear}"));
    first
        .into_iter()
        .chain([format!("prices by tile number: {by_number}")])
}

fn write_lines(out: &mut (impl Write + ?Sized), margin: &str, text: &str) -> io::Result<()> {
    for line in text.lines() {
        for part in [margin, &printable(line), "\n"] {
            out.write_all(part.as_bytes())?;
        }
    }
    Ok(())
}
