//! `puzzlebatch grade`.

mod args;
mod autograder;
mod setup;

pub use args::{Args, task_help};

use std::time::Instant;

use anyhow::{Context, ensure};
use grading::Assignment;
use grading::judge::CheaperThanLeast;
use grading::marks::{Marks, Student};
use grading::programs::{self, Candidate, Graded, Grader, Journal, Recipe, Scratch};
use grading::submissions::Download;
use grading::task::Task;
use tiles::diagnostic::counted;
use tiles::parallel;

use super::Exit;
use super::console::{self, Progress};

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    console::catch_interrupts();
    match grade(args) {
        Err(_) if console::is_interrupted() => Ok(Exit::Interrupted),
        outcome => outcome,
    }
}

fn grade(args: &Args) -> anyhow::Result<Exit> {
    let deadline = Instant::now().checked_add(args.time_budget);
    autograder::leave_placeholder(args);
    let recipe = args.recipe()?;
    let mut assignment =
        Assignment::load(&args.set, |path| args.reading.read_for(path, &recipe.task))?;
    setup::check_entries(&assignment, &recipe.task)?;
    let folder = args.marking.folder("grade", &assignment);
    let mut class = match &args.submissions {
        Some(path) => Download::of_programs(path, &recipe.sources())?,
        None => Download::default(),
    };
    class.leave_out(&[&folder, &args.set]);
    class.describe().into_iter().for_each(console::remark);
    class.warnings.iter().for_each(console::warn);
    autograder::check(args, &assignment, &class)?;
    let output = (!args.dry_run).then(|| args.marking.output("grade", &assignment, &[]));
    let output = output.transpose()?;

    let scratch = Scratch::new()?;
    let (tools, sandbox) = setup::sandbox(args, &recipe, &assignment, &class, &scratch)?;
    let mut grader = Grader::new(&recipe, &tools, &sandbox, &scratch, console::is_interrupted)?;
    let Some(output) = output else {
        return dry_run(args, &recipe, &grader, &mut assignment, &class);
    };
    let mut options = args.search.options();
    let jobs = parallel::threads(options.jobs).min(class.submissions.len());
    if jobs > 1 {
        grader.share_the_machine();
    }
    if let (Some(_), Some(deadline)) = (&args.gradescope, deadline) {
        grader.finish_by(deadline);
        let each = autograder::time_to_solve(args.time_budget, &assignment);
        options.time_limit = options.time_limit.min(each);
    }
    if recipe.task.needs_solutions() {
        let wanted = |puzzle: &_| recipe.task.cannot_take(puzzle).is_none();
        args.marking.solve(&mut assignment, &options, wanted)?;
        ensure!(!console::is_interrupted(), "interrupted");
    }

    let candidates = programs::candidates(&assignment, &class, console::warn);
    let confinement = format!("{} {:?}", args.no_sandbox, args.allow_read);
    let journal = Journal::open(&folder, &recipe, &confinement)?;
    if journal.earlier_count() > 0 {
        let students = counted(journal.earlier_count(), "student", "students");
        console::remark(format_args!(
            "an earlier run finished {students}; unchanged work is not run again"
        ));
    }
    let progress = Progress::new("grading", candidates.len());
    let results = programs::grade_all(&candidates, &grader, &journal, jobs, || progress.advance())?;
    drop(progress);

    let students = finished(args, &recipe.task, &candidates, results)?;
    let left = candidates.len() - students.len();
    let mut marks = Marks {
        alerts: programs::diagnose(&recipe.task, &assignment, &students),
        command: "grade",
        set: &assignment.name,
        title: assignment.title.as_deref(),
        credit: recipe.rules.credit.clone(),
        students,
    };
    marks.alerts.extend_from_slice(&class.alerts);
    if left == 0 || !marks.students.is_empty() {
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
    autograder::write(args, &marks, &class)?;
    journal.hand_over_to(&folder.join("verdicts.csv"))?;
    Ok(if console::is_interrupted() {
        Exit::Interrupted
    } else {
        Exit::AllWell
    })
}

fn dry_run(
    args: &Args,
    recipe: &Recipe,
    grader: &Grader,
    assignment: &mut Assignment,
    class: &Download,
) -> anyhow::Result<Exit> {
    let task = &recipe.task;
    let (submission, set, at) =
        programs::sample(task, assignment, class).context("no entry suits this task")?;
    let puzzle = assignment.all()[set].questions[at].puzzle.clone();
    if task.needs_solutions() && submission.is_some() {
        let wanted = |other: &_| puzzle.as_ref() == Ok(other);
        args.marking
            .solve(assignment, &args.search.options(), wanted)?;
        ensure!(!console::is_interrupted(), "interrupted");
    }
    programs::diagnose(task, assignment, &[])
        .iter()
        .for_each(console::warn);
    let report = programs::preview(grader, &assignment.all()[set].questions[at], submission)?;
    let lines: Vec<_> = report.lines().map(console::harmless).collect();
    console::print(lines.join("\n"))?;
    Ok(Exit::AllWell)
}

/// The students who have marks. Says why any other has none.
fn finished<'a>(
    args: &Args,
    task: &Task,
    candidates: &[Candidate<'a>],
    results: Vec<Option<anyhow::Result<Graded>>>,
) -> anyhow::Result<Vec<Student<'a>>> {
    let mut students = Vec::new();
    for (candidate, result) in candidates.iter().zip(results) {
        let name = &candidate.identity.name;
        match result {
            Some(Ok(mut graded)) => {
                // Gradescope shows no right answers.
                if args.gradescope.is_none() {
                    graded
                        .notes
                        .extend(candidate.note_on_notation(&graded, task));
                }
                students.push(candidate.marked(graded));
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
