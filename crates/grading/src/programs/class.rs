//! Grades students side by side.

use sandbox::Interrupted;
use tiles::{Solution, parallel};

use super::journal::Journal;
use super::student::{Graded, Grader};
use crate::Assignment;
use crate::judge::{ProblemSet, Verdict};
use crate::marks::Student;
use crate::roster::Identity;
use crate::submissions::{Download, Files, Submission};
use crate::task::Task;

pub struct Candidate<'a> {
    pub identity: Identity,
    pub problem_set: &'a ProblemSet,
    /// `None` for a student on the roster who handed in nothing.
    pub submission: Option<&'a Submission>,
}

impl<'a> Candidate<'a> {
    /// What to tell a student whose feedback shows a right answer in a form that the task does not take.
    pub fn note_on_notation(&self, graded: &Graded, task: &Task) -> Option<String> {
        let mut judged = self.problem_set.questions.iter().zip(&graded.judgements);
        let shows_one = judged.any(|(question, judgement)| {
            let is_run = judgement.verdict != Verdict::BuildFailed;
            let path = question.solution.as_ref().and_then(Solution::path);
            path.is_some() && !question.hidden && judgement.verdict.is_fault() && is_run
        });
        let notation = task.output.path.filter(|_| shows_one)?;
        Some(format!(
            "A right answer is shown as the tiles to slide, and then their cost. Your program \
             must keep to the assignment's own form, which has {}.",
            notation.describe()
        ))
    }

    pub fn marked(&self, graded: Graded) -> Student<'a> {
        Student {
            is_late: self.submission.is_some_and(|work| work.is_late),
            is_absent: self.submission.is_none(),
            notes: graded.notes,
            timings: graded.timings,
            ..Student::new(self.identity.clone(), self.problem_set, graded.judgements)
        }
    }
}

/// Those who handed in work, and those who have a set of their own but did not, in order of name.
pub fn candidates<'a>(
    assignment: &'a Assignment,
    class: &'a Download,
    warn: impl Fn(String),
) -> Vec<Candidate<'a>> {
    let present = class.submissions.iter().map(|work| Candidate {
        identity: work.identity.clone(),
        problem_set: assignment.of_student(&work.identity),
        submission: Some(work),
    });
    let identities = class.submissions.iter().map(|work| &work.identity);
    let absent = (assignment.absent(identities, warn).into_iter()).map(|problem_set| Candidate {
        identity: Identity::named(&problem_set.name),
        problem_set,
        submission: None,
    });
    let mut candidates: Vec<Candidate> = present.chain(absent).collect();
    candidates.sort_by(|a, b| a.identity.name.cmp(&b.identity.name));
    candidates
}

/// Each candidate's result, or `None` where the run was interrupted first. An error is a fault of
/// this machine, for which the student must get no mark at all.
pub fn grade_all(
    candidates: &[Candidate],
    grader: &Grader,
    journal: &Journal,
    jobs: usize,
    on_finished: impl Fn() + Sync,
) -> anyhow::Result<Vec<Option<anyhow::Result<Graded>>>> {
    let grade = |candidate: &Candidate| {
        let goes_on = !grader.is_stopped() && !journal.has_failed();
        let result = goes_on.then(|| grade_one(candidate, grader, journal));
        result
            .filter(|result| !result.as_ref().is_err_and(anyhow::Error::is::<Interrupted>))
            .inspect(|_| on_finished())
    };
    journal.keep_during(|| parallel::map(candidates, jobs, grade))
}

fn grade_one(candidate: &Candidate, grader: &Grader, journal: &Journal) -> anyhow::Result<Graded> {
    let mut files = Files::default();
    let read = (candidate.submission).map_or(Ok(()), |submission| files.read(submission));
    let (student, problem_set) = (&candidate.identity.name, candidate.problem_set);
    let key = journal.key(student, &files, problem_set);
    let result = match (read, journal.earlier(key, student, &files, problem_set)) {
        (Err(error), _) => grader.refuse(problem_set, error.downcast()?, files.notes),
        (Ok(()), Some(earlier)) => return Ok(earlier.clone()),
        (Ok(()), None) => grader.grade(files, problem_set)?,
    };
    // Work that was cut off by the time budget is not finished.
    if !grader.is_out_of_time() {
        journal.record(key, &result)?;
    }
    Ok(result)
}
