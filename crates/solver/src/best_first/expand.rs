//! Turns a batch into its children. Every look-up is started before any is read.

use bytemuck::Zeroable;
use tiles::Direction;

use super::estimates::Estimates;
use super::node::Node;
use super::overlaps::Overlaps;
use super::parents::Parents;
use crate::heuristic::{Member, Slides};
use crate::pdb::{Cover, Levels};
use crate::problem::Problem;
use crate::resources::{prefetch, prefetch_far};
use crate::space::{Cells, Instructions, MAX_CELLS, Moves, Placement, Unpacked, crossings};

/// A tile's group in each of a side's views.
type Members<'a> = [Option<Member<'a>>; 2];

#[derive(Clone, Copy)]
pub struct Child<'a, C: Cells> {
    pub node: Node<C>,
    /// Of the tile's two groups, on their way from memory. Only larger boards need the covers.
    covers: [&'a Cover; 2],
    values: [&'a u8; 2],
    /// What the tile's further groups have added to each view. The node's values have that already.
    pub risen: [u32; 2],
    pub tile: u16,
    /// The parent's place in the batch.
    pub parent: u8,
}

/// What moves mean to one side of a search.
struct Side<'a> {
    /// By tile.
    members: [Members<'a>; MAX_CELLS],
    overlaps: Option<Overlaps<'a>>,
    /// What a move adds to a key, apart from the databases' share: by tile, and then by crossing.
    changes: Vec<u32>,
    crossings: usize,
    /// By view and then by group, where the higher view counts.
    levels: Option<Vec<Levels>>,
    moves: Moves,
    slides: Slides,
}

pub struct Expander<'a, C: Cells> {
    sides: Vec<Side<'a>>,
    children: Vec<Child<'a, C>>,
}

impl<'a, C: Cells> Expander<'a, C> {
    pub fn new(problem: &Problem, estimates: Estimates<'a>) -> Self {
        let child = Child {
            node: Node::zeroed(),
            covers: [&Cover::NONE; 2],
            values: [&0; 2],
            risen: [0; 2],
            tile: 0,
            parent: 0,
        };
        Self {
            sides: (0..estimates.sides())
                .map(|side| Side::new::<C>(problem, estimates, side))
                .collect(),
            children: vec![child; 4 * Node::<C>::BATCH],
        }
    }

    /// Of the parents that [`super::parents::Sorter`] gives: the children that are remembered, and the others.
    #[inline(always)]
    pub fn children(
        &mut self,
        side: usize,
        batch: &[Node<C>],
        [remembered, others]: [[Parents; 4]; 2],
        instructions: Instructions,
    ) -> [&[Child<'a, C>]; 2] {
        let (side, children) = (&mut self.sides[side], &mut self.children[..]);
        let middle = side.make_moves(batch, remembered, children, instructions);
        let rest = side.make_moves(batch, others, &mut children[middle..], instructions);
        let children = &mut children[..middle + rest];
        if C::GROUPS > 0 {
            if !C::IS_COMPACT {
                for child in &mut *children {
                    let [first, second] = side.members(child.tile.into());
                    child.find_value::<0>(first.as_ref());
                    child.find_value::<1>(second.as_ref());
                }
            }
            if let Some(overlaps) = &mut side.overlaps {
                overlaps.follow(batch, children, &side.slides, instructions);
            }
            side.complete_keys(children);
        }
        children.split_at(middle).into()
    }
}

impl<'a> Side<'a> {
    fn new<C: Cells>(problem: &Problem, estimates: Estimates<'a>, side: usize) -> Self {
        let views = estimates.views(side);
        let sides = estimates.sides();
        let crossings = crossings(problem.shape);
        let manhattan: Vec<_> = (views[..sides].iter().flatten())
            .map(|view| view.manhattan_changes())
            .collect();
        let change = |number: usize| {
            let behind = manhattan.get(1).map_or(0, |changes| changes[number]);
            (sides as u32 * problem.prices[number / crossings])
                .wrapping_add_signed(manhattan[0][number] - behind)
        };
        let levels = (views.into_iter().flatten())
            .flat_map(|view| (0..C::GROUPS).map(|slot| *view.levels(slot).unwrap_or(&[0; _])));
        Self {
            members: std::array::from_fn(|tile| views.map(|view| view?.member::<C>(tile).copied())),
            overlaps: Overlaps::of(views),
            changes: (0..manhattan[0].len()).map(change).collect(),
            crossings,
            levels: estimates.takes_the_higher().then(|| levels.collect()),
            moves: Moves::new(problem.shape),
            slides: views[0].expect("a search has a heuristic").slides(),
        }
    }

    /// Adds the change in the databases' share.
    #[inline(always)]
    fn complete_keys<C: Cells>(&self, children: &mut [Child<'a, C>]) {
        let Some(levels) = &self.levels else {
            for child in children {
                let [ahead, behind] = child.read_values(self.members(child.tile.into()));
                let further = child.risen[0].wrapping_sub(child.risen[1]);
                child.node.key = child
                    .node
                    .key
                    .wrapping_add(ahead.wrapping_sub(behind))
                    .wrapping_add(further);
            }
            return;
        };
        let levels = &levels[..2 * C::GROUPS];
        for child in children {
            let mut shares = [0_u32; 2];
            for (view, values) in child.node.values.iter().enumerate() {
                for (slot, &value) in values.as_ref().iter().enumerate() {
                    shares[view] += levels[view * C::GROUPS + slot][usize::from(value)];
                }
            }
            let rises = child.read_values(self.members(child.tile.into()));
            let higher = (shares[0].wrapping_add(rises[0])).max(shares[1].wrapping_add(rises[1]));
            let before = [0, 1].map(|view| shares[view].wrapping_sub(child.risen[view]));
            child.node.key = child.node.key + higher - before[0].max(before[1]);
        }
    }

    #[inline(always)]
    fn members(&self, tile: usize) -> &Members<'a> {
        &self.members[tile % MAX_CELLS]
    }

    /// Returns how many children that makes.
    #[inline(always)]
    fn make_moves<C: Cells>(
        &self,
        batch: &[Node<C>],
        parents: [Parents; 4],
        children: &mut [Child<'a, C>],
        instructions: Instructions,
    ) -> usize {
        let mut made = 0;
        for (way, mut parents) in Direction::ALL.into_iter().zip(parents) {
            let children = &mut children[made..][..parents.len()];
            made += children.len();
            // A loop for each case, since a move along a row leaves the reading order as it is.
            if matches!(way, Direction::Left | Direction::Right) {
                for child in children {
                    child.parent = parents.take() as u8;
                    let parent = &batch[usize::from(child.parent)];
                    self.make_move::<C, false>(parent, way, child, instructions);
                }
            } else {
                for child in children {
                    child.parent = parents.take() as u8;
                    let parent = &batch[usize::from(child.parent)];
                    self.make_move::<C, true>(parent, way, child, instructions);
                }
            }
        }
        made
    }

    /// The child's key lacks the change in the databases' share, whose look-ups this starts.
    #[inline(always)]
    fn make_move<C: Cells, const REORDERS: bool>(
        &self,
        parent: &Node<C>,
        way: Direction,
        child: &mut Child<'a, C>,
        instructions: Instructions,
    ) {
        let to = parent.step.blank();
        let step = self.moves.by_cell()[to][way as usize];
        let from = usize::from(step.from);
        let (tile, cells) = (parent.cells.tile(from), parent.cells.slid(from, to));
        let key = parent.key + self.changes[tile * self.crossings + usize::from(step.crossing)];
        child.tile = tile as u16;
        child.node = *parent;
        (child.node.cells, child.node.key) = (cells, key);
        child.node.step = parent.step.then(from, way);
        if C::GROUPS == 0 {
            return;
        }
        let board = Unpacked::new(&cells, instructions);
        for (view, member) in self.members(tile).iter().enumerate() {
            let Some(Member {
                slot,
                tiles,
                values,
                index,
                ..
            }) = member
            else {
                continue;
            };
            let covered = board.covered_by::<C>(tiles);
            let mut order = parent.orders[view].as_ref()[usize::from(*slot)];
            if REORDERS {
                order = index.order_after(
                    order,
                    covered,
                    &self.slides[to % MAX_CELLS * 4 + way as usize],
                );
                child.node.orders[view].as_mut()[usize::from(*slot)] = order;
            }
            let placement = Placement { covered, order };
            if C::IS_COMPACT {
                child.values[view] = &values[index.compact_offset(placement, from)];
                prefetch_far(child.values[view]);
            } else {
                child.covers[view] = index.cover(placement);
                prefetch(child.covers[view]);
            }
        }
    }
}

impl<'a, C: Cells> Child<'a, C> {
    /// The second step on a larger board, once the cover has come.
    #[inline(always)]
    fn find_value<const VIEW: usize>(&mut self, member: Option<&Member<'a>>) {
        if let Some(member) = member {
            let row = self.covers[VIEW].row(self.node.step.blank());
            let order = self.node.orders[VIEW].as_ref()[usize::from(member.slot)];
            self.values[VIEW] = &member.values[member.index.offset_in_row(row, order)];
            prefetch_far(self.values[VIEW]);
        }
    }

    /// Returns what the move adds to each view's databases.
    #[inline(always)]
    fn read_values(&mut self, [first, second]: &Members<'a>) -> [u32; 2] {
        [
            self.read_value::<0>(first.as_ref()),
            self.read_value::<1>(second.as_ref()),
        ]
    }

    #[inline(always)]
    fn read_value<const VIEW: usize>(&mut self, member: Option<&Member<'a>>) -> u32 {
        member.map_or(0, |&Member { slot, levels, .. }| {
            let value = *self.values[VIEW];
            let before = std::mem::replace(
                &mut self.node.values[VIEW].as_mut()[usize::from(slot)],
                value,
            );
            levels[usize::from(value)].wrapping_sub(levels[usize::from(before)])
        })
    }
}
