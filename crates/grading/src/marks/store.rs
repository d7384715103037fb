//! The marks in full, for `--update`: a line of JSON about the class, and one for each student.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use anyhow::Context;
use formats::json::{FormatVersion, read_versioned, write_line};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::json::VerdictsFile;
use super::{Marks, Overrides, Student, Timing};
use crate::judge::{Judgement, ProblemSet, Question, Verdict};
use crate::roster::Identity;
use crate::submissions::LATE_NOTE;

pub const STORE: &str = ".puzzlebatch.marks";

/// The flags that all of a folder's marks were made with.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The shares that `--credit` gave.
    pub credit: BTreeMap<Verdict, f64>,
    /// A folder that has only `verdicts.json` does not say.
    pub judging: Option<Judging>,
    pub late_penalty: Option<f64>,
    /// The flags that name a class list or a gradebook.
    pub sites: serde_json::Value,
}

/// The flags that decide verdicts, as they were typed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Judging {
    /// Those that say what is right.
    pub rules: String,
    /// Those that say how work is read or run.
    pub means: String,
}

#[derive(Serialize, Deserialize)]
pub struct Heading {
    format_version: FormatVersion,
    pub command: String,
    pub settings: Settings,
    /// Those who handed in work.
    pub present: Vec<Identity>,
    pub has_overrides: bool,
    /// A fingerprint of each entry's puzzle by its id, if the class shares one set.
    pub puzzles: BTreeMap<String, u64>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct StoredStudent<'a> {
    pub identity: Cow<'a, Identity>,
    /// Of their problem set. A folder that has only `verdicts.json` does not say.
    pub fingerprint: Option<u64>,
    is_late: bool,
    is_absent: bool,
    late_penalty: f64,
    notes: Cow<'a, [String]>,
    alerts: Cow<'a, [String]>,
    overrides: Cow<'a, Overrides>,
    timings: Cow<'a, [Option<Timing>]>,
    /// `None` for the solver's own answer, which most are.
    judgements: Vec<Option<Cow<'a, Judgement>>>,
}

pub fn write_store(out: &mut dyn Write, marks: &Marks<'_>, settings: &Settings) -> io::Result<()> {
    let present = marks.students.iter().filter(|student| !student.is_absent);
    let is_shared = (marks.students.iter())
        .all(|it| std::ptr::eq(&raw const *it.problem_set.questions, marks.questions()));
    let puzzles = marks
        .questions()
        .iter()
        .filter(|_| is_shared)
        .filter_map(|question| {
            Some((
                question.id.clone(),
                xxh3_64(puzzle_text(question)?.as_bytes()),
            ))
        });
    let heading = Heading {
        puzzles: puzzles.collect(),
        format_version: FormatVersion::CURRENT,
        command: marks.command.to_owned(),
        settings: settings.clone(),
        present: present.map(|student| student.identity.clone()).collect(),
        has_overrides: (marks.students.iter())
            .any(|student| student.overrides.iter().next().is_some()),
    };
    write_line(out, &heading)?;
    let mut fingerprints = Fingerprints::default();
    marks.students.iter().try_for_each(|student| {
        let judgements = student.judgements.iter();
        let stored = StoredStudent {
            identity: Cow::Borrowed(&student.identity),
            fingerprint: Some(fingerprints.of(student.problem_set)),
            is_late: student.is_late,
            is_absent: student.is_absent,
            late_penalty: student.late_penalty,
            notes: student.notes.as_slice().into(),
            alerts: student.alerts.as_slice().into(),
            overrides: Cow::Borrowed(&student.overrides),
            timings: student.timings.as_slice().into(),
            judgements: judgements
                .map(|it| (!it.is_bare()).then_some(Cow::Borrowed(it)))
                .collect(),
        };
        write_line(out, &stored)
    })
}

/// The folder's heading, and its students, who are read only as they are asked for.
pub fn read_store(
    folder: &Path,
) -> anyhow::Result<
    Option<(
        Heading,
        impl Iterator<Item = anyhow::Result<StoredStudent<'static>>> + use<>,
    )>,
> {
    let path = folder.join(STORE);
    if !path.exists() {
        return Ok(None);
    }
    let unreadable = format!("cannot read {}", path.display());
    let mut lines = BufReader::new(File::open(&path).context(unreadable.clone())?).lines();
    let first = lines.next().transpose().context(unreadable.clone())?;
    let heading = read_versioned(&first.unwrap_or_default(), &path)?;
    let student = move |line: io::Result<String>| {
        (line.and_then(|line| Ok(serde_json::from_str(&line)?))).context(unreadable.clone())
    };
    Ok(Some((heading, lines.map(student))))
}

pub fn read_verdicts(path: &Path) -> anyhow::Result<VerdictsFile> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    read_versioned(&formats::decode(bytes, None).0, path)
}

impl StoredStudent<'static> {
    /// As much as `verdicts.json` says. With a set for each, it also has those who handed in nothing.
    pub fn from_record(record: super::json::StudentRecord<'static>, may_be_absent: bool) -> Self {
        let mut verdicts = record.verdicts.iter().map(|it| it.verdict);
        let is_empty = verdicts.all(|it| matches!(it, Verdict::Missing | Verdict::Skipped));
        let judgement = |it: super::json::VerdictRecord<'static>| {
            let mut judgement = Judgement::new(it.verdict, it.detail);
            // With none, a right answer would be taken for the solver's own.
            judgement.response_mut();
            Some(Cow::Owned(judgement))
        };
        Self {
            identity: Cow::Owned(Identity::named(record.student)),
            is_absent: may_be_absent && is_empty,
            is_late: record.notes.iter().any(|note| note == LATE_NOTE),
            notes: record.notes,
            judgements: record.verdicts.into_iter().map(judgement).collect(),
            ..Self::default()
        }
    }

    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        (self.judgements.iter()).map(|it| it.as_ref().map_or(Verdict::Correct, |it| it.verdict))
    }

    pub fn is_unmarked(&self) -> bool {
        self.verdicts().all(|verdict| verdict == Verdict::Skipped)
    }

    pub fn entries(&self) -> usize {
        self.judgements.len()
    }

    pub fn restore(self, problem_set: &ProblemSet) -> Student<'_> {
        let correct = || Judgement::new(Verdict::Correct, "");
        let judgements = self.judgements.into_iter();
        Student {
            identity: self.identity.into_owned(),
            is_late: self.is_late,
            is_absent: self.is_absent,
            problem_set,
            judgements: judgements
                .map(|it| it.map_or_else(correct, Cow::into_owned))
                .collect(),
            notes: self.notes.into_owned(),
            alerts: self.alerts.into_owned(),
            timings: self.timings.into_owned(),
            late_penalty: self.late_penalty,
            overrides: self.overrides.into_owned(),
        }
    }
}

/// Of all in a problem set that marks depend on. Each is worked out once, and is the same in every release.
#[derive(Default)]
pub struct Fingerprints<'a>(HashMap<&'a str, u64>);

impl<'a> Fingerprints<'a> {
    pub fn of(&mut self, problem_set: &'a ProblemSet) -> u64 {
        *self.0.entry(&problem_set.name).or_insert_with(|| {
            let questions = problem_set.questions.iter().map(|question| {
                (
                    &question.id,
                    puzzle_text(question),
                    &question.script,
                    question.points,
                    question.extra_credit,
                )
            });
            xxh3_64(
                &serde_json::to_vec(&questions.collect::<Vec<_>>()).expect("they are plain data"),
            )
        })
    }
}

fn puzzle_text(question: &Question) -> Option<String> {
    let puzzle = question.puzzle.as_ref().ok()?;
    Some(format!(
        "{};{};{}",
        puzzle.start(),
        puzzle.goal(),
        puzzle.costs()
    ))
}
