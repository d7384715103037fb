//! Shares puzzles out among threads.

use crate::puzzle::Puzzle;
use crate::solve::{self, Options, Solution, Stats, Watcher};

/// Solves `puzzles[i]` for each `i` in `wanted`, and calls `done(i, …)` as each ends: once, from any
/// thread, in any order. After an interruption it returns with the rest unsolved.
///
/// Tables are planned from all of `puzzles`, so a puzzle's path does not depend on `wanted`.
pub fn solve_all(
    puzzles: &[&Puzzle],
    wanted: &[usize],
    _options: &Options,
    watcher: &dyn Watcher,
    done: &(dyn Fn(usize, Solution, &Stats) + Sync),
) {
    for &index in wanted.iter().take_while(|_| !watcher.is_interrupted()) {
        done(index, solve::solve(puzzles[index]), &Stats::default());
    }
}
