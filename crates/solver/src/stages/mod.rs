//! Decides which pattern databases a search gets. It starts with none, and moves to larger ones each
//! time the search has cost about as much as they would, so an easy puzzle never waits for a large one.
//!
//! A stage goes by the size of its groups, and size 0 has no databases.

mod best_first;
mod databases;
mod depth_first;
mod dispatch;
mod ends;
mod task;

pub use dispatch::Job;
pub use task::{Shared, Task};
