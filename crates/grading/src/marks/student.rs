//! One student's judged work, and what the instructor has decided about it.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Means, Overrides, Receipt};
use crate::judge::{Judgement, ProblemSet, Verdict};
use crate::roster::Identity;

/// A record, with the entries that it is about.
#[derive(Clone, Debug)]
pub struct Student<'a> {
    /// Students share one problem set, unless each has a set of their own. Then the ids are the same.
    pub problem_set: &'a ProblemSet,
    pub record: Record,
}

/// What the folder of marks stores of a student.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub identity: Identity,
    /// Whether the course site marks their work as late.
    pub is_late: bool,
    /// Whether they are only on a class list, and handed in nothing.
    pub is_absent: bool,
    /// The share of their points that lateness costs.
    pub late_penalty: f64,
    /// What the student should read first, such as a compiler's message. Feedback shows notes as
    /// they are, so they must say nothing about a hidden entry.
    pub notes: Vec<String>,
    /// What the instructor must know before using this student's marks. The summary shows it.
    pub alerts: Vec<String>,
    pub overrides: Overrides,
    /// Those that hold for this student in place of the class's.
    pub means: Means,
    /// `None` if the folder does not have their work.
    pub receipt: Option<Receipt>,
    /// A checksum of the entries, with their points.
    pub fingerprint: Option<u64>,
    /// A checksum of all that their verdicts depend on, but for their work.
    pub judged_with: Option<u64>,
    /// The same for programs that differ only in white space.
    pub likeness: Option<u64>,
    /// One for each question if a program was run, and otherwise none.
    pub timings: Vec<Option<Timing>>,
    /// One for each of the problem set's questions, in order.
    #[serde(
        serialize_with = "write_judgements",
        deserialize_with = "read_judgements"
    )]
    pub judgements: Vec<Judgement>,
}

/// What a program used for one entry. Where one run took many entries, the times are not known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timing {
    pub cpu_seconds: Option<f64>,
    pub wall_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<String, f64>,
}

impl Deref for Student<'_> {
    type Target = Record;

    fn deref(&self) -> &Record {
        &self.record
    }
}

impl DerefMut for Student<'_> {
    fn deref_mut(&mut self) -> &mut Record {
        &mut self.record
    }
}

/// Most judgements say `correct` and nothing else, and those are stored as `null`.
fn write_judgements<S: Serializer>(
    judgements: &[Judgement],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(judgements.iter().map(|it| (!it.is_bare()).then_some(it)))
}

fn read_judgements<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Judgement>, D::Error> {
    let stored = Vec::<Option<Judgement>>::deserialize(deserializer)?.into_iter();
    Ok(stored
        .map(|it| it.unwrap_or_else(|| Judgement::new(Verdict::Correct, "")))
        .collect())
}
