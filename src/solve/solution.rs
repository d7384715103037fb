//! What a search finds, and what it took.

use std::time::Duration;

use crate::puzzle::{Direction, Path, Puzzle};

/// What is known about a puzzle once the solver is done with it.
///
/// ```
/// use puzzlebatch::{Options, Puzzle, Solution, solve};
///
/// let solution = solve(&Puzzle::parse("1 2/_ 3", &[1, 1, 9])?, &Options::default());
/// assert!(matches!(&solution, Solution::Optimal(path) if path.cost() == 9));
/// assert_eq!(solution.path().map(|path| path.tiles()), Some(&[3][..]));
/// # Ok::<(), puzzlebatch::Diagnostic>(())
/// ```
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
///
/// ```
/// use puzzlebatch::{Limit, Options, Puzzle, Solution, solve};
///
/// let mut options = Options::default();
/// options.node_limit = Some(100);
/// let puzzle = Puzzle::parse("15 13 8 4/11 3 9 6/2 10 5 1/_ 12 7 14", &[])?;
/// assert!(matches!(solve(&puzzle, &options), Solution::Bounded { limit: Limit::Nodes, .. }));
/// # Ok::<(), puzzlebatch::Diagnostic>(())
/// ```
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

/// What a search took. It varies from run to run, so it stays out of the results. The fields are the
/// columns of `stats.csv`.
///
/// ```
/// use puzzlebatch::{Options, Puzzle, Solver};
///
/// let puzzle = Puzzle::parse("7418362_5", &[])?;
/// let stats = Solver::new(&Options::default()).solve(&puzzle).unwrap().stats;
/// assert!(stats.generated > stats.expanded && stats.table_time <= stats.time);
/// # Ok::<(), puzzlebatch::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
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
        path.cost() >= lower_bound,
        "this is a bug in puzzlebatch, so please report it: one search proved that no path costs less than \
         {lower_bound}, but the path {path} costs {}, from {} to {} with the prices {} by tile number",
        path.cost(),
        puzzle.start(),
        puzzle.goal(),
        puzzle.costs()
    );
}
