//! A move on its way through the heuristics.

use super::group_state::GroupState;
use crate::space::BATCH;

/// By entry of a [`crate::space::MoveList`].
pub type ByEntry<T> = [T; 4 * BATCH];

/// What a move is to every heuristic. All but the detour serve only boards with databases.
#[derive(Clone, Copy, Default)]
pub struct Step {
    /// What it adds to the cost so far plus the priced Manhattan distance.
    pub detour: u32,
    pub tile: u8,
    pub from: u8,
    pub to: u8,
}

/// What one heuristic makes of one move.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    /// Of the tile's group, after the move.
    pub state: GroupState,
    /// At first the parent's.
    pub total: u32,
    /// Past the last one, if the tile is in no group.
    pub slot: u8,
    /// The group's value before the move.
    pub before: u8,
}
