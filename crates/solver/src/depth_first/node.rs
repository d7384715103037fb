//! A board in the search tree, with all that expanding it needs.

use bytemuck::Zeroable;

use super::context::Context;
use super::group_state::GroupState;
use super::pruning::START;
use crate::problem::blank_of;
use crate::space::{Cells, NO_DIRECTION, onward_directions};

pub const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Node<C: Cells, const VIEWS: usize> {
    pub cells: C,
    /// The cost so far plus each estimate.
    pub totals: [u32; VIEWS],
    /// Each is a [`GroupState`].
    pub states: [C::GroupStates; VIEWS],
    pub pruner_state: u32,
    pub parent: u32,
    pub blank: u16,
    pub last: u8,
    /// The directions that neither a wall nor the pruner rules out.
    pub onward: u8,
}

impl<C: Cells, const VIEWS: usize> Node<C, VIEWS> {
    pub fn root(context: &Context<C>) -> Self {
        let (start, views) = (&context.problem.start, context.heuristics);
        let evaluated: [_; VIEWS] =
            std::array::from_fn(|view| views[view.min(views.len() - 1)].evaluate(start));
        let states = |view: usize| {
            let mut states = C::GroupStates::zeroed();
            for (slot, part) in evaluated[view].1.iter().enumerate() {
                let place = if C::IS_COMPACT {
                    GroupState::at(part.placement)
                } else {
                    GroupState::key(view, slot, &part.cells)
                };
                states.as_mut()[slot] = place.with_value(part.value).0;
            }
            states
        };
        Self {
            cells: C::pack(start),
            totals: evaluated.each_ref().map(|&(total, _)| total),
            states: std::array::from_fn(states),
            pruner_state: START,
            parent: NO_PARENT,
            blank: blank_of(start) as u16,
            last: NO_DIRECTION,
            onward: onward_directions(context.problem.shape, blank_of(start), NO_DIRECTION.into()),
        }
    }

    pub fn as_root(&self) -> Self {
        Self {
            parent: NO_PARENT,
            ..*self
        }
    }

    pub fn total(&self) -> u32 {
        self.totals.into_iter().max().unwrap_or(0)
    }
}
