//! Grades students side by side.

use super::{Graded, Grader, Journal};
use crate::files::parallel;
use crate::judge::{Judgement, ProblemSet, Verdict};
use crate::marking::submissions::{Files, Submission};
use crate::sandbox::Interrupted;

pub struct Candidate<'a> {
    pub name: String,
    pub problem_set: &'a ProblemSet,
    /// `None` for a student on the roster who handed in nothing.
    pub submission: Option<&'a Submission>,
}

/// Each candidate's result, or `None` where the run was interrupted first. An error is a fault of
/// this machine, for which the student must get no mark at all.
pub fn grade_all(
    candidates: &[Candidate],
    grader: &Grader,
    journal: &Journal,
    jobs: usize,
    on_finished: impl Fn() + Sync,
) -> Vec<Option<anyhow::Result<Graded>>> {
    parallel::map(candidates, jobs, |candidate| {
        let result = (!(grader.is_interrupted)()).then(|| grade_one(candidate, grader, journal));
        result
            .filter(|result| !result.as_ref().is_err_and(anyhow::Error::is::<Interrupted>))
            .inspect(|_| on_finished())
    })
}

fn grade_one(candidate: &Candidate, grader: &Grader, journal: &Journal) -> anyhow::Result<Graded> {
    let mut files = Files::default();
    let read = (candidate.submission).map_or(Ok(()), |submission| files.read(submission));
    let key = journal.key(&candidate.name, &files, candidate.problem_set);
    let result = match (read, journal.earlier(key)) {
        (Err(error), _) => grader.refuse(candidate.problem_set, error.downcast()?, files.notes),
        (Ok(()), Some(earlier)) => return Ok(earlier.clone()),
        (Ok(()), None) if files.contents.is_empty() && files.notes.is_empty() => {
            let missing = Judgement::new(Verdict::Missing, "no files were handed in");
            grader.fail(candidate.problem_set, &missing, Vec::new())
        }
        (Ok(()), None) => grader.grade(files, candidate.problem_set)?,
    };
    journal.record(key, &result)?;
    Ok(result)
}
