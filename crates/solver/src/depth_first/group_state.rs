//! All that a node remembers of one group, in one word.

use crate::heuristic::Member;
use crate::pdb::MAX_GROUP;
use crate::space::{MAX_CELLS, Mask, Placement};

const PLACE_BITS: u32 = 56;
const PLACE: u64 = (1 << PLACE_BITS) - 1;
const CELL_BITS: usize = MAX_CELLS.ilog2() as usize;
const CELL: u64 = MAX_CELLS as u64 - 1;

/// The group's value, above its place.
///
/// On a board of up to 16 cells the place is a [`Placement`]. On a larger one it is a key to the
/// [memo](super::memo), which holds, from the lowest bit up: the blank's cell, each member's, and which group
/// of which view this is.
#[derive(Clone, Copy, Default)]
pub struct GroupState(pub u64);

impl GroupState {
    #[inline(always)]
    pub fn at(Placement { covered, order }: Placement) -> Self {
        Self(u64::from(covered) | u64::from(order) << Mask::BITS)
    }

    #[inline(always)]
    pub fn placement(self) -> Placement {
        Placement {
            covered: self.0 as Mask,
            order: (self.0 >> Mask::BITS) as u16,
        }
    }

    /// No key is 0.
    pub fn key(view: usize, slot: usize, cells: &[usize]) -> Self {
        let field = |number: usize, field: usize| (field as u64) << (CELL_BITS * (1 + number));
        let members = cells
            .iter()
            .enumerate()
            .map(|(number, &cell)| field(number, cell));
        Self(members.sum::<u64>() | field(MAX_GROUP, 1 + view * MAX_GROUP + slot))
    }

    /// The key after a member has slid, without a value.
    #[inline(always)]
    pub fn key_after(self, member: &Member, from: u8, to: u8) -> Self {
        let slide = u64::from(from ^ to) << (CELL_BITS * (1 + usize::from(member.number)));
        Self((self.0 & PLACE & !CELL ^ slide) | u64::from(from))
    }

    /// The cells in a key, for a group of this size.
    #[inline(always)]
    pub fn cells(self, size: usize) -> impl Iterator<Item = usize> {
        (0..size).map(move |number| (self.0 >> (CELL_BITS * (1 + number)) & CELL) as usize)
    }

    #[inline(always)]
    pub fn has_place_of(self, other: Self) -> bool {
        (self.0 ^ other.0) << (u64::BITS - PLACE_BITS) == 0
    }

    #[inline(always)]
    pub fn value(self) -> u8 {
        (self.0 >> PLACE_BITS) as u8
    }

    #[inline(always)]
    pub fn with_value(self, value: u8) -> Self {
        Self(self.0 & PLACE | u64::from(value) << PLACE_BITS)
    }
}
