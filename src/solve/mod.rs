//! From a puzzle to its cheapest path. Nothing here prints.

mod approximate;
mod best_first;
mod depth_first;
mod dijkstra;
mod family;
mod free_tiles;
mod ladder;
mod options;
mod plan;
mod problem;
mod queue;
mod resources;
mod schedule;
mod solution;
mod solver;
mod space;
mod tables;
#[cfg(test)]
mod tests;

use family::Family;
pub use options::{Algorithm, Options, Watcher};
pub use plan::Plan;
pub use resources::{Paths, Workload};
pub use schedule::{REPEAT, solve_all};
pub use solution::{Limit, Solution, Stats};
pub use solver::Solver;
pub use tables::{Cache, CachedTable};
