//! `puzzlebatch check`.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::bail;

use super::Exit;
use super::console::{self, Progress};
use super::marking::{MarkingArgs, Papers};
use super::search_args::SearchArgs;
use super::set_args::SetArgs;
use crate::judge::class::{Class, HandIn, Marked, find_files};
use crate::judge::{CheaperThanLeast, Mover, Rules, Verdict};
use crate::report::file::Inputs;
use crate::report::marks::{Marks, Student};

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
  puzzlebatch check bench.csv old/results.csv --junit report.xml")]
pub struct Args {
    /// The set, or a folder of sets named after the students
    set: PathBuf,
    /// Files of answers, or folders of them; - is standard input
    #[arg(required = true)]
    answers: Vec<PathBuf>,
    /// What letters such as R2DLU move
    #[arg(long, value_enum, default_value_t)]
    moves: Mover,
    /// Refuse an answer that gives only a cost
    #[arg(long)]
    require_path: bool,
    /// Exit with 0 even if some answers are unproven
    #[arg(long)]
    allow_bounded: bool,
    #[command(flatten)]
    marking: MarkingArgs,
    #[command(flatten)]
    reading: SetArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    let paths = args.answers.iter().chain([&args.set]);
    if paths.filter(|path| path.as_os_str() == "-").count() > 1 {
        bail!("standard input can be read only once; put the set or the answers in a file");
    }
    let mut papers = Papers::load(&args.set, &args.reading)?;
    let folder = args.marking.folder("check", &papers);
    let ours = Inputs::new(args.marking.own_paths(&papers).chain([&folder, &args.set]));
    let files = find_files(&args.answers, |path| ours.contains(path))?;
    if Inputs::new(&args.answers).contains(&folder) {
        bail!(
            "the marks would be taken for answers next time; give --out a folder other than {}",
            folder.display()
        );
    }
    let inputs: Vec<PathBuf> = files.iter().map(|file| file.path.clone()).collect();
    let output = args.marking.output("check", &papers, &inputs)?;
    let options = args.search.options();
    args.marking.solve(&mut papers, &options, |_| true)?;

    let mut class = Class::read(&files, &papers.all()[0]);
    let absent = papers.unclaimed(
        class
            .hand_ins
            .iter()
            .map(|hand_in| hand_in.student.as_str()),
    );
    class
        .hand_ins
        .extend(absent.iter().map(|paper| HandIn::new(paper.name.clone())));
    let rules = Rules {
        mover: args.moves,
        require_path: args.require_path,
        credit: args.marking.credit(),
    };
    let marked = mark_all(&class, &papers, &rules, options.jobs);

    let (mut students, mut warnings) = (Vec::new(), class.warnings);
    for (hand_in, marked) in class.hand_ins.into_iter().zip(marked) {
        let name = hand_in.student;
        let Marked {
            judgements,
            remarks,
        } = marked.map_err(|cheaper| args.marking.contradiction(&name, &cheaper))?;
        warnings.extend(
            remarks
                .iter()
                .map(|remark| format!("{name}: {}", remark.for_instructor)),
        );
        let notes = remarks
            .into_iter()
            .filter_map(|remark| remark.for_student)
            .collect();
        students.push(Student {
            paper: papers.of(&name),
            name,
            judgements,
            notes,
        });
    }
    warn(&warnings);
    let marks = Marks {
        command: "check",
        set: &papers.name,
        title: papers.title.as_deref(),
        credit: rules.credit,
        students,
    };
    output.publish(&marks)?;
    args.search.warn_if_memory_was_passed();

    let is_fine =
        |verdict| verdict == Verdict::Correct || verdict == Verdict::Unproven && args.allow_bounded;
    let mut judgements = marks
        .students
        .iter()
        .flat_map(|student| &student.judgements);
    let is_well =
        papers.missed_expectations == 0 && judgements.all(|judgement| is_fine(judgement.verdict));
    // The process ends here, and freeing a million judgements one by one would only delay that.
    std::mem::forget(marks);
    Ok(if is_well {
        Exit::AllWell
    } else {
        Exit::FoundSomething
    })
}

/// Marks the students side by side, and returns them in order.
fn mark_all(
    class: &Class<'_>,
    papers: &Papers,
    rules: &Rules,
    jobs: Option<usize>,
) -> Vec<Result<Marked, CheaperThanLeast>> {
    let jobs = jobs.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get));
    let marked: Vec<_> = class.hand_ins.iter().map(|_| OnceLock::new()).collect();
    let (next, progress) = (AtomicUsize::new(0), Progress::new("judging", marked.len()));
    let work = || {
        loop {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(hand_in) = class.hand_ins.get(at) else {
                break;
            };
            marked[at].get_or_init(|| class.mark(hand_in, papers.of(&hand_in.student), rules));
            progress.advance();
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs.min(marked.len()) {
            scope.spawn(work);
        }
        work();
    });
    marked
        .into_iter()
        .filter_map(OnceLock::into_inner)
        .collect()
}

fn warn(warnings: &[String]) {
    for warning in warnings.iter().take(MAX_WARNINGS) {
        console::warn(console::harmless(warning));
    }
    if warnings.len() > MAX_WARNINGS {
        let more = warnings.len() - MAX_WARNINGS;
        console::warn(format_args!(
            "and {more} more; each student's feedback starts with their own"
        ));
    }
}
