//! Additive pattern databases.
//!
//! A database covers one group of tiles. For each way to place them and the blank's region, it holds
//! the least total price of the *detours*, the steps away from home, that they must make when all
//! other tiles are free. Each detour adds twice its price to the priced Manhattan distance.

mod affinity;
mod cache;
mod database;
mod fill;
mod groups;
mod index;
mod interactions;
mod layouts;
mod masks;
mod orders;
mod partitions;
mod pattern;
mod relax;
mod store;
mod sweeps;
#[cfg(test)]
mod tests;
mod walls;

pub use affinity::Candidate;
pub use cache::{Cache, CachedTable};
pub use database::PatternDatabase;
pub use groups::{group_sizes, partitions};
pub use index::{Index, Slide};
pub use interactions::Interactions;
pub use layouts::Cover;
pub use orders::MAX_GROUP;
pub use partitions::{MOST_PARTITIONS, for_equal_prices};
pub use pattern::{Levels, Pattern, Spec, build_cost, database_bytes, index_bytes};
pub use store::Store;
pub use walls::{WALL_PRICE, groups_with_walls};
