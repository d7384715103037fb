//! Shares puzzles out among threads. Identical puzzles are solved once, and those that can share a
//! search or pattern databases are solved together.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use tiles::{Puzzle, Solution, parallel};

use super::attempt::Attempt;
use super::problem::Problem;
use super::resources::{Paths, Turns, Workload};
use super::{Options, Plan, Solver, Stats, Watcher, dijkstra};

/// What stands for the algorithm of an entry whose puzzle was just solved for another.
pub const REPEAT: &str = "repeat";

type Done<'a> = &'a (dyn Fn(usize, Solution, &Stats) + Sync);

/// Solves `puzzles[i]` for each `i` in `wanted`, and calls `done(i, …)` as each ends: once, from any
/// thread, in any order. After an interruption it returns with the rest unsolved.
///
/// Databases are planned from all of `puzzles`, so a puzzle's path does not depend on `wanted`.
pub fn solve_all(
    puzzles: &[&Puzzle],
    wanted: &[usize],
    options: &Options,
    watcher: &dyn Watcher,
    done: Done,
) {
    Solver::new(options).solve_wanted(puzzles, wanted, watcher, done);
}

/// The solutions in the puzzles' order, or `None` after an interruption.
pub fn solve_each(
    puzzles: &[&Puzzle],
    options: &Options,
    watcher: &dyn Watcher,
) -> Option<Vec<Solution>> {
    Solver::new(options).solve_each(puzzles, watcher)
}

fn without_search(algorithm: &'static str) -> Stats {
    Stats {
        algorithm,
        ..Stats::default()
    }
}

impl Solver {
    /// [`solve_all`] for every puzzle, with the databases that earlier calls have left.
    pub fn solve_all(&mut self, puzzles: &[&Puzzle], watcher: &dyn Watcher, done: Done) {
        let all: Vec<_> = (0..puzzles.len()).collect();
        self.solve_wanted(puzzles, &all, watcher, done);
    }

    /// [`solve_each`], with the databases that earlier calls have left.
    pub fn solve_each(
        &mut self,
        puzzles: &[&Puzzle],
        watcher: &dyn Watcher,
    ) -> Option<Vec<Solution>> {
        let solutions = vec![OnceLock::new(); puzzles.len()];
        self.solve_all(puzzles, watcher, &|index, solution, _| {
            _ = solutions[index].set(solution);
        });
        solutions.into_iter().map(OnceLock::into_inner).collect()
    }

    fn solve_wanted(
        &self,
        puzzles: &[&Puzzle],
        wanted: &[usize],
        watcher: &dyn Watcher,
        done: Done,
    ) {
        let plan = Plan::new(puzzles, &self.options);
        // The entries with small boards by goal and prices, and the others by puzzle of the plan.
        let (mut small, mut small_numbers) = (Vec::new(), FxHashMap::default());
        let mut askers = vec![Vec::new(); plan.distinct.len()];
        for &index in wanted {
            let puzzle = puzzles[index];
            if let Some(number) = plan.number_of(puzzle) {
                askers[number].push(index);
            } else if puzzle.is_solvable() {
                let key = (puzzle.goal(), puzzle.costs());
                let number = *small_numbers.entry(key).or_insert(small.len());
                small.resize_with(small.len().max(number + 1), Vec::new);
                small[number].push(index);
            } else {
                done(index, Solution::Unsolvable, &without_search("parity"));
            }
        }
        let mut large: Vec<_> = (0..askers.len()).collect();
        large.retain(|&number| !askers[number].is_empty());
        if watcher.wants_order() {
            large.sort_by_key(|&number| askers[number][0]);
        } else {
            plan.order(&mut large);
        }

        let solve_small = |entries: &Vec<usize>| {
            let members: Vec<_> = entries.iter().map(|&index| puzzles[index]).collect();
            self.solve_small(&members, watcher, |member, solution, stats| {
                done(entries[member], solution, stats);
            });
        };
        if small.len() <= 1 && large.is_empty() && self.options.whole_process.is_none() {
            // One small search needs neither threads nor a share of the machine's memory.
            return small.iter().for_each(solve_small);
        }
        let workload = || Workload {
            entries: puzzles.len() as u64,
            cells: puzzles.iter().map(|it| it.shape().cells() as u64).sum(),
            paths: Paths::of(plan.distinct.iter().copied()),
            paths_to_find: Paths::of(large.iter().map(|&number| plan.distinct[number])),
        };
        let shared = self.shared(workload, watcher);
        if shared.memory.unused() < shared.memory.allowance() / 4 * 3 {
            shared.store.release_all();
        }
        let threads = shared.jobs.min(shared.memory.allowance() / dijkstra::BYTES);
        parallel::for_each(small.len(), threads, |task| solve_small(&small[task]));
        self.small_memory.free_spare_pages();

        for &number in &large {
            plan.class(number).expect_member();
        }
        let turns = &Turns::new(shared.jobs.min(large.len()).max(1));
        shared.cores.for_each(large.len(), |task| {
            let (puzzle, entries) = (plan.distinct[large[task]], &askers[large[task]]);
            let attempt = Attempt {
                options: &self.options,
                shared,
                turns,
                puzzle,
                problem: Problem::new(puzzle),
                entry: entries[0],
                class: plan.class(large[task]),
                watcher,
            };
            if !watcher.is_interrupted()
                && let Some((solution, mut stats)) = self.solve(&attempt)
            {
                for &index in entries {
                    done(index, solution.clone(), &stats);
                    stats = without_search(REPEAT);
                }
            }
        });
    }
}
