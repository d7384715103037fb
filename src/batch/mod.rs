//! Schedules a set's entries: threads, the journal and shards.

mod schedule;

pub use schedule::solve_all;
