//! A run's results: a row for each entry, and the files made from the rows.

mod cells;
mod folder;
pub mod json;
mod row;
mod stats;
mod stored;
mod table;
mod transcripts;

pub use folder::{Results, ResultsFolder, SHARD_JSON};
pub use row::{Row, Status, limit_note};
pub use stats::{Effort, STATS_CSV};
pub use stored::{StoredRow, read_results};
pub use table::{RESULTS_CSV, ResultsTable};
