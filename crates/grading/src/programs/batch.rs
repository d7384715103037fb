//! Puts entries to a program: many in one run where the task allows it, and otherwise one by one.

use std::borrow::Cow;

use tiles::parallel;

use super::runner::{Outcome, Program, Runner};
use super::verdicts::{self, Run};
use crate::judge::{Judgement, Question, Verdict, heuristic};

/// Feedback repeats a run of many entries whole if its input is no longer than this.
const LONGEST_REPEAT: usize = 4000;

impl Runner {
    /// Fills in the outcomes of the items of a `part`: the hidden ones, or the others. No run has both,
    /// so that no feedback can quote a hidden entry.
    pub fn judge_part(
        &self,
        program: &Program,
        (part, hidden): (usize, bool),
        items: &mut [(&Question, Option<Outcome>)],
        jobs: usize,
        on_finished: &(dyn Fn() + Sync),
    ) -> anyhow::Result<()> {
        let own = items
            .iter_mut()
            .filter(|(question, _)| question.part == part);
        if self.recipe.task.is_one_item() {
            for (question, outcome) in own {
                let shown = || question.covers.iter().filter(|it| !it.hidden);
                let is_new = |entry: &&Question| {
                    !hidden
                        || shown().all(|other| heuristic::basis(other) != heuristic::basis(entry))
                };
                let entries = question.covers.iter().filter(|it| it.hidden == hidden);
                let entries: Vec<&Question> = entries.filter(is_new).collect();
                if !entries.is_empty()
                    && outcome
                        .as_ref()
                        .is_none_or(|it| it.judgement.verdict == Verdict::Correct)
                {
                    let new = self.judge_heuristic(program, &entries)?;
                    match new.judgement.verdict {
                        _ if outcome.is_none() => *outcome = Some(new),
                        Verdict::Correct => {}
                        verdict => {
                            *outcome = Some(
                                Judgement::new(
                                    verdict,
                                    format!("for a hidden entry, {}", verdict.meaning()),
                                )
                                .into(),
                            );
                        }
                    }
                }
            }
            return Ok(());
        }
        let open = own.filter(|(question, outcome)| outcome.is_none() && question.hidden == hidden);
        let (batch, slots): (Vec<&Question>, Vec<_>) =
            open.map(|(question, outcome)| (*question, outcome)).unzip();
        for (slot, outcome) in
            slots
                .into_iter()
                .zip(self.judge_batch(program, &batch, jobs, on_finished)?)
        {
            *slot = Some(outcome);
        }
        Ok(())
    }

    fn judge_batch(
        &self,
        program: &Program,
        batch: &[&Question],
        jobs: usize,
        on_finished: &(dyn Fn() + Sync),
    ) -> anyhow::Result<Vec<Outcome>> {
        let task = &self.recipe.task;
        if task.call.is_some() && task.input.files.is_empty() && task.output.from.0.is_empty() {
            return self.judge_calls(program, batch, on_finished);
        }
        let is_right = |outcome: &Outcome| outcome.judgement.verdict == Verdict::Correct;
        let mut together = Vec::new();
        if batch.len() > 1 && task.takes_many() && task.output.same_as.is_none() {
            let run = self
                .machine
                .retrying(|| Ok((self.run(program, batch)?, false)))?;
            together = self.judge_together(program, batch, &run)?;
            let is_short = verdicts::answers_in(&run, &self.recipe) < batch.len();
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
        let judgements = verdicts::judge_many(run, batch, &self.recipe)?;
        let (whole, text) = (run.invocation.to_string(), run.text().unwrap_or_default());
        let pieces = self.recipe.task.output.split(&text);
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
                timing: self.timing(&run.ran, pieces.get(number - 1).unwrap_or(&""), false),
            }
        });
        Ok(outcomes.collect())
    }
}
