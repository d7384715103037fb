//! A board on the open list, with all that expanding it needs.

use bytemuck::{Pod, Zeroable};
use tiles::{Direction, Tile};

use super::reached::Arrival;
use crate::heuristic::Heuristic;
use crate::problem::blank_of;
use crate::queue::Keyed;
use crate::space::{BATCH, Cells, NO_DIRECTION, Nibbles, Quintets, Wide};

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
// SAFETY: so are any other bits, and `Cells` promises that there is no padding.
unsafe impl<C: Cells> Pod for Node<C> {}

const _: () =
    assert!(Node::<Nibbles>::IS_DENSE && Node::<Quintets>::IS_DENSE && Node::<Wide<1>>::IS_DENSE);

impl<C: Cells> Node<C> {
    const IS_DENSE: bool = size_of::<Self>()
        == size_of::<C>()
            + 6
            + size_of::<C::Padding>()
            + 2 * (size_of::<C::Orders>() + size_of::<C::Values>());
    /// Fewer of the largest boards are expanded at a time.
    pub const BATCH: usize = if size_of::<Self>() > 1024 { 4 } else { BATCH };

    /// Where a side begins. The estimate behind is 0 there, so the key is the higher estimate in any search.
    pub fn root(board: &[Tile], views: [Option<&Heuristic>; 2]) -> Self {
        let mut root = Self {
            cells: C::pack(board),
            step: Step::first(blank_of(board)),
            ..Self::zeroed()
        };
        for (view, heuristic) in views.into_iter().flatten().enumerate() {
            let (estimate, parts) = heuristic.evaluate(board);
            for (slot, part) in parts.iter().enumerate() {
                root.orders[view].as_mut()[slot] = part.placement.order;
                root.values[view].as_mut()[slot] = part.value;
            }
            root.key = root.key.max(estimate);
        }
        root
    }

    #[inline(always)]
    pub fn arrival(&self, side: usize) -> Arrival<C> {
        Arrival::new(self.cells, self.key, side, self.step.moves())
    }
}

impl<C: Cells> Keyed for Node<C> {
    fn key(&self) -> u32 {
        self.key
    }
}

/// The blank's cell, above two bits for each of the last two moves' directions.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Step(pub u16);

impl Step {
    pub const IN_A_CELL: usize = 16;

    /// Where a side begins. No move undoes the one before, so two that do stand for none.
    fn first(blank: usize) -> Self {
        Self(Direction::Up as u16).then(blank, Direction::Down)
    }

    #[inline(always)]
    pub fn then(self, blank: usize, way: Direction) -> Self {
        Self((blank * Self::IN_A_CELL) as u16 | (self.0 & 3) << 2 | way as u16)
    }

    #[inline(always)]
    pub fn blank(self) -> usize {
        usize::from(self.0) / Self::IN_A_CELL
    }

    /// The last move, and the one before it.
    #[inline(always)]
    pub fn moves(self) -> [u8; 2] {
        [self.0 as u8 & 3, self.0 as u8 >> 2 & 3]
    }

    /// The move that the next must not undo, or [`NO_DIRECTION`].
    pub fn last(self) -> usize {
        let [last, before] = self.moves().map(|way| Direction::ALL[usize::from(way)]);
        if last == before.opposite() {
            NO_DIRECTION.into()
        } else {
            last as usize
        }
    }
}
