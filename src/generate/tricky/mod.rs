//! A small set in which each entry exposes one mistake that people really make.

mod entry;
mod games;
#[cfg(test)]
mod mutation;
mod solvers;

use tiles::{NamedGoal, Shape};

use super::entry::Generated;
use super::random::Seed;

/// The entries for solvers, and then those for games, whose boards have the given shape.
pub fn tricky_set(seed: Seed, goal: NamedGoal, game_shape: Shape) -> Vec<Generated> {
    let mut set = solvers::entries(seed, goal);
    set.extend(games::entries(seed, &goal.board(game_shape)));
    set
}
