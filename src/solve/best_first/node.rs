//! A board on the open list, with all that expanding it needs.

use bytemuck::{Pod, Zeroable};

use crate::puzzle::Tile;
use crate::solve::heuristic::Heuristic;
use crate::solve::problem::blank_of;
use crate::solve::queue::Keyed;
use crate::solve::space::{BATCH, Cells, NO_DIRECTION};

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Node<C: Cells> {
    pub cells: C,
    pub key: u32,
    /// Of each group of the two views.
    pub orders: [C::Orders; 2],
    pub values: [C::Values; 2],
    pub step: Step,
    pub padding: C::Padding,
}

// SAFETY: every field is made of plain integers, for which zero is valid.
unsafe impl<C: Cells> Zeroable for Node<C> {}
// SAFETY: so are any other bits, and `BATCH`, which every search reads, holds a node to no padding.
unsafe impl<C: Cells> Pod for Node<C> {}

impl<C: Cells> Node<C> {
    /// Fewer of the largest boards are expanded at a time.
    pub const BATCH: usize = {
        let fields = size_of::<C>()
            + 6
            + size_of::<C::Padding>()
            + 2 * (size_of::<C::Orders>() + size_of::<C::Values>());
        assert!(size_of::<Self>() == fields);
        if fields > 1024 { 4 } else { BATCH }
    };

    /// Where a side begins. The estimate behind is 0 there, so the key is the higher estimate in any search.
    pub fn root(board: &[Tile], views: [Option<&Heuristic>; 2]) -> Self {
        let mut root = Self {
            cells: C::pack(board),
            step: Step::new(blank_of(board), NO_DIRECTION.into()),
            ..Self::zeroed()
        };
        for (view, heuristic) in views.into_iter().flatten().enumerate() {
            let (estimate, places, values) = heuristic.evaluate::<C>(board);
            for (order, &place) in root.orders[view].as_mut().iter_mut().zip(places.as_ref()) {
                *order = C::unpack_place(place).order;
            }
            (root.key, root.values[view]) = (root.key.max(estimate), values);
        }
        root
    }
}

impl<C: Cells> Keyed for Node<C> {
    fn key(&self) -> u32 {
        self.key
    }
}

/// The blank's cell, above three bits for the direction of the move that took it there.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Step(pub u16);

impl Step {
    pub const IN_A_CELL: usize = 8;

    #[inline(always)]
    pub fn new(blank: usize, last: usize) -> Self {
        Self((blank * Self::IN_A_CELL + last) as u16)
    }

    #[inline(always)]
    pub fn blank(self) -> usize {
        usize::from(self.0) / Self::IN_A_CELL
    }

    #[inline(always)]
    pub fn last(self) -> usize {
        usize::from(self.0) % Self::IN_A_CELL
    }
}
