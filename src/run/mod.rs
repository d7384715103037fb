//! The job of `run`: a set to its results, through the journal and shards.

mod batch;
pub mod key;
mod merge;
mod record;
pub mod results;
mod resume;
mod shard;
mod shard_file;
mod stream;

pub use batch::{Batch, Finished};
pub use key::Key;
pub use merge::merge;
pub use shard::Shard;
pub use shard_file::ShardFile;
pub use stream::{Encoding, stream};
