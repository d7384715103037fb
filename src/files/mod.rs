//! Text, tables, diagnostics and safe writing. Nothing here knows of puzzles.

mod atomic;
pub mod characters;
mod csv;
pub mod diagnostic;
mod folder;
pub mod journal;
pub mod json;
pub mod limits;
mod names;
mod numbers;
pub mod parallel;
pub mod source;
pub mod staging;
pub mod table;
mod text;

pub use atomic::{remove_leftovers, write_atomically};
pub use csv::{CsvWriter, needs_guard, push_cell};
pub use diagnostic::Diagnostic;
pub use folder::{FolderLock, Inputs, prepare_folder};
pub use names::FileNames;
pub use numbers::{push_number, push_numbers};
pub use source::{Source, read_text};
pub use table::{Row, Table, header_name, names_figures};
pub use text::{decode, where_it_fits, without_terminal_codes};
