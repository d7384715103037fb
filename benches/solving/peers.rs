//! Other solvers: how to ask each for costs, and how to read its answers.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};
use puzzlebatch::{Expect, Puzzle};

use crate::ours::{Ours, solvable};
use crate::support::{Measured, capped, measure};

pub enum Peer {
    CostSolver(PathBuf),
    Slidy(PathBuf),
    Pathfinding,
}

impl Peer {
    /// The peer's time, and the costs of the puzzles that it finished. If it is stopped at the cap, its
    /// time ends with its last answer.
    pub fn solve(
        &self,
        puzzles: &[(Puzzle, Option<Expect>)],
        ours: &Ours,
        cap: Duration,
    ) -> Result<(Measured, Vec<u64>)> {
        let (input, output) = (ours.path("peer-input"), ours.path("peer-output"));
        let lines: Result<Vec<_>> = puzzles
            .iter()
            .map(|(puzzle, _)| self.question(puzzle))
            .collect();
        fs::write(&input, lines?.join("\n") + "\n")?;
        let mut command = match self {
            Self::CostSolver(program) => capped(program, cap),
            Self::Slidy(program) => {
                // It keeps tables of its own, which it gets to build off the clock.
                measure(
                    capped(program, cap).args(["solve", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"]),
                )?;
                let mut command = capped(program, cap);
                command.arg("solve");
                command
            }
            Self::Pathfinding => {
                let mut command = capped(std::env::current_exe()?, cap);
                command
                    .arg("--dijkstra-for")
                    .arg(ours.write_set("peer.csv", puzzles)?);
                command
            }
        };
        let started = SystemTime::now();
        let mut measured = measure(
            command
                .stdin(File::open(input)?)
                .stdout(File::create(&output)?),
        )?;
        let costs: Vec<_> = fs::read_to_string(&output)?
            .lines()
            .map_while(|line| self.cost(line))
            .collect();
        if (1..puzzles.len()).contains(&costs.len()) {
            measured.seconds = fs::metadata(output)?
                .modified()?
                .duration_since(started)?
                .as_secs_f64();
        }
        Ok((measured, costs))
    }

    fn question(&self, puzzle: &Puzzle) -> Result<String> {
        let spaced = |cells: &[u16]| {
            cells
                .iter()
                .map(u16::to_string)
                .collect::<Vec<_>>()
                .join(" ")
        };
        let (mut start, mut goal) = (
            puzzle.start().cells().to_vec(),
            puzzle.goal().cells().to_vec(),
        );
        if !matches!(self, Self::Slidy(_)) {
            return Ok(format!(
                "entry {} {} {}",
                spaced(&start),
                spaced(&goal),
                puzzle.costs()
            ));
        }
        // It knows one goal, with the blank last. Turning a board round and renaming tiles keeps its distance.
        if goal[0] == 0 {
            start.reverse();
            goal.reverse();
        }
        let has_unit_prices = puzzle.costs().by_tile().iter().all(|&price| price == 1);
        ensure!(
            has_unit_prices && goal.last() == Some(&0),
            "slidy needs unit prices, and the goal's blank first or last"
        );
        let rename = |tile: &u16| {
            goal.iter()
                .position(|other| other == tile)
                .map_or(0, |cell| (cell + 1) % goal.len()) as u16
        };
        let renamed: Vec<_> = start.iter().map(rename).collect();
        Ok(renamed
            .chunks(puzzle.start().width())
            .map(spaced)
            .collect::<Vec<_>>()
            .join("/"))
    }

    fn cost(&self, line: &str) -> Option<u64> {
        match self {
            // Letters, each with an optional count, such as `R2DLU`.
            Self::Slidy(_) => Some(
                line.split(char::is_alphabetic)
                    .skip(1)
                    .map(|count| count.parse().unwrap_or(1))
                    .sum(),
            ),
            _ => line.split(' ').next_back()?.parse().ok(),
        }
    }
}

/// The pathfinding crate's search, as a careful user would call it: small copyable states, and no
/// allocation for a node's successors.
pub fn print_dijkstra_costs(set: &Path) -> Result<()> {
    for (puzzle, _) in solvable(set)? {
        let (width, cells, prices) = (
            puzzle.start().width(),
            puzzle.start().cells().len(),
            puzzle.costs().by_tile(),
        );
        ensure!(
            cells <= 9,
            "an uninformed search is for boards of up to 9 cells"
        );
        let pack = |tiles: &[u16]| -> [u8; 9] {
            std::array::from_fn(|cell| tiles.get(cell).map_or(u8::MAX, |&tile| tile as u8))
        };
        let successors = |&board: &[u8; 9]| {
            let blank = board.iter().position(|&tile| tile == 0).unwrap_or(0);
            let sideways = [
                (blank % width > 0).then(|| blank - 1),
                (blank % width + 1 < width).then_some(blank + 1),
            ];
            let others = [
                blank.checked_sub(width),
                Some(blank + width).filter(|&cell| cell < cells),
            ];
            sideways
                .into_iter()
                .chain(others)
                .flatten()
                .map(move |from| {
                    let mut next = board;
                    next.swap(blank, from);
                    (next, prices[usize::from(board[from]) - 1])
                })
        };
        let goal = pack(puzzle.goal().cells());
        let found =
            pathfinding::prelude::dijkstra(&pack(puzzle.start().cells()), successors, |board| {
                *board == goal
            });
        println!("{}", found.map_or(u32::MAX, |(_, cost)| cost));
    }
    Ok(())
}
