//! A consistent estimate of the cost to one target: the priced Manhattan distance, plus the detours
//! that each group's database proves. A move changes only the shares of the groups of the tile that made it.

use std::sync::Arc;

use tiles::{Direction, Shape, Tile};

use super::space::{Cells, MAX_CELLS, Placement, TileSet, crossings, is_detour};
use crate::pdb::{Index, Levels, PatternDatabase, Slide};
use crate::problem::{blank_of, cell_of, manhattan};

/// A database, and what its values stand for.
#[derive(Clone)]
pub struct Group {
    pub levels: Levels,
    pub database: Arc<PatternDatabase>,
}

impl Group {
    /// `prices` are those of the database's members.
    pub fn new(database: Arc<PatternDatabase>, prices: &[u32]) -> Self {
        Self {
            levels: database.levels(prices),
            database,
        }
    }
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
    /// Each tile that is in several groups, with each group after its first. They share its price.
    pub overlaps: Vec<(usize, Member<'t>)>,
}

/// What a search needs when a tile of a group moves.
#[derive(Clone, Copy)]
pub struct Member<'t> {
    /// The group's place in a node's [`Cells::Standings`], and the tile's place in the group.
    pub slot: u8,
    pub number: u8,
    pub tiles: TileSet,
    pub levels: &'t Levels,
    pub values: &'t [u8],
    pub index: &'t Index,
}

/// One group on one board.
pub struct Part {
    /// Of each member, on the board itself.
    pub cells: Vec<usize>,
    /// In the database, which may see the board in a mirror.
    pub placement: Placement,
    pub value: u8,
}

/// By the blank's cell and then by direction: the move as the databases see it.
pub type Slides = [Slide; 4 * MAX_CELLS];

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
        let (mut members, mut overlaps) = ([None; MAX_CELLS], Vec::new());
        for (slot, Group { levels, database }) in groups.iter().enumerate() {
            let tiles = (database.homes().iter()).map(|&home| usize::from(target[mirror(home)]));
            let set = TileSet::new(tiles.clone());
            for (number, tile) in (0..).zip(tiles) {
                let member = Member {
                    slot: slot as u8,
                    number,
                    tiles: set,
                    levels,
                    values: database.values(),
                    index: database.index(),
                };
                match members[tile] {
                    None => members[tile] = Some(member),
                    Some(_) => overlaps.push((tile, member)),
                }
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
            overlaps,
        }
    }

    /// Whether the databases hold only the lowest bit of each value.
    pub fn has_bit_databases(&self) -> bool {
        self.groups.iter().any(|group| group.database.is_bits())
    }

    /// The estimate of a board, worked out from nothing, and each group's part in it.
    pub fn evaluate(&self, board: &[Tile]) -> (u32, Vec<Part>) {
        let mut estimate = manhattan(self.shape, board, self.target, &self.prices) as u32;
        let part = |Group { levels, database }: &Group| {
            let cells: Vec<_> = (database.homes().iter())
                .map(|&home| cell_of(board, self.target[self.seen_at(home)]))
                .collect();
            let seen: Vec<_> = cells.iter().map(|&cell| self.seen_at(cell)).collect();
            let value = database.value(&seen, self.seen_at(blank_of(board)));
            estimate += levels[usize::from(value)];
            Part {
                placement: database.index().locate(seen),
                cells,
                value,
            }
        };
        let parts = self.groups.iter().map(part).collect();
        (estimate, parts)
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

    pub fn slides(&self) -> Slides {
        std::array::from_fn(|step| {
            let (blank, way) = (step / 4, Direction::ALL[step % 4]);
            let is_seen = blank < self.shape.cells() && !self.groups.is_empty();
            let from = is_seen.then(|| self.shape.step(blank, way)).flatten();
            from.map_or_else(Slide::default, |from| {
                Slide::new(self.seen_at(from), self.seen_at(blank))
            })
        })
    }

    /// Of its databases.
    pub fn bytes(&self) -> usize {
        (self
            .groups
            .iter()
            .map(|group| group.database.values().len()))
        .sum()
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
