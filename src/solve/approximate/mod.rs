//! Good paths and proved lower bounds, for solvable puzzles that are too hard to solve exactly.

mod anytime;
mod beam;
mod bound;
mod clock;
mod construct;
mod grid;
mod guide;
mod route;
mod sweep;
#[cfg(test)]
mod tests;
mod trail;
mod windows;

use std::time::Instant;

pub use bound::lower_bound;

use super::Watcher;
use super::solution::path_of;
use crate::puzzle::{Path, Puzzle};
use anytime::Improver;
use clock::Clock;
use grid::Grid;

/// Some path, at once, and always the same one.
///
/// # Panics
/// If the puzzle is unsolvable.
pub fn first_path(puzzle: &Puzzle) -> Path {
    let mut grid = Grid::of(puzzle);
    construct::solve(&mut grid);
    path_of(puzzle, &grid.moves)
}

/// The cheapest path found by the deadline or an interruption, on this thread: `path` itself if
/// there is none cheaper. It returns sooner if a path meets the [`lower_bound`].
pub fn improve(
    puzzle: &Puzzle,
    path: Path,
    deadline: Instant,
    memory_bytes: usize,
    watcher: &dyn Watcher,
) -> Path {
    let clock = Clock::new(deadline, watcher);
    if clock.check().is_err() {
        return path;
    }
    let best = (path.blank_moves(puzzle.start()).collect(), path.cost());
    let Some(mut improver) = Improver::new(puzzle, best, memory_bytes, &clock) else {
        return path;
    };
    // Being stopped is the usual way for it to end.
    let _ = improver.run();
    if improver.cost < path.cost() {
        path_of(puzzle, &improver.moves)
    } else {
        path
    }
}
