//! What an earlier run in the same folder found.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::journal::Recovered;
use super::record::{self, Claim};
use crate::input;
use crate::puzzle::Puzzle;
use crate::report::results::{PreviousResults, RESULTS_CSV, Status, limit_note};
use crate::solve::{Limit, Solution, Watcher};

/// Results are found by puzzle and not by id, so a changed entry finds none, and a renamed or moved
/// one keeps its own.
#[derive(Default)]
pub struct Earlier {
    /// Of a run that was cut short.
    journal: Option<Recovered>,
    /// From `results.csv`, which may be older than the journal and hold more.
    table: FxHashMap<Puzzle, Solution>,
}

impl Earlier {
    pub fn read(folder: &Path, watcher: &dyn Watcher) -> anyhow::Result<Self> {
        let journal = Recovered::read(folder)?;
        let table = read_table(folder).unwrap_or_else(|cause| {
            watcher.warning(&format!("no result is kept from {RESULTS_CSV}: {cause}"));
            FxHashMap::default()
        });
        Ok(Self { journal, table })
    }

    /// The folder's journal alone, if a run with this plan wrote it.
    pub fn of_plan(folder: &Path, plan: u128) -> Self {
        let journal = Recovered::read(folder).ok().flatten();
        Self {
            journal: journal.filter(|journal| journal.plan == plan),
            ..Self::default()
        }
    }

    pub fn solution(&self, puzzle: &Puzzle) -> Option<Solution> {
        let listed = self.table.get(puzzle).cloned();
        let recorded = self.journal.iter().filter_map(|it| it.solution(puzzle));
        listed.into_iter().chain(recorded).reduce(record::combine)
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

fn read_table(folder: &Path) -> Result<FxHashMap<Puzzle, Solution>, String> {
    let Some(previous) = PreviousResults::read(folder).map_err(|error| error.to_string())? else {
        return Ok(FxHashMap::default());
    };
    let rows = previous.columns(COLUMNS);
    let rows = rows.ok_or_else(|| "it lacks columns that `run` writes".to_owned())?;
    Ok(rows
        .filter_map(|row| read_row(row.map(str::trim)))
        .collect())
}

/// A row that does not add up is left out, so its entry is solved again.
fn read_row(row: [&str; COLUMNS.len()]) -> Option<(Puzzle, Solution)> {
    let [start, goal, prices, status, cost, path, lower_bound, note] = row;
    let start = input::parse_board(start, None).ok()?;
    let goal = input::parse_goal(goal, start.shape()).ok()?;
    let costs = input::parse_tile_costs(prices, start.shape()).ok()?;
    let puzzle = Puzzle::new(start, goal, costs);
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
