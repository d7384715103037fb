//! `shard.json`: a finished shard's entries and solutions, so that `merge` needs no set.

use std::fs;
use std::io;
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use formats::json::{FormatVersion, Streamed, read_versioned};
use formats::sets::{Entry, Expect, Invalid, Set};
use formats::{decode, write_atomically};
use serde::{Deserialize, Serialize};
use solver::Algorithm;
use tiles::{Costs, Diagnostic, Puzzle, notation};
use xxhash_rust::xxh3::Xxh3Default;

use super::{Finished, Shard, record};
use crate::run::results::{Effort, SHARD_JSON};

#[derive(Serialize, Deserialize)]
pub struct ShardFile<Results = Vec<StoredResult>> {
    format_version: FormatVersion,
    pub(super) shard: Shard,
    pub(super) origin: Origin,
    pub(super) has_stats: bool,
    pub(super) results: Results,
}

/// The run that a shard is a part of.
#[derive(Serialize, Deserialize)]
pub(super) struct Origin {
    pub puzzlebatch: String,
    pub algorithm: String,
    pub name: String,
    pub title: Option<String>,
    /// Of all the set's entries, in order.
    pub fingerprint: String,
}

#[derive(Serialize, Deserialize)]
pub struct StoredResult {
    pub(super) position: usize,
    pub(super) entry: StoredEntry,
    solution: Option<String>,
    effort: Option<Box<Effort>>,
}

/// All of an entry that a run's files show. Points and hiding only matter to marking.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredEntry {
    id: String,
    start: String,
    task: StoredTask,
    script: Option<Vec<String>>,
    expect: Option<StoredExpect>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredTask {
    Puzzle {
        goal: String,
        tile_costs: Vec<u32>,
        /// Decimal prices, or the name of their model. `tile_costs` is then empty.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        prices: Option<String>,
    },
    Invalid(String),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredExpect {
    Cost(u64),
    Unsolvable,
}

impl ShardFile {
    pub fn write(
        folder: &Path,
        set: &Set,
        shard: Shard,
        algorithm: Algorithm,
        finished: &[Finished],
        has_stats: bool,
    ) -> anyhow::Result<()> {
        let store = |finished: &Finished| StoredResult {
            position: finished.position,
            entry: StoredEntry::of(&set.entries[finished.position]),
            solution: finished.solution.as_ref().map(record::encode),
            effort: finished.effort.clone(),
        };

        let file = ShardFile {
            format_version: FormatVersion::CURRENT,
            shard,
            origin: Origin {
                puzzlebatch: env!("CARGO_PKG_VERSION").to_owned(),
                algorithm: algorithm.name().to_owned(),
                name: set.name.clone(),
                title: set.title.clone(),
                fingerprint: fingerprint(set.entries.iter().map(StoredEntry::of)),
            },
            has_stats,
            results: Streamed(finished.iter().map(store)),
        };
        write_atomically(&folder.join(SHARD_JSON), |out| {
            serde_json::to_writer(&mut *out, &file)?;
            writeln!(out)
        })
    }

    /// Marks the folder's shard as unfinished, so that an older one is not merged in its place.
    pub fn remove(folder: &Path) -> anyhow::Result<()> {
        let path = folder.join(SHARD_JSON);
        match fs::remove_file(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("cannot replace {}", path.display())),
        }
    }

    pub(super) fn read(folder: &Path) -> anyhow::Result<Self> {
        let path = folder.join(SHARD_JSON);
        if !folder.is_dir() {
            bail!(
                "{} is not a folder; give the folders that `run --shard` wrote",
                folder.display()
            );
        }
        if !path.exists() {
            bail!(
                "{} holds no finished shard, as it has no {SHARD_JSON}; run its shard with --shard I/N --resume",
                folder.display()
            );
        }
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        read_versioned(&decode(bytes, None).0, &path)
            .map_err(|error| anyhow!("{error:#}; or else run the shard again with --resume"))
    }
}

pub(super) fn damaged(folder: &Path, cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!(
        "{} is damaged: {cause}; run its shard again with --resume",
        folder.join(SHARD_JSON).display()
    )
}

pub(super) fn fingerprint(entries: impl Iterator<Item = impl Serialize>) -> String {
    let (mut hasher, mut bytes) = (Xxh3Default::new(), Vec::new());
    for entry in entries {
        bytes.clear();
        serde_json::to_writer(&mut bytes, &entry).expect("an entry is plain data");
        hasher.update(&bytes);
    }
    format!("{:032x}", hasher.digest128())
}

impl StoredResult {
    /// The entry and its result, if the rules bear the solution out.
    pub fn restore(self) -> Result<(Entry, Finished), String> {
        let id = self.entry.id.clone();
        let refuse = |fault| format!("the entry \"{id}\" has {fault}");
        let entry = self
            .entry
            .restore()
            .ok_or_else(|| refuse("no valid puzzle"))?;
        let solution = entry.puzzle.as_ref().ok().map(|puzzle| {
            record::decode(self.solution.as_deref().unwrap_or_default(), puzzle)
                .ok_or_else(|| refuse("a solution that breaks the rules"))
        });
        let finished = Finished {
            position: self.position,
            solution: solution.transpose()?,
            effort: self.effort,
        };
        Ok((entry, finished))
    }
}

impl StoredEntry {
    fn of(entry: &Entry) -> Self {
        let (start, task) = match &entry.puzzle {
            Ok(puzzle) => {
                let costs = puzzle.costs();
                let prices =
                    (costs.is_rounded() || costs.decimals() > 0).then(|| costs.before_rounding());
                let task = StoredTask::Puzzle {
                    goal: puzzle.goal().to_string(),
                    tile_costs: if prices.is_some() {
                        Vec::new()
                    } else {
                        costs.by_tile().to_vec()
                    },
                    prices,
                };
                (puzzle.start().to_string(), task)
            }
            Err(invalid) => {
                let task = StoredTask::Invalid(invalid.diagnostic.to_string());
                (invalid.start.clone(), task)
            }
        };
        Self {
            id: entry.id.clone(),
            start,
            task,
            script: entry.script.clone(),
            expect: entry.expect.map(|expect| match expect {
                Expect::Cost(cost) => StoredExpect::Cost(cost),
                Expect::Unsolvable => StoredExpect::Unsolvable,
            }),
        }
    }

    fn restore(self) -> Option<Entry> {
        let puzzle = match self.task {
            StoredTask::Puzzle {
                goal,
                tile_costs,
                prices,
            } => {
                let start = notation::parse_board(&self.start, None).ok()?;
                let goal = notation::parse_goal(&goal, start.shape()).ok()?;
                let costs = match prices {
                    Some(prices) => notation::parse_tile_costs(&prices, start.shape()).ok()?,
                    None => Costs::by_tile_number(start.shape(), &tile_costs).ok()?,
                };
                Ok(Puzzle::new(start, goal, costs))
            }
            StoredTask::Invalid(note) => Err(Box::new(Invalid {
                start: self.start,
                diagnostic: Diagnostic::error(note),
            })),
        };
        Some(Entry {
            id: self.id,
            puzzle,
            script: self.script,
            expect: self.expect.map(|expect| match expect {
                StoredExpect::Cost(cost) => Expect::Cost(cost),
                StoredExpect::Unsolvable => Expect::Unsolvable,
            }),
            points: 1.0,
            extra_credit: false,
            hidden: false,
        })
    }
}
