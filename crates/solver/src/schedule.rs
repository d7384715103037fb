//! Shares puzzles out among threads. Identical puzzles are solved once, and those that can share a
//! search or pattern databases are solved together.

use rustc_hash::FxHashMap;
use tiles::{Puzzle, Solution};

use super::resources::{Paths, Workload};
use super::{Options, Plan, Solver, Stats, Watcher};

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
    let schedule = Schedule::new(puzzles, wanted, options, watcher, done);
    schedule.run(
        &mut Solver::new(options, schedule.workload(), watcher),
        watcher,
        done,
    );
}

impl Solver {
    /// [`solve_all`] for every puzzle, with the databases that earlier calls have left.
    pub fn solve_all(&mut self, puzzles: &[&Puzzle], watcher: &dyn Watcher, done: Done) {
        let wanted: Vec<_> = (0..puzzles.len()).collect();
        Schedule::new(puzzles, &wanted, &self.options, watcher, done).run(self, watcher, done);
    }
}

struct Schedule<'a> {
    puzzles: &'a [&'a Puzzle],
    plan: Plan<'a>,
    /// The small boards, by goal and prices.
    small: Vec<Vec<usize>>,
    /// The plan's puzzles that are wanted, in the order to start them.
    large: Vec<usize>,
    /// By puzzle of the plan: the entries that have it.
    askers: Vec<Vec<usize>>,
}

impl<'a> Schedule<'a> {
    /// The unsolvable puzzles are `done` at once.
    fn new(
        puzzles: &'a [&'a Puzzle],
        wanted: &[usize],
        options: &Options,
        watcher: &dyn Watcher,
        done: Done,
    ) -> Self {
        let plan = Plan::new(puzzles, options);
        let mut small: Vec<Vec<usize>> = Vec::new();
        let mut small_numbers = FxHashMap::default();
        let mut askers = vec![Vec::new(); plan.distinct.len()];
        for &index in wanted {
            let puzzle = puzzles[index];
            if let Some(number) = plan.number_of(puzzle) {
                askers[number].push(index);
            } else if puzzle.is_solvable() {
                let number = *small_numbers
                    .entry((puzzle.goal(), puzzle.costs()))
                    .or_insert(small.len());
                small.resize_with(small.len().max(number + 1), Vec::new);
                small[number].push(index);
            } else {
                done(
                    index,
                    Solution::Unsolvable,
                    &Stats {
                        algorithm: "parity",
                        ..Stats::default()
                    },
                );
            }
        }
        let mut large: Vec<usize> = (0..askers.len())
            .filter(|&number| !askers[number].is_empty())
            .collect();
        if watcher.wants_order() {
            large.sort_by_key(|&number| askers[number][0]);
        } else {
            plan.order(&mut large);
        }
        for &number in &large {
            plan.class(number).expect_member();
        }

        Self {
            puzzles,
            plan,
            small,
            large,
            askers,
        }
    }

    fn workload(&self) -> Workload {
        let Self {
            puzzles,
            plan,
            large,
            ..
        } = self;
        Workload {
            entries: puzzles.len() as u64,
            cells: puzzles
                .iter()
                .map(|puzzle| puzzle.shape().cells() as u64)
                .sum(),
            paths: Paths::of(plan.distinct.iter().copied()),
            paths_to_find: Paths::of(large.iter().map(|&number| plan.distinct[number])),
        }
    }

    fn run(&self, solver: &mut Solver, watcher: &dyn Watcher, done: Done) {
        let Self {
            puzzles,
            plan,
            small,
            large,
            askers,
        } = self;
        solver.begin(large.len());
        solver.for_each_small(small.len(), |task| {
            if !watcher.is_interrupted() {
                let members: Vec<_> = small[task].iter().map(|&index| puzzles[index]).collect();
                solver.solve_small(&members, watcher, |member, solution, stats| {
                    done(small[task][member], solution, stats);
                });
            }
        });
        solver.for_each(large.len(), |task| {
            let number = large[task];
            if !watcher.is_interrupted()
                && let Some((solution, mut stats)) =
                    solver.solve(plan.distinct[number], plan.class(number), watcher)
            {
                for &index in &askers[number] {
                    done(index, solution.clone(), &stats);
                    stats = Stats {
                        algorithm: REPEAT,
                        ..Stats::default()
                    };
                }
            }
        });
    }
}
