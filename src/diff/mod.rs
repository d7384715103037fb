//! What changed between two runs' results, or two runs' verdicts.

mod compare;
mod snapshot;

pub use compare::{Change, Comparison, Kind, Margin, compare};
pub use snapshot::Snapshot;
