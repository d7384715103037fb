//! A small set in which each entry exposes one mistake that people really make.

mod games;
#[cfg(test)]
mod mutation;
mod solvers;

use super::Generated;
use super::model::Model;
use super::random::Seed;
use crate::puzzle::{NamedGoal, Puzzle, Shape};
use crate::sets::Expect;

/// The entries for solvers, and then those for games, whose boards have the given shape.
pub fn tricky_set(seed: Seed, goal: NamedGoal, game_shape: Shape) -> Vec<Generated> {
    let mut set = solvers::entries(seed, goal);
    set.extend(games::entries(seed, &goal.board(game_shape)));
    set
}

/// The least cost of a solvable board that is a short walk from its goal.
fn least_cost(puzzle: &Puzzle) -> u64 {
    let found = Model::CORRECT.solve(puzzle);
    found.expect("a short walk is quick to solve").cost
}

fn entry(
    id: &str,
    purpose: &'static str,
    puzzle: Puzzle,
    script: Option<Vec<String>>,
) -> Generated {
    Generated {
        id: id.to_owned(),
        purpose: Some(purpose),
        expect: Some(if puzzle.is_solvable() {
            Expect::Cost(least_cost(&puzzle))
        } else {
            Expect::Unsolvable
        }),
        puzzle,
        script,
    }
}
