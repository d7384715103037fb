//! A small set in which each entry exposes one mistake that people really make.

mod entry;
mod games;
mod priced;
mod solvers;
#[cfg(test)]
mod tests;

use tiles::{NamedGoal, Shape};

pub use priced::entries as priced_set;

use super::entry::Generated;
use super::random::Seed;

/// The entries for solvers, and then those for games, whose boards have the given shape.
pub fn tricky_set(seed: Seed, goal: NamedGoal, game_shape: Shape) -> Vec<Generated> {
    let mut set = solvers::entries(seed, goal);
    set.extend(games::entries(seed, &goal.board(game_shape)));
    set
}

/// Whether an id is that of a tricky entry, and so names the mistake that the entry catches.
pub fn names_mistake(id: &str) -> bool {
    let mut ids = solvers::ids()
        .chain(games::ids())
        .chain(priced::TRAPS.map(|(id, _)| id));
    ids.any(|known| known == id || id.rsplit_once('-').is_some_and(|(stem, _)| stem == known))
}
