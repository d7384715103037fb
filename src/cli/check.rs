//! `puzzlebatch check`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::bail;
use formats::Inputs;
use grading::answer::Mover;
use grading::answers::{Class, Entries, Found, Work};
use grading::judge::{Accept, AnswerForm, ProblemSet, Rules, Verdict};
use grading::marks::{Mark, Marks, Student};
use grading::{Assignment, task};
use tiles::parallel;

use super::console::{self, Progress};
use super::exit::Exit;
use super::grade::task_help;
use super::marking::MarkingArgs;
use super::search_args::SearchArgs;
use super::set_args::SetArgs;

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
  puzzlebatch check week3.toml outputs/ --task princeton
  puzzlebatch check bench.csv old/results.csv --junit report.xml")]
pub struct Args {
    /// The set, or a folder of sets named after the students
    set: PathBuf,
    /// Files of answers, folders of them, or a course site's download; - is standard input
    #[arg(required_unless_present = "update")]
    answers: Vec<PathBuf>,
    #[arg(long, value_name = "TASK", help = task_help("Read the answers as this task's [output] says: a TOML file, or one of"))]
    task: Option<String>,
    /// What letters such as R2DLU move
    #[arg(long, value_parser = super::choices::mover(), default_value = "blank")]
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
    let form = args.task.as_deref().map(answer_form).transpose()?;
    let left_out = RefCell::new(HashMap::new());
    let mut assignment = Assignment::load(&args.set, |path| {
        let mut set = args.reading.read_beside_answers(path)?;
        (left_out.borrow_mut()).insert(set.name.clone(), std::mem::take(&mut set.left_out));
        Ok(set)
    })?;
    let left_out = left_out.into_inner();
    let rules = Rules {
        mover: args.moves,
        require_path: args.require_path,
        ..args.marking.rules()
    };
    let folder = args.marking.folder("check", &assignment);
    let ours = Inputs::new(
        args.marking
            .own_paths(&assignment)
            .chain([&folder, &args.set]),
    );
    let mut found = Found::at(&args.answers, args.marking.is_update(), |path| {
        ours.contains(path)
    })?;
    if Inputs::new(&args.answers).contains(&folder) {
        bail!(
            "the marks would be taken for answers next time; give --out a folder other than {}",
            folder.display()
        );
    }
    let inputs = std::mem::take(&mut found.inputs);
    found.sites.iter().for_each(console::remark);
    let first = &assignment.all()[0];
    let entries = Entries::new(first, &left_out[&first.name], &rules, form.as_ref());
    let mut class = Class::read(
        found,
        &entries,
        args.reading.columns(),
        args.reading.encoding(),
    )?;

    let output = args.marking.output("check", &assignment, &inputs)?;
    let options = args.search.options();
    let needs_solving = form.as_ref().is_none_or(|form| form.accept != Accept::Any);
    args.marking
        .solve(&mut assignment, &options, |_| needs_solving)?;

    class.add_absent(&assignment);
    let progress = Progress::new("judging", class.students.len());
    // Each student's answers are freed once they are judged, which makes room for the next verdicts.
    let waiting: Vec<Mutex<Work>> = class.students.drain(..).map(Mutex::new).collect();
    let judged = parallel::map(&waiting, parallel::threads(options.jobs), |work| {
        let work = std::mem::take(&mut *work.lock().expect("only this task takes it"));
        let set: &ProblemSet = assignment.of_student(&work.identity);
        let left_out = left_out
            .get(&set.name)
            .unwrap_or(&left_out[&assignment.all()[0].name]);
        let student = class.mark(&work, &Entries::new(set, left_out, &rules, form.as_ref()));
        progress.advance();
        student.map_err(|cheaper| args.marking.contradiction(&work.identity.name, &cheaper))
    });
    drop(progress);
    let students: Vec<Student<'_>> = judged.into_iter().collect::<Result<_, _>>()?;
    warn(class.warnings, &students);
    let marks = Marks {
        command: "check",
        set: &assignment.name,
        title: assignment.title.as_deref(),
        credit: rules.credit.clone(),
        students,
        alerts: class.alerts,
    };
    let marks = output.finish(marks, &assignment)?;
    args.search.warn_if_memory_was_passed();

    let is_fine = |mark: Mark<'_>| {
        mark.is_settled_in_full()
            || mark.judgement.verdict == Verdict::Unproven && args.allow_bounded
    };
    let is_well = assignment.missed_expectations == 0
        && (marks.students.iter()).all(|student| marks.of(student).all(is_fine));
    // The process ends here, and freeing a million judgements one by one would only delay that.
    std::mem::forget(marks);
    Ok(if is_well {
        Exit::AllWell
    } else {
        Exit::FoundSomething
    })
}

fn answer_form(name: &str) -> anyhow::Result<AnswerForm> {
    let task = task::load(name)?;
    if task.game.is_some() {
        bail!("the task {name} is a game, which has no answers to check; use `puzzlebatch grade`");
    }
    Ok(task.output)
}

fn warn(mut warnings: Vec<String>, students: &[Student<'_>]) {
    for student in students {
        let name = &student.identity.name;
        warnings.extend(student.notes.iter().map(|note| format!("{name}: {note}")));
    }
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
