//! A run's results: a row for each entry, and the files made from the rows.

mod row;

pub use row::{Row, Status};
