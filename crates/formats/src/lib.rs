//! Text, tables, folders and the journal, and the sets that are read from them.

mod atomic;
mod csv;
mod folder;
pub mod journal;
pub mod json;
pub mod limits;
mod names;
mod numbers;
pub mod sets;
pub mod source;
pub mod staging;
pub mod table;
mod text;

pub use atomic::{remove_leftovers, write_atomically};
pub use csv::{CsvWriter, needs_guard, push_cell};
pub use folder::{FolderLock, Inputs, prepare_folder};
pub use names::FileNames;
pub use numbers::{push_number, push_numbers};
pub use source::{Source, read_text};
pub use table::{Row, Table, names_figures};
pub use text::{decode, without_terminal_codes};
