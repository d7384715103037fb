//! Grades students side by side.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::contain::Interrupted;
use super::intake::{Files, Submission};
use super::{Graded, Grader, Journal};
use crate::judge::{Judgement, Paper, Verdict};

pub struct Candidate<'a> {
    pub name: String,
    pub paper: &'a Paper,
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
    let results: Vec<_> = candidates.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        while !(grader.is_interrupted)() {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(candidate) = candidates.get(index) else {
                break;
            };
            let result = grade_one(candidate, grader, journal);
            if !result.as_ref().is_err_and(anyhow::Error::is::<Interrupted>) {
                results[index].get_or_init(|| result);
                on_finished();
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..jobs.min(candidates.len()) {
            scope.spawn(work);
        }
        work();
    });
    results.into_iter().map(OnceLock::into_inner).collect()
}

fn grade_one(candidate: &Candidate, grader: &Grader, journal: &Journal) -> anyhow::Result<Graded> {
    let mut files = Files::default();
    let read = (candidate.submission).map_or(Ok(()), |submission| files.read(submission));
    let key = journal.key(&candidate.name, &files, candidate.paper);
    let result = match (read, journal.earlier(key)) {
        (Err(error), _) => grader.refuse(candidate.paper, error.downcast()?, files.notes),
        (Ok(()), Some(earlier)) => return Ok(earlier.clone()),
        (Ok(()), None) if files.contents.is_empty() && files.notes.is_empty() => {
            let missing = Judgement::new(Verdict::Missing, "no files were handed in");
            grader.fail(candidate.paper, &missing, Vec::new())
        }
        (Ok(()), None) => grader.grade(files, candidate.paper)?,
    };
    journal.record(key, &result)?;
    Ok(result)
}
