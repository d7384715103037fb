//! What an earlier run in the same folder found.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::journal::Recovered;
use super::record::Claim;
use crate::input;
use crate::puzzle::Puzzle;
use crate::report::results::{PreviousResults, RESULTS_CSV, Status, limit_note};
use crate::solve::{Limit, Solution, Watcher};

/// Results are found by puzzle and not by id, so a changed entry finds none, and a renamed or moved
/// one keeps its own.
pub enum Earlier {
    /// The run was cut short. Its journal also holds all that it took over from runs before it.
    Journal(Recovered),
    /// The run ended, and left only its table.
    Table(FxHashMap<Puzzle, Solution>),
}

impl Earlier {
    pub fn read(folder: &Path, watcher: &dyn Watcher) -> anyhow::Result<Self> {
        if let Some(journal) = Recovered::read(folder)? {
            return Ok(Self::Journal(journal));
        }
        let solved = read_table(folder).unwrap_or_else(|cause| {
            watcher.warning(&format!(
                "nothing can be resumed, so all is solved again: {cause}"
            ));
            FxHashMap::default()
        });
        Ok(Self::Table(solved))
    }

    pub fn solution(&self, puzzle: &Puzzle) -> Option<Solution> {
        match self {
            Self::Journal(journal) => journal.solution(puzzle),
            Self::Table(solved) => solved.get(puzzle).cloned(),
        }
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
    let rows = rows.ok_or_else(|| format!("{RESULTS_CSV} lacks columns that `run` writes"))?;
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
