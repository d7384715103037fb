//! From a puzzle to its cheapest path. Nothing here prints.

mod all_paths;
mod approximate;
mod attempt;
mod best_first;
mod depth_first;
mod dijkstra;
mod free_tiles;
mod goal_class;
mod heuristic;
mod options;
mod pdb;
mod plan;
mod problem;
mod queue;
mod resources;
mod schedule;
mod solution;
mod solver;
mod space;
mod stages;
#[cfg(test)]
mod tests;

pub use all_paths::CheapestPaths;
#[doc(hidden)]
pub use approximate::fitting;
pub use options::{Algorithm, Options, Watcher};
pub use pdb::{Cache, CachedTable};
pub use plan::Plan;
pub use resources::address_space_limit;
pub use schedule::{REPEAT, solve_all, solve_each};
pub use solution::Stats;
pub use solver::Solver;
