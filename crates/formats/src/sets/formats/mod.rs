//! The forms in which a set is written.

mod fields;
mod file;
mod folder;
mod json;
mod pattern;
mod table;
mod text;
mod toml;

pub use file::read_file;
pub use folder::read as read_folder;
#[cfg(test)]
pub use toml::TOP_KEYS;
