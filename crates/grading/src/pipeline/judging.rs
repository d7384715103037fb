//! Puts the students' work to the marker, and its doubts to advice.

use std::collections::HashSet;

use anyhow::anyhow;
use formats::staging::Stage;

use super::class::{self, Member};
use super::{Assigned, Host, Marker, Setup};
use crate::judge::{CheaperThanLeast, Verdict};
use crate::marks::Settings;

/// Judges the `chosen` members, and returns the names of those who could not be judged.
pub fn judge(
    class: &mut [Member],
    chosen: &[bool],
    setup: &Setup,
    stage: &Stage,
    marker: &dyn Marker,
    host: &dyn Host,
) -> anyhow::Result<HashSet<String>> {
    let mut due: Vec<&mut Member> = class
        .iter_mut()
        .zip(chosen)
        .filter(|(_, is_chosen)| **is_chosen)
        .map(|(member, _)| member)
        .collect();
    let staged = stage.place("");
    let assigned = due.iter().map(|member| Assigned {
        identity: &member.record.identity,
        problem_set: setup.assignment.of_student(&member.record.identity),
        rubric: member.rubric,
        receipt: member
            .record
            .receipt
            .as_ref()
            .expect("only those with work are chosen"),
        folder: if member.has_new_work {
            &staged
        } else {
            &setup.folder
        },
    });
    let assigned: Vec<Assigned<'_>> = assigned.collect();
    let results = if due.is_empty() {
        Vec::new()
    } else {
        marker
            .mark(setup, &assigned, host)
            .map_err(|error| explain(error, &setup.settings))?
    };
    let (mut unmarked, mut waiting) = (HashSet::new(), Vec::new());
    for (Member { record, rubric, .. }, graded) in
        due.iter_mut().map(|member| &mut **member).zip(results)
    {
        let Some(graded) = graded else {
            unmarked.insert(record.identity.name.clone());
            continue;
        };
        (record.judgements, record.notes, record.alerts) =
            (graded.judgements, graded.notes, graded.alerts);
        (record.timings, record.likeness) = (graded.timings, graded.likeness);
        let judged = setup
            .assignment
            .of_student(&record.identity)
            .questions
            .iter()
            .zip(&mut record.judgements);
        let rubric = &setup.rubrics[*rubric];
        waiting.extend(
            judged
                .filter(|(_, it)| it.verdict == Verdict::Review)
                .map(|(question, it)| (rubric, question, it)),
        );
    }
    host.advise(&mut waiting, setup.command);
    for Member { record, .. } in class.iter_mut().filter(|it| it.record.is_absent) {
        record.judgements = class::absence(setup, setup.assignment.of_student(&record.identity));
    }
    Ok(unmarked)
}

/// Says whose fault it is if a student's path has beaten the least cost.
fn explain(error: anyhow::Error, settings: &Settings) -> anyhow::Error {
    let whose_fault = match &settings.key {
        _ if !error.is::<CheaperThanLeast>() => return error,
        Some(key) => format!("Either {} was edited, or this is a bug in puzzlebatch: try without --key", key.display()),
        None if settings.trust_expect => "The set's `expect` is too high: correct it, or leave out --trust-expect".to_owned(),
        None => "This is a bug in puzzlebatch, not the student's fault: please report it, with the entry and the answer".to_owned(),
    };
    anyhow!("{error:#}. {whose_fault}. No marks were written")
}
