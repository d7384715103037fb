//! What an earlier run in the same folder found.

use std::path::Path;

use formats::journal::Recovered;
use rustc_hash::FxHashMap;
use solver::Watcher;
use tiles::{Puzzle, Solution};

use super::record;
use crate::run::results::{RESULTS_CSV, StoredRow, read_results};

pub const JOURNAL: &str = ".puzzlebatch.journal";

/// Results are found by puzzle and not by id, so a changed entry finds none, and a renamed or moved
/// one keeps its own.
#[derive(Default)]
pub struct StoredSolutions(FxHashMap<u128, Solution>);

impl StoredSolutions {
    /// From `results.csv`, and from the journal of a run that was cut short. The table may be older
    /// than the journal, and hold more.
    pub fn read(folder: &Path, puzzles: &[&Puzzle], watcher: &dyn Watcher) -> anyhow::Result<Self> {
        let (journal, mut earlier) = (Recovered::open(&folder.join(JOURNAL))?, Self::default());
        // A row that does not add up is left out, so its entry is solved again.
        let add = |row: StoredRow<'_>| {
            if let Ok(puzzle) = row.puzzle()
                && let Ok(solution) = row.solution(&puzzle)
            {
                earlier.add(record::fingerprint(&puzzle), solution);
            }
        };
        let table = folder.join(RESULTS_CSV);
        if table.is_file()
            && let Err(cause) = read_results(&table, add)
        {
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
