//! How each course site names the files of a download, and which site a download is from.

mod blackboard;
mod brightspace;
mod canvas;
mod classroom;
mod label;
mod moodle;

use std::collections::HashSet;

pub use blackboard::typed_text;
pub use label::{Content, SiteName};

use super::entry::Entry;
use crate::sites::Site;

/// What is known of a download's site before its names are read.
#[derive(Default)]
pub struct SiteHint {
    /// From `--site`, the gradebook, or the download that was marked before.
    pub site: Option<Site>,
    /// Whether `--site` was given, so that no other site's names count.
    pub is_declared: bool,
    /// The site's numbers for the students in the gradebook.
    pub ids: HashSet<String>,
}

/// The site whose way of naming gives more students than there are entries left over that
/// `may_be_work`, and what it makes of each entry. Takes out of `entries` what is the site's own.
pub fn recognise(
    folder: &str,
    entries: &mut Vec<Entry>,
    hint: &SiteHint,
    may_be_work: impl Fn(&Entry) -> bool,
) -> anyhow::Result<Option<(Site, Vec<Option<SiteName>>)>> {
    let is_own = |site, entry: &Entry| {
        [
            (Site::Brightspace, brightspace::INDEX),
            (Site::Classroom, classroom::SCORES),
        ]
        .contains(&(site, &entry.name))
    };
    // Canvas's names are the least peculiar: a file of another site's may fit them too.
    let found = [
        (Site::Moodle, moodle::labels(entries)),
        (Site::Blackboard, blackboard::labels(entries)),
        (Site::Brightspace, brightspace::labels(entries)),
        (
            Site::Classroom,
            classroom::labels(folder, entries, hint.site == Some(Site::Classroom)),
        ),
        (Site::Canvas, canvas::labels(entries, &hint.ids)),
    ]
    .into_iter()
    .filter(|(site, _)| !hint.is_declared || hint.site == Some(*site))
    .find(|(site, labels)| {
        let named = || entries.iter().zip(labels);
        let is_left = |(entry, label): &(&Entry, &Option<SiteName>)| {
            label.is_none() && may_be_work(entry) && !is_own(*site, entry)
        };
        let left = named().filter(is_left).count();
        let students = named().filter_map(|(entry, label)| {
            // A program's data files may be numbered too.
            let counts =
                |label: &&SiteName| left == 0 || !label.may_be_chance || may_be_work(entry);
            Some(&label.as_ref().filter(counts)?.student)
        });
        students.collect::<HashSet<_>>().len() > left
    });
    let Some((site, mut labels)) = found else {
        return Ok(None);
    };
    let named: Vec<&SiteName> = labels.iter().flatten().collect();
    let is_one_name = named
        .iter()
        .all(|it| it.may_be_chance && it.student.name == named[0].student.name);
    let is_known = hint.site == Some(site)
        && (hint.ids.is_empty()
            || named
                .iter()
                .flat_map(|it| &it.student.site_id)
                .any(|id| hint.ids.contains(id)));
    anyhow::ensure!(
        named.len() < 2 || !is_one_name || is_known || hint.is_declared,
        "the files in {folder} may be a {site} download, in which all are the work of {:?}; add --site canvas if they are, or --site none if each is a student's",
        named[0].student.name
    );
    if let Some(at) = entries.iter().position(|entry| is_own(site, entry)) {
        entries.remove(at);
        labels.remove(at);
    }
    Ok(Some((site, labels)))
}
