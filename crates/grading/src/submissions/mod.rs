//! From a folder or a course site's download to each student's files.

mod archive;
mod download;
mod entry;
mod file_names;
mod files;
mod names;
mod source_text;
mod submission;
mod typed;

pub use download::{Download, Sources};
pub use file_names::{has_extension, is_version_of, split_version};
pub use files::{Files, LATE_NOTE, Refusal};
pub use submission::Submission;
