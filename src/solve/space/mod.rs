//! Boards as the informed searches see them: packed, with their moves at hand.

mod cells;
mod instructions;
mod moves;

pub use cells::{Cells, Mask, Nibbles, Placement, Quintets, Wide};
#[cfg(target_arch = "x86_64")]
pub use instructions::has_avx2;
pub use instructions::with_best_instructions;
pub use moves::{
    BATCH, MoveList, Moves, NO_DIRECTION, crossings, is_detour, onward_directions, working_bytes,
};
