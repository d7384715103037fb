//! Puts entries to a program: many in one run where the task allows it, and otherwise one by one.

use std::borrow::Cow;

use tiles::parallel;

use super::runner::{Outcome, Program, Runner, timing};
use super::verdicts::{self, Run};
use crate::judge::{Question, Verdict};

/// Feedback repeats a run of many entries whole if its input is no longer than this.
const LONGEST_REPEAT: usize = 4000;

impl Runner<'_> {
    /// An outcome for each question, in order. `on_finished` is called once for each.
    pub fn judge_all(
        &self,
        program: &Program,
        questions: &[&Question],
        jobs: usize,
        on_finished: impl Fn() + Sync,
    ) -> anyhow::Result<Vec<Outcome>> {
        let task = &self.recipe.task;
        let skipped = |question: &&Question| {
            let judgement = task.skipped(question)?;
            on_finished();
            Some(Outcome {
                judgement,
                timing: None,
            })
        };
        let mut outcomes: Vec<Option<Outcome>> = questions.iter().map(skipped).collect();
        // Hidden entries have a run of their own, so that no feedback can quote them.
        let takes_many = task.takes_many();
        for is_apart in [false, true] {
            let (batch, slots): (Vec<&Question>, Vec<_>) =
                (questions.iter().copied().zip(&mut outcomes))
                    .filter(|(question, outcome)| {
                        outcome.is_none() && (takes_many && question.hidden) == is_apart
                    })
                    .unzip();
            let judged = self.judge_batch(program, &batch, jobs, &on_finished)?;
            for (slot, outcome) in slots.into_iter().zip(judged) {
                *slot = Some(outcome);
            }
        }
        Ok(outcomes.into_iter().flatten().collect())
    }

    fn judge_batch(
        &self,
        program: &Program,
        batch: &[&Question],
        jobs: usize,
        on_finished: &(impl Fn() + Sync),
    ) -> anyhow::Result<Vec<Outcome>> {
        let is_right = |outcome: &Outcome| outcome.judgement.verdict == Verdict::Correct;
        let mut together = Vec::new();
        if batch.len() > 1 && self.recipe.task.takes_many() {
            let run = self.fairly(|| Ok((self.run(program, batch)?, false)))?;
            together = self.judge_together(program, batch, &run)?;
            let is_short = verdicts::answers_in(&run, self.recipe) < batch.len();
            if !together.is_empty() && (!is_short || together.iter().all(is_right)) {
                for _ in batch {
                    on_finished();
                }
                return Ok(together);
            }
        }
        let alone = parallel::map(batch, jobs, |question| {
            let (outcome, run) = self.judge_alone(program, question)?;
            on_finished();
            let gave_up = !is_right(&outcome) && run.output().is_none_or(<[u8]>::is_empty);
            anyhow::Ok((outcome, gave_up))
        });
        let (alone, gave_up): (Vec<Outcome>, Vec<bool>) =
            alone.into_iter().collect::<anyhow::Result<_>>()?;
        // A `catch` around `main` ends with code 0. But unless some entry stops the program, it is
        // at fault for answering too few.
        Ok(if together.is_empty() || gave_up.contains(&true) {
            alone
        } else {
            together
        })
    }

    /// No outcomes if the run failed.
    fn judge_together(
        &self,
        program: &Program,
        batch: &[&Question],
        run: &Run,
    ) -> anyhow::Result<Vec<Outcome>> {
        let judgements = verdicts::judge_many(run, batch, self.recipe)?;
        let whole = run.invocation.to_string();
        let outcomes = judgements.into_iter().zip(batch).zip(1..);
        let outcomes = outcomes.map(|((mut judgement, &question), number): (_, usize)| {
            if judgement.verdict != Verdict::Correct {
                let repeat = match whole.len() {
                    ..=LONGEST_REPEAT => Cow::from(&whole),
                    _ => self.invocation(program, &[question]).to_string().into(),
                };
                let place = format!("# This was case {number} of {} in one run.", batch.len());
                judgement.response_mut().repeat = format!("{place}\n{repeat}").into();
            }
            Outcome {
                judgement,
                timing: timing(&run.ran, batch.len()),
            }
        });
        Ok(outcomes.collect())
    }
}
