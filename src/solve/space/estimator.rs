//! A consistent estimate of the cost to one target: the priced Manhattan distance, plus the detours
//! that each group's table proves. A move changes only the share of the tile that made it.

use std::sync::Arc;

use bytemuck::{AnyBitPattern, Pod, Zeroable};

use super::{Cells, Move, crossings, is_detour};
use crate::puzzle::{BLANK, Shape, Tile};
use crate::solve::problem::{cell_of, manhattan};
use crate::solve::resources::prefetch;
use crate::solve::tables::{Index, Mask, Table};

/// A table, and the tiles that it covers, by their cells in the target.
#[derive(Clone)]
pub struct Group {
    pub homes: Vec<usize>,
    /// The price that 1 stands for in the table.
    pub unit: u32,
    pub table: Arc<Table>,
}

/// What a node remembers of one group, so that a move needs one look-up and no ranking.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct Part<M> {
    covered: M,
    order: u16,
    value: u8,
}

// SAFETY: the fields are integers, for which zero is valid.
unsafe impl<M: AnyBitPattern> Zeroable for Part<M> {}
// SAFETY: the fields are integers, and packing leaves no padding.
unsafe impl<M: Pod> Pod for Part<M> {}

pub struct Estimator<'t> {
    shape: Shape,
    target: &'t [Tile],
    prices: Vec<u32>,
    groups: &'t [Group],
    /// The cell that stands for each cell in the tables: itself, or its mirror image.
    view: [u8; 32],
    /// By tile and then by crossing: the change in the priced Manhattan distance.
    changes: Vec<i32>,
    crossings: usize,
    /// By tile.
    members: Vec<Option<Member<'t>>>,
}

#[derive(Clone, Copy)]
struct Member<'t> {
    slot: u8,
    /// What 1 in the table adds to the estimate.
    scale: i32,
    index: &'t Index,
    values: &'t [u8],
}

/// A look-up under way. Searches start many before they read any, so that cache misses overlap.
#[derive(Clone, Copy)]
pub struct Probe<'t> {
    value: &'t u8,
    /// The change in the estimate if the value is 0.
    base: i32,
    scale: i32,
    covered: Mask,
    order: u16,
    slot: u8,
}

impl Default for Probe<'_> {
    fn default() -> Self {
        Self {
            value: &0,
            base: 0,
            scale: 0,
            covered: 0,
            order: 0,
            slot: u8::MAX,
        }
    }
}

impl Probe<'_> {
    /// What the move adds to the estimate.
    #[inline]
    pub fn change(&self) -> i32 {
        self.base + self.scale * i32::from(*self.value)
    }

    /// Turns the parts of the node before the move into those of the node after it.
    #[inline]
    pub fn apply<C: Cells>(&self, parts: &mut C::Parts) {
        if let Some(part) = parts.as_mut().get_mut(usize::from(self.slot)) {
            *part = Part {
                covered: C::narrow(self.covered),
                order: self.order,
                value: *self.value,
            };
        }
    }
}

impl<'t> Estimator<'t> {
    /// `prices` go by tile, the blank's first. With no groups, this is the priced Manhattan distance.
    pub fn new(shape: Shape, target: &'t [Tile], prices: &[u32], groups: &'t [Group]) -> Self {
        Self::mirrored(shape, target, prices, groups, |cell| cell)
    }

    /// Looks up the board's mirror image, which is as far from the target as the board itself if
    /// `mirror` keeps the target's blank and its prices in place.
    pub fn mirrored(
        shape: Shape,
        target: &'t [Tile],
        prices: &[u32],
        groups: &'t [Group],
        mirror: impl Fn(usize) -> usize,
    ) -> Self {
        let crossings = crossings(shape);
        let mut changes = vec![0; prices.len() * crossings];
        for (home, &tile) in target.iter().enumerate() {
            let price = prices[usize::from(tile)] as i32;
            for (crossing, change) in changes[usize::from(tile) * crossings..][..crossings]
                .iter_mut()
                .enumerate()
            {
                *change = if is_detour(shape, crossing, home) {
                    price
                } else {
                    -price
                };
            }
        }
        let mut members = vec![None; prices.len()];
        for (slot, group) in (0..).zip(groups) {
            let (index, values) = (&*group.table.index, group.table.values());
            for &home in &group.homes {
                members[usize::from(target[mirror(home)])] = Some(Member {
                    slot,
                    scale: 2 * group.unit as i32,
                    index,
                    values,
                });
            }
        }
        let view = std::array::from_fn(|cell| {
            if cell < shape.cells() {
                mirror(cell) as u8
            } else {
                0
            }
        });
        Self {
            shape,
            target,
            prices: prices.to_vec(),
            groups,
            view,
            changes,
            crossings,
            members,
        }
    }

    /// The estimate of a board, worked out from nothing.
    pub fn evaluate<C: Cells>(&self, board: &[Tile]) -> (u32, C::Parts) {
        let mut estimate = manhattan(self.shape, board, self.target, &self.prices) as u32;
        let mut parts = C::Parts::zeroed();
        let seen_at = |tile| usize::from(self.view[cell_of(board, tile)]);
        for (slot, group) in self.groups.iter().enumerate() {
            let tiles = group
                .homes
                .iter()
                .map(|&home| self.target[usize::from(self.view[home])]);
            let found = group
                .table
                .index
                .locate(&tiles.map(seen_at).collect::<Vec<_>>(), seen_at(BLANK));
            let value = group.table.values()[found.offset];
            parts.as_mut()[slot] = Part {
                covered: C::narrow(found.covered),
                order: found.order,
                value,
            };
            estimate += 2 * group.unit * u32::from(value);
        }
        (estimate, parts)
    }

    /// Starts to work out what it does to the estimate when `tile` makes a move into `blank`.
    #[expect(
        clippy::inline_always,
        reason = "it must be compiled with its caller's instruction set"
    )]
    #[inline(always)]
    pub fn probe<C: Cells>(
        &self,
        parts: &C::Parts,
        tile: usize,
        step: Move,
        blank: usize,
    ) -> Probe<'t> {
        let base = self.changes[tile * self.crossings + usize::from(step.crossing)];
        let Some(member) = &self.members[tile] else {
            return Probe {
                base,
                ..Probe::default()
            };
        };
        let part = parts.as_ref()[usize::from(member.slot)];
        let (from, to) = (
            self.view[usize::from(step.from) % 32],
            self.view[blank % 32],
        );
        let found =
            member
                .index
                .after_move(part.covered.into(), part.order, from.into(), to.into());
        let value = &member.values[found.offset];
        prefetch(value);
        Probe {
            value,
            base: base - member.scale * i32::from(part.value),
            scale: member.scale,
            covered: found.covered,
            order: found.order,
            slot: member.slot,
        }
    }
}
