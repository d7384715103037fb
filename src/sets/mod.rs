//! Files to entries. Every error carries its place in the file.

mod describe;
mod entry;
mod formats;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod limits;
mod options;
mod set;
mod tables;
#[cfg(test)]
mod tests;

pub use formats::read_set;
pub use options::{Format, ReadOptions};
pub use set::{Entry, Expect, Invalid, Set};
pub use tables::{read_table, split_table};
