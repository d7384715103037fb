//! Keeps what the instructor has decided, and enters what they decide now.

use std::collections::{HashMap, HashSet};

use anyhow::bail;
use tiles::diagnostic::quoted;

use super::Setup;
use super::class::{Member, some_of};
use crate::marks::{self, Basis, Decision, Heading, Ledger, Record};
use crate::roster::{Match, Roster};

/// Fails if the folder has a student or an override that the new marks would lack. Also finds each member's earlier record.
pub fn refuse_to_drop(
    class: &mut [Member],
    decisions: &[Decision],
    setup: &Setup,
    ledger: &Ledger,
) -> anyhow::Result<()> {
    let questions = &setup.assignment.all()[0].questions;
    let given: HashSet<(Option<usize>, &str)> = decisions
        .iter()
        .map(|it| (it.student, it.entry.map_or("", |at| &*questions[at].id)))
        .collect();
    let lacks = |student, overrides: &marks::Overrides| {
        overrides
            .iter()
            .any(|(id, it)| it.says_something() && !given.contains(&(student, id)))
    };
    let people = Roster::new(class.iter().map(|it| it.record.identity.clone()));
    let (mut gone, mut overridden) = (Vec::new(), Vec::new());
    overridden.extend(lacks(None, &ledger.heading.everyone).then(|| "everyone".to_owned()));
    for (earlier, record) in ledger.records.iter().enumerate() {
        let place = match marks::locate(&people, &record.identity) {
            Match::One(at) => Some(at),
            Match::Doubtful(_) | Match::None => None,
        };
        if let Some(at) = place {
            class[at].earlier = Some(earlier);
        }
        if !record.is_absent && place.is_none_or(|at| class[at].record.is_absent) {
            gone.push(quoted(&record.identity.name));
        } else if lacks(place.or(Some(usize::MAX)), &record.overrides) {
            overridden.push(quoted(&record.identity.name));
        }
    }
    let lost = [("the marks of", gone), ("overrides for", overridden)]
        .into_iter()
        .filter(|(_, names)| !names.is_empty());
    let lost: Vec<String> = lost
        .map(|(what, names)| format!("{what} {}", some_of(&names)))
        .collect();
    if !lost.is_empty() {
        bail!(
            "{} holds {}, which this run would drop; add --update to keep them, or --fresh to start again and move them to previous/",
            setup.folder.display(),
            lost.join(", and ")
        );
    }
    Ok(())
}

/// Enters the decisions. The instructor made them with the `earlier` marks before them, where there
/// are any. Returns whether the overrides for everyone have changed.
pub fn decide(
    class: &mut [Member],
    decisions: &[Decision],
    setup: &Setup,
    heading: &mut Heading,
    earlier: &[Record],
) -> bool {
    let everyone = heading.everyone.clone();
    if !setup.is_update {
        heading.everyone = marks::Overrides::default();
    }
    let old_positions: HashMap<&str, usize> = heading
        .ids
        .iter()
        .enumerate()
        .rev()
        .map(|(at, id)| (&**id, at))
        .collect();
    for decision in decisions {
        let id = decision
            .entry
            .map_or("", |at| &setup.assignment.all()[0].questions[at].id);
        let Some(member) = decision.student.map(|at| &mut class[at]) else {
            heading
                .everyone
                .set(id, decision.over(heading.everyone.get(id)));
            continue;
        };
        let (before, mut given) = (
            member.earlier.map(|at| &earlier[at]),
            decision.over(member.record.overrides.get(id)),
        );
        let question = decision.entry.map(|at| {
            &setup
                .assignment
                .of_student(&member.record.identity)
                .questions[at]
        });
        let old_position = old_positions.get(id).copied();
        // The same row again is no new decision, so it keeps its basis and its flag.
        let repeated = before.and_then(|it| it.overrides.get(id)).filter(|old| {
            (old.award, old.adjust, &old.note) == (given.award, given.adjust, &given.note)
        });
        match (
            repeated,
            before.filter(|it| !it.is_absent && old_position.is_some() == decision.entry.is_some()),
        ) {
            (Some(old), _) => given = old.clone(),
            (None, Some(before)) => given.basis = Basis::of(before, old_position, question),
            (None, None) => given.basis = Basis::of(&member.record, decision.entry, question),
        }
        member.record.overrides.set(id, given);
    }
    heading.everyone != everyone
}
