//! A set of puzzles, as it was read.

use std::path::PathBuf;

use tiles::{Diagnostic, Puzzle, Solution, UNSOLVABLE};

/// The entries of one file, or of one folder of files.
#[derive(Clone, Debug, Default)]
pub struct Set {
    /// The file's stem, the folder's name, or `stdin`.
    pub name: String,
    /// The title that the file gives itself.
    pub title: Option<String>,
    /// Every entry, valid or not, in the file's order.
    pub entries: Vec<Entry>,
    /// The files that were read.
    pub sources: Vec<PathBuf>,
    /// The entries that `--only` left out, each with its place among all, from 0.
    pub left_out: Vec<(usize, Entry)>,
    /// How the file was understood, as labels and values.
    pub(super) reading: Vec<(&'static str, String)>,
    /// The header of each key's column, if the set is a table.
    pub(super) headers: Vec<(super::entry::Key, String)>,
}

impl Set {
    /// The puzzles of the valid entries.
    pub fn puzzles(&self) -> impl Iterator<Item = &Puzzle> + Clone {
        self.entries
            .iter()
            .filter_map(|entry| entry.puzzle.as_ref().ok())
    }
}

/// One puzzle of a set, with what the set says about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Unique among the valid entries. An entry that is invalid for repeating an id keeps it.
    pub id: String,
    /// The puzzle, or why there is none.
    pub puzzle: Result<Puzzle, Box<Invalid>>,
    /// Commands for the game.
    pub script: Option<Vec<String>>,
    /// The result that the author expects.
    pub expect: Option<Expect>,
    /// What a correct answer earns.
    pub points: f64,
    /// Whether the points are earned without raising the maximum.
    pub extra_credit: bool,
    /// Whether the board and its answer are kept out of students' feedback.
    pub hidden: bool,
}

/// An entry that makes no puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    /// The start board as it was written.
    pub start: String,
    /// The place and the cause.
    pub diagnostic: Diagnostic,
}

/// The result that a set's author expects of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expect {
    /// The least cost, in the units of the entry's [`Costs`](crate::Costs).
    Cost(u64),
    /// The goal cannot be reached.
    Unsolvable,
}

impl Expect {
    /// Whether the puzzle's solution leaves this result possible. A bounded one rules out only what
    /// lies outside its bounds, and a cost that differs only by a model's rounding is met.
    pub fn is_met_by(self, puzzle: &Puzzle, solution: &Solution) -> bool {
        let (Self::Cost(expected), Some(path)) = (self, solution.path()) else {
            return self == Self::Unsolvable && solution.path().is_none();
        };
        let least = solution.least_units().unwrap_or_default();
        let near = (puzzle.costs()).within_rounding(expected, path.tiles().len());
        least <= *near.end() && *near.start() <= path.units()
    }

    /// Whether parity and the tiles' distances from their goals leave this result possible.
    pub fn is_possible(self, puzzle: &Puzzle) -> bool {
        let Self::Cost(cost) = self else {
            return !puzzle.is_solvable();
        };
        let places = puzzle
            .start()
            .places()
            .into_iter()
            .zip(puzzle.goal().places());
        let distances = places
            .skip(1)
            .map(|(cell, home)| puzzle.shape().distance(cell, home) as u64);
        let prices = puzzle.costs().by_tile().iter();
        let least: u64 = distances
            .zip(prices)
            .map(|(moves, &price)| moves * u64::from(price))
            .sum();
        let nearest = puzzle
            .costs()
            .within_rounding(cost, puzzle.manhattan_distance());
        // Each tile makes an even number of moves more than its distance.
        let has_parity = cost % 2 == least % 2 || puzzle.costs().is_rounded();
        puzzle.is_solvable() && least <= *nearest.end() && has_parity
    }

    /// As a set writes it: a decimal, or `Unsolvable.`. An entry with no puzzle has a whole cost.
    pub fn written(self, puzzle: Option<&Puzzle>) -> String {
        match (self, puzzle) {
            (Self::Cost(cost), Some(puzzle)) => puzzle.costs().amount(cost).to_string(),
            (Self::Cost(cost), None) => cost.to_string(),
            (Self::Unsolvable, _) => UNSOLVABLE.to_owned(),
        }
    }
}
