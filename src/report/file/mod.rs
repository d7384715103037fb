//! What every writer of files shares: atomic replacement, the output folder, CSV and file names.

mod atomic;
mod csv;
mod folder;
mod names;

pub use atomic::{remove_leftovers, write_atomically};
pub use csv::CsvWriter;
pub use folder::{FolderLock, Inputs, prepare_folder};
pub use names::FileNames;
