//! Follows the tiles that are in several groups of one view. [`super::expand`] follows each in its first group.

use super::expand::Child;
use super::node::Node;
use crate::heuristic::{Heuristic, Member, Slides};
use crate::pdb::Levels;
use crate::resources::prefetch_far;
use crate::space::{Cells, Instructions, MAX_CELLS, Placement, Unpacked};

pub struct Overlaps<'a> {
    /// By tile: its further groups, each with its view.
    members: Vec<Vec<(usize, Member<'a>)>>,
    look_ups: Vec<LookUp<'a>>,
}

/// A further group's new value, on its way from memory.
struct LookUp<'a> {
    child: usize,
    view: usize,
    slot: usize,
    levels: &'a Levels,
    value: &'a u8,
}

impl<'a> Overlaps<'a> {
    /// `None` if there are none.
    pub fn of(views: [Option<&'a Heuristic<'a>>; 2]) -> Option<Self> {
        let mut members = Vec::new();
        for (view, heuristic) in views.into_iter().flatten().enumerate() {
            for &(tile, member) in &heuristic.overlaps {
                members.resize(MAX_CELLS, Vec::new());
                members[tile].push((view, member));
            }
        }
        (!members.is_empty()).then_some(Self {
            members,
            look_ups: Vec::new(),
        })
    }

    /// Brings the further groups of each child up to date, and notes what they have added.
    #[inline(always)]
    pub fn follow<C: Cells>(
        &mut self,
        batch: &[Node<C>],
        children: &mut [Child<'a, C>],
        slides: &Slides,
        instructions: Instructions,
    ) {
        for (place, child) in children.iter_mut().enumerate() {
            child.risen = [0; 2];
            for &(view, ref member) in &self.members[usize::from(child.tile)] {
                let (node, slot) = (&mut child.node, usize::from(member.slot));
                let to = batch[usize::from(child.parent)].step.blank();
                let slide = &slides[to * 4 + usize::from(node.step.moves()[0])];
                let covered =
                    Unpacked::new(&node.cells, instructions).covered_by::<C>(&member.tiles);
                let order =
                    (member.index).order_after(node.orders[view].as_ref()[slot], covered, slide);
                node.orders[view].as_mut()[slot] = order;
                let offset = (member.index).offset(Placement { covered, order }, node.step.blank());
                let (levels, value) = (member.levels, &member.values[offset]);
                prefetch_far(value);
                self.look_ups.push(LookUp {
                    child: place,
                    view,
                    slot,
                    levels,
                    value,
                });
            }
        }
        for LookUp {
            child,
            view,
            slot,
            levels,
            value,
        } in self.look_ups.drain(..)
        {
            let child = &mut children[child];
            let before = std::mem::replace(&mut child.node.values[view].as_mut()[slot], *value);
            let rise = levels[usize::from(*value)].wrapping_sub(levels[usize::from(before)]);
            child.risen[view] = child.risen[view].wrapping_add(rise);
        }
    }
}
