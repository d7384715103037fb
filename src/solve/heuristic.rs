//! A consistent estimate of the cost to one target: the priced Manhattan distance, plus the detours
//! that each group's database proves. A move changes only the share of the tile that made it.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::space::{Cells, MAX_CELLS, TileSet, crossings, is_detour};
use crate::puzzle::{BLANK, Shape, Tile};
use crate::solve::pdb::{Index, Levels, PatternDatabase};
use crate::solve::problem::{cell_of, manhattan};

/// A database, and what its values stand for.
#[derive(Clone)]
pub struct Group {
    pub levels: Levels,
    pub database: Arc<PatternDatabase>,
}

pub struct Heuristic<'t> {
    shape: Shape,
    target: &'t [Tile],
    prices: Vec<u32>,
    groups: &'t [Group],
    /// The cell that stands for each cell in the databases: itself, or its mirror image.
    view: [u8; MAX_CELLS],
    /// By tile.
    members: [Option<Member<'t>>; MAX_CELLS],
}

/// What a search needs when a tile of a group moves.
#[derive(Clone, Copy)]
pub struct Member<'t> {
    /// The group's place in a node's [`Cells::Places`] and [`Cells::Values`].
    pub slot: usize,
    pub tiles: TileSet,
    pub levels: &'t Levels,
    pub values: &'t [u8],
    pub index: &'t Index,
}

impl<'t> Heuristic<'t> {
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
        let mut members = [None; MAX_CELLS];
        for (slot, Group { levels, database }) in groups.iter().enumerate() {
            let tiles = (database.homes().iter()).map(|&home| usize::from(target[mirror(home)]));
            let member = Member {
                slot,
                tiles: TileSet::new(tiles.clone()),
                levels,
                values: database.values(),
                index: database.index(),
            };
            for tile in tiles {
                members[tile] = Some(member);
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
            members,
        }
    }

    /// Whether the databases hold only the lowest bit of each value.
    pub fn has_bit_databases(&self) -> bool {
        self.groups.iter().any(|group| group.database.is_bits())
    }

    /// The estimate of a board, worked out from nothing, and what a node must remember of it.
    pub fn evaluate<C: Cells>(&self, board: &[Tile]) -> (u32, C::Places, C::Values) {
        let mut estimate = manhattan(self.shape, board, self.target, &self.prices) as u32;
        let (mut places, mut values) = (C::Places::zeroed(), C::Values::zeroed());
        let seen_at = |tile| self.seen_at(cell_of(board, tile));
        for (slot, Group { levels, database }) in self.groups.iter().enumerate() {
            let cells: Vec<_> = database
                .homes()
                .iter()
                .map(|&home| seen_at(self.target[self.seen_at(home)]))
                .collect();

            let value = database.value(&cells, seen_at(BLANK));
            places.as_mut()[slot] = C::pack_place(database.index().locate(&cells));
            values.as_mut()[slot] = value;
            estimate += levels[usize::from(value)];
        }
        (estimate, places, values)
    }

    /// What a move adds to the priced Manhattan distance: by tile, and then by crossing.
    pub fn manhattan_changes(&self) -> Vec<i32> {
        let crossings = crossings(self.shape);
        let mut changes = vec![0; self.prices.len() * crossings];
        for (home, &tile) in self.target.iter().enumerate() {
            let price = self.prices[usize::from(tile)] as i32;
            for crossing in 0..crossings {
                changes[usize::from(tile) * crossings + crossing] =
                    if is_detour(self.shape, crossing, home) {
                        price
                    } else {
                        -price
                    };
            }
        }
        changes
    }

    pub fn levels(&self, slot: usize) -> Option<&'t Levels> {
        self.groups.get(slot).map(|group| &group.levels)
    }

    #[inline]
    pub fn member<C: Cells>(&self, tile: usize) -> Option<&Member<'t>> {
        self.members[tile % MAX_CELLS]
            .as_ref()
            .filter(|_| C::GROUPS > 0)
    }

    #[inline]
    pub fn seen_at(&self, cell: usize) -> usize {
        self.view[cell % MAX_CELLS].into()
    }
}
