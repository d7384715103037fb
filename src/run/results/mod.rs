//! A run's results: a row for each entry, and the files made from the rows.

mod folder;
pub mod json;
mod previous;
mod row;
mod stats;
mod table;
mod transcripts;

pub use folder::{RESULTS_CSV, Results, ResultsFolder, SHARD_JSON};
pub use previous::read_previous;
pub use row::{Row, Status, limit_note};
pub use stats::Effort;
