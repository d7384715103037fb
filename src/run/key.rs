//! `--key`: the solutions in an earlier run's `results.csv`.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{anyhow, bail};
use tiles::{NamedGoal, Puzzle, Solution};

use super::results::{Status, StoredRow, read_results};

const FIX: &str = "make the key again with `puzzlebatch run`, or leave out --key";

pub struct Key {
    name: String,
    solutions: HashMap<Puzzle, Solution>,
    /// Each id's puzzle and line, to say how a key differs from the set.
    by_id: HashMap<String, (Puzzle, usize)>,
}

impl Key {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let mut key = Self {
            name: name.clone(),
            solutions: HashMap::new(),
            by_id: HashMap::new(),
        };
        let mut first_fault = None;
        let add = |row: StoredRow<'_>| {
            if let Err(cause) = key.add(&row) {
                first_fault.get_or_insert((row.line, cause));
            }
        };
        read_results(path, add).map_err(|error| anyhow!("{name}: {error}; {FIX}"))?;
        match first_fault {
            Some((line, cause)) => bail!("{name}:{line}: {cause}; {FIX}"),
            None => Ok(key),
        }
    }

    fn add(&mut self, row: &StoredRow<'_>) -> Result<(), String> {
        // A total or a note has no board. If an entry lost its own, the key is refused for lacking it.
        if row.status() == Some(Status::Invalid) || row.get("start").is_empty() {
            return Ok(());
        }
        let puzzle = row.puzzle()?;
        let solution = row.solution(&puzzle)?;
        self.by_id
            .insert(row.get("id").to_owned(), (puzzle.clone(), row.line));
        if !matches!(self.solutions.get(&puzzle), Some(Solution::Optimal(_))) {
            self.solutions.insert(puzzle, solution);
        }
        Ok(())
    }

    /// The solution of the entry `id` of the set named `set`.
    pub fn solution(&self, set: &str, id: &str, puzzle: &Puzzle) -> anyhow::Result<Solution> {
        let name = &self.name;
        match (self.solutions.get(puzzle), self.by_id.get(id)) {
            (Some(solution), _) => Ok(solution.clone()),
            (None, None) => bail!("the key {name} has no result for entry {id:?} of {set}; {FIX}"),
            (None, Some((other, line))) => {
                let (what, keyed, given) = difference(other, puzzle);
                bail!(
                    "{name}:{line}: the key was made for {what}: entry {id:?} has {keyed} there, and {given} in {set}; {FIX}"
                )
            }
        }
    }
}

/// The first thing in which two puzzles differ, and what each has.
pub fn difference(keyed: &Puzzle, given: &Puzzle) -> (&'static str, String, String) {
    if keyed.start() != given.start() {
        (
            "other boards",
            keyed.start().to_string(),
            given.start().to_string(),
        )
    } else if keyed.goal() != given.goal() {
        (
            "another goal",
            NamedGoal::describe(keyed.goal()),
            NamedGoal::describe(given.goal()),
        )
    } else {
        (
            "other prices",
            keyed.costs().to_string(),
            given.costs().to_string(),
        )
    }
}
