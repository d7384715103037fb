//! `puzzlebatch check`.

use std::path::PathBuf;

use anyhow::ensure;
use grading::answer::Mover;
use grading::answers::AnswerMarker;
use grading::judge::Verdict;
use grading::marks::{Mark, Student};
use grading::pipeline::Marking;

use super::marking::{ClassArgs, MarkingArgs, Terminal, summarise, switch};
use super::{Exit, console};

const MAX_WARNINGS: usize = 50;

/// Judge files of answers: from students, another solver or an earlier run
///
/// Each answer is replayed, so any optimal path is correct. Writes verdicts.csv, gradebook.csv,
/// feedback for each student, verdicts.json and report.html, and exits with 0 only if every answer
/// is correct.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch check week3.toml answers/
  puzzlebatch check week3.toml form-export.csv --credit suboptimal=0.5 --require-path
  puzzlebatch check week3.toml outputs/ --task princeton --part solver
  puzzlebatch check week3.toml late/ --update --overrides results/week3-check/review.csv
  puzzlebatch check bench.csv old/results.csv --junit report.xml")]
pub struct Args {
    /// The set, or a folder of sets named after the students
    set: PathBuf,
    /// Files of answers, folders of them, or a course site's download; - is standard input
    #[arg(required_unless_present = "update")]
    answers: Vec<PathBuf>,
    /// What letters such as R2DLU move [default: blank, with a review of those that fit only tile]
    #[arg(long, value_parser = super::choices::mover())]
    moves: Option<Mover>,
    /// Refuse an answer that gives only a cost
    #[arg(long)]
    require_path: bool,
    /// With --update: accept a cost alone again
    #[arg(long, conflicts_with = "require_path")]
    no_require_path: bool,
    /// Exit with 0 even if some answers are unproven
    #[arg(long)]
    allow_bounded: bool,
    #[command(flatten)]
    marking: MarkingArgs,
    #[command(flatten)]
    class: ClassArgs,
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    let from_stdin = args
        .answers
        .iter()
        .chain([&args.set])
        .filter(|path| path.as_os_str() == "-");
    ensure!(
        from_stdin.count() < 2,
        "standard input can be read only once; put the set or the answers in a file"
    );
    let (mut request, terminal) = (
        args.marking.request(&args.set)?,
        Terminal::new(&args.marking),
    );
    args.class.add_to(&mut request);
    (request.given.means.moves, request.given.require_path) =
        (args.moves, switch(args.require_path, args.no_require_path));
    let mut marker = AnswerMarker {
        paths: args.answers.clone(),
        columns: request.given.reading.columns.clone(),
        threads: terminal.threads(),
    };
    let mut marking = Marking::open(&request, &marker, &terminal)?;
    let outcome = marking.run(&mut marker, &terminal)?;
    warn_of_notes(&outcome.marks.students);
    summarise(&outcome);
    args.marking.search.warn_if_memory_was_passed();

    let (marks, is_fine) = (&outcome.marks, |mark: Mark<'_>| {
        mark.is_settled_in_full()
            || mark.judgement.verdict == Verdict::Unproven && args.allow_bounded
    });
    let is_well = outcome.setup.assignment.missed_expectations == 0
        && marks
            .students
            .iter()
            .all(|student| marks.of(student).all(is_fine));
    // The process ends here, and freeing a million judgements one by one would only delay that.
    std::mem::forget(outcome);
    Ok(if is_well {
        Exit::AllWell
    } else {
        Exit::FoundSomething
    })
}

fn warn_of_notes(students: &[Student<'_>]) {
    let mut notes = students.iter().flat_map(|student| {
        student
            .notes
            .iter()
            .map(|note| format!("{}: {note}", student.identity.name))
    });
    for note in notes.by_ref().take(MAX_WARNINGS) {
        console::warn(console::escape_controls(&note));
    }
    if let more @ 1.. = notes.count() {
        console::warn(format_args!(
            "and {more} more; each student's feedback starts with their own"
        ));
    }
}
