//! Whose marks the new ones of an update replace.

use std::collections::{HashMap, HashSet};

use anyhow::{bail, ensure};

use super::Record;
use crate::roster::{Identity, Match, NameKey, Roster, tell_apart};

/// The rows of the class list that a student is or may be, or that a group's members are.
pub type RowsOf<'a> = &'a dyn Fn(&Identity) -> Match;

/// Where a student stands among earlier ones. The very same name is the same student, unless the
/// course site says otherwise.
pub fn locate(earlier: &Roster, student: &Identity) -> Match {
    let is_same = |&at: &usize| have_one_id(&earlier.people()[at], student).unwrap_or(true);
    (earlier.named(&student.name).filter(is_same)).map_or_else(|| earlier.find(student), Match::One)
}

/// Puts the records of new work among the `kept` ones: each in place of the same student's, whose name,
/// overrides and means it takes, or else after them all. Returns the position of each.
pub fn merge(
    kept: &mut Vec<Record>,
    new: Vec<Record>,
    rows_of: RowsOf,
    alerts: &mut Vec<String>,
) -> anyhow::Result<Vec<usize>> {
    let (earlier, mut places, mut taken) = (Kept::new(kept, rows_of), Vec::new(), HashSet::new());
    for record in new {
        let rows = rows_of(&record.identity);
        match earlier.place_of(&record.identity, &rows) {
            Match::One(at) => {
                let old = &mut kept[at];
                ensure!(
                    taken.insert(at),
                    "two submissions are {}'s; give only the one that counts",
                    old.identity
                );
                alerts.extend(surprises(old, &record, &rows));
                old.identity.complete_from(&record.identity);
                (old.is_absent, old.is_late, old.late_penalty) =
                    (false, record.is_late, record.late_penalty);
                old.means = record.means.or(&old.means);
                places.push(at);
            }
            Match::Doubtful(candidates) => {
                let name = |&at: &usize| format!("{:?}", kept[at].identity.name);
                bail!(
                    "{} may be {}, so no marks were changed; name the work as its student stands in gradebook.csv",
                    record.identity,
                    candidates.iter().map(name).collect::<Vec<_>>().join(" or ")
                );
            }
            Match::None => {
                places.push(kept.len());
                kept.push(record);
            }
        }
    }
    let mut people: Vec<Identity> = kept.iter().map(|it| it.identity.clone()).collect();
    tell_apart(&mut people);
    // Those who are kept keep their names, by which overrides and feedback files know them.
    for (record, identity) in kept.iter_mut().zip(people).skip(earlier.rows.len()) {
        record.identity = identity;
    }
    Ok(places)
}

/// The students whose marks are kept, and who the class list says that they are.
struct Kept {
    roster: Roster,
    rows: Vec<Match>,
    by_row: HashMap<usize, Vec<usize>>,
}

impl Kept {
    fn new(students: &[Record], rows_of: RowsOf) -> Self {
        let roster = Roster::new(students.iter().map(|it| it.identity.clone()));
        let rows: Vec<Match> = roster.people().iter().map(rows_of).collect();
        let mut by_row: HashMap<usize, Vec<usize>> = HashMap::new();
        for (at, rows) in rows.iter().enumerate() {
            if let Match::One(row) = rows {
                by_row.entry(*row).or_default().push(at);
            }
        }
        Self {
            roster,
            rows,
            by_row,
        }
    }

    /// The class list joins a login to an id, and parts two people whose names or ids are alike.
    fn place_of(&self, student: &Identity, rows: &Match) -> Match {
        let may_be = |&at: &usize| {
            let old = &self.roster.people()[at];
            // A name as it stands in the marks is the instructor's word, and so is one with its id.
            let is_named = old.name == student.name
                && (!student.has_identifier() || have_one_id(old, student) == Some(true));
            is_named || self.rows[at] == *rows || [&self.rows[at], rows].contains(&&Match::None)
        };
        let mut places = locate(&self.roster, student).places();
        places.retain(may_be);
        match rows {
            Match::One(row) if places.len() != 1 => {
                let is_no_other =
                    |&at: &usize| have_one_id(&self.roster.people()[at], student).unwrap_or(true);
                let listed = self.by_row.get(row).into_iter().flatten().copied();
                Match::among(listed.filter(is_no_other).collect())
            }
            _ => Match::among(places),
        }
    }
}

/// `None` unless the site's ids of both are known.
fn have_one_id(one: &Identity, other: &Identity) -> Option<bool> {
    Some(one.site_id.as_ref()? == other.site_id.as_ref()?)
}

/// What the instructor may not have meant by putting `new` in the place of `old`.
fn surprises(old: &Record, new: &Record, rows: &Match) -> Vec<String> {
    let (name, given) = (&old.identity.name, &new.identity.name);
    let is_sure = old.is_absent
        || matches!(rows, Match::One(_))
        || have_one_id(&old.identity, &new.identity) == Some(true)
        || NameKey::new(name) == NameKey::new(given);
    let mut alerts = Vec::new();
    if !is_sure {
        alerts.push(format!(
            "{given:?} was taken for {name:?}, and replaced their marks; if they are two, give a --roster that has both, and the work of both"
        ));
    }
    if old.late_penalty > 0.0 && !new.is_late {
        alerts.push(format!(
            "{name:?} had a late penalty, but the new work is not marked as late, and has none"
        ));
    }
    alerts
}
