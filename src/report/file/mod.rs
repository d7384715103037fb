//! What every writer of files shares: atomic replacement, the output folder, CSV and file names.

mod atomic;
mod csv;
mod folder;
mod names;
mod numbers;

pub use atomic::{remove_leftovers, write_atomically};
pub use csv::{CsvWriter, push_cell};
pub use folder::{FolderLock, Inputs, prepare_folder};
pub use names::FileNames;
pub use numbers::{push_number, push_numbers};
