//! A board on the open list, with all that expanding it needs.

use bytemuck::{Pod, Zeroable};

use crate::solve::queue::Keyed;
use crate::solve::space::{BATCH, Cells};

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Node<C: Cells> {
    pub cells: C,
    pub cost: u32,
    pub key: u32,
    /// For the estimates ahead and behind.
    pub places: [C::Places; 2],
    pub values: [C::Values; 2],
    /// The blank's cell, above three bits for its last direction.
    pub blank_and_last: u16,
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
            + 10
            + size_of::<C::Padding>()
            + 2 * (size_of::<C::Places>() + size_of::<C::Values>());
        assert!(size_of::<Self>() == fields);
        if fields > 1024 { 4 } else { BATCH }
    };

    #[inline]
    pub fn blank(&self) -> usize {
        (self.blank_and_last >> 3).into()
    }

    #[inline]
    pub fn last(&self) -> u8 {
        self.blank_and_last as u8 & 7
    }
}

impl<C: Cells> Keyed for Node<C> {
    fn key(&self) -> u32 {
        self.key
    }
}
