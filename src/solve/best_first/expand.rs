//! Turns a batch's moves into nodes. Every look-up is started before any is read.

use bytemuck::Zeroable;

use super::node::Node;
use super::reached::Arrival;
use crate::solve::heuristic::{Heuristic, Member};
use crate::solve::pdb::Levels;
use crate::solve::problem::Problem;
use crate::solve::resources::{prefetch, prefetch_far};
use crate::solve::space::{Cells, MoveList, Moves, crossings};

/// A node that waits for the values of the groups that moved.
#[derive(Clone, Copy)]
pub struct Child<'a, C: Cells> {
    /// Its key lacks those groups' shares.
    pub node: Node<C>,
    /// Ahead and behind.
    lookups: [Lookup<'a>; 2],
    /// The parent's last direction.
    before: u8,
    tile: u16,
}

#[derive(Clone, Copy)]
struct Lookup<'a> {
    /// On its way from memory.
    value: &'a u8,
    levels: &'a Levels,
    slot: usize,
}

impl Lookup<'_> {
    /// For a tile that is in no group.
    const NONE: Self = Self {
        value: &0,
        levels: &[0; _],
        slot: usize::MAX,
    };
}

impl<C: Cells> Child<'_, C> {
    #[inline(always)]
    pub fn key(&self) -> u32 {
        let [ahead, behind] = &self.lookups;
        (self.node.key)
            .wrapping_add(ahead.levels[usize::from(*ahead.value)])
            .wrapping_sub(behind.levels[usize::from(*behind.value)])
    }

    #[inline(always)]
    pub fn arrival(&self, key: u32, side: usize) -> Arrival<C> {
        Arrival::new(self.node.cells, key, side, [self.node.last, self.before])
    }

    #[inline(always)]
    pub fn write(&self, key: u32, node: &mut Node<C>) {
        *node = self.node;
        node.key = key;
        for (values, lookup) in node.values.iter_mut().zip(&self.lookups) {
            if let Some(value) = values.as_mut().get_mut(lookup.slot) {
                *value = *lookup.value;
            }
        }
    }
}

pub struct Expander<'a, C: Cells> {
    /// For each side, by tile: its group ahead and behind.
    members: [Vec<[Option<Member<'a>>; 2]>; 2],
    /// What a move adds to a key, apart from the databases' share. For each side: by tile, and then by crossing.
    changes: [Vec<u32>; 2],
    moves: Moves,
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
            let [ahead, behind] =
                [side, 1 - side].map(|end| manhattan.get(end).map_or(0, |changes| changes[number]));
            (heuristics.len() as u32 * problem.prices[number / crossings])
                .wrapping_add_signed(ahead - behind)
        };
        let members = |side: usize, tile| {
            [side, 1 - side].map(|end| heuristics.get(end)?.member::<C>(tile).copied())
        };
        let tiles = if C::GROUPS > 0 {
            problem.prices.len()
        } else {
            0
        };
        let child = Child {
            node: Node::zeroed(),
            lookups: [Lookup::NONE; 2],
            before: 0,
            tile: 0,
        };
        Self {
            members: [0, 1].map(|side| (0..tiles).map(|tile| members(side, tile)).collect()),
            changes: [0, 1].map(|side| {
                (0..manhattan[0].len())
                    .map(|number| change(side, number))
                    .collect()
            }),
            moves: Moves::new(problem.shape),
            crossings,
            children: vec![child; 4 * Node::<C>::BATCH],
        }
    }

    /// Makes each move, and starts the look-ups of its databases.
    #[inline(always)]
    pub fn children(&mut self, side: usize, batch: &[Node<C>], moves: &[u8]) -> &[Child<'a, C>] {
        let (changes, members) = (&self.changes[side][..], &self.members[side][..]);
        let (steps, crossings) = (self.moves.by_cell(), self.crossings);
        let children = &mut self.children[..moves.len()];
        for (&entry, child) in moves.iter().zip(&mut *children) {
            let (number, direction) = MoveList::split(entry);
            let parent = &batch[number];
            let to = usize::from(parent.blank);
            let step = steps[to][direction];
            let from = usize::from(step.from);
            let tile = parent.cells.tile(from);
            let node = &mut child.node;
            *node = *parent;
            node.cells = parent.cells.slid(from, to);
            (node.blank, node.last, node.onward) = (step.from, direction as u8, step.onward);
            (child.before, child.tile) = (parent.last, tile as u16);
            let mut key = parent.key + changes[tile * crossings + usize::from(step.crossing)];
            if C::GROUPS > 0 {
                let [ahead, behind] = &members[tile];
                key = key.wrapping_sub(child.move_group::<0>(ahead.as_ref(), parent, from, to));
                key = key.wrapping_add(child.move_group::<1>(behind.as_ref(), parent, from, to));
            }
            child.node.key = key;
        }
        if C::GROUPS > 0 && !C::IS_COMPACT {
            for child in &mut *children {
                let [ahead, behind] = &members[usize::from(child.tile)];
                child.find_value::<0>(ahead.as_ref());
                child.find_value::<1>(behind.as_ref());
            }
        }
        children
    }
}

/// `END` is 0 for the heuristic ahead, and 1 for the one behind.
impl<'a, C: Cells> Child<'a, C> {
    /// Returns what the group's share of the estimate was before.
    #[inline(always)]
    fn move_group<const END: usize>(
        &mut self,
        member: Option<&Member<'a>>,
        parent: &Node<C>,
        from: usize,
        to: usize,
    ) -> u32 {
        let lookup = &mut self.lookups[END];
        let Some(&Member {
            slot,
            levels,
            values,
            index,
        }) = member
        else {
            *lookup = Lookup::NONE;
            return 0;
        };
        let placement = index.slide(C::unpack_place(parent.places[END].as_ref()[slot]), from, to);
        if C::IS_COMPACT {
            lookup.value = &values[index.compact_offset(placement, from)];
            prefetch_far(lookup.value);
        } else {
            prefetch(index.cover(placement));
        }
        (lookup.levels, lookup.slot) = (levels, slot);
        self.node.places[END].as_mut()[slot] = C::pack_place(placement);
        levels[usize::from(parent.values[END].as_ref()[slot])]
    }

    /// The second step on a larger board, once the cover has come.
    #[inline(always)]
    fn find_value<const END: usize>(&mut self, member: Option<&Member<'a>>) {
        if let Some(&Member {
            slot,
            values,
            index,
            ..
        }) = member
        {
            let placement = C::unpack_place(self.node.places[END].as_ref()[slot]);
            let row = index.cover(placement).row(self.node.blank.into());
            self.lookups[END].value = &values[index.offset_in_row(row, placement.order)];
            prefetch_far(self.lookups[END].value);
        }
    }
}
