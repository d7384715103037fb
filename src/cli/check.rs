//! `puzzlebatch check`.

use std::path::PathBuf;

use anyhow::bail;

use super::Exit;
use super::console::{self, Progress};
use super::marking::MarkingArgs;
use super::search_args::SearchArgs;
use super::set_args::SetArgs;
use crate::files::Inputs;
use crate::files::parallel;
use crate::judge::{CheaperThanLeast, Rules, Verdict};
use crate::marking::Assignment;
use crate::marking::answers::{Class, Marked, Submission, find_files};
use crate::marking::marks::{Marks, Student};
use crate::marking::roster::Identity;
use crate::notation::answer::Mover;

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
    let mut assignment = Assignment::load(&args.set, |path| args.reading.read(path))?;
    let folder = args.marking.folder("check", &assignment);
    let ours = Inputs::new(
        args.marking
            .own_paths(&assignment)
            .chain([&folder, &args.set]),
    );
    let files = find_files(&args.answers, |path| ours.contains(path))?;
    if Inputs::new(&args.answers).contains(&folder) {
        bail!(
            "the marks would be taken for answers next time; give --out a folder other than {}",
            folder.display()
        );
    }
    let inputs: Vec<PathBuf> = files.iter().map(|file| file.path.clone()).collect();
    let output = args.marking.output("check", &assignment, &inputs)?;
    let options = args.search.options();
    args.marking.solve(&mut assignment, &options, |_| true)?;

    let mut class = Class::read(&files, &assignment.all()[0]);
    let absent = assignment.unclaimed(
        class
            .submissions
            .iter()
            .map(|submission| submission.student.as_str()),
        console::warn,
    );
    class.submissions.extend(
        absent
            .iter()
            .map(|problem_set| Submission::new(problem_set.name.clone())),
    );
    let rules = Rules {
        mover: args.moves,
        require_path: args.require_path,
        ..args.marking.rules()
    };
    let marked = mark_all(&class, &assignment, &rules, options.jobs);

    let (mut students, mut warnings) = (Vec::new(), class.warnings);
    for (submission, marked) in class.submissions.into_iter().zip(marked) {
        let name = submission.student;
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
            notes,
            ..Student::new(Identity::named(&name), assignment.of(&name), judgements)
        });
    }
    warn(&warnings);
    let marks = Marks {
        command: "check",
        set: &assignment.name,
        title: assignment.title.as_deref(),
        credit: rules.credit,
        students,
        alerts: Vec::new(),
    };
    let marks = output.finish(marks, &assignment)?;
    args.search.warn_if_memory_was_passed();

    let is_fine =
        |verdict| verdict == Verdict::Correct || verdict == Verdict::Unproven && args.allow_bounded;
    let mut judgements = marks
        .students
        .iter()
        .flat_map(|student| &student.judgements);
    let is_well = assignment.missed_expectations == 0
        && judgements.all(|judgement| is_fine(judgement.verdict));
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
    assignment: &Assignment,
    rules: &Rules,
    jobs: Option<usize>,
) -> Vec<Result<Marked, CheaperThanLeast>> {
    let progress = Progress::new("judging", class.submissions.len());
    parallel::map(&class.submissions, parallel::threads(jobs), |submission| {
        let marked = class.mark(submission, assignment.of(&submission.student), rules);
        progress.advance();
        marked
    })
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
