//! Boards as the informed searches see them: packed, with their moves at hand.

mod cells;
mod instructions;
mod moves;
mod tile_set;

pub use cells::{Cells, MAX_CELLS, Mask, Nibbles, Placement, Quintets, Wide, lowest_bits};
pub use instructions::{Instructions, with_best_instructions};
pub use moves::{
    BATCH, MoveList, Moves, NO_DIRECTION, crossings, is_detour, onward_directions, working_bytes,
};
pub use tile_set::{TileSet, Unpacked};
