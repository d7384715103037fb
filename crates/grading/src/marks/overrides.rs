//! The instructor's last word on entries and totals.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiles::diagnostic::quoted;
use xxhash_rust::xxh3::xxh3_64;

use super::{Marks, Record, written};
use crate::judge::{Question, Verdict};

/// The student who stands for the whole class.
pub const EVERYONE: &str = "*";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overrides {
    /// By id. One whose entry has left the set is kept for when it comes back.
    pub entries: BTreeMap<String, Override>,
    pub total: Option<Override>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Override {
    pub award: Award,
    /// Points that are added, after all else.
    pub adjust: f64,
    pub note: String,
    /// The work as it stood when the override was given.
    pub basis: Basis,
    /// Whether the work is another now.
    pub is_outdated: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Award {
    Points(f64),
    /// The points stay as they were judged.
    #[default]
    AsJudged,
    /// On a total: the work counts as on time.
    Extension,
    /// On an entry: it counts neither in the points nor in the maximum.
    Drop,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    /// The verdict or, for a total, all of them.
    outcome: String,
    /// The student's text, where it is known. For a total, a checksum of all that is not correct.
    text: String,
}

impl Overrides {
    /// Each override with its entry's id, and then that of the total with an empty id.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Override)> {
        let entries = self.entries.iter().map(|(id, it)| (id.as_str(), it));
        entries.chain(self.total.iter().map(|total| ("", total)))
    }

    pub fn get(&self, id: &str) -> Option<&Override> {
        if id.is_empty() {
            self.total.as_ref()
        } else {
            self.entries.get(id)
        }
    }

    pub fn set(&mut self, id: &str, given: Override) {
        match id {
            "" => self.total = Some(given),
            _ => _ = self.entries.insert(id.to_owned(), given),
        }
    }
}

impl Override {
    pub fn points(&self) -> Option<f64> {
        match self.award {
            Award::Points(points) => Some(points),
            _ => None,
        }
    }

    /// One that was taken back says nothing.
    pub fn says_something(&self) -> bool {
        self.award != Award::AsJudged || self.adjust != 0.0 || !self.note.is_empty()
    }

    /// Its cells under `points` and `adjust`.
    pub fn cells(&self) -> [Cow<'static, str>; 2] {
        let points = match self.award {
            Award::Points(points) => written(points),
            Award::AsJudged if self.says_something() => "".into(),
            Award::AsJudged => "auto".into(),
            Award::Extension => "extension".into(),
            Award::Drop => "drop".into(),
        };
        [
            points,
            if self.adjust == 0.0 {
                "".into()
            } else {
                written(self.adjust)
            },
        ]
    }
}

impl Basis {
    /// `entry` is a position, or `None` for the total. Its `question` has the solver's own answer.
    pub fn of(record: &Record, entry: Option<usize>, question: Option<&Question>) -> Self {
        let Some(judgement) = entry.and_then(|at| record.judgements.get(at)) else {
            let outcome = record
                .judgements
                .iter()
                .map(|it| it.verdict.name())
                .collect::<Vec<_>>()
                .join(" ");
            let faulty = record
                .judgements
                .iter()
                .filter(|it| it.verdict != Verdict::Correct);
            let texts: String = faulty
                .filter_map(|it| Some(&*it.response.as_ref()?.text))
                .collect();
            let checksum = || format!("{:x}", xxh3_64([&*outcome, &texts].concat().as_bytes()));
            return Self {
                text: (!texts.is_empty()).then(checksum).unwrap_or_default(),
                outcome,
            };
        };
        let solvers = || {
            question?
                .right_answer()
                .filter(|_| judgement.verdict == Verdict::Correct)
        };
        // A part that is one item has no text, and is about all that was handed in.
        let is_whole_part = question.is_some_and(|it| !it.covers.is_empty());
        let files = (record.receipt.as_ref().filter(|_| is_whole_part))
            .map(|it| format!("{:x}", it.checksum));
        let text = (files.as_deref())
            .or(judgement.response.as_ref().map(|it| &*it.text))
            .or_else(solvers);
        Self {
            outcome: judgement.verdict.name().to_owned(),
            text: text.unwrap_or_default().to_owned(),
        }
    }

    /// The same text may get another verdict, as when the least cost is proved at last.
    fn is_same_work(&self, other: &Self) -> bool {
        if self.text.is_empty() || other.text.is_empty() {
            self.outcome == other.outcome
        } else {
            self.text == other.text
        }
    }
}

/// Flags each override whose work has changed since, and alerts the instructor to what they may not mean.
/// `has_new_work` says whose work this run has replaced.
pub fn audit(marks: &mut Marks<'_>, has_new_work: impl Fn(usize) -> bool) {
    let positions: BTreeMap<&str, usize> = marks
        .questions()
        .iter()
        .enumerate()
        .rev()
        .map(|(at, it)| (&*it.id, at))
        .collect();
    for at in 0..marks.students.len() {
        for (id, given) in marks.students[at]
            .overrides
            .clone()
            .iter()
            .filter(|(_, it)| it.says_something())
        {
            let (student, entry) = (&marks.students[at], positions.get(id).copied());
            let question = entry.map(|at| &student.problem_set.questions[at]);
            let what = if id.is_empty() {
                "the total".to_owned()
            } else {
                format!("entry {}", quoted(id))
            };
            let (now, most) = (
                Basis::of(student, entry, question),
                question.map_or_else(|| marks.total(student).max_points, |it| it.points),
            );
            let (points, is_same) = (given.points(), given.basis.is_same_work(&now));
            let is_gone = question.is_none() && !id.is_empty();
            let is_about_the_work = points.is_some() || entry.is_some() && given.adjust != 0.0;
            let is_outdated = is_about_the_work
                && !is_gone
                && !is_same
                && (given.is_outdated || has_new_work(at));
            let problem = match points {
                _ if is_gone => Some("is kept, but counts for nothing, since the set has no such entry now".to_owned()),
                _ if is_outdated => Some("still counts, but the answer has changed since; give it again with other points or another note".to_owned()),
                Some(points) if points > super::rounded(most) => Some(format!("gives {points} points of {most}")),
                Some(points) if now.outcome != given.basis.outcome && (id.is_empty() || now.outcome == "correct") && points < most => {
                    Some(format!("still gives {points} points, though the verdicts have changed since; `auto` takes it back"))
                }
                Some(points) => marks.everyone.get(id).and_then(Override::points).filter(|&all| all > points).map(|all| format!("gives {points} points, where everyone else gets {all}")),
                None => None,
            };
            marks.alerts.extend(
                problem.map(|it| format!("{}: the override of {what} {it}", student.identity.name)),
            );
            marks.students[at].overrides.set(
                id,
                Override {
                    is_outdated,
                    ..given.clone()
                },
            );
        }
    }
}
