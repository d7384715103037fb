//! The marks that a folder holds already, and whether new ones may join them.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::{bail, ensure};

use super::feedback::{self, Feedback};
use super::json::VerdictsFile;
use super::store::{Fingerprints, Judging, Settings, StoredStudent, read_store, read_verdicts};
use super::{Student, rounded};
use crate::Assignment;
use crate::judge::Verdict;
use crate::roster::Identity;

const START_AFRESH: &str = "mark the whole class again without --update, or choose another --out";

#[derive(Default)]
pub struct Earlier {
    pub settings: Settings,
    /// Those who handed in work.
    pub present: Vec<Identity>,
    pub has_overrides: bool,
    /// Empty unless they are needed, and were made for the set in hand.
    students: Vec<StoredStudent<'static>>,
}

impl Earlier {
    /// For a run that replaces the marks. What cannot be read counts as edited, and so is set aside.
    pub fn to_replace(folder: &Path, assignment: &Assignment, with_students: bool) -> Self {
        let Ok(Some((heading, students))) = read_store(folder) else {
            return Self::default();
        };
        let students = students.take_while(|_| with_students || heading.has_overrides);
        let mut students: Vec<_> = students.flatten().collect();
        let mut fingerprints = Fingerprints::default();
        students.retain(|it| {
            it.fingerprint == Some(fingerprints.of(assignment.of_student(&it.identity)))
        });
        Self {
            settings: Settings::default(),
            present: heading.present,
            has_overrides: heading.has_overrides,
            students,
        }
    }

    /// For `--update`. Fails unless `command` made the folder's marks for this set.
    pub fn to_update(
        folder: &Path,
        command: &str,
        assignment: &Assignment,
    ) -> anyhow::Result<Self> {
        let (verdicts, place) = (folder.join("verdicts.json"), folder.display());
        let (made_by, earlier) = if let Some((heading, students)) = read_store(folder)? {
            let students = students.collect::<anyhow::Result<_>>()?;
            let earlier = Self {
                settings: heading.settings,
                present: heading.present,
                has_overrides: heading.has_overrides,
                students,
            };
            (heading.command, earlier)
        } else if verdicts.exists() {
            let file = read_verdicts(&verdicts)?;
            (
                file.command.clone(),
                Self::from_verdicts(file, folder, assignment)?,
            )
        } else {
            bail!(
                "{place} holds no marks to update; name their folder with --out, or leave out --update"
            );
        };
        ensure!(
            made_by == command,
            "the marks in {place} were made by `{made_by}`; {START_AFRESH}"
        );
        let mut fingerprints = Fingerprints::default();
        for student in &earlier.students {
            let problem_set = assignment.of_student(&student.identity);
            // Whoever had no set of their own had nothing marked.
            let is_same = student
                .fingerprint
                .is_none_or(|it| it == fingerprints.of(problem_set))
                || student.is_unmarked();
            ensure!(
                is_same && student.entries() == problem_set.questions.len(),
                another_set(folder)
            );
        }
        Ok(earlier)
    }

    /// `verdicts.json` has the set's name, ids and points, and feedback has the boards that someone failed.
    fn from_verdicts(
        file: VerdictsFile,
        folder: &Path,
        assignment: &Assignment,
    ) -> anyhow::Result<Self> {
        ensure!(
            file.set == assignment.name,
            "{}; they are for {:?}",
            another_set(folder),
            file.set
        );
        let mut credit = BTreeMap::new();
        let files = feedback::file_names(file.students.iter().map(|it| &*it.student));
        for (student, feedback) in file.students.iter().zip(files) {
            let questions = &assignment
                .of_student(&Identity::named(&*student.student))
                .questions;
            for (record, question) in student.verdicts.iter().zip(questions) {
                let is_worth_the_same = record.verdict == Verdict::Skipped
                    || (record.max_points
                        - rounded(question.points) * f64::from(!question.extra_credit))
                    .abs()
                        < 1e-9;
                ensure!(
                    record.id == question.id && is_worth_the_same,
                    another_set(folder)
                );
                if record.points > 0.0 && record.verdict != Verdict::Correct {
                    credit.insert(record.verdict, rounded(record.points / question.points));
                }
            }
            let text = std::fs::read_to_string(folder.join(feedback)).unwrap_or_default();
            ensure!(Feedback::describes(&text, questions), another_set(folder));
        }
        let stored = |record| StoredStudent::from_record(record, assignment.has_a_set_for_each());
        let students: Vec<_> = file.students.into_iter().map(stored).collect();
        Ok(Self {
            settings: Settings {
                credit,
                ..Settings::default()
            },
            present: students
                .iter()
                .map(|it| it.identity.clone().into_owned())
                .collect(),
            has_overrides: false,
            students,
        })
    }

    /// The settings for an update: the folder's, where the command gives none.
    pub fn continue_with(&self, given: Settings) -> anyhow::Result<Settings> {
        let stored = &self.settings;
        let earns = |settings: &Settings| {
            let shares = settings.credit.iter().filter(|(_, share)| **share > 0.0);
            shares
                .map(|(verdict, share)| format!("{verdict}={}", rounded(*share)))
                .collect::<Vec<_>>()
        };
        let judged: HashSet<Verdict> = self
            .students
            .iter()
            .flat_map(StoredStudent::verdicts)
            .collect();
        let share =
            |settings: &Settings, verdict| settings.credit.get(verdict).copied().unwrap_or(0.0);
        let changes_marks = judged
            .iter()
            .any(|it| (share(&given, it) - share(stored, it)).abs() > 1e-6);
        ensure!(
            given.credit.is_empty() || !changes_marks,
            "this --credit would change the marks that are kept, which have {}; leave it out, or {START_AFRESH}",
            Some(earns(stored).join(","))
                .filter(|it| !it.is_empty())
                .unwrap_or("none".to_owned())
        );
        Ok(Settings {
            credit: if given.credit.is_empty() {
                stored.credit.clone()
            } else {
                given.credit
            },
            late_penalty: given.late_penalty.or(stored.late_penalty),
            judging: stored.judging.clone(),
            ..given
        })
    }

    /// Refuses work that is judged by other rules than the kept marks. Returns an alert if it is read
    /// or run in another way, as one student's may have to be.
    pub fn admit(&self, given: &Judging) -> anyhow::Result<Option<String>> {
        let stored = self.settings.judging.as_ref().unwrap_or(given);
        let with = |flags: &str, others: &str| match flags {
            "" => format!("without {others}"),
            _ => format!("with {flags}"),
        };
        ensure!(
            stored.rules == given.rules,
            "the marks that are kept were made {}; do the same, or {START_AFRESH}",
            with(&stored.rules, &given.rules)
        );
        Ok((stored.means != given.means).then(|| {
            let now = with(&given.means, "that");
            let then = with(&stored.means, &given.means);
            format!("the class was marked {then}, but this work {now}")
        }))
    }

    pub fn take_students<'a>(&mut self, assignment: &'a Assignment) -> Vec<Student<'a>> {
        let restore = |stored: StoredStudent<'static>| {
            let problem_set = assignment.of_student(&stored.identity);
            stored.restore(problem_set)
        };
        self.students.drain(..).map(restore).collect()
    }
}

fn another_set(folder: &Path) -> String {
    format!(
        "the marks in {} were made for another set, or the set has changed since; {START_AFRESH}",
        folder.display()
    )
}
