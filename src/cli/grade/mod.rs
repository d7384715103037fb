//! `puzzlebatch grade`.

mod args;
mod uploads;

pub use args::Args;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Exit;
use super::console::{self, Progress};
use crate::files::diagnostic::counted;
use crate::judge::CheaperThanLeast;
use crate::marking::Assignment;
use crate::marking::marks::{Marks, Student};
use crate::marking::programs::{Candidate, Graded, Grader, Journal, Recipe, Scratch, grade_all};
use crate::marking::roster::Identity;
use crate::marking::submissions::{self, Class};
use crate::marking::task::Task;
use crate::sandbox::Sandbox;
use uploads::Uploads;

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    console::catch_interrupts();
    match grade(args) {
        Err(_) if console::is_interrupted() => Ok(Exit::Interrupted),
        outcome => outcome,
    }
}

fn grade(args: &Args) -> anyhow::Result<Exit> {
    let recipe = args.recipe()?;
    let mut assignment = Assignment::load(&args.set, |path| args.reading.read(path))?;
    warn_of_skipped_entries(&assignment, recipe.task)?;
    let scratch = Scratch::new()?;
    let folder = args.marking.folder("grade", &assignment);
    let mut class = submissions::discover(
        &args.submissions,
        &recipe.sources(),
        &scratch.path().join("download"),
    )?;
    class.leave_out(&[&folder, &args.set]);
    class.warnings.iter().for_each(console::warn);
    let uploads = Uploads::prepare(args, &assignment, &class)?;
    let output = args.marking.output("grade", &assignment, &[])?;

    let sandbox = sandbox(
        args,
        &recipe,
        secrets(args, &assignment, &class, &folder, &scratch),
    )?;
    let grader = Grader::new(&recipe, &sandbox, &scratch, console::is_interrupted)?;
    let options = args.search.options();
    if recipe.task == Task::Solver {
        let wanted = |puzzle: &_| Task::Solver.cannot_take(puzzle).is_none();
        args.marking.solve(&mut assignment, &options, wanted)?;
    }

    let candidates = candidates(&assignment, &class);
    let confinement = format!("{} {:?}", args.no_sandbox, args.allow_read);
    let journal = Journal::open(&folder, &recipe, &confinement)?;
    if journal.earlier_count() > 0 {
        let students = counted(journal.earlier_count(), "student", "students");
        console::remark(format_args!(
            "an earlier run finished {students}; unchanged work is not run again"
        ));
    }
    let jobs = crate::files::parallel::threads(options.jobs);
    let progress = Progress::new("grading", candidates.len());
    let results = grade_all(&candidates, &grader, &journal, jobs, || progress.advance());
    drop(progress);

    let mut marks = Marks {
        alerts: Vec::new(),
        command: "grade",
        set: &assignment.name,
        title: assignment.title.as_deref(),
        credit: args.marking.rules().credit,
        students: finished(args, &candidates, results)?,
    };
    let left = candidates.len() - marks.students.len();
    if !marks.students.is_empty() {
        marks = output.finish(marks, &assignment)?;
    }
    if left > 0 {
        let advice = format!(
            "{left} of {} not graded, and not among the marks; run the same command again to go on",
            counted(candidates.len(), "student", "students")
        );
        ensure!(console::is_interrupted(), advice);
        console::error(format_args!("interrupted: {advice}"));
        return Ok(Exit::Interrupted);
    }
    warn_if_nothing_worked(&marks);
    uploads.write(&marks)?;
    journal.remove().context("cannot remove the journal")?;
    Ok(Exit::AllWell)
}

fn warn_of_skipped_entries(assignment: &Assignment, task: Task) -> anyhow::Result<()> {
    const LISTED: usize = 5;
    let questions = || {
        assignment
            .all()
            .iter()
            .flat_map(|problem_set| &problem_set.questions)
    };
    let mut skipped: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for question in questions() {
        if let Some(why) = task.cannot_express(question) {
            skipped.entry(why).or_default().insert(&question.id);
        }
    }
    for (why, ids) in &skipped {
        let listed: Vec<&str> = ids.iter().copied().take(LISTED).collect();
        let more = if ids.len() > LISTED { ", …" } else { "" };
        let entries = counted(ids.len(), "entry", "entries");
        console::warn(format_args!(
            "skipped {entries} ({}{more}): {why}",
            listed.join(", ")
        ));
    }
    ensure!(
        questions().any(|question| task.skipped(question).is_none()),
        "no entry of {} suits this task, so there is nothing to grade; check --task and the set",
        assignment.name
    );
    Ok(())
}

/// What no program may read, even where it lies in a folder of tools.
fn secrets(
    args: &Args,
    assignment: &Assignment,
    class: &Class,
    folder: &Path,
    scratch: &Scratch,
) -> Vec<PathBuf> {
    let files = args.marking.sources(assignment).map(PathBuf::as_path);
    let work = class
        .submissions
        .iter()
        .flat_map(submissions::Submission::places);
    let folders = [
        &args.submissions,
        folder,
        Path::new("results"),
        scratch.path(),
    ];
    files
        .chain(work)
        .chain(folders)
        .map(Path::to_owned)
        .collect()
}

fn sandbox(args: &Args, recipe: &Recipe, secrets: Vec<PathBuf>) -> anyhow::Result<Sandbox> {
    for path in &args.allow_read {
        (path.metadata())
            .with_context(|| format!("cannot find --allow-read {}", path.display()))?;
    }
    let access = || recipe.access(&args.allow_read, secrets);
    if args.no_sandbox {
        let sandbox = Sandbox::open()?;
        access()?;
        console::warn(sandbox.describe());
        return Ok(sandbox);
    }
    let sandbox = Sandbox::confining(access)?;
    console::remark(sandbox.describe());
    Ok(sandbox)
}

/// Those who handed in work, and those on the roster who did not, in order of name.
fn candidates<'a>(assignment: &'a Assignment, class: &'a Class) -> Vec<Candidate<'a>> {
    let names = class.submissions.iter().map(|work| work.student.as_str());
    let absent = assignment
        .unclaimed(names, console::warn)
        .into_iter()
        .map(|problem_set| Candidate {
            name: problem_set.name.clone(),
            problem_set,
            submission: None,
        });
    let present = class.submissions.iter().map(|submission| Candidate {
        name: submission.student.clone(),
        problem_set: assignment.of(&submission.student),
        submission: Some(submission),
    });
    let mut candidates: Vec<Candidate> = present.chain(absent).collect();
    candidates.sort_by(|a, b| a.name.cmp(&b.name));
    candidates
}

/// The students who have marks. Says why any other has none.
fn finished<'a>(
    args: &Args,
    candidates: &[Candidate<'a>],
    results: Vec<Option<anyhow::Result<Graded>>>,
) -> anyhow::Result<Vec<Student<'a>>> {
    let mut students = Vec::new();
    for (
        Candidate {
            name,
            problem_set,
            submission,
        },
        result,
    ) in candidates.iter().zip(results)
    {
        match result {
            Some(Ok(Graded { judgements, notes })) => {
                let site_id = submission.and_then(|submission| submission.canvas_id.clone());
                let identity = Identity {
                    site_id,
                    ..Identity::named(name)
                };
                students.push(Student {
                    notes,
                    ..Student::new(identity, problem_set, judgements)
                });
            }
            Some(Err(error)) => match error.downcast_ref::<CheaperThanLeast>() {
                Some(cheaper) => return Err(args.marking.contradiction(name, cheaper)),
                None => console::error(format_args!("cannot grade {name:?}: {error:#}")),
            },
            None => {}
        }
    }
    Ok(students)
}

/// A whole class that fails in one way points at the commands or the machine.
fn warn_if_nothing_worked(marks: &Marks<'_>) {
    use crate::judge::Verdict::{BuildFailed, Crashed, Missing, Skipped};
    let mut judgements = marks
        .students
        .iter()
        .flat_map(|student| &student.judgements);
    let has_failed = |verdict| matches!(verdict, BuildFailed | Crashed | Missing | Skipped);
    if marks.students.len() > 1 && judgements.all(|judgement| has_failed(judgement.verdict)) {
        console::warn(
            "no program built and ran; read one student's feedback, and check --build, --run and \
             --allow-read, before you use these marks",
        );
    }
}
