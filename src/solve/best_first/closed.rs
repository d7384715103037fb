//! The boards that either side has expanded: a hash table with linear probing.
//!
//! Most boards that are looked up are not in it. A Bloom filter, which is small enough for the
//! processor's cache, says so without a wait for memory.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::node::Node;
use super::split::Split;
use crate::puzzle::Direction;
use crate::solve::resources::{Block, Memory, Stop, prefetch};
use crate::solve::space::{BATCH, Cells};

/// Four bits a slot. A larger filter errs less, but is no faster.
const SLOTS_A_WORD: usize = 8;

/// How one side reached a board: its cost plus one, above two bits for the last move. 0 is "not yet".
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Arrival(u32);

impl Arrival {
    #[inline]
    pub fn new(cost: u32, direction: u8) -> Self {
        Self((cost + 1) << 2 | u32::from(direction & 3))
    }

    /// `u32::MAX` if the side has not reached the board.
    #[inline]
    pub fn cost(self) -> u32 {
        (self.0 >> 2).wrapping_sub(1)
    }

    pub fn direction(self) -> Direction {
        Direction::ALL[self.0 as usize & 3]
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Slot<C> {
    cells: C,
    arrivals: [Arrival; 2],
}

// SAFETY: `C` and the arrivals are plain integers, for which zero is valid.
unsafe impl<C: Cells> Zeroable for Slot<C> {}
// SAFETY: so are any other bits, and every `C` is a multiple of 8 bytes, so there is no padding.
unsafe impl<C: Cells> Pod for Slot<C> {}

impl<C> Slot<C> {
    #[inline]
    fn is_empty(&self) -> bool {
        self.arrivals[0].0 | self.arrivals[1].0 == 0
    }
}

#[derive(Clone, Copy)]
pub struct Filter<'a>(&'a [u32]);

impl Filter<'_> {
    /// A board's word, and its two bits in it.
    #[inline(always)]
    fn place(self, cells: &impl Cells) -> (usize, u32) {
        let product = u128::from(cells.hash()) * self.0.len() as u128;
        let rest = (product as u64 >> 54) as u32;
        (
            (product >> 64) as usize,
            1 << (rest >> 5) | 1 << (rest & 31),
        )
    }

    #[inline(always)]
    pub fn prefetch(self, cells: &impl Cells) {
        prefetch(self.0.as_ptr().wrapping_add(self.place(cells).0));
    }

    /// Never false for a board that is in the table.
    #[inline(always)]
    pub fn may_hold(self, cells: &impl Cells) -> bool {
        let (word, bits) = self.place(cells);
        self.0[word] & bits == bits
    }
}

#[derive(Clone, Copy)]
pub struct Reader<'a, C>(&'a [Slot<C>]);

impl<C: Cells> Reader<'_, C> {
    #[inline(always)]
    pub fn prefetch(self, cells: &C) {
        let slot = self.0.as_ptr().wrapping_add(cells.slot(self.0.len()));
        prefetch(slot);
        // A probe often goes on to the next slot, which may end in the next line of the cache.
        prefetch(slot.wrapping_add(2).wrapping_byte_sub(1));
    }

    #[inline(always)]
    fn position(self, cells: &C) -> usize {
        let mut position = cells.slot(self.0.len());
        while !self.0[position].is_empty() && self.0[position].cells != *cells {
            position = if position + 1 == self.0.len() {
                0
            } else {
                position + 1
            };
        }
        position
    }

    /// How each side has reached a board.
    #[inline(always)]
    pub fn get(self, cells: &C) -> [Arrival; 2] {
        self.0[self.position(cells)].arrivals
    }
}

pub struct Closed<C> {
    memory: Arc<Memory>,
    slots: Block<Slot<C>>,
    filter: Block<u32>,
    used: usize,
}

impl<C: Cells> Closed<C> {
    pub fn new(memory: &Arc<Memory>) -> Result<Self, Stop> {
        Self::with_slots(memory, ((128 << 10) / size_of::<Slot<C>>()).max(4))
    }

    fn with_slots(memory: &Arc<Memory>, slots: usize) -> Result<Self, Stop> {
        Ok(Self {
            memory: Arc::clone(memory),
            slots: Block::zeroed(memory, slots)?,
            filter: Block::zeroed(memory, slots.div_ceil(SLOTS_A_WORD))?,
            used: 0,
        })
    }

    #[inline(always)]
    pub fn filter(&self) -> Filter<'_> {
        Filter(&self.filter)
    }

    #[inline(always)]
    pub fn reader(&self) -> Reader<'_, C> {
        Reader(&self.slots)
    }

    /// Adds a board to the filter, and says whether it may have been there. [`Self::close`] must follow.
    #[inline(always)]
    pub fn announce(&mut self, cells: &C) -> bool {
        let (word, bits) = self.filter().place(cells);
        let before = self.filter[word];
        self.filter[word] = before | bits;
        before & bits == bits
    }

    /// How each side has reached a board, to be filled in. [`Self::reserve`] must have made room.
    #[inline]
    pub fn insert(&mut self, cells: &C) -> &mut [Arrival; 2] {
        self.announce(cells);
        self.entry(cells)
    }

    #[inline]
    fn entry(&mut self, cells: &C) -> &mut [Arrival; 2] {
        let position = self.reader().position(cells);
        let slot = &mut self.slots[position];
        self.used += usize::from(slot.is_empty());
        slot.cells = *cells;
        &mut slot.arrivals
    }

    /// Records how a side has reached an announced board, and says so, if that is its cheapest way yet.
    #[inline(always)]
    pub fn close(&mut self, node: &Node<C>, side: usize) -> bool {
        let arrival = &mut self.entry(&node.cells)[side];
        let is_cheaper = node.cost < arrival.cost();
        if is_cheaper {
            *arrival = Arrival::new(node.cost, node.last());
        }
        is_cheaper
    }

    pub fn reserve(&mut self, more: usize) -> Result<(), Stop> {
        loop {
            // A small table is kept emptier, for speed, and a large one fuller, for memory.
            let (eighths, factor) = if size_of_val(&*self.slots) < 32 << 20 {
                (3, 4)
            } else {
                (5, 2)
            };
            if (self.used + more) * 8 <= self.slots.len() * eighths {
                break;
            }
            match Self::with_slots(&self.memory, self.slots.len() * factor) {
                Ok(larger) => self.move_into(larger),
                // A fuller table is slower, but far better than none.
                Err(_) if (self.used + more) * 8 < self.slots.len() * 7 => break,
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    fn move_into(&mut self, larger: Self) {
        let old = std::mem::replace(self, larger);
        for slots in old.slots.chunks(4 * BATCH) {
            for slot in Split::of(slots, Slot::is_empty)
                .with(false)
                .map(|number| &slots[number])
            {
                *self.insert(&slot.cells) = slot.arrivals;
            }
        }
    }
}
