//! `puzzlebatch grade`.

mod args;
mod uploads;

pub use args::Args;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Exit;
use super::console::{self, Progress, count};
use super::marking::Papers;
use crate::grade::intake::{self, Class};
use crate::grade::{Candidate, Graded, Grader, Journal, Recipe, Sandbox, Scratch, Task, grade_all};
use crate::judge::CheaperThanLeast;
use crate::report::marks::{Marks, Student};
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
    let mut papers = Papers::load(&args.set, &args.reading)?;
    warn_of_skipped_entries(&papers, recipe.task)?;
    let scratch = Scratch::new()?;
    let folder = args.marking.folder("grade", &papers);
    let mut class = intake::discover(
        &args.submissions,
        &recipe.sources(),
        &scratch.path().join("download"),
    )?;
    class.leave_out(&[&folder, &args.set]);
    class.warnings.iter().for_each(console::warn);
    let uploads = Uploads::prepare(args, &papers, &class, &folder)?;
    let output = args
        .marking
        .output("grade", &papers, args.canvas.as_slice())?;

    let sandbox = sandbox(
        args,
        &recipe,
        secrets(args, &papers, &class, &folder, &scratch),
    )?;
    let grader = Grader::new(&recipe, &sandbox, &scratch, console::is_interrupted)?;
    let options = args.search.options();
    if recipe.task == Task::Solver {
        let wanted = |puzzle: &_| Task::Solver.cannot_take(puzzle).is_none();
        args.marking.solve(&mut papers, &options, wanted)?;
    }

    let candidates = candidates(&papers, &class);
    let confinement = format!("{} {:?}", args.no_sandbox, args.allow_read);
    let journal = Journal::open(&folder, &recipe, &confinement)?;
    if journal.earlier_count() > 0 {
        let students = count(journal.earlier_count(), "student", "students");
        console::remark(format_args!(
            "an earlier run finished {students}; unchanged work is not run again"
        ));
    }
    let jobs = (options.jobs)
        .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let progress = Progress::new("grading", candidates.len());
    let results = grade_all(&candidates, &grader, &journal, jobs, || progress.advance());
    drop(progress);

    let marks = Marks {
        command: "grade",
        set: &papers.name,
        title: papers.title.as_deref(),
        credit: args.marking.credit(),
        students: finished(args, &candidates, results)?,
    };
    let left = candidates.len() - marks.students.len();
    if !marks.students.is_empty() {
        output.publish(&marks)?;
    }
    if left > 0 {
        let advice = format!(
            "{left} of {} not graded, and not among the marks; run the same command again to go on",
            count(candidates.len(), "student", "students")
        );
        ensure!(console::is_interrupted(), advice);
        console::error(format_args!("interrupted: {advice}"));
        return Ok(Exit::Interrupted);
    }
    warn_if_nothing_worked(&marks);
    uploads.write(&marks, &class)?;
    journal.remove().context("cannot remove the journal")?;
    Ok(Exit::AllWell)
}

fn warn_of_skipped_entries(papers: &Papers, task: Task) -> anyhow::Result<()> {
    const LISTED: usize = 5;
    let questions = || papers.all().iter().flat_map(|paper| &paper.questions);
    let mut skipped: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for question in questions() {
        if let Some(why) = task.cannot_express(question) {
            skipped.entry(why).or_default().insert(&question.id);
        }
    }
    for (why, ids) in &skipped {
        let listed: Vec<&str> = ids.iter().copied().take(LISTED).collect();
        let more = if ids.len() > LISTED { ", …" } else { "" };
        let entries = count(ids.len(), "entry", "entries");
        console::warn(format_args!(
            "skipped {entries} ({}{more}): {why}",
            listed.join(", ")
        ));
    }
    ensure!(
        questions().any(|question| task.skipped(question).is_none()),
        "no entry of {} suits this task, so there is nothing to grade; check --task and the set",
        papers.name
    );
    Ok(())
}

/// What no program may read, even where it lies in a folder of tools.
fn secrets(
    args: &Args,
    papers: &Papers,
    class: &Class,
    folder: &Path,
    scratch: &Scratch,
) -> Vec<PathBuf> {
    let files = args
        .marking
        .sources(papers)
        .chain(&args.canvas)
        .map(PathBuf::as_path);
    let work = class
        .submissions
        .iter()
        .flat_map(intake::Submission::places);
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
fn candidates<'a>(papers: &'a Papers, class: &'a Class) -> Vec<Candidate<'a>> {
    let names = class.submissions.iter().map(|work| work.student.as_str());
    let absent = papers.unclaimed(names).into_iter().map(|paper| Candidate {
        name: paper.name.clone(),
        paper,
        submission: None,
    });
    let present = class.submissions.iter().map(|submission| Candidate {
        name: submission.student.clone(),
        paper: papers.of(&submission.student),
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
    for (Candidate { name, paper, .. }, result) in candidates.iter().zip(results) {
        match result {
            Some(Ok(Graded { judgements, notes })) => students.push(Student {
                name: name.clone(),
                paper,
                judgements,
                notes,
            }),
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
