//! Shares puzzles out among threads. Identical puzzles are solved once, and those that can share a
//! search or tables are solved together.

use rustc_hash::FxHashMap;

use crate::puzzle::Puzzle;
use crate::solve::{Options, Plan, Solution, Solver, Stats, Watcher, Workload};

/// What the caller keeps of each entry's result, in bytes.
const RESULT_SIZE: u64 = 400;
/// The moves that a long path takes for each step of a tile toward its home, with some to spare.
const MOVES_A_STEP: u64 = 4;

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

    let lengths = large
        .iter()
        .map(|&number| MOVES_A_STEP * plan.distinct[number].scramble() as u64);
    let workload = Workload {
        tasks: small.len() + large.len(),
        result_bytes: RESULT_SIZE * puzzles.len() as u64,
        moves: lengths.clone().sum(),
        most_moves: lengths.max().unwrap_or(0),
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
                    algorithm: "repeat",
                    ..Stats::default()
                };
            }
        }
    });
}
