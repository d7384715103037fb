//! The solutions of some puzzles, for a caller that needs them all before it goes on.

use std::sync::OnceLock;

use tiles::{Puzzle, Solution};

use super::{Options, Watcher, solve_all};

/// In the puzzles' order, or `None` after an interruption.
pub fn solve_each(
    puzzles: &[&Puzzle],
    options: &Options,
    watcher: &dyn Watcher,
) -> Option<Vec<Solution>> {
    let solutions = vec![OnceLock::new(); puzzles.len()];
    let all: Vec<usize> = (0..puzzles.len()).collect();
    solve_all(puzzles, &all, options, watcher, &|index, solution, _| {
        _ = solutions[index].set(solution);
    });
    solutions.into_iter().map(OnceLock::into_inner).collect()
}
