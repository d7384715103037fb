//! Files and text in, entries out. Every error carries its place in the file.

mod describe;
mod diagnostic;
mod entry;
mod formats;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod limits;
mod notation;
mod set;
mod source;
mod table;
#[cfg(test)]
mod tests;

pub use diagnostic::Diagnostic;
pub use formats::{Format, ReadOptions, read_set};
pub use notation::{parse_board, parse_command_line, parse_goal, parse_puzzle, parse_size};
pub use set::{Entry, Expect, Invalid, Set};
pub use source::{Source, read_text};
pub use table::{Row, Table, header_name, names_figures, read_table};
