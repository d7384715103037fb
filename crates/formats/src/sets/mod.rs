//! Files to entries. Every error carries its place in the file.

mod describe;
mod entry;
mod formats;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod limits;
mod options;
mod read;
mod set;
mod tables;
#[cfg(test)]
mod tests;

pub use entry::read_points;
use options::ReadOptions as Declarations;
pub use options::{Format, ReadOptions};
pub use read::read_set;
pub use set::{Entry, Expect, Invalid, Set};
pub use tables::{read_table, split_table, split_table_with};
