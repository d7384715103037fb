//! The marks in full, for `--update`: a line of JSON about the class, and one for each student.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use anyhow::Context;
use formats::json::{FormatVersion, read_versioned, write_line};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::{InputCopies, Marks, Overrides, Record, Settings, migration};
use crate::Assignment;
use crate::judge::{ProblemSet, Question};
use crate::pipeline::Command;
use crate::sites::Site;

pub const STORE: &str = ".puzzlebatch.marks";

/// The marks that a folder holds.
pub struct Ledger {
    pub heading: Heading,
    pub records: Vec<Record>,
}

#[derive(Serialize, Deserialize)]
pub struct Heading {
    format_version: FormatVersion,
    pub command: Command,
    /// `None` if they are not known.
    pub settings: Option<Settings>,
    pub inputs: InputCopies,
    /// The site whose download was marked.
    pub site: Option<Site>,
    /// The overrides for the student `*`.
    pub everyone: Overrides,
    pub ids: Vec<String>,
    /// A checksum of each entry's puzzle by its id, if the class shares one set.
    pub puzzles: BTreeMap<String, u64>,
}

impl Heading {
    pub fn new(command: Command) -> Self {
        Self {
            format_version: FormatVersion::CURRENT,
            command,
            settings: None,
            inputs: InputCopies::default(),
            site: None,
            everyone: Overrides::default(),
            ids: Vec::new(),
            puzzles: BTreeMap::new(),
        }
    }

    pub fn describe(&mut self, assignment: &Assignment) {
        let questions = assignment.all()[0].questions.iter();
        self.ids = questions
            .clone()
            .map(|question| question.id.clone())
            .collect();
        let shared = questions.filter(|_| !assignment.has_a_set_for_each());
        self.puzzles = shared
            .filter_map(|it| Some((it.id.clone(), xxh3_64(puzzle_text(it)?.as_bytes()))))
            .collect();
    }
}

impl Ledger {
    /// `None` if the folder has no marks.
    pub fn read(folder: &Path) -> anyhow::Result<Option<Self>> {
        let path = folder.join(STORE);
        if !path.exists() {
            return migration::from_verdicts(folder);
        }
        let unreadable = || format!("cannot read {}", path.display());
        let text = fs::read_to_string(&path).with_context(unreadable)?;
        let mut lines = text.lines();
        let heading: Value = read_versioned(lines.next().unwrap_or_default(), &path)?;
        if heading.get("ids").is_none() {
            return migration::from_first_store(&heading, lines, folder)
                .with_context(unreadable)
                .map(Some);
        }
        let mut heading: Heading = serde_json::from_value(heading).with_context(unreadable)?;
        let records: Result<Vec<Record>, _> = lines.map(serde_json::from_str).collect();
        let mut records = records.with_context(unreadable)?;
        if let Some(settings) = &mut heading.settings {
            heading.inputs.locate(folder, settings, &mut records);
        }
        Ok(Some(Self { heading, records }))
    }
}

pub fn write_store(out: &mut dyn Write, heading: &Heading, marks: &Marks<'_>) -> io::Result<()> {
    write_line(out, heading)?;
    marks
        .students
        .iter()
        .try_for_each(|student| write_line(out, &student.record))
}

/// A checksum of each entry's puzzle by its id, if the folder's marks say.
pub fn puzzles_in(folder: &Path) -> Option<BTreeMap<String, u64>> {
    let line = BufReader::new(File::open(folder.join(STORE)).ok()?)
        .lines()
        .next()?
        .ok()?;
    serde_json::from_value(serde_json::from_str::<Value>(&line).ok()?["puzzles"].take()).ok()
}

/// Checksums that are the same in every release: of the entries with their points, and of what their
/// verdicts depend on.
pub fn fingerprint(problem_set: &ProblemSet) -> (u64, u64) {
    fn checksum(items: impl Iterator<Item = impl Serialize>) -> u64 {
        xxh3_64(&serde_json::to_vec(&items.collect::<Vec<_>>()).expect("they are plain data"))
    }
    let items = || problem_set.questions.iter();
    let entries = items()
        .flat_map(|it| it.covers.iter().chain([it]))
        .chain(problem_set.left_out.iter().map(|it| &it.1));
    (
        checksum(items().map(|it| {
            (
                &it.id,
                puzzle_text(it),
                &it.script,
                it.points,
                it.extra_credit,
            )
        })),
        checksum(entries.map(|it| {
            (
                &it.id,
                puzzle_text(it),
                &it.script,
                it.hidden,
                it.trusted_cost,
            )
        })),
    )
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
