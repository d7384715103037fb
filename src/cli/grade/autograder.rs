//! `--gradescope`: a file is there from the start, and the marks replace it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use formats::{Inputs, prepare_folder, write_atomically};
use grading::Assignment;
use grading::marks::{Marks, Student};
use grading::sites::gradescope;
use grading::submissions::Download;

use super::args::Args;

fn prepare_parent(file: &Path) -> anyhow::Result<()> {
    let parent = file
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty());
    prepare_folder(parent.unwrap_or(Path::new(".")))
        .with_context(|| format!("cannot write --gradescope {}", file.display()))
}

/// However the work ends, the student is then told that there is no mark yet. What keeps the file
/// from being written is for [`check`] to report.
pub fn leave_placeholder(args: &Args) {
    if let Some(file) = &args.gradescope
        && (!file.exists() || gradescope::is_at(file))
        && prepare_parent(file).is_ok()
    {
        _ = write_atomically(file, gradescope::write_unfinished);
    }
}

pub fn check(args: &Args, assignment: &Assignment, class: &Download) -> anyhow::Result<()> {
    let Some(file) = &args.gradescope else {
        return Ok(());
    };
    let place = args
        .submissions
        .as_deref()
        .unwrap_or(Path::new("SUBMISSIONS"));
    let count = class.submissions.len();
    ensure!(
        count == 1,
        "--gradescope is for one submission, but {} holds {count}; name one student's folder",
        place.display()
    );
    ensure!(
        !file.is_dir(),
        "--gradescope {} is a folder; name a file",
        file.display()
    );
    let inputs = args.marking.sources(assignment).map(AsRef::as_ref);
    Inputs::new(inputs.chain([place, Path::new(&args.task)])).protect_from(file)?;
    prepare_parent(file)
}

/// For each entry, so that half of the budget is left for the student's program.
pub fn time_to_solve(budget: Duration, assignment: &Assignment) -> Duration {
    let entries: usize = assignment.all().iter().map(|set| set.questions.len()).sum();
    (budget / 2 / entries.max(1) as u32).max(Duration::from_secs(1))
}

pub fn write(args: &Args, marks: &Marks<'_>, class: &Download) -> anyhow::Result<()> {
    let Some(file) = &args.gradescope else {
        return Ok(());
    };
    // A student with no set of their own has only skipped entries, which is not a mark of 0.
    let is_marked = |student: &&Student| {
        let mut questions = student.problem_set.questions.iter();
        let is_theirs = class
            .submissions
            .iter()
            .any(|work| work.identity.name == student.identity.name);
        (is_theirs || marks.students.len() == 1) && questions.any(|entry| entry.puzzle.is_ok())
    };
    let student = (marks.students.iter().find(is_marked))
        .context("the submission has no marks for --gradescope")?;
    write_atomically(file, |out| gradescope::write(out, marks, student))
}
