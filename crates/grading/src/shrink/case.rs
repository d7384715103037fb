//! A puzzle to try on a program, and how large it is.

use std::fmt;
use std::io::{self, Write};

use tiles::diagnostic::counted;
use tiles::{Costs, NamedGoal, Puzzle, Solution, UNSOLVABLE};

use crate::judge::Question;

#[derive(Clone)]
pub struct Case {
    pub puzzle: Puzzle,
    pub script: Option<Vec<String>>,
    pub solution: Solution,
}

/// Smaller is easier to trace by hand. The first field that differs decides.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    commands: usize,
    moves: usize,
    cells: usize,
    decimals: u32,
    distinct_prices: usize,
    distance_from_unit_prices: u64,
}

impl Case {
    /// Of a cheapest path or, with none, the Manhattan distance.
    pub fn moves(&self) -> usize {
        (self.solution.path()).map_or_else(
            || self.puzzle.manhattan_distance(),
            |path| path.tiles().len(),
        )
    }

    pub fn is_priced(&self) -> bool {
        *self.puzzle.costs() != Costs::unit(self.puzzle.shape())
    }

    pub fn size(&self) -> Size {
        let prices = self.puzzle.costs().by_tile();
        Size {
            commands: self.script.as_ref().map_or(0, Vec::len),
            moves: self.moves(),
            cells: self.puzzle.shape().cells(),
            decimals: self.puzzle.costs().decimals(),
            distinct_prices: super::prices::distinct(prices).len(),
            distance_from_unit_prices: prices
                .iter()
                .map(|price| u64::from(price.abs_diff(1)))
                .sum(),
        }
    }

    pub fn question(&self, id: &str) -> Question {
        Question {
            solution: Some(self.solution.clone()),
            script: self.script.clone(),
            ..Question::new(id.to_owned(), Ok(self.puzzle.clone()))
        }
    }

    /// As a set with one entry.
    pub fn write_toml(&self, out: &mut dyn Write, id: &str) -> io::Result<()> {
        let (puzzle, string) = (&self.puzzle, |text: &str| toml::Value::from(text));
        let prices: Vec<String> = puzzle
            .costs()
            .amounts()
            .map(|price| price.to_string())
            .collect();
        writeln!(out, "[[puzzle]]\nid = {}", string(id))?;
        writeln!(out, "start = \"{}\"", puzzle.start())?;
        writeln!(out, "goal = \"{}\"", NamedGoal::describe(puzzle.goal()))?;
        writeln!(out, "tile_costs = [{}]", prices.join(", "))?;
        if let Some(script) = &self.script {
            writeln!(out, "script = {}", toml::Value::from(script.clone()))?;
        }
        match &self.solution {
            Solution::Optimal(path) => writeln!(out, "expect = {}", path.cost()),
            Solution::Unsolvable => writeln!(out, "expect = \"{UNSOLVABLE}\""),
            Solution::Bounded { .. } => Ok(()),
        }
    }
}

/// Such as `3x3, 19 moves, 7 distinct prices up to 19`.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = match self.solution {
            Solution::Unsolvable => format!("unsolvable, Manhattan distance {}", self.moves()),
            _ => counted(self.moves(), "move", "moves"),
        };
        let prices = counted(self.size().distinct_prices, "price", "distinct prices");
        let dearest = self.puzzle.costs().amounts().max().unwrap_or_default();
        write!(
            f,
            "{}, {moves}, {prices} up to {dearest}",
            self.puzzle.shape()
        )
    }
}
