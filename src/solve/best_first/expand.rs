//! Turns a batch's moves into nodes. Every look-up is started before any is read.

use bytemuck::Zeroable;

use super::closed::Filter;
use super::node::Node;
use crate::solve::heuristic::{Heuristic, Member};
use crate::solve::pdb::Levels;
use crate::solve::problem::Problem;
use crate::solve::resources::prefetch;
use crate::solve::space::{Cells, MoveList, Moves, crossings};

/// How a node differs from its parent.
#[derive(Clone, Copy)]
pub struct Child<'a, C: Cells> {
    pub cells: C,
    pub cost: u32,
    /// Without the shares of the groups that moved.
    rest_of_key: u32,
    /// Ahead and behind.
    moved: [Moved<'a, C>; 2],
    blank_and_last: u16,
    blank_before: u16,
    tile: u16,
    parent: u8,
}

/// The group of the tile that moved.
#[derive(Clone, Copy)]
struct Moved<'a, C: Cells> {
    /// On its way from memory.
    value: &'a u8,
    levels: &'a Levels,
    place: C::Place,
    slot: u8,
}

impl<C: Cells> Moved<'_, C> {
    fn none() -> Self {
        Self {
            value: &0,
            levels: &[0; _],
            place: Zeroable::zeroed(),
            slot: u8::MAX,
        }
    }
}

impl<C: Cells> Child<'_, C> {
    #[inline(always)]
    pub fn key(&self) -> u32 {
        let [ahead, behind] = &self.moved;
        (self.rest_of_key)
            .wrapping_add(ahead.levels[usize::from(*ahead.value)])
            .wrapping_sub(behind.levels[usize::from(*behind.value)])
    }

    #[inline(always)]
    pub fn write(&self, key: u32, batch: &[Node<C>], node: &mut Node<C>) {
        let parent = &batch[usize::from(self.parent)];
        (node.places, node.values) = (parent.places, parent.values);
        (node.cells, node.cost, node.key) = (self.cells, self.cost, key);
        node.blank_and_last = self.blank_and_last;
        for (end, moved) in self.moved.iter().enumerate() {
            let slot = usize::from(moved.slot);
            if slot < C::GROUPS {
                node.places[end].as_mut()[slot] = moved.place;
                node.values[end].as_mut()[slot] = *moved.value;
            }
        }
    }
}

/// What a move adds, apart from the databases' share.
#[derive(Clone, Copy)]
struct Change {
    cost: u32,
    key: u32,
}

pub struct Expander<'a, C: Cells> {
    /// For each side: the heuristics ahead and behind.
    heuristics: [[Option<&'a Heuristic<'a>>; 2]; 2],
    moves: Moves,
    /// For each side: by tile, and then by crossing.
    changes: [Vec<Change>; 2],
    crossings: usize,
    children: Vec<Child<'a, C>>,
}

impl<'a, C: Cells> Expander<'a, C> {
    pub fn new(problem: &Problem, heuristics: &'a [Heuristic<'a>]) -> Self {
        let crossings = crossings(problem.shape);
        let manhattan: Vec<_> = heuristics
            .iter()
            .map(Heuristic::manhattan_changes)
            .collect();
        let change = |side: usize, number: usize| {
            let cost = problem.prices[number / crossings];
            let [ahead, behind] =
                [side, 1 - side].map(|end| manhattan.get(end).map_or(0, |changes| changes[number]));
            Change {
                cost,
                key: (heuristics.len() as u32 * cost).wrapping_add_signed(ahead - behind),
            }
        };
        Self {
            heuristics: [0, 1].map(|side| [heuristics.get(side), heuristics.get(1 - side)]),
            moves: Moves::new(problem.shape),
            changes: [0, 1].map(|side| {
                (0..manhattan[0].len())
                    .map(|number| change(side, number))
                    .collect()
            }),
            crossings,
            children: vec![
                Child {
                    cells: C::zeroed(),
                    cost: 0,
                    rest_of_key: 0,
                    moved: [Moved::none(); 2],
                    blank_before: 0,
                    tile: 0,
                    blank_and_last: 0,
                    parent: 0
                };
                4 * Node::<C>::BATCH
            ],
        }
    }

    /// Makes each move, and starts every look-up that its child will need.
    #[inline(always)]
    pub fn children(
        &mut self,
        side: usize,
        batch: &[Node<C>],
        moves: &[u8],
        filter: Filter,
    ) -> &[Child<'a, C>] {
        let (changes, steps, crossings) = (
            &self.changes[side][..],
            self.moves.by_cell(),
            self.crossings,
        );
        let children = &mut self.children[..moves.len()];
        for (&entry, child) in moves.iter().zip(&mut *children) {
            let (number, direction) = MoveList::split(entry);
            let parent = &batch[number];
            let (blank, step) = (parent.blank(), steps[parent.blank()][direction]);
            let (from, tile) = (usize::from(step.from), parent.cells.tile(step.from.into()));
            let change = changes[tile * crossings + usize::from(step.crossing)];
            child.cells = parent.cells.slid(from, blank);
            filter.prefetch(&child.cells);
            (child.cost, child.rest_of_key) = (parent.cost + change.cost, parent.key + change.key);
            (child.blank_and_last, child.blank_before) =
                (step.from << 3 | direction as u16, blank as u16);
            (child.tile, child.parent) = (tile as u16, number as u8);
        }
        Self::move_groups::<0>(self.heuristics[side][0], batch, children);
        Self::move_groups::<1>(self.heuristics[side][1], batch, children);
        children
    }

    /// `END` is 0 for the heuristic ahead, and 1 for the one behind.
    #[inline(always)]
    fn move_groups<const END: usize>(
        heuristic: Option<&'a Heuristic<'a>>,
        batch: &[Node<C>],
        children: &mut [Child<'a, C>],
    ) {
        let Some(heuristic) = heuristic else {
            return;
        };
        for child in &mut *children {
            let Some(member) = heuristic.member::<C>(child.tile.into()) else {
                child.moved[END] = Moved::none();
                continue;
            };
            let (parent, slot) = (&batch[usize::from(child.parent)], member.slot);
            let (from, to) = (
                usize::from(child.blank_and_last >> 3),
                usize::from(child.blank_before),
            );
            let placement = C::unpack_place(parent.places[END].as_ref()[slot]);
            let placement = member.index.slide(placement, from, to);
            let mut value = &0;
            if C::IS_COMPACT {
                value = &member.values[member.index.compact_offset(placement, from)];
                prefetch(value);
            } else {
                prefetch(member.index.cover(placement));
            }
            let before = member.levels[usize::from(parent.values[END].as_ref()[slot])];
            let change = if END == 0 {
                before.wrapping_neg()
            } else {
                before
            };
            child.rest_of_key = child.rest_of_key.wrapping_add(change);
            child.moved[END] = Moved {
                value,
                levels: member.levels,
                place: C::pack_place(placement),
                slot: slot as u8,
            };
        }
        if C::IS_COMPACT {
            return;
        }
        for child in children {
            if let Some(Member { index, values, .. }) = heuristic.member::<C>(child.tile.into()) {
                let (moved, blank) = (&mut child.moved[END], child.blank_and_last >> 3);
                let placement = C::unpack_place(moved.place);
                moved.value = &values[index
                    .offset_in_row(index.cover(placement).row(blank.into()), placement.order)];
                prefetch(moved.value);
            }
        }
    }
}
