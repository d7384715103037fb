//! An entry of the tricky set, with its least cost.

use formats::sets::Expect;
use tiles::{Puzzle, Search};

use crate::generate::entry::Generated;

/// The least cost of a solvable board that is a short walk from its goal.
pub fn least_cost(puzzle: &Puzzle) -> u64 {
    let found = Search::CORRECT.solve(puzzle);
    found.expect("a short walk is quick to solve").cost
}

pub fn entry(
    id: &str,
    purpose: &'static str,
    puzzle: Puzzle,
    script: Option<Vec<String>>,
) -> Generated {
    Generated {
        purpose: Some(purpose),
        expect: Some(if puzzle.is_solvable() {
            Expect::Cost(least_cost(&puzzle))
        } else {
            Expect::Unsolvable
        }),
        script,
        ..Generated::new(id.to_owned(), puzzle)
    }
}
