//! `--key`: the solutions in an earlier run's `results.csv`.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{anyhow, bail};

use crate::files::header_name;
use crate::notation::answer::whole_number;
use crate::notation::parse_puzzle;
use crate::puzzle::{NamedGoal, Puzzle, Tile};
use crate::sets::read_table;
use crate::solve::{Limit, Solution};

const COLUMNS: [&str; 8] = [
    "id",
    "start",
    "goal",
    "tile_costs",
    "status",
    "cost",
    "path",
    "lower_bound",
];
const FIX: &str = "make the key again with `puzzlebatch run`, or leave out --key";

pub struct Key {
    name: String,
    solutions: HashMap<Puzzle, Solution>,
    /// Each id's puzzle and line, to say how a key differs from the set.
    by_id: HashMap<String, (Puzzle, usize)>,
}

impl Key {
    /// All that can be checked without a search is checked: each path, its cost, and parity.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let table = read_table(path, None)?;
        let name = path.display().to_string();
        let mut rows = table.rows();
        let Some(columns) = rows
            .by_ref()
            .take(50)
            .find_map(|row| row.find_columns(COLUMNS))
        else {
            bail!(
                "{name} is no results.csv: a key needs the columns {}; {FIX}",
                COLUMNS.join(", ")
            );
        };
        let (mut solutions, mut by_id) = (HashMap::new(), HashMap::new());
        for row in rows {
            let [id, start, goal, prices, status, cost, path, lower_bound] =
                columns.map(|at| row.get(at));
            let status = &*header_name(status);
            // A total or a note has no board. If an entry lost its own, the key is refused for lacking it.
            if status == "invalid" || start.is_empty() {
                continue;
            }
            let damaged = |cause: String| anyhow!("{name}:{}: {cause}; {FIX}", row.line());
            let puzzle = parse_puzzle(start, goal, prices)
                .map_err(|error| damaged(error.cause().to_owned()))?;
            let solution = read_solution(&puzzle, status, cost, path, lower_bound)
                .map_err(|cause| damaged(cause.to_owned()))?;
            by_id.insert(id.to_owned(), (puzzle.clone(), row.line()));
            if !matches!(solutions.get(&puzzle), Some(Solution::Optimal(_))) {
                solutions.insert(puzzle, solution);
            }
        }
        Ok(Self {
            name,
            solutions,
            by_id,
        })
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

fn read_solution(
    puzzle: &Puzzle,
    status: &str,
    cost: &str,
    path: &str,
    lower_bound: &str,
) -> Result<Solution, &'static str> {
    match status {
        "unsolvable" if puzzle.is_solvable() => {
            return Err("the board is called unsolvable, but it can be solved");
        }
        "unsolvable" => return Ok(Solution::Unsolvable),
        "optimal" | "bounded" => {}
        _ => return Err("the status is none of optimal, unsolvable, bounded and invalid"),
    }
    let tiles: Option<Vec<Tile>> = path
        .split_whitespace()
        .map(|tile| Tile::try_from(whole_number(tile)?).ok())
        .collect();
    let path = tiles
        .and_then(|tiles| puzzle.path(tiles))
        .ok_or("the path does not lead from the start to the goal")?;
    if whole_number(cost) != Some(path.cost()) {
        return Err("the cost is not what the path costs at these prices");
    }
    match (status, whole_number(lower_bound)) {
        ("optimal", Some(bound)) if bound == path.cost() => Ok(Solution::Optimal(path)),
        ("bounded", Some(lower_bound)) if lower_bound <= path.cost() => Ok(Solution::Bounded {
            path,
            lower_bound,
            limit: Limit::Time,
        }),
        _ => Err("the lower bound does not agree with the status and the cost"),
    }
}

fn difference(keyed: &Puzzle, given: &Puzzle) -> (&'static str, String, String) {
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
