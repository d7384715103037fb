//! Classroom 50 leaves a checkout for each student in `<slug>_submissions_<date>/<slug>-<login>/`, and
//! GitHub Classroom left one in `<slug>-submissions/<slug>-<login>/`.

use super::label::{Content, SiteName};
use crate::submissions::entry::Entry;

/// Classroom 50's own list of the marks.
pub const SCORES: &str = "scores.csv";

/// If the site `is_declared`, the slug is whatever the folders' names share.
pub fn labels(folder: &str, entries: &[Entry], is_declared: bool) -> Vec<Option<SiteName>> {
    let folders: Vec<&str> = entries
        .iter()
        .filter(|it| it.is_folder())
        .map(|it| &*it.name)
        .collect();
    let shared = || {
        let first = folders.first().filter(|_| is_declared)?;
        let mut starts = first.rmatch_indices('-').map(|(at, _)| &first[..at]);
        starts.find(|start| {
            folders.iter().all(|name| {
                name.strip_prefix(start)
                    .is_some_and(|rest| rest.starts_with('-'))
            })
        })
    };
    let dated = folder.split_once("_submissions_").map(|(slug, _)| slug);
    let slug = folder
        .strip_suffix("-submissions")
        .or(dated)
        .or_else(shared);
    let label = |entry: &Entry| {
        let login = entry.name.strip_prefix(slug?)?.strip_prefix('-');
        let login = login.filter(|login| !login.is_empty() && entry.is_folder())?;
        Some(SiteName {
            content: Content::Checkout,
            ..SiteName::of(login, None, "")
        })
    };
    entries.iter().map(label).collect()
}
