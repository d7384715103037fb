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
mod work;

pub use download::{Download, Sources};
pub use file_names::{has_extension, is_bad_name, is_litter, is_version_of};
pub use files::{Files, LATE_NOTE, Refusal};
pub use names::SiteHint;
pub use submission::Submission;
pub use typed::text_of as text_of_page;
pub use work::{Intake, Work};
