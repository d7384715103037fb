//! Files to entries. A reader takes a file only if all of it fits a rule or a declaration. Otherwise
//! it stops, with an error that carries its place in the file.

mod describe;
mod entry;
mod formats;
mod options;
mod read;
mod set;
mod tables;
#[cfg(test)]
mod tests;

pub use entry::read_points;
pub use options::{Format, ReadOptions};
pub use read::{load_set, read_set, read_source, read_without_fault};
pub use set::{Entry, Expect, Invalid, Set};
pub use tables::{read_table, split_table, split_table_with};
