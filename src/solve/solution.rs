//! What a search finds, and what it took.

use std::time::Duration;

use crate::puzzle::{Direction, Path, Puzzle};

/// What is known about a puzzle once the solver is done with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solution {
    /// No path costs less than this one.
    Optimal(Path),
    /// No path exists.
    Unsolvable,
    /// A limit was reached before any path was proved to be the cheapest.
    #[non_exhaustive]
    Bounded {
        /// The cheapest path found.
        path: Path,
        /// No path costs less than this.
        lower_bound: u64,
        /// The limit to raise.
        limit: Limit,
    },
}

impl Solution {
    /// The cheapest path known, unless the puzzle is unsolvable.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Optimal(path) | Self::Bounded { path, .. } => Some(path),
            Self::Unsolvable => None,
        }
    }
}

/// A limit that ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time for one puzzle ran out.
    Time,
    /// Memory ran out first, and the slower search that needs little of it then ran out of time.
    Memory,
    /// The search expanded as many nodes as it was allowed.
    Nodes,
}

/// What a search took. It varies from run to run, so it stays out of the results.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    /// The search that gave the result, such as `bidirectional`.
    pub algorithm: &'static str,
    /// The sizes of the tile groups of the last tables used, such as `5-5-5`.
    pub tables: String,
    pub expanded: u64,
    pub generated: u64,
    /// The part of `time` that went into building or loading tables.
    pub table_time: Duration,
    pub time: Duration,
}

/// Every path that leaves the solver is replayed through the rules here.
pub(super) fn path_of(puzzle: &Puzzle, moves: &[Direction]) -> Path {
    puzzle
        .path_of_moves(moves)
        .expect("a search's path leads to the goal")
}
