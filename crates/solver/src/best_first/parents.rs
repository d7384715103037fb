//! Sorts a batch by the moves that its nodes can make, without a branch, which the processor could not predict.

use super::node::{Node, Step};
use crate::problem::{Problem, blank_of};
use crate::space::{BATCH, Cells, lowest_bits, onward_directions};

/// Above a bit for each direction.
const IS_REMEMBERED: usize = 4;

/// Nodes of a batch, a bit each.
#[derive(Clone, Copy)]
pub struct Parents(u64);

impl Parents {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn union(sets: [Self; 4]) -> Self {
        Self(sets.into_iter().fold(0, |all, set| all | set.0))
    }

    /// Takes out the first, and returns its place in the batch.
    #[inline(always)]
    pub fn take(&mut self) -> usize {
        let first = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        first as usize
    }
}

/// By [`Step`]: the directions that go on from it, and whether boards with the blank there are remembered.
pub struct Sorter(Vec<u8>);

impl Sorter {
    pub fn new(Problem { shape, goal, .. }: &Problem) -> Self {
        let goal_blank = blank_of(goal);
        let flags = |step: Step| {
            let has_goals_colour = shape.distance(step.blank(), goal_blank).is_multiple_of(2);
            onward_directions(*shape, step.blank(), step.last())
                | u8::from(has_goals_colour) << IS_REMEMBERED
        };
        let steps = (0..shape.cells() * Step::IN_A_CELL).map(|step| Step(step as u16));
        Self(steps.map(flags).collect())
    }

    /// By direction: the parents of children that are remembered, and those of the others.
    #[inline(always)]
    pub fn sort<C: Cells>(&self, batch: &[Node<C>]) -> [[Parents; 4]; 2] {
        let mut flags = [0; BATCH];
        for (flags, node) in flags.iter_mut().zip(batch) {
            *flags = self.0[usize::from(node.step.0)];
        }
        let having = |bit: usize| {
            flags.as_chunks().0.iter().rfold(0, |set, &eight| {
                set << 8 | u64::from(lowest_bits(u64::from_le_bytes(eight) >> bit))
            })
        };
        let (remembered, ways) = (having(IS_REMEMBERED), [0, 1, 2, 3].map(having));
        [!remembered, remembered].map(|colour| ways.map(|way| Parents(way & colour)))
    }
}
