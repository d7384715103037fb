//! One student's judged work, and what the instructor has decided about it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::judge::{Judgement, ProblemSet};
use crate::roster::Identity;

#[derive(Clone, Debug)]
pub struct Student<'a> {
    pub identity: Identity,
    /// Whether the course site marks their work as late.
    pub is_late: bool,
    /// Whether they are only on a class list, and handed in nothing.
    pub is_absent: bool,
    /// Students share one problem set, unless each has a set of their own. Then the ids are the same.
    pub problem_set: &'a ProblemSet,
    /// One for each of the problem set's questions, in order.
    pub judgements: Vec<Judgement>,
    /// What the student should read first, such as a compiler's message. Feedback shows notes as
    /// they are, so they must say nothing about a hidden entry.
    pub notes: Vec<String>,
    /// What the instructor must know before using this student's marks. The summary shows it.
    pub alerts: Vec<String>,
    /// One for each question if a program was run, and otherwise none.
    pub timings: Vec<Option<Timing>>,
    /// The share of their points that lateness costs.
    pub late_penalty: f64,
    pub overrides: Overrides,
}

impl<'a> Student<'a> {
    pub fn new(
        identity: Identity,
        problem_set: &'a ProblemSet,
        judgements: Vec<Judgement>,
    ) -> Self {
        Self {
            identity,
            is_late: false,
            is_absent: false,
            problem_set,
            judgements,
            notes: Vec::new(),
            alerts: Vec::new(),
            timings: Vec::new(),
            late_penalty: 0.0,
            overrides: Overrides::default(),
        }
    }
}

/// What a program used for one entry.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_bytes: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overrides {
    /// By the entry's position in the set.
    pub entries: BTreeMap<usize, Override>,
    pub total: Option<Override>,
}

/// The instructor's last word on an entry, or on a total.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Override {
    pub award: Award,
    pub note: String,
    /// The work as it stood when the override was given.
    pub basis: Basis,
    /// Whether the work is another now.
    pub is_outdated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Award {
    Points(f64),
    /// The points stay as they were judged.
    AsJudged,
    /// On a total: the work counts as on time.
    Extension,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    /// The verdict or, for a total, all of them.
    pub outcome: String,
    /// The student's text, where it is known. For a total, a checksum of all that is not correct.
    pub text: String,
}

impl Overrides {
    /// Each override with its entry's position, and then that of the total.
    pub fn iter(&self) -> impl Iterator<Item = (Option<usize>, &Override)> {
        let entries = self.entries.iter().map(|(&at, it)| (Some(at), it));
        entries.chain(self.total.iter().map(|total| (None, total)))
    }

    pub fn get(&self, entry: Option<usize>) -> Option<&Override> {
        entry.map_or(self.total.as_ref(), |at| self.entries.get(&at))
    }

    pub fn set(&mut self, entry: Option<usize>, given: Override) {
        match entry {
            Some(at) => _ = self.entries.insert(at, given),
            None => self.total = Some(given),
        }
    }
}

impl Override {
    pub fn points(&self) -> Option<f64> {
        match self.award {
            Award::Points(points) => Some(points),
            Award::AsJudged | Award::Extension => None,
        }
    }
}

impl Basis {
    /// The same text may get another verdict, as when the least cost is proved at last.
    pub fn is_same_work(&self, other: &Self) -> bool {
        if self.text.is_empty() || other.text.is_empty() {
            self.outcome == other.outcome
        } else {
            self.text == other.text
        }
    }
}
