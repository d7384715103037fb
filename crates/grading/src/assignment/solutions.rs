//! Gives each entry the answer that students' answers are held against.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use anyhow::bail;
use formats::sets::Expect;
use solver::{Options, Watcher, solve_all};
use tiles::{Costs, Puzzle, Solution};

use super::sets::Assignment;
use crate::judge::{ProblemSet, Question};

/// Which valid entries something is to be found for.
pub type Wanted<'a> = &'a dyn Fn(&Question) -> bool;

impl Assignment {
    /// The wanted entries, each with its problem set's name.
    fn entries_mut(&mut self, wanted: Wanted<'_>) -> impl Iterator<Item = (&str, &mut Question)> {
        let sets = self.sets.iter_mut();
        sets.flat_map(
            |ProblemSet {
                 name, questions, ..
             }| {
                let entries = questions.iter_mut().flat_map(|item| {
                    if item.covers.is_empty() {
                        std::slice::from_mut(item)
                    } else {
                        &mut item.covers[..]
                    }
                });
                entries.map(|entry| (name.as_str(), entry))
            },
        )
        .filter(move |(_, entry)| entry.puzzle.is_ok() && wanted(entry))
    }

    /// Gives each wanted entry the solution that `look_up` has for its set's name, its id and its puzzle.
    pub fn take_solutions(
        &mut self,
        wanted: Wanted<'_>,
        look_up: impl Fn(&str, &str, &Puzzle) -> anyhow::Result<Solution>,
    ) -> anyhow::Result<()> {
        for (set, question) in self.entries_mut(wanted) {
            if let Ok(puzzle) = &question.puzzle {
                question.solution = Some(look_up(set, &question.entry, puzzle)?);
            }
        }
        Ok(())
    }

    /// Solves each distinct puzzle once: for its least cost, or for its `fewest_moves`. `watch` is told
    /// how many there are, and gives a watcher and what counts one as done.
    pub fn solve<W: Watcher>(
        &mut self,
        options: &Options,
        (wanted, fewest_moves): (Wanted<'_>, bool),
        watch: impl FnOnce(usize) -> W,
        advance: impl Fn(&W) + Sync,
    ) {
        let (mut puzzles, mut places) = (Vec::new(), HashMap::new());
        let mut place = |puzzle: &Puzzle| {
            let costs = if fewest_moves {
                Costs::unit(puzzle.shape())
            } else {
                puzzle.costs().clone()
            };
            let puzzle = Puzzle::new(puzzle.start().clone(), puzzle.goal().clone(), costs);
            *places.entry(puzzle).or_insert_with_key(|puzzle| {
                puzzles.push(puzzle.clone());
                puzzles.len() - 1
            })
        };
        let entries = self
            .entries_mut(wanted)
            .filter_map(|(_, it)| Some((place(it.puzzle.as_ref().ok()?), it)));
        let entries: Vec<(usize, &mut Question)> = entries.collect();
        if entries.is_empty() {
            return;
        }
        let (solutions, watcher) = (vec![OnceLock::new(); puzzles.len()], watch(puzzles.len()));
        let (puzzles, all): (Vec<&Puzzle>, Vec<usize>) = puzzles.iter().zip(0..).unzip();
        solve_all(&puzzles, &all, options, &watcher, &|index, solution, _| {
            solutions[index].get_or_init(|| solution);
            advance(&watcher);
        });
        for (at, question) in entries {
            *if fewest_moves {
                &mut question.shortest
            } else {
                &mut question.solution
            } = solutions[at].get().cloned();
        }
    }

    /// Takes each wanted entry's `expect` for its least cost, and solves nothing.
    pub fn trust_expectations(&mut self, wanted: Wanted<'_>) -> anyhow::Result<()> {
        for (name, question) in self.entries_mut(wanted) {
            let (Ok(puzzle), expect) = (&question.puzzle, &question.expect) else {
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
                question.entry
            );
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
        let mut seen = HashSet::new();
        for (problem_set, question) in questions {
            let (Ok(puzzle), Some(solution), Some(expect)) =
                (&question.puzzle, &question.solution, &question.expect)
            else {
                continue;
            };
            if expect.is_met_by(puzzle, solution)
                || !seen.insert((&problem_set.name, &question.entry))
            {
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
                question.entry, problem_set.name
            ));
        }
        self.missed_expectations = missed.len();
        missed
    }
}
