//! What a search took, and the checks on what it found.

use std::time::Duration;

use tiles::{Direction, Path, Puzzle};

/// What a search took. It varies from run to run, so it stays out of the results. The fields are the
/// columns of `stats.csv`.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The search that gave the result, such as `bidirectional`.
    pub algorithm: &'static str,
    /// The sizes of the tile groups of the last pattern databases used, such as `5-5-5`.
    pub tables: String,
    /// The nodes whose moves were tried.
    pub expanded: u64,
    /// The moves that were tried.
    pub generated: u64,
    /// The part of `time` that went into building or loading pattern databases.
    pub table_time: Duration,
    /// The whole time.
    pub time: Duration,
}

/// Every path that leaves the solver is replayed through the rules here.
pub(super) fn path_of(puzzle: &Puzzle, moves: &[Direction]) -> Path {
    puzzle
        .path_of_moves(moves)
        .expect("a search's path leads to the goal")
}

/// Stops the program if a path is cheaper than what a search has proved of every path.
pub(super) fn assert_agree(puzzle: &Puzzle, lower_bound: u64, path: &Path) {
    assert!(
        path.units() >= lower_bound,
        "this is a bug in puzzlebatch, so please report it: one search proved that no path costs less than \
         {lower_bound}, but the path {path} costs {}, from {} to {} with the prices {} by tile number",
        path.units(),
        puzzle.start(),
        puzzle.goal(),
        puzzle.costs()
    );
}
