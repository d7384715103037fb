//! Schedules a set's entries: threads, the journal and shards.

mod journal;
mod merge;
mod record;
mod resume;
mod run;
mod schedule;
mod shard;
mod shard_file;

pub use merge::merge;
pub use run::{Batch, Finished};
pub use schedule::solve_all;
pub use shard::Shard;
pub use shard_file::ShardFile;
