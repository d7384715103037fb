//! What is known about a puzzle's cheapest path.

use crate::{Amount, Path};

/// What is known about a puzzle once the solver is done with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// No path costs less than this one.
    Optimal(Path),
    /// No path exists.
    Unsolvable,
    /// A limit was reached before any path was proved to be the cheapest.
    Bounded {
        /// The cheapest path found.
        path: Path,
        /// No path costs less than this.
        lower_bound: Amount,
        /// The limit to raise.
        limit: Limit,
    },
}

impl Solution {
    /// A path that is not proved to be the cheapest, with a lower bound in the units of its puzzle's prices.
    pub fn bounded(path: Path, lower_bound: u64, limit: Limit) -> Self {
        Self::Bounded {
            lower_bound: Amount::from_units(lower_bound, path.decimals()),
            path,
            limit,
        }
    }

    /// What no path costs less than, in the units of the puzzle's prices.
    pub fn least_units(&self) -> Option<u64> {
        match self {
            Self::Optimal(path) => Some(path.units()),
            Self::Bounded {
                path, lower_bound, ..
            } => lower_bound.to_units(path.decimals()),
            Self::Unsolvable => None,
        }
    }

    /// Whether the path, if there is one, is proved to cost at most so many times the least.
    pub fn is_within(&self, factor: f64) -> bool {
        match (self.path().map(Path::units), self.least_units()) {
            (Some(cost), Some(least)) => cost == least || cost as f64 / least as f64 <= factor,
            _ => true,
        }
    }

    /// The limit that ended the search, if one did.
    pub fn limit(&self) -> Option<Limit> {
        match self {
            Self::Bounded { limit, .. } => Some(*limit),
            _ => None,
        }
    }

    /// The cheapest path known, unless the puzzle is unsolvable.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Optimal(path) | Self::Bounded { path, .. } => Some(path),
            Self::Unsolvable => None,
        }
    }
}

/// What ended a search before its path was proved to be the cheapest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The time for one puzzle ran out.
    Time,
    /// Memory ran out first, and the slower search that needs little of it then ran out of time.
    Memory,
    /// The search expanded as many nodes as it was allowed.
    Nodes,
    /// The path was proved to cost at most the factor asked for times the least.
    Within,
    /// The search was interrupted.
    Interrupted,
}
