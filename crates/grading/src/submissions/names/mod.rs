//! How each course site names the files of a download, and which site a download is from.

mod blackboard;
mod brightspace;
mod canvas;
mod classroom;
mod label;
mod moodle;

use std::collections::HashSet;

pub use blackboard::typed_text;
pub use label::{Content, Label};

use super::entry::Entry;
use crate::sites::Site;

/// The site whose way of naming gives more students than there are entries left over that
/// `may_be_work`, and what it makes of each entry. Takes out of `entries` what is the site's own.
pub fn recognise(
    folder: &str,
    entries: &mut Vec<Entry>,
    may_be_work: impl Fn(&Entry) -> bool,
) -> Option<(Site, Vec<Option<Label>>)> {
    let is_own =
        |site, entry: &Entry| site == Site::Brightspace && entry.name == brightspace::INDEX;
    // Canvas's names are the least peculiar: a file of another site's may fit them too.
    let (site, mut labels) = [
        (Site::Moodle, moodle::labels(entries)),
        (Site::Blackboard, blackboard::labels(entries)),
        (Site::Brightspace, brightspace::labels(entries)),
        (Site::Classroom, classroom::labels(folder, entries)),
        (Site::Canvas, canvas::labels(entries)),
    ]
    .into_iter()
    .find(|(site, labels)| {
        let named = || entries.iter().zip(labels);
        let is_left = |(entry, label): &(&Entry, &Option<Label>)| {
            label.is_none() && may_be_work(entry) && !is_own(*site, entry)
        };
        let left = named().filter(is_left).count();
        let students = named().filter_map(|(entry, label)| {
            // A program's data files may be numbered too.
            let counts = |label: &&Label| left == 0 || !label.may_be_chance || may_be_work(entry);
            Some(&label.as_ref().filter(counts)?.student)
        });
        students.collect::<HashSet<_>>().len() > left
    })?;
    if let Some(at) = entries.iter().position(|entry| is_own(site, entry)) {
        entries.remove(at);
        labels.remove(at);
    }
    Some((site, labels))
}
