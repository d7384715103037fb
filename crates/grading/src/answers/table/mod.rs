//! Tables of answers: a row for each answer, or a row for each student.

mod column;
mod header;
mod long;
mod owners;
mod rows;
mod students;
mod time;
mod wide;

pub use column::Unsettled;
pub use header::Header;
pub use rows::{Remarks, read_rows};
