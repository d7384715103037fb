//! Shares puzzles out among threads. Identical puzzles are solved once, and those that can share a
//! search or tables are solved together.

use rustc_hash::FxHashMap;

use super::{Options, Paths, Plan, Solution, Solver, Stats, Watcher, Workload};
use crate::puzzle::Puzzle;

/// What stands for the algorithm of an entry whose puzzle was just solved for another.
pub const REPEAT: &str = "repeat";

/// Solves `puzzles[i]` for each `i` in `wanted`, and calls `done(i, …)` as each ends: once, from any
/// thread, in any order. After an interruption it returns with the rest unsolved.
///
/// Tables are planned from all of `puzzles`, so a puzzle's path does not depend on `wanted`.
pub fn solve_all(
    puzzles: &[&Puzzle],
    wanted: &[usize],
    options: &Options,
    watcher: &dyn Watcher,
    done: &(dyn Fn(usize, Solution, &Stats) + Sync),
) {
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
    plan.order(&mut large);
    for &number in &large {
        plan.family(number).expect_member();
    }

    let workload = Workload {
        tasks: small.len() + large.len(),
        entries: puzzles.len() as u64,
        cells: puzzles
            .iter()
            .map(|puzzle| puzzle.shape().cells() as u64)
            .sum(),
        paths: Paths::of(plan.distinct.iter().copied()),
        paths_to_find: Paths::of(large.iter().map(|&number| plan.distinct[number])),
    };
    let solver = Solver::new(options, workload, watcher);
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
                solver.solve(plan.distinct[number], plan.family(number), watcher)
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
