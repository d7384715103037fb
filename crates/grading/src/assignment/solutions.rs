//! Gives each entry the answer that students' answers are held against.

use std::sync::OnceLock;

use anyhow::bail;
use formats::sets::Expect;
use solver::{Options, Watcher, solve_all};
use tiles::{Puzzle, Solution};

use super::sets::Assignment;
use crate::judge::{ProblemSet, Question};

impl Assignment {
    /// The valid entries whose puzzles are wanted, each with its problem set's name.
    pub fn questions_mut(
        &mut self,
        wanted: impl Fn(&Puzzle) -> bool,
    ) -> impl Iterator<Item = (&str, &mut Question)> {
        let sets = self.sets.iter_mut();
        sets.flat_map(|ProblemSet { name, questions }| {
            questions
                .iter_mut()
                .map(|question| (name.as_str(), question))
        })
        .filter(move |(_, question)| question.puzzle.as_ref().is_ok_and(&wanted))
    }

    /// Gives each wanted entry the solution that `look_up` has for its set's name, its id and its puzzle.
    pub fn take_solutions(
        &mut self,
        wanted: impl Fn(&Puzzle) -> bool,
        look_up: impl Fn(&str, &str, &Puzzle) -> anyhow::Result<Solution>,
    ) -> anyhow::Result<()> {
        for (set, question) in self.questions_mut(wanted) {
            if let Ok(puzzle) = &question.puzzle {
                question.solution = Some(look_up(set, &question.id, puzzle)?);
            }
        }
        Ok(())
    }

    pub fn solve(
        &mut self,
        options: &Options,
        wanted: impl Fn(&Puzzle) -> bool,
        watcher: &dyn Watcher,
        advance: impl Fn() + Sync,
    ) {
        let questions: Vec<_> = self
            .questions_mut(wanted)
            .map(|(_, question)| question)
            .collect();
        let puzzles: Vec<&Puzzle> = questions
            .iter()
            .flat_map(|question| &question.puzzle)
            .collect();
        let solutions = vec![OnceLock::new(); puzzles.len()];
        let all: Vec<usize> = (0..puzzles.len()).collect();

        solve_all(&puzzles, &all, options, watcher, &|index, solution, _| {
            solutions[index].get_or_init(|| solution);
            advance();
        });
        for (question, solution) in questions.into_iter().zip(solutions) {
            question.solution = solution.into_inner();
        }
    }

    /// Takes each wanted entry's `expect` for its least cost, and solves nothing.
    pub fn trust_expectations(&mut self, wanted: impl Fn(&Puzzle) -> bool) -> anyhow::Result<()> {
        let mut expectations = self.expectations.iter();
        for ProblemSet { name, questions } in &mut self.sets {
            for (question, expect) in questions.iter_mut().zip(&mut expectations) {
                let Some(puzzle) = question
                    .puzzle
                    .as_ref()
                    .ok()
                    .filter(|puzzle| wanted(puzzle))
                else {
                    continue;
                };
                let fault = match (puzzle.is_solvable(), expect) {
                    (true, Some(Expect::Cost(cost))) => {
                        question.trusted_cost = Some(*cost);
                        continue;
                    }
                    (false, None | Some(Expect::Unsolvable)) => {
                        question.solution = Some(Solution::Unsolvable);
                        continue;
                    }
                    (true, None) => "has no `expect`",
                    (true, Some(Expect::Unsolvable)) => {
                        "can be solved, but its `expect` says that it cannot"
                    }
                    (false, Some(Expect::Cost(_))) => "is unsolvable, but its `expect` is a cost",
                };
                bail!(
                    "entry {:?} of {name} {fault}; correct the set, or leave out --trust-expect",
                    question.id
                );
            }
        }
        Ok(())
    }

    /// Warns of each missed `expect`, which often means that the set's prices or goal are not the ones
    /// that were meant, and returns those entries.
    pub fn compare_with_expectations(&mut self, warn: impl Fn(String)) -> Vec<(&Puzzle, Expect)> {
        let mut missed = Vec::new();
        let questions = self.sets.iter().flat_map(|problem_set| {
            problem_set
                .questions
                .iter()
                .map(move |question| (problem_set, question))
        });
        for ((problem_set, question), expect) in questions.zip(&self.expectations) {
            let (Ok(puzzle), Some(solution), Some(expect)) =
                (&question.puzzle, &question.solution, expect)
            else {
                continue;
            };
            if expect.is_met_by(puzzle, solution) {
                continue;
            }
            let found = match solution {
                Solution::Unsolvable => "is unsolvable".to_owned(),
                Solution::Optimal(path) => format!("has the least cost {}", path.cost()),
                Solution::Bounded {
                    path, lower_bound, ..
                } => {
                    format!("has a least cost from {lower_bound} to {}", path.cost())
                }
            };
            missed.push((puzzle, *expect));
            warn(format!(
                "entry {:?} of {} {found}, which is not its `expect`; check the set before you use these marks",
                question.id, problem_set.name
            ));
        }
        self.missed_expectations = missed.len();
        missed
    }
}
