//! Runs puzzlebatch in a scratch folder with a cache of its own.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use puzzlebatch::{Entry, Expect, Puzzle, ReadOptions, read_set};

use crate::support::{Measured, PUZZLEBATCH, capped, measure};

pub type Row = HashMap<String, String>;

/// A set's solvable puzzles, each with its `expect`.
pub fn solvable(set: &Path) -> Result<Vec<(Puzzle, Option<Expect>)>> {
    let keep = |entry: Entry| Some((entry.puzzle.ok().filter(Puzzle::is_solvable)?, entry.expect));
    Ok(read_set(set, &ReadOptions::default())?
        .entries
        .into_iter()
        .filter_map(keep)
        .collect())
}

/// The sum of a column of numbers.
pub fn total(rows: &[Row], column: &str) -> f64 {
    rows.iter()
        .filter_map(|row| row[column].parse::<f64>().ok())
        .sum()
}

pub struct Ours {
    program: PathBuf,
    folder: tempfile::TempDir,
}

impl Ours {
    pub fn new() -> Result<Self> {
        Self::of(PUZZLEBATCH.into())
    }

    /// Another build.
    pub fn of(program: PathBuf) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        Ok(Self { program, folder })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write_set(&self, name: &str, puzzles: &[(Puzzle, Option<Expect>)]) -> Result<PathBuf> {
        let mut text = "start,goal,tile_costs,expect\n".to_owned();
        for (puzzle, expect) in puzzles {
            let expect = if let Some(Expect::Cost(cost)) = expect {
                cost.to_string()
            } else {
                String::new()
            };
            writeln!(
                text,
                "{},{},{},{expect}",
                puzzle.start(),
                puzzle.goal(),
                puzzle.costs()
            )?;
        }
        std::fs::write(self.path(name), text)?;
        Ok(self.path(name))
    }

    /// Runs a command that must succeed: for `run`, every entry is optimal and meets its `expect`.
    pub fn command(&self, words: &[&str], path: &Path) -> Result<Measured> {
        let mut command = capped(&self.program, Duration::from_hours(1));
        command
            .args(words)
            .arg(std::path::absolute(path)?)
            .arg("--quiet");
        let measured = measure(
            command
                .current_dir(self.folder.path())
                .env("PUZZLEBATCH_CACHE", self.path("cache")),
        )?;
        ensure!(
            measured.code == Some(0),
            "puzzlebatch {words:?} {}: {measured}",
            path.display()
        );
        Ok(measured)
    }

    pub fn run(&self, set: &Path, flags: &[&str]) -> Result<Measured> {
        self.command(&[&["run", "--out", "out"], flags].concat(), set)
    }

    /// The median of three runs, or just one if it is slow.
    pub fn run_thrice(&self, set: &Path, flags: &[&str]) -> Result<Measured> {
        let mut runs = vec![self.run(set, flags)?];
        while runs.len() < 3 && runs[0].seconds < 8.0 {
            runs.push(self.run(set, flags)?);
        }
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Ok(runs.swap_remove(runs.len() / 2))
    }

    /// A CSV file of the last run.
    pub fn rows(&self, name: &str) -> Result<Vec<Row>> {
        Ok(csv::Reader::from_path(self.path("out").join(name))?
            .deserialize()
            .collect::<Result<_, _>>()?)
    }

    /// From the lower bound to the cost, for each entry of the last run that has a path.
    pub fn cost_ranges(&self) -> Result<Vec<RangeInclusive<f64>>> {
        let range = |row: &Row| {
            let cost = row["cost"].parse().ok()?;
            Some(row["lower_bound"].parse().unwrap_or(cost)..=cost)
        };
        Ok(self.rows("results.csv")?.iter().filter_map(range).collect())
    }

    pub fn has_cached_tables(&self) -> bool {
        self.path("cache")
            .read_dir()
            .is_ok_and(|entries| entries.count() > 1)
    }
}
