//! Moodle, after `mod/assign/classes/downloader.php` and, before 4.1, `mod/assign/locallib.php`.
//!
//! `<Full Name>_<participant id>_assignsubmission_<kind>[_]` is a folder, or comes before a file's
//! name. Before 4.1 each member of a group has a copy of its work, with `<group>-` in front. Since
//! then the group has one, under its own name and id; the default group has no id.

use std::collections::{HashMap, HashSet};

use super::label::{Content, SiteName};
use crate::submissions::entry::Entry;

/// What Moodle calls all who are in no group.
const DEFAULT_GROUP: &str = "Default group-";

pub fn labels(entries: &[Entry]) -> Vec<Option<SiteName>> {
    let mut labels: Vec<_> = entries.iter().map(|entry| label(&entry.name)).collect();
    remove_groups(labels.iter_mut().flatten().collect());
    labels
}

fn label(name: &str) -> Option<SiteName> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (kind, file) = rest.split_once('_').unwrap_or((rest, ""));
    let with_id = owner
        .rsplit_once('_')
        .filter(|(_, id)| id.parse::<u64>().is_ok());
    let (student, id) = with_id.map_or((owner, None), |(student, id)| (student, Some(id)));
    let is_typed = kind == "onlinetext";
    Some(SiteName {
        content: if is_typed {
            Content::Typed
        } else {
            Content::Files
        },
        ..SiteName::of(student.trim_end_matches('_'), id, file)
    })
}

/// A hyphen may be part of a name. So there are groups only if every name has one, and some students
/// have the same text before it.
fn remove_groups(labels: Vec<&mut SiteName>) {
    let starts = |name: &str| -> Vec<String> {
        let hyphens = name.match_indices('-');
        hyphens.map(|(at, _)| name[..=at].to_owned()).collect()
    };
    let mut members: HashMap<String, HashSet<Option<String>>> = HashMap::new();
    for SiteName { student, .. } in labels.iter().map(|label| &**label) {
        for start in starts(&student.name) {
            members
                .entry(start)
                .or_default()
                .insert(student.site_id.clone());
        }
    }
    let is_group = |start: &String| members[start].len() > 1 || start == DEFAULT_GROUP;
    let has_both_names = |label: &&mut SiteName| {
        let parts = label.student.name.split_once('-');
        parts.is_some_and(|(_, member)| member.contains(' '))
    };
    if !labels.iter().all(has_both_names) || !members.keys().any(is_group) {
        return;
    }
    for label in labels {
        let starts = starts(&label.student.name);
        let group = starts.iter().rfind(|start| is_group(start));
        label
            .student
            .name
            .drain(..group.unwrap_or(&starts[0]).len());
    }
}
