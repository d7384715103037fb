//! Keeps each finished student on disk, so that an interrupted run can go on where it stopped.

use std::collections::HashMap;
use std::fs::{self, File, OpenOptions};
use std::hash::{Hash, Hasher};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Context;
use xxhash_rust::xxh3::Xxh3;

use super::{Graded, Recipe};
use crate::judge::ProblemSet;
use crate::marking::submissions::Files;

const FILE_NAME: &str = ".grade-journal.jsonl";

/// A line of JSON for each student, under a hash of all that their marks depend on.
pub struct Journal {
    path: PathBuf,
    file: Mutex<File>,
    earlier: HashMap<u64, Graded>,
    setting: String,
}

impl Journal {
    /// `confinement` is whatever tells one sandbox from another.
    pub fn open(folder: &Path, recipe: &Recipe, confinement: &str) -> anyhow::Result<Self> {
        let path = folder.join(FILE_NAME);
        let mut lines = Vec::new();
        let mut options = OpenOptions::new();
        let file = (options.read(true).append(true).create(true).open(&path))
            .and_then(|mut file| file.read_to_end(&mut lines).map(|_| file))
            .with_context(|| format!("cannot open {}", path.display()))?;
        Ok(Self {
            path,
            file: Mutex::new(file),
            // A line that was cut short does not parse, and that student is graded again.
            earlier: (lines
                .split(|&byte| byte == b'\n')
                .flat_map(serde_json::from_slice))
            .collect(),
            setting: format!("{} {recipe:?} {confinement}", env!("CARGO_PKG_VERSION")),
        })
    }

    pub(super) fn key(&self, student: &str, files: &Files, problem_set: &ProblemSet) -> u64 {
        let mut hasher = Xxh3::new();
        (&self.setting, student, &files.contents, &files.notes).hash(&mut hasher);
        for question in &problem_set.questions {
            let solution = format!("{:?}", question.solution);
            (&question.puzzle, &question.script, solution).hash(&mut hasher);
        }
        hasher.finish()
    }

    pub(super) fn earlier(&self, key: u64) -> Option<&Graded> {
        self.earlier.get(&key)
    }

    /// How many students an interrupted run had finished.
    pub fn earlier_count(&self) -> usize {
        self.earlier.len()
    }

    pub(super) fn record(&self, key: u64, graded: &Graded) -> anyhow::Result<()> {
        let line = format!("\n{}", serde_json::to_string(&(key, graded))?);
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        (file.write_all(line.as_bytes()))
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// For when every student's marks are in their files.
    pub fn remove(self) -> io::Result<()> {
        drop(self.file);
        fs::remove_file(self.path)
    }
}
