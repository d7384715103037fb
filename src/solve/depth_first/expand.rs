//! Turns a batch's moves into the nodes that stay within the threshold. Each heuristic is asked only
//! about the moves that the ones before it let through, and starts all its look-ups before it reads any.

use super::context::Context;
use super::node::Node;
use super::pruning::Pruner;
use crate::solve::heuristic::Member;
use crate::solve::pdb::{Cover, Levels};

use crate::solve::resources::prefetch;

use crate::solve::space::{BATCH, Cells, MoveList, Placement, crossings};

/// What one heuristic makes of one move.
#[derive(Clone, Copy)]
struct Probe<'a, C: Cells> {
    /// A database's byte, on its way from memory.
    byte: &'a u8,
    levels: &'a Levels,
    /// At first the total if the value is 0, and then the real one.
    total: u32,
    place: C::Place,
    slot: u8,
    value: u8,
    /// In a database of bits, which bit of the byte is wanted.
    bit: u8,
}

impl<'a, C: Cells> Probe<'a, C> {
    #[inline(always)]
    fn fetch<const BITS: bool>(&mut self, member: &Member<'a>, offset: usize) {
        if BITS {
            (self.byte, self.bit) = (&member.values[offset / 8], offset as u8 % 8);
        } else {
            (self.byte, self.levels) = (&member.values[offset], member.levels);
        }
        prefetch(self.byte);
    }
}

/// A move whose row in a database is not yet known.
#[derive(Clone, Copy)]
struct Unplaced<'a> {
    member: &'a Member<'a>,
    cover: &'a Cover,
    order: u16,
    blank: u8,
    entry: u8,
}

pub struct Expander<'a, C: Cells, const VIEWS: usize> {
    context: &'a Context<'a, C>,
    pruner: &'a Pruner,
    /// By view, and then by entry of a [`MoveList`].
    probes: Box<[[Probe<'a, C>; 4 * BATCH]; VIEWS]>,
    unplaced: Vec<Unplaced<'a>>,
}

impl<'a, C: Cells, const VIEWS: usize> Expander<'a, C, VIEWS> {
    #[inline]
    fn no_database(total: u32) -> Probe<'a, C> {
        Probe {
            byte: &0,
            levels: &[0; _],
            bit: 0,
            total,
            place: C::pack_place(Placement::default()),
            slot: u8::MAX,
            value: 0,
        }
    }

    pub fn new(context: &'a Context<'a, C>, pruner: &'a Pruner) -> Self {
        Self {
            context,
            pruner,
            probes: Box::new([[Self::no_database(0); 4 * BATCH]; VIEWS]),
            unplaced: Vec::new(),
        }
    }

    /// `moves` are those of the nodes from `first` on. Returns the least total that was over the threshold.
    #[inline(always)]
    pub fn add_children(
        &mut self,
        nodes: &mut Vec<Node<C, VIEWS>>,
        first: usize,
        mut moves: &mut [u8],
        threshold: u32,
    ) -> u32 {
        // Counted from just over the threshold, a total within it wraps around to far above all others.
        let mut least_excess = u32::MAX / 2;
        for view in 0..self.context.heuristics.len().min(VIEWS) {
            let kept = if self.context.has_bit_databases {
                self.probe::<true>(view, &nodes[first..], moves);
                self.sift::<true>(view, moves, threshold, &mut least_excess)
            } else {
                self.probe::<false>(view, &nodes[first..], moves);
                self.sift::<false>(view, moves, threshold, &mut least_excess)
            };
            moves = &mut moves[..kept];
        }
        let (steps, pruner) = (self.context.moves.by_cell(), self.pruner);
        for &entry in &*moves {
            let (number, direction) = MoveList::split(entry);
            let Node {
                cells,
                blank,
                pruner_state,
                ..
            } = nodes[first + number];
            let step = steps[usize::from(blank)][direction];
            let child = nodes.push_mut(nodes[first + number]);
            child.cells = cells.slid(step.from.into(), blank.into());
            child.pruner_state = pruner.after(pruner_state, direction);
            child.onward = child.pruner_state as u8 & step.onward;
            (child.parent, child.blank, child.last) =
                ((first + number) as u32, step.from, direction as u8);
            for view in 0..VIEWS {
                let probe = &self.probes[view][usize::from(entry)];
                child.totals[view] = probe.total;
                if usize::from(probe.slot) < C::GROUPS {
                    child.places[view].as_mut()[usize::from(probe.slot)] = probe.place;
                    child.values[view].as_mut()[usize::from(probe.slot)] = probe.value;
                }
            }
        }
        least_excess + threshold + 1
    }

    #[inline(always)]
    fn probe<const BITS: bool>(&mut self, view: usize, batch: &[Node<C, VIEWS>], moves: &[u8]) {
        let (heuristic, probes) = (&self.context.heuristics[view], &mut self.probes[view]);
        let (steps, detour_costs) = (self.context.moves.by_cell(), &self.context.detour_costs[..]);
        let crossings = crossings(self.context.problem.shape);
        for &entry in moves {
            let (number, direction) = MoveList::split(entry);
            let (node, probe) = (&batch[number], &mut probes[usize::from(entry)]);
            let step = steps[usize::from(node.blank)][direction];
            let tile = node.cells.tile(step.from.into());
            let detour = detour_costs[tile * crossings + usize::from(step.crossing)];
            let Some(member) = heuristic.member::<C>(tile) else {
                *probe = Self::no_database(node.totals[view] + detour);
                continue;
            };
            let (place, before) = (
                node.places[view].as_ref()[member.slot],
                node.values[view].as_ref()[member.slot],
            );
            let (from, to) = (
                heuristic.seen_at(step.from.into()),
                heuristic.seen_at(node.blank.into()),
            );
            let placement = member.index.slide(C::unpack_place(place), from, to);
            if C::IS_COMPACT {
                probe.fetch::<BITS>(member, member.index.compact_offset(placement, from));
            } else {
                let cover = member.index.cover(placement);
                prefetch(cover);
                self.unplaced.push(Unplaced {
                    member,
                    cover,
                    order: placement.order,
                    blank: from as u8,
                    entry,
                });
            }
            (probe.place, probe.slot) = (C::pack_place(placement), member.slot as u8);
            if BITS {
                // The total rises by 2 if the move is a detour or changes the value, but not if it does both.
                (probe.total, probe.value) = (node.totals[view], (before << 1 ^ detour as u8) & 2);
            } else {
                probe.total = node.totals[view] + detour - member.levels[usize::from(before)];
            }
        }
        if !C::IS_COMPACT {
            for Unplaced {
                member,
                cover,
                order,
                blank,
                entry,
            } in self.unplaced.drain(..)
            {
                let offset = member.index.offset_in_row(cover.row(blank.into()), order);
                probes[usize::from(entry)].fetch::<BITS>(member, offset);
            }
        }
    }

    /// Moves the entries that are within the threshold to the front, and counts them.
    #[inline(always)]
    fn sift<const BITS: bool>(
        &mut self,
        view: usize,
        moves: &mut [u8],
        threshold: u32,
        least_excess: &mut u32,
    ) -> usize {
        let (moves, mut kept) = (std::cell::Cell::from_mut(moves).as_slice_of_cells(), 0);
        for entry in moves.iter().map(std::cell::Cell::get) {
            let probe = &mut self.probes[view][usize::from(entry)];
            if BITS {
                let bit = *probe.byte >> (probe.bit % 8) & 1;
                (probe.total, probe.value) = (probe.total + u32::from(probe.value ^ bit << 1), bit);
            } else {
                probe.value = *probe.byte;
                probe.total += probe.levels[usize::from(probe.value)];
            }
            moves[kept].set(entry);
            kept += usize::from(probe.total <= threshold);
            *least_excess = probe.total.wrapping_sub(threshold + 1).min(*least_excess);
        }
        kept
    }
}
