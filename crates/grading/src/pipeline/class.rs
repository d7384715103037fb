//! Who is in the marks: those who are kept, those with new work, and those who handed in nothing.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use anyhow::bail;
use formats::FileNames;
use formats::staging::Stage;
use tiles::diagnostic::counted;
use tiles::parallel;

use super::{Command, Setup};
use crate::judge::{Judgement, ProblemSet, Verdict};
use crate::marks::{Record, merge};
use crate::roster::Identity;
use crate::submissions::Work;

pub struct Member {
    pub record: Record,
    /// The position of the same student's record in the folder.
    pub earlier: Option<usize>,
    /// New work, until it is staged.
    work: Mutex<Option<Work>>,
    pub has_new_work: bool,
    pub rubric: usize,
}

impl Member {
    fn new(record: Record) -> Self {
        Self {
            record,
            earlier: None,
            work: Mutex::default(),
            has_new_work: false,
            rubric: 0,
        }
    }

    /// Whether all beside the verdicts that shapes their feedback is as in the `earlier` records.
    pub fn is_as_in(&self, earlier: &[Record]) -> bool {
        let (now, old) = (&self.record, self.earlier.map(|at| &earlier[at]));
        old.is_some_and(|old| {
            (&old.overrides, old.late_penalty) == (&now.overrides, now.late_penalty)
                && old.fingerprint.is_none_or(|it| Some(it) == now.fingerprint)
        })
    }

    /// Whether their work replaces other work that an update had brought.
    pub fn undoes_update_in(&self, earlier: &[Record]) -> bool {
        let old = self.earlier.and_then(|at| earlier[at].receipt.as_ref());
        old.zip(self.record.receipt.as_ref())
            .is_some_and(|(old, new)| old.came_later && old.checksum != new.checksum)
    }

    fn absent(identity: Identity) -> Self {
        Self::new(Record {
            identity,
            is_absent: true,
            ..Record::default()
        })
    }
}

/// `kept` are the records that an update starts from.
pub fn enrol(
    setup: &mut Setup,
    mut kept: Vec<Record>,
    work: Vec<Work>,
    alerts: &mut Vec<String>,
) -> anyhow::Result<Vec<Member>> {
    let record = |work: &Work| {
        let is_late = work.is_late || setup.uploads.is_late(&work.identity);
        Record {
            identity: work.identity.clone(),
            is_late,
            late_penalty: setup
                .settings
                .late_penalty
                .filter(|_| is_late)
                .unwrap_or(0.0),
            means: setup.means_of_new_work.clone(),
            ..Record::default()
        }
    };
    let (earlier, new) = (kept.len(), work.iter().map(record).collect());
    let places = merge(
        &mut kept,
        new,
        &|student| setup.uploads.rows_of(student),
        alerts,
    )?;
    let mut class: Vec<Member> = kept.into_iter().map(Member::new).collect();
    for (at, member) in class.iter_mut().enumerate().take(earlier) {
        member.earlier = Some(at);
    }
    for (at, work) in places.into_iter().zip(work) {
        (class[at].work, class[at].has_new_work) = (Mutex::new(Some(work)), true);
        class[at].record.means = class[at]
            .record
            .means
            .without(&setup.settings.means, |own, usual| own == usual);
    }
    // The class list may have changed, and so may the groups.
    let has_list = setup.uploads.roster().is_some() || setup.assignment.has_a_set_for_each();
    class.retain(|it| {
        !it.record.is_absent || !has_list || it.record.overrides.iter().next().is_some()
    });
    let unclaimed =
        setup
            .assignment
            .absent(class.iter().map(|it| &it.record.identity), |warning| {
                alerts.push(warning);
            });
    class.extend(
        unclaimed
            .into_iter()
            .map(|set| Member::absent(Identity::named(&set.name))),
    );
    if setup.command == Command::Grade && !setup.is_update {
        class.sort_by(|one, other| one.record.identity.name.cmp(&other.record.identity.name));
    }
    let people = class.iter().map(|it| it.record.identity.clone()).collect();
    class.extend(setup.uploads.absent(people).into_iter().map(Member::absent));
    for member in &mut class {
        member.rubric = setup.rubric_for(&member.record.means)?;
    }
    Ok(class)
}

/// A penalty that comes with no work is for the marks that are kept. One that misses late work is named.
pub fn penalise(class: &mut [Member], penalty: f64) -> Option<String> {
    let has_work = class.iter().any(|it| it.has_new_work);
    let mut late: Vec<&mut Record> = class
        .iter_mut()
        .map(|it| &mut it.record)
        .filter(|it| it.is_late)
        .collect();
    if late.is_empty() && penalty > 0.0 {
        return Some("--late-penalty changed nothing: no work is marked as late, which only Canvas's downloads and Moodle's worksheets do".to_owned());
    }
    late.retain(|record| record.late_penalty.total_cmp(&penalty).is_ne());
    if has_work && !late.is_empty() {
        let students = counted(late.len(), "late student keeps", "late students keep");
        return Some(format!(
            "{students} another penalty, or none; --update with --late-penalty and no work gives it to all"
        ));
    }
    for record in late {
        record.late_penalty = penalty;
    }
    None
}

/// Puts each student's new work into `work/`, from where it is marked now and in any later update.
pub fn stage_work(class: &mut [Member], stage: &Stage, is_update: bool) -> anyhow::Result<()> {
    let mut names = FileNames::default();
    for receipt in class.iter().filter_map(|it| it.record.receipt.as_ref()) {
        names.stem(&receipt.folder);
    }
    let folder = |member: &Member| {
        member.record.receipt.as_ref().map_or_else(
            || names.stem(&member.record.identity.name),
            |it| it.folder.clone(),
        )
    };
    let new = class.iter().filter(|it| it.has_new_work);
    let new: Vec<(&Member, String)> = new.clone().zip(new.map(folder)).collect();
    let receipts = parallel::map(&new, parallel::threads(None), |(member, folder)| {
        let work = member
            .work
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
            .expect("work is staged once");
        let mut receipt = work.receipt.clone();
        (receipt.folder, receipt.came_later) = (folder.clone(), is_update);
        receipt.stage(work.into_files()?, stage)?;
        anyhow::Ok(receipt)
    });
    for (member, receipt) in class.iter_mut().filter(|it| it.has_new_work).zip(receipts) {
        member.record.receipt = Some(receipt?);
    }
    Ok(())
}

/// Says of each member whether they are to be judged, and records what they are judged with. `holds`
/// says whether verdicts that an earlier release stored are still right.
pub fn choose(
    class: &mut [Member],
    setup: &Setup,
    holds: bool,
    has_other_credit: bool,
) -> anyhow::Result<Vec<bool>> {
    let (mut checksums, mut lacking) = (HashMap::new(), Vec::new());
    let mut choose = |member: &mut Member| {
        let (set, record) = (
            setup.assignment.of_student(&member.record.identity),
            &mut member.record,
        );
        let (fingerprint, entries) = *checksums
            .entry(&set.name)
            .or_insert_with(|| crate::marks::fingerprint(set));
        let reading = record
            .receipt
            .as_ref()
            .map(|it| (&it.columns, &it.encoding));
        let judged_with = (entries, setup.rubrics[member.rubric].fingerprint, reading);
        let judged_with = xxhash_rust::xxh3::xxh3_64(
            &serde_json::to_vec(&judged_with).expect("it is plain data"),
        );
        let is_wrong = record
            .judged_with
            .replace(judged_with)
            .map_or(!holds, |old| old != judged_with);
        let has_other_points = record
            .fingerprint
            .replace(fingerprint)
            .is_some_and(|old| old != fingerprint);
        let is_proved_now = set
            .questions
            .iter()
            .zip(&record.judgements)
            .any(|(question, it)| {
                it.verdict == Verdict::Unproven
                    && (question.least_cost().is_some()
                        || matches!(question.shortest, Some(tiles::Solution::Optimal(_))))
            });
        if member.has_new_work || record.is_absent {
            return member.has_new_work;
        }
        let is_due = is_wrong || has_other_points || has_other_credit || is_proved_now;
        let has_work = || {
            record
                .receipt
                .as_ref()
                .is_some_and(|it| it.is_in(&setup.folder))
        };
        if is_wrong && !has_work() {
            lacking.push(record.identity.name.clone());
        }
        is_due && has_work()
    };
    let chosen = class.iter_mut().map(&mut choose).collect();
    if !lacking.is_empty() {
        bail!(
            "these marks were made with another set or other rules, so everyone must be judged again, but {} does not hold the work of {}; give their submissions again, with --update",
            setup.folder.join("work").display(),
            some_of(&lacking)
        );
    }
    Ok(chosen)
}

pub fn some_of(names: &[String]) -> String {
    const LISTED: usize = 6;
    let more = names
        .len()
        .checked_sub(LISTED + 1)
        .map(|more| format!(" and {} more", more + 1));
    names[..names.len().min(LISTED)].join(", ") + &more.unwrap_or_default()
}

/// The judgements on a student who handed in nothing.
pub fn absence(setup: &Setup, problem_set: &ProblemSet) -> Vec<Judgement> {
    let judge = |question: &crate::judge::Question| {
        let part = &setup.rubrics[0].task.parts[question.part];
        let skipped = if setup.command == Command::Check {
            question.skipped()
        } else {
            part.skipped(question)
        };
        skipped.unwrap_or_else(|| Judgement::new(Verdict::Missing, "nothing was handed in"))
    };
    problem_set.questions.iter().map(judge).collect()
}
