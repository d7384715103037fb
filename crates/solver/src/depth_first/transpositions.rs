//! Remembers some of the boards that an iteration has visited. It forgets freely, so it fits in any
//! memory, yet it ends the cycles that free tiles allow and most repeats among cheap ones.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use crate::resources::{Block, Memory, Stop, block_bytes_within, prefetch};
use crate::space::Cells;

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Visit<C> {
    cells: C,
    total: u32,
    iteration: u32,
}

// SAFETY: every field is made of plain integers, for which zero is valid.
unsafe impl<C: Cells> Zeroable for Visit<C> {}
// SAFETY: so are any other bits, and a packed struct has no padding.
unsafe impl<C: Cells> Pod for Visit<C> {}

pub struct Transpositions<C> {
    visits: Block<Visit<C>>,
    iteration: u32,
}

impl<C: Cells> Transpositions<C> {
    /// A table with room for about `visits`, in at most half the memory that is left: `old`, if that will do.
    pub fn with_room(
        old: Option<Self>,
        visits: u64,
        memory: &Arc<Memory>,
        makes_do: bool,
    ) -> Result<Self, Stop> {
        let wanted = visits
            .saturating_mul(size_of::<Visit<C>>() as u64)
            .clamp(2 << 20, 1 << 30) as usize;
        let held = old.as_ref().map_or(0, |old| size_of_val(&*old.visits));
        let room = block_bytes_within(usize::midpoint(memory.unused(), held));
        if room < wanted && !makes_do {
            return Err(Stop::Memory);
        }
        let len = (wanted.min(room) / size_of::<Visit<C>>()).max(1);
        if let Some(old) = old.filter(|old| 2 * old.visits.len() > len) {
            return Ok(old);
        }
        Ok(Self {
            visits: Block::zeroed(memory, len)?,
            iteration: 0,
        })
    }

    pub fn forget_all(&mut self) {
        self.iteration += 1;
    }

    #[inline]
    pub fn prefetch(&self, cells: &C) {
        prefetch(&raw const self.visits[cells.slot(self.visits.len())]);
    }

    /// Records a visit, unless the board has had one at no greater cost.
    #[inline]
    pub fn is_repeat(&mut self, cells: &C, total: u32) -> bool {
        let (slot, iteration) = (cells.slot(self.visits.len()), self.iteration);
        let visit = &mut self.visits[slot];
        let is_repeat =
            visit.iteration == iteration && { visit.cells } == *cells && visit.total <= total;
        if !is_repeat {
            *visit = Visit {
                cells: *cells,
                total,
                iteration,
            };
        }
        is_repeat
    }
}
