//! Calls a Python function on many boards in one process.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;
use sandbox::{Ending, Limits};
use tiles::Puzzle;

use super::runner::{Outcome, Program, Runner};
use super::{failure, verdicts};
use crate::judge::heuristic::{self, Trial};
use crate::judge::{Judgement, Question, Verdict};
use crate::task::CALL_END;

/// A heuristic has the time of one run for this many boards.
const BOARDS_A_RUN: usize = 20_000;

/// The trials that were last asked for, with the puzzles that decide them. A class shares them.
#[derive(Default)]
pub struct Trials(Mutex<(Vec<Puzzle>, Arc<Vec<Trial>>)>);

impl Runner {
    /// A call that is not right among the others is made again in a process of its own, and that
    /// verdict counts. So neither a crash nor what a function keeps between calls costs another entry.
    pub fn judge_calls(
        &self,
        program: &Program,
        mut batch: &[&Question],
        on_finished: &dyn Fn(),
    ) -> anyhow::Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        while batch.len() > 1 {
            let run = self
                .machine
                .retrying(|| Ok((self.run(program, batch)?, false)))?;
            let text = run.text().unwrap_or_default();
            let pieces: Vec<&str> = text.split(CALL_END).collect();
            let finished = pieces[..pieces.len() - 1]
                .chunks_exact(2)
                .map(Some)
                .chain([None]);
            let count = finished.clone().count().min(batch.len());
            for (piece, question) in finished.zip(batch) {
                let expected = self.expected(question)?;
                let judged = piece
                    .map(|it| {
                        verdicts::judge_text(
                            it[0],
                            question,
                            &self.recipe,
                            expected.as_deref(),
                            true,
                        )
                    })
                    .transpose()?;
                outcomes.push(match (judged, piece) {
                    (Some(judgement), Some(&[output, seconds]))
                        if judgement.verdict == Verdict::Correct =>
                    {
                        let mut timing = self.timing(&run.ran, output, false);
                        if let Some(timing) = &mut timing {
                            timing.cpu_seconds = seconds.parse().ok();
                        }
                        Outcome { judgement, timing }
                    }
                    _ => self.judge_alone(program, question)?.0,
                });
                on_finished();
            }
            batch = &batch[count..];
        }
        for question in batch {
            outcomes.push(self.judge_alone(program, question)?.0);
            on_finished();
        }
        Ok(outcomes)
    }

    pub fn judge_heuristic(
        &self,
        program: &Program,
        entries: &[&Question],
    ) -> anyhow::Result<Outcome> {
        let (task, usual) = (&self.recipe.task, self.recipe.limits);
        let (mut boards, mut strengths, mut timing) = (0, Vec::new(), None);
        for trial in self.trials_for(entries).iter() {
            let count = trial.boards.len();
            let limits = Limits {
                cpu_time: usual
                    .cpu_time
                    .saturating_mul(count.div_ceil(BOARDS_A_RUN) as u32),
                output: usual.output.max(32 * count as u64),
                ..usual
            };
            let run = self.machine.retrying(|| {
                let invocation = task
                    .tabulation(&trial.puzzle, &trial.boards)
                    .context("a heuristic is a call")?;
                let run = self.invoke(program, invocation, limits)?;
                let may_be_load = run.ran.ending.may_be_due_to_load();
                Ok((run, may_be_load))
            })?;
            let text = String::from_utf8_lossy(&run.ran.stdout);
            let values = text.lines().last().unwrap_or_default().split(' ');
            let values: Vec<f64> = values
                .map_while(|it| it.parse().ok().filter(|it: &f64| !it.is_nan()))
                .collect();
            timing = self.timing(&run.ran, "", true);
            let fault = match trial.boards.get(values.len()) {
                None => trial.fault(&values, &task.output),
                Some(board) if matches!(run.ran.ending, Ending::Exited(_)) => {
                    let no_number =
                        || Judgement::new(Verdict::WrongValue, "the value is not a number");
                    let mut failure =
                        failure::of_exit_code(&run.ran, limits).unwrap_or_else(no_number);
                    failure.detail = format!("on `{board}` {}", failure.detail).into();
                    Some(failure)
                }
                Some(_) => failure::of_ending(&run.ran, limits),
            };
            strengths.extend(trial.strengths(&values));
            boards += count;
            if let Some(mut judgement) = fault {
                if judgement.verdict == Verdict::TooWeak {
                    judgement.remark(&strength(&strengths));
                }
                return Ok(Outcome { judgement, timing });
            }
        }
        let detail = format!(
            "it holds on all {boards} boards that were tried; {}",
            strength(&strengths)
        );
        Ok(Outcome {
            judgement: Judgement::new(Verdict::Correct, detail),
            timing,
        })
    }

    fn trials_for(&self, entries: &[&Question]) -> Arc<Vec<Trial>> {
        let puzzles: Vec<Puzzle> = entries
            .iter()
            .filter_map(|it| heuristic::basis(it))
            .collect();
        let mut last = self.trials.0.lock().unwrap_or_else(PoisonError::into_inner);
        if last.0 != puzzles {
            *last = (
                puzzles,
                heuristic::trials(entries.iter().copied(), &self.recipe.task.output).into(),
            );
        }
        Arc::clone(&last.1)
    }
}

fn strength(shares: &[f64]) -> String {
    let mean = shares.iter().sum::<f64>() / shares.len().max(1) as f64;
    format!("its strength, the mean of its value over the true cost, is {mean:.3}")
}
