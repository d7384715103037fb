//! What one student handed in.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::download::Sources;
use super::entry::Entry;
use super::names::SiteName;
use crate::roster::{Identity, make_names_unique};

pub struct Submission {
    pub identity: Identity,
    /// Whether the course site marks it as late.
    pub is_late: bool,
    /// Those of the latest attempt.
    pub(super) parts: Vec<Part>,
    /// Which of several attempts this is.
    pub(super) note: Option<String>,
    /// Why the attempts cannot be put in order. Then there are no parts.
    pub(super) doubt: Option<String>,
    pub(super) sources: Sources,
}

/// A folder, an archive or a single file.
pub struct Part {
    pub entry: Entry,
    pub label: SiteName,
}

impl Submission {
    /// Every place that the student's files are read from.
    pub fn places(&self) -> impl Iterator<Item = &Path> {
        self.parts.iter().map(|part| part.entry.place.as_path())
    }

    fn new(identity: Identity, mut parts: Vec<Part>, sources: &Sources) -> Self {
        let mut attempts: Vec<_> = parts
            .iter()
            .map(|part| part.label.attempt.clone())
            .collect();
        attempts.sort();
        attempts.dedup();
        let (mut note, mut doubt) = (None, None);
        if let [first, .., last] = &attempts[..] {
            if first.time.is_empty() {
                let dates: Vec<_> = attempts.iter().map(|at| at.written.as_str()).collect();
                doubt = Some(format!(
                    "It is not clear which attempt is the latest: {}. Remove the others from the download.",
                    dates.join("; ")
                ));
                parts.clear();
            } else {
                let (count, date) = (attempts.len(), &last.written);
                note = Some(format!("Of {count} attempts the latest counts: {date}."));
                parts.retain(|part| part.label.attempt == *last);
            }
        }
        Self {
            is_late: parts.iter().any(|part| part.label.is_late),
            identity,
            parts,
            note,
            doubt,
            sources: sources.clone(),
        }
    }
}

/// Gathers each student's parts, and gives namesakes names of their own. An entry that no site
/// labelled is a student by itself. The result is in order of name.
pub fn gather(entries: Vec<(Entry, Option<SiteName>)>, sources: &Sources) -> Vec<Submission> {
    let mut by_student: BTreeMap<_, Vec<Part>> = BTreeMap::new();
    let mut by_id = HashMap::new();
    for (entry, label) in entries {
        let own_name = label.is_none().then(|| entry.name.clone());
        let mut label = label.unwrap_or_else(|| SiteName::plain(&entry));
        // One id is one student or one group, under whatever names.
        if let Some(id) = label.student.site_id.clone() {
            label.student = by_id.entry(id).or_insert(label.student).clone();
        }
        let key = (
            label.student.name.clone(),
            label.student.site_id.clone(),
            own_name,
        );
        by_student
            .entry(key)
            .or_default()
            .push(Part { entry, label });
    }
    let mut bearers: HashMap<String, usize> = HashMap::new();
    for (name, ..) in by_student.keys() {
        *bearers.entry(name.clone()).or_default() += 1;
    }
    let mut identities = Vec::new();
    for ((name, site_id, own_name), parts) in &by_student {
        let mut identity = parts[0].label.student.clone();
        let longer = (site_id.as_ref().map(|id| format!("{name}_{id}"))).or(own_name.clone());
        if let Some(longer) = longer.filter(|_| bearers[name] > 1) {
            identity.rename(longer);
        }
        identities.push(identity);
    }
    make_names_unique(&mut identities);
    let students = identities.into_iter().zip(by_student.into_values());
    students
        .map(|(identity, parts)| Submission::new(identity, parts, sources))
        .collect()
}
