//! What a class is marked with. The folder of marks stores it, so an update needs only what is new.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use formats::sets::ReadOptions;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::answer::Mover;
use crate::judge::Verdict;
use crate::sites::Site;

/// Each field is the flag of that name, and is empty where the flag is not given.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub credit: BTreeMap<Verdict, f64>,
    pub within: Option<f64>,
    pub strict: Option<bool>,
    pub require_path: Option<bool>,
    pub parts: Vec<String>,
    pub means: Means,
    pub reading: ReadOptions,
    pub key: Option<PathBuf>,
    pub trust_expect: bool,
    pub time_limit: Option<Duration>,
    pub late_penalty: Option<f64>,
    pub site: Option<Site>,
    pub roster: Option<PathBuf>,
    pub gradebook: Option<PathBuf>,
    pub gradebook_column: Option<String>,
    pub scale_to: Option<f64>,
    pub allow_read: Vec<PathBuf>,
}

/// How work is read or run. One student's may differ from the class's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Means {
    /// A built-in task's name, or a file.
    pub task: Option<PathBuf>,
    pub moves: Option<Mover>,
    pub build: Option<String>,
    pub run: Option<String>,
    pub cpu_time: Option<Duration>,
    pub memory: Option<u64>,
    pub output: Option<u64>,
}

impl Settings {
    /// These settings, with the `stored` ones wherever these say nothing.
    pub fn or(&self, stored: &Self) -> Self {
        let mut merged = Self {
            reading: or(&self.reading, &stored.reading),
            ..or(self, stored)
        };
        merged.means = self.means.or(&stored.means);
        merged.credit = stored
            .credit
            .iter()
            .chain(&self.credit)
            .map(|(&verdict, &share)| (verdict, share))
            .collect();
        merged.strict = self.strict.or(stored.strict);
        merged.require_path = self.require_path.or(stored.require_path);
        merged.reading.columns = columns_or(&self.reading.columns, &stored.reading.columns);
        // Flags that exclude each other replace each other.
        let (given, reading) = (&self.reading, &mut merged.reading);
        if given.goal.is_some() || given.goal_file.is_some() {
            (reading.goal, reading.goal_file) = (given.goal.clone(), given.goal_file.clone());
        }
        if given.format.is_some() || given.fields.is_some() || given.pattern.is_some() {
            (reading.format, reading.fields, reading.pattern) =
                (given.format, given.fields.clone(), given.pattern.clone());
        }
        if self.key.is_some() || self.trust_expect || self.time_limit.is_some() {
            (merged.key, merged.trust_expect) = (self.key.clone(), self.trust_expect);
        }
        merged
    }

    /// The files that the settings name, but for the task.
    pub(crate) fn files_mut(&mut self) -> [&mut Option<PathBuf>; 4] {
        [
            &mut self.key,
            &mut self.roster,
            &mut self.gradebook,
            &mut self.reading.goal_file,
        ]
    }

    /// What decides whether an answer is right, whoever gives it.
    pub(crate) fn rules(&self) -> (Option<f64>, bool, bool) {
        (
            self.within,
            self.strict == Some(true),
            self.require_path == Some(true),
        )
    }
}

impl Means {
    pub fn or(&self, others: &Self) -> Self {
        or(self, others)
    }

    /// These means, less each that `is_left_out` picks, given its value here and in `others`.
    pub(crate) fn without(
        &self,
        others: &Self,
        is_left_out: impl Fn(&Value, &Value) -> bool,
    ) -> Self {
        combine(self, others, |own, other| {
            if is_left_out(&own, other) {
                Value::Null
            } else {
                own
            }
        })
    }
}

/// The `--column`s that are given, and the stored ones for other keys and headings.
pub(crate) fn columns_or(
    given: &[(String, String)],
    stored: &[(String, String)],
) -> Vec<(String, String)> {
    let is_replaced = |(key, header): &(String, String)| {
        given
            .iter()
            .any(|new| new.0 == *key && key != "skip" || new.1 == *header)
    };
    stored
        .iter()
        .filter(|old| !is_replaced(old))
        .chain(given)
        .cloned()
        .collect()
}

fn or<T: Serialize + serde::de::DeserializeOwned>(given: &T, stored: &T) -> T {
    combine(given, stored, |own, other| match &own {
        Value::Null | Value::Bool(false) => other.clone(),
        Value::Array(items) if items.is_empty() => other.clone(),
        _ => own,
    })
}

/// Works field by field, so that a new flag cannot be forgotten. Paths must be Unicode.
fn combine<T: Serialize + serde::de::DeserializeOwned>(
    one: &T,
    other: &T,
    pick: impl Fn(Value, &Value) -> Value,
) -> T {
    let [mut fields, others] =
        [one, other].map(|it| serde_json::to_value(it).expect("settings are plain data"));
    for (name, value) in fields.as_object_mut().into_iter().flatten() {
        *value = pick(value.take(), &others[name]);
    }
    serde_json::from_value(fields).expect("each field keeps its type")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_given_replaces_only_its_own_kind() {
        let mut stored = Settings {
            strict: Some(true),
            key: Some("key.csv".into()),
            scale_to: Some(10.0),
            ..Settings::default()
        };
        stored
            .credit
            .extend([(Verdict::Suboptimal, 0.5), (Verdict::WrongCost, 0.5)]);
        (stored.means.run, stored.reading.goal) = (Some("./a".into()), Some("snail".into()));
        let mut given = Settings {
            strict: Some(false),
            trust_expect: true,
            ..Settings::default()
        };
        given.credit.insert(Verdict::WrongCost, 0.0);
        (given.means.memory, given.reading.goal_file) = (Some(9), Some("goal.txt".into()));
        let merged = given.or(&stored);
        assert_eq!(merged.credit.into_values().collect::<Vec<_>>(), [0.5, 0.0]);
        assert_eq!(
            (merged.strict, merged.key, merged.scale_to),
            (Some(false), None, Some(10.0))
        );
        assert_eq!(
            (merged.means.run.as_deref(), merged.means.memory),
            (Some("./a"), Some(9))
        );
        assert_eq!(merged.reading.goal, None);
    }
}
