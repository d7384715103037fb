//! A board on the open list, with all that expanding it needs.

use bytemuck::{Pod, Zeroable};

use crate::solve::queue::Keyed;
use crate::solve::space::{BATCH, Cells};

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Node<C: Cells> {
    pub cells: C,
    pub key: u32,
    pub blank: u16,
    /// The direction of the move that led here.
    pub last: u8,
    /// The directions that do not turn back.
    pub onward: u8,
    /// For the estimates ahead and behind.
    pub places: [C::Places; 2],
    pub values: [C::Values; 2],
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
            + 8
            + size_of::<C::Padding>()
            + 2 * (size_of::<C::Places>() + size_of::<C::Values>());
        assert!(size_of::<Self>() == fields);
        if fields > 1024 { 4 } else { BATCH }
    };
}

impl<C: Cells> Keyed for Node<C> {
    fn key(&self) -> u32 {
        self.key
    }
}
