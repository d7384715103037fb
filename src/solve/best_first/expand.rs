//! Turns a batch's moves into nodes. Every look-up is started before any is read.

use bytemuck::Zeroable;

use super::closed::Closed;
use super::node::Node;
use crate::solve::heuristic::Heuristic;
use crate::solve::problem::Problem;
use crate::solve::resources::prefetch;
use crate::solve::space::{Cells, MoveList, Moves, crossings};

/// A database value on its way from memory.
#[derive(Clone, Copy)]
struct Awaited<'a> {
    value: &'a u8,
    /// What 1 adds to the key.
    scale: i32,
    slot: u32,
}

const NO_DATABASE: Awaited = Awaited {
    value: &0,
    scale: 0,
    slot: u32::MAX,
};

/// A node that still lacks the values of the groups that moved.
#[derive(Clone, Copy)]
pub struct Child<'a, C: Cells> {
    pub node: Node<C>,
    awaited: [Awaited<'a>; 2],
}

impl<C: Cells> Child<'_, C> {
    #[inline(always)]
    pub fn key(&self) -> u32 {
        let [ahead, behind] = &self.awaited;
        self.node.key.wrapping_add_signed(
            ahead.scale * i32::from(*ahead.value) + behind.scale * i32::from(*behind.value),
        )
    }

    #[inline(always)]
    pub fn finish(&self, key: u32, node: &mut Node<C>) {
        *node = self.node;
        node.key = key;
        for (values, awaited) in node.values.iter_mut().zip(&self.awaited) {
            if let Some(value) = values.as_mut().get_mut(awaited.slot as usize) {
                *value = *awaited.value;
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
                    node: Node::zeroed(),
                    awaited: [NO_DATABASE; 2]
                };
                4 * Node::<C>::BATCH
            ],
        }
    }

    /// Makes each move, and starts every look-up that its child, or closing its parent, will need.
    #[inline(always)]
    pub fn children(
        &mut self,
        side: usize,
        batch: &[Node<C>],
        moves: &[u8],
        closed: &Closed<C>,
    ) -> &[Child<'a, C>] {
        let (heuristics, changes, steps) = (
            self.heuristics[side],
            &self.changes[side][..],
            self.moves.by_cell(),
        );
        let (filter, slots) = (closed.filter(), closed.reader());
        let (children, crossings) = (&mut self.children[..moves.len()], self.crossings);
        for (
            &entry,
            Child {
                node: child,
                awaited,
            },
        ) in moves.iter().zip(children.iter_mut())
        {
            let (number, direction) = MoveList::split(entry);
            let parent = &batch[number];
            let (blank, step) = (parent.blank(), steps[parent.blank()][direction]);
            let (from, tile) = (usize::from(step.from), parent.cells.tile(step.from.into()));
            let (change, cells) = (
                changes[tile * crossings + usize::from(step.crossing)],
                parent.cells.slid(from, blank),
            );
            filter.prefetch(&cells);
            slots.prefetch(&parent.cells);
            let mut key = parent.key + change.key;
            *child = *parent;
            (child.cells, child.cost) = (cells, parent.cost + change.cost);
            child.blank_and_last = step.from << 3 | direction as u16;
            for (end, sign) in [(0, 1), (1, -1)] {
                awaited[end] =
                    match heuristics[end].and_then(|heuristic| heuristic.member::<C>(tile)) {
                        None => NO_DATABASE,
                        Some(member) => {
                            let mut place = parent.places[end].as_ref()[member.slot];
                            let value = &member.values[member.slide::<C>(&mut place, from, blank)];
                            prefetch(value);
                            child.places[end].as_mut()[member.slot] = place;
                            let scale = sign * member.scale;
                            key = key.wrapping_add_signed(
                                -scale * i32::from(parent.values[end].as_ref()[member.slot]),
                            );
                            Awaited {
                                value,
                                scale,
                                slot: member.slot as u32,
                            }
                        }
                    };
            }
            child.key = key;
        }
        children
    }
}
