//! Opens the marks that earlier releases stored. Neither kept the students' work.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Context;
use formats::json::read_versioned;
use serde::Deserialize;
use serde_json::Value;

use super::json::{StudentRecord, VerdictsFile};
use super::{Heading, Ledger, Means, Record, Settings, feedback, fingerprint, rounded};
use crate::Assignment;
use crate::judge::{Judgement, Verdict};
use crate::pipeline::Command;
use crate::roster::Identity;
use crate::submissions::LATE_NOTE;
use crate::task::is_built_in;

/// The built-in tasks that now have parts, each with the part that was all of it.
const FORMER_TASKS: [(&str, &str); 3] = [
    ("columbia", "bfs"),
    ("expense", "astar"),
    ("princeton", "solver"),
];

fn read_verdicts(folder: &Path) -> anyhow::Result<VerdictsFile> {
    let path = folder.join("verdicts.json");
    let bytes = std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    read_versioned(&formats::decode(bytes, None).0, &path)
}

fn ids_in(file: &VerdictsFile) -> Vec<String> {
    file.students
        .iter()
        .take(1)
        .flat_map(|it| &it.verdicts)
        .map(|it| it.id.to_string())
        .collect()
}

/// The first release wrote no store, only `verdicts.json`.
pub fn from_verdicts(folder: &Path) -> anyhow::Result<Option<Ledger>> {
    if !folder.join("verdicts.json").exists() {
        return Ok(None);
    }
    let file = read_verdicts(folder)?;
    let mut heading = Heading::new(Command::deserialize(Value::from(&*file.command))?);
    heading.ids = ids_in(&file);
    let record = |student: StudentRecord<'static>| {
        let judgements = student.verdicts.into_iter().map(|it| {
            let mut judgement = Judgement::new(it.verdict, it.detail);
            // With no response, a right answer would be taken for the solver's own.
            judgement.response_mut();
            judgement
        });
        Record {
            identity: Identity::named(student.student),
            is_late: student.notes.iter().any(|note| note == LATE_NOTE),
            notes: student.notes.into_owned(),
            judgements: judgements.collect(),
            ..Record::default()
        }
    };
    Ok(Some(Ledger {
        heading,
        records: file.students.into_iter().map(record).collect(),
    }))
}

/// The first store kept flags as they were typed, and overrides by their entries' positions.
pub fn from_first_store<'a>(
    old: &Value,
    lines: impl Iterator<Item = &'a str>,
    folder: &Path,
) -> anyhow::Result<Ledger> {
    let mut heading = Heading::new(Command::deserialize(&old["command"])?);
    (heading.ids, heading.puzzles) = (
        ids_in(&read_verdicts(folder)?),
        BTreeMap::deserialize(&old["puzzles"])?,
    );
    heading.settings = Some(first_settings(&old["settings"], folder)?);
    let mut records: Vec<Record> = lines.map(serde_json::from_str).collect::<Result<_, _>>()?;
    for record in &mut records {
        for (position, given) in std::mem::take(&mut record.overrides.entries) {
            let id = heading
                .ids
                .get(position.parse::<usize>()?)
                .context("an override has no entry")?;
            record.overrides.entries.insert(id.clone(), given);
        }
    }
    Ok(Ledger { heading, records })
}

fn first_settings(old: &Value, folder: &Path) -> anyhow::Result<Settings> {
    let typed = ["rules", "means"]
        .map(|kind| {
            shlex::split(old["judging"][kind].as_str().unwrap_or_default()).unwrap_or_default()
        })
        .concat();
    let has = |flag: &str| typed.iter().position(|word| word == flag);
    let value = |flag| typed.get(has(flag)? + 1).cloned();
    let bytes = |flag| Some(value(flag)?.parse::<bytesize::ByteSize>().ok()?.0);
    let time = |text: String| {
        text.parse()
            .ok()
            .and_then(|it| std::time::Duration::try_from_secs_f64(it).ok())
            .or(humantime::parse_duration(&text.to_lowercase()).ok())
    };
    let site = |keys: [&str; 2]| keys.iter().find_map(|key| old["sites"][key].as_str());
    // A relative path started from a working folder that was not stored.
    let find = |path: PathBuf| {
        let places = [Path::new("")]
            .into_iter()
            .chain(folder.ancestors())
            .map(|start| start.join(&path));
        if is_built_in(&path) {
            path
        } else {
            places.into_iter().find(|it| it.is_file()).unwrap_or(path)
        }
    };
    let task = value("--task");
    Ok(Settings {
        credit: BTreeMap::deserialize(&old["credit"])?,
        within: value("--within").and_then(|it| it.parse().ok()),
        strict: has("--strict").map(|_| true),
        require_path: has("--require-path").map(|_| true),
        parts: FORMER_TASKS
            .iter()
            .filter(|it| task.as_deref() == Some(it.0))
            .map(|it| it.1.to_owned())
            .collect(),
        means: Means {
            task: task.map(PathBuf::from).map(find),
            moves: value("--moves").and_then(|it| serde_json::from_value(it.into()).ok()),
            build: value("--build"),
            run: value("--run"),
            cpu_time: value("--run-time-limit").and_then(time),
            memory: bytes("--run-memory-limit"),
            output: bytes("--run-output-limit"),
        },
        late_penalty: old["late_penalty"].as_f64(),
        roster: site(["roster"; 2]).map(PathBuf::from).map(find),
        gradebook: site(["gradebook", "canvas"]).map(PathBuf::from).map(find),
        gradebook_column: site(["gradebook_column", "canvas_column"]).map(str::to_owned),
        scale_to: old["sites"]["scale_to"].as_f64(),
        ..Settings::default()
    })
}

/// Whether the verdicts of an earlier release hold for these entries. The first release stored no
/// `credit`, so that is filled in from its points.
pub fn is_about_the_set(
    ledger: &mut Ledger,
    folder: &Path,
    assignment: &Assignment,
    credit: &mut BTreeMap<Verdict, f64>,
) -> anyhow::Result<bool> {
    let (old, mut now) = (&ledger.heading, Heading::new(Command::Check));
    now.describe(assignment);
    if old.ids != now.ids {
        return Ok(false);
    }
    if old.settings.is_some() {
        let has_scripts = old.command != Command::Check
            && assignment.all()[0]
                .questions
                .iter()
                .any(|it| it.script.is_some());
        let is_same = |record: &Record| {
            let has_no_marks = record
                .judgements
                .iter()
                .all(|it| it.verdict == Verdict::Skipped);
            has_no_marks
                || record
                    .fingerprint
                    .is_none_or(|it| it == fingerprint(assignment.of_student(&record.identity)).0)
        };
        return Ok(
            !has_scripts && !now.puzzles.is_empty() && old.puzzles == now.puzzles
                || ledger.records.iter().all(is_same),
        );
    }
    let file = read_verdicts(folder)?;
    let names = feedback::file_names(file.students.iter().map(|it| &*it.student));
    let mut is_same = file.set == assignment.name;
    for ((student, record), name) in file.students.iter().zip(&mut ledger.records).zip(names) {
        let questions = &assignment.of_student(&record.identity).questions;
        for (mark, question) in student
            .verdicts
            .iter()
            .zip(questions)
            .filter(|(it, _)| it.verdict != Verdict::Skipped)
        {
            is_same &= question.extra_credit || (mark.max_points - question.points).abs() < 1e-6;
            if mark.points > 0.0 && mark.verdict != Verdict::Correct {
                credit
                    .entry(mark.verdict)
                    .or_insert(rounded(mark.points / question.points));
            }
        }
        record.is_absent = assignment.has_a_set_for_each()
            && student
                .verdicts
                .iter()
                .all(|it| matches!(it.verdict, Verdict::Missing | Verdict::Skipped));
        // Only feedback shows the boards, and only those that the student failed.
        let known: HashSet<String> = questions
            .iter()
            .flat_map(|it| &it.puzzle)
            .flat_map(|it| [it.start().to_string(), it.costs().to_string()])
            .collect();
        let text = std::fs::read_to_string(folder.join(name)).unwrap_or_default();
        let mut shown = text.lines().filter_map(|line| {
            line.strip_prefix("    start: ")
                .or(line.strip_prefix("    prices by tile number: "))
        });
        is_same &= shown.all(|value| known.contains(value));
    }
    Ok(is_same)
}
