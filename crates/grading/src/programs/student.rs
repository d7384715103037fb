//! One student's program: built, run on the visible entries, and later on the hidden ones.

use std::sync::LazyLock;

use regex::bytes::Regex;
use sandbox::NAMESPACE_CURE;
use xxhash_rust::xxh3::Xxh3;

use super::runner::{Outcome, Program, Runner};
use crate::judge::{Evidence, Judgement, ProblemSet, Question, Verdict};
use crate::pipeline::Graded;
use crate::submissions::Files;

/// Signs that a program needs what only a mount namespace can give it.
static NEEDS_NAMESPACE: LazyLock<Regex> = LazyLock::new(|| {
    let signs =
        r"\btmpfile\b|/tmp\b|/dev/shm|\b(?:shm|sem)_open|multiprocessing|ProcessPoolExecutor";
    Regex::new(signs).expect("the pattern is valid")
});

pub struct UnderWay<'a> {
    /// One for each part.
    runners: &'a [Runner],
    /// For each part, unless nothing is to be run.
    programs: Vec<Option<Program>>,
    items: Vec<(&'a Question, Option<Outcome>)>,
    notes: Vec<String>,
    /// Why a fault may not be the student's.
    excuse: Option<String>,
    may_need_namespace: bool,
    likeness: Option<u64>,
}

impl<'a> UnderWay<'a> {
    /// `build` gives a part's program, or else the judgement on all its items.
    pub fn new(
        runners: &'a [Runner],
        problem_set: &'a ProblemSet,
        files: &Files,
        mut build: impl FnMut(&Runner, &mut Vec<String>) -> anyhow::Result<Result<Program, Judgement>>,
    ) -> anyhow::Result<Self> {
        let skipped = |question: &'a Question| {
            (
                question,
                runners[question.part]
                    .recipe
                    .task
                    .skipped(question)
                    .map(Outcome::from),
            )
        };
        let mut student = Self {
            runners,
            programs: Vec::new(),
            items: problem_set.questions.iter().map(skipped).collect(),
            notes: files.notes.clone(),
            // What we could not read may be just what the build or the run lacked.
            excuse: (!files.unread.is_empty()).then(|| files.unread.join(" ")),
            may_need_namespace: runners[0].machine.sandbox.lacks_namespace()
                && files
                    .contents
                    .values()
                    .any(|code| NEEDS_NAMESPACE.is_match(code)),
            likeness: likeness(files, runners),
        };
        for (part, runner) in runners.iter().enumerate() {
            let open = student
                .items
                .iter_mut()
                .filter(|(question, outcome)| question.part == part && outcome.is_none());
            let open: Vec<_> = open.map(|(_, outcome)| outcome).collect();
            let program = (!open.is_empty())
                .then(|| build(runner, &mut student.notes))
                .transpose()?;
            if let Some(Err(judgement)) = &program {
                for outcome in open {
                    *outcome = Some(judgement.clone().into());
                }
            }
            student.programs.push(program.and_then(Result::ok));
        }
        Ok(student)
    }

    pub fn run(
        &mut self,
        hidden: bool,
        jobs: usize,
        on_finished: &(dyn Fn() + Sync),
    ) -> anyhow::Result<()> {
        for (part, (runner, program)) in self.runners.iter().zip(&self.programs).enumerate() {
            if let Some(program) = program {
                runner.judge_part(program, (part, hidden), &mut self.items, jobs, on_finished)?;
            }
        }
        Ok(())
    }

    pub fn has_hidden_runs(&self) -> bool {
        let is_hidden =
            |question: &Question| question.hidden || question.covers.iter().any(|it| it.hidden);
        self.items
            .iter()
            .any(|(question, _)| is_hidden(question) && self.programs[question.part].is_some())
    }

    pub fn finish(self) -> Graded {
        let mut graded = Graded {
            notes: self.notes,
            likeness: self.likeness,
            ..Graded::default()
        };
        let lacks_namespace = self.runners[0].machine.sandbox.lacks_namespace();
        for (_, outcome) in self.items {
            let Outcome {
                mut judgement,
                timing,
            } = outcome.expect("every item has been run or has failed to build");
            let was_refused = judgement.verdict == Verdict::BuildFailed
                && judgement.detail.contains("Permission denied")
                || matches!(&judgement.evidence, Evidence::Message(said) if NEEDS_NAMESPACE.is_match(said.as_bytes()));
            let has_failed = matches!(
                judgement.verdict,
                Verdict::Crashed | Verdict::BuildFailed | Verdict::Missing | Verdict::Timeout
            );
            if let Some(excuse) = self
                .excuse
                .as_ref()
                .filter(|_| judgement.verdict.is_fault())
            {
                judgement = Judgement::new(Verdict::Review, excuse.clone());
            } else if lacks_namespace && has_failed && (self.may_need_namespace || was_refused) {
                let why = format!(
                    "this machine allows no namespace, which may be the cause; {NAMESPACE_CURE}"
                );
                judgement.verdict = Verdict::Review;
                judgement.remark(&why);
                judgement.response_mut().group = why.into();
            }
            graded.judgements.push(judgement);
            graded.timings.push(timing);
        }
        graded
            .timings
            .truncate(if graded.timings.iter().all(Option::is_none) {
                0
            } else {
                usize::MAX
            });
        graded
    }
}

/// The same for programs that differ only in white space and in their files' names.
fn likeness(files: &Files, runners: &[Runner]) -> Option<u64> {
    let (sources, provided) = (
        runners[0].recipe.sources(),
        &runners[0].recipe.task.provided,
    );
    let own = files
        .contents
        .iter()
        .filter(|(path, _)| sources.has(path) && !provided.keys().any(|name| path.ends_with(name)));
    let mut texts: Vec<Vec<u8>> = own
        .map(|(_, code)| {
            code.iter()
                .copied()
                .filter(|byte| !byte.is_ascii_whitespace())
                .collect()
        })
        .collect();
    texts.retain(|text| !text.is_empty());
    texts.sort();
    let mut hasher = Xxh3::new();
    for text in &texts {
        hasher.update(text);
    }
    (!texts.is_empty()).then(|| hasher.digest())
}
