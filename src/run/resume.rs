//! What an earlier run in the same folder found.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::record::{self, Claim};
use crate::files::journal::Recovered;
use crate::notation;
use crate::puzzle::Puzzle;
use crate::run::results::{RESULTS_CSV, Status, limit_note, read_previous};
use crate::solve::{Limit, Solution, Watcher};

pub const JOURNAL: &str = ".puzzlebatch.journal";

/// Results are found by puzzle and not by id, so a changed entry finds none, and a renamed or moved
/// one keeps its own.
#[derive(Default)]
pub struct Earlier(FxHashMap<u128, Solution>);

impl Earlier {
    /// From `results.csv`, and from the journal of a run that was cut short. The table may be older
    /// than the journal, and hold more.
    pub fn read(folder: &Path, puzzles: &[&Puzzle], watcher: &dyn Watcher) -> anyhow::Result<Self> {
        let (journal, mut earlier) = (Recovered::open(&folder.join(JOURNAL))?, Self::default());
        let add = |row: [&str; COLUMNS.len()]| {
            if let Some((puzzle, solution)) = read_row(row.map(str::trim)) {
                earlier.add(record::fingerprint(&puzzle), solution);
            }
        };
        if let Err(cause) = read_previous(folder, COLUMNS, add) {
            watcher.warning(&format!(
                "not every result is kept from {RESULTS_CSV}: {cause}"
            ));
        }
        if let Some(journal) = journal {
            earlier.replay(journal, puzzles)?;
        }
        Ok(earlier)
    }

    /// The folder's journal alone, if a run with this plan wrote it.
    pub fn of_plan(folder: &Path, puzzles: &[&Puzzle], plan: u128) -> Self {
        let (journal, mut earlier) = (
            Recovered::open(&folder.join(JOURNAL)).ok().flatten(),
            Self::default(),
        );
        if let Some(journal) = journal.filter(|journal| journal.plan == plan) {
            // This run solves everything, and so needs nothing that cannot be read.
            let _ = earlier.replay(journal, puzzles);
        }
        earlier
    }

    pub fn solution(&self, puzzle: &Puzzle) -> Option<Solution> {
        if self.0.is_empty() {
            return None;
        }
        self.0.get(&record::fingerprint(puzzle)).cloned()
    }

    /// Keeps each record of one of `puzzles` that the rules bear out.
    fn replay(&mut self, journal: Recovered, puzzles: &[&Puzzle]) -> anyhow::Result<()> {
        let keyed = puzzles
            .iter()
            .map(|&puzzle| (record::fingerprint(puzzle), puzzle));
        let puzzles: FxHashMap<_, _> = keyed.collect();
        journal.replay(|key, text| {
            if let Some(solution) = puzzles.get(&key).and_then(|it| record::decode(text, it)) {
                self.add(key, solution);
            }
        })
    }

    fn add(&mut self, key: u128, later: Solution) {
        let best = match self.0.remove(&key) {
            Some(earlier) => record::combine(earlier, later),
            None => later,
        };
        self.0.insert(key, best);
    }
}

const COLUMNS: [&str; 8] = [
    "start",
    "goal",
    "tile_costs",
    "status",
    "cost",
    "path",
    "lower_bound",
    "note",
];

/// A row that does not add up is left out, so its entry is solved again.
fn read_row(row: [&str; COLUMNS.len()]) -> Option<(Puzzle, Solution)> {
    let [start, goal, prices, status, cost, path, lower_bound, note] = row;
    let puzzle = notation::parse_puzzle(start, goal, prices).ok()?;
    let claim = match Status::ALL
        .into_iter()
        .find(|known| known.name() == status)?
    {
        Status::Optimal if lower_bound == cost => Claim::Optimal,
        Status::Unsolvable => Claim::Unsolvable,
        Status::Bounded if note.contains(limit_note(Limit::Memory)) => {
            Claim::Bounded(Limit::Memory, lower_bound.parse().ok()?)
        }
        Status::Bounded => Claim::Bounded(Limit::Time, lower_bound.parse().ok()?),
        Status::Optimal | Status::Invalid => return None,
    };
    let solution = claim.verify(path, &puzzle)?;
    let real_cost = solution.path().map(crate::puzzle::Path::cost);
    (real_cost == cost.parse().ok()).then_some((puzzle, solution))
}
