//! Turns a batch's moves into the nodes that stay within the threshold. Each heuristic is asked only
//! about the moves that the ones before it let through, and starts all its look-ups before it reads any.

use super::context::Context;
use super::group_state::GroupState;
use super::look_up::LookUp;
use super::memo::Memo;
use super::node::Node;
use super::probe::{ByEntry, Probe, Step};
use super::pruning::Pruner;
use crate::resources::{Stop, lock};
use crate::space::{Cells, MAX_CELLS, MoveList, crossings};

struct Buffers<'a, const VIEWS: usize> {
    steps: ByEntry<Step>,
    probes: [ByEntry<Probe>; VIEWS],
    look_ups: ByEntry<LookUp<'a>>,
}

pub struct Expander<'c, 'a, C: Cells, const VIEWS: usize> {
    context: &'c Context<'a, C>,
    pruner: &'c Pruner,
    buffers: Box<Buffers<'a, VIEWS>>,
    /// On a board of 17 to 25 cells.
    memo: Option<Box<Memo<'a>>>,
}

impl<C: Cells, const VIEWS: usize> Drop for Expander<'_, '_, C, VIEWS> {
    fn drop(&mut self) {
        lock(&self.context.memos).extend(self.memo.take());
    }
}

impl<'c, 'a, C: Cells, const VIEWS: usize> Expander<'c, 'a, C, VIEWS> {
    const HAS_MEMO: bool = !C::IS_COMPACT && C::GROUPS > 0;

    pub fn new(context: &'c Context<'a, C>, pruner: &'c Pruner) -> Result<Self, Stop> {
        let memo = || {
            let idle = lock(&context.memos).pop();
            idle.map_or_else(|| Memo::new(&context.heuristics[0], context.memory), Ok)
        };
        Ok(Self {
            context,
            pruner,
            buffers: Box::new(Buffers {
                steps: [Step::default(); _],
                probes: [[Probe::default(); _]; _],
                look_ups: [LookUp::NONE; _],
            }),
            memo: Self::HAS_MEMO.then(memo).transpose()?,
        })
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
        self.find_steps(&nodes[first..], moves);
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
        self.make_children(nodes, first, moves);
        least_excess + threshold + 1
    }

    #[inline(always)]
    fn find_steps(&mut self, batch: &[Node<C, VIEWS>], moves: &[u8]) {
        let (by_cell, detour_costs) =
            (self.context.moves.by_cell(), &self.context.detour_costs[..]);
        let crossings = crossings(self.context.problem.shape);
        let steps = &mut self.buffers.steps;
        for &entry in moves {
            let (number, direction) = MoveList::split(entry);
            let node = &batch[number];
            let step = by_cell[usize::from(node.blank)][direction];
            let tile = node.cells.tile(step.from.into());
            steps[usize::from(entry)] = Step {
                detour: detour_costs[tile * crossings + usize::from(step.crossing)],
                tile: tile as u8,
                from: step.from as u8,
                to: node.blank as u8,
            };
        }
    }

    /// Finds the state of each move's group.
    #[inline(always)]
    fn probe<const BITS: bool>(&mut self, view: usize, batch: &[Node<C, VIEWS>], moves: &[u8]) {
        let (heuristic, slides) = (&self.context.heuristics[view], &self.context.slides[view]);
        let Buffers {
            steps,
            probes,
            look_ups,
        } = &mut *self.buffers;
        let probes = &mut probes[view];
        let mut memo = Self::HAS_MEMO.then(|| self.memo.as_deref_mut().expect("it has one"));
        for &entry in moves {
            let ((number, direction), entry) = (MoveList::split(entry), usize::from(entry));
            let (node, step, probe) = (&batch[number], steps[entry], &mut probes[entry]);
            probe.total = node.totals[view];
            let Some(member) = heuristic.member::<C>(step.tile.into()) else {
                (probe.state, probe.slot, probe.before) = (GroupState(0), u8::MAX, 0);
                match &mut memo {
                    Some(memo) => memo.prepare(entry, None),
                    None => look_ups[entry] = LookUp::NONE,
                }
                continue;
            };
            let before = GroupState(node.states[view].as_ref()[usize::from(member.slot)]);
            (probe.slot, probe.before) = (member.slot, before.value());
            if let Some(memo) = &mut memo {
                probe.state = before.key_after(member, step.from, step.to);
                memo.prepare(entry, Some(probe.state));
            } else {
                let slide = &slides[usize::from(step.to) % MAX_CELLS * 4 + direction];
                let placement = member.index.slide(before.placement(), slide);
                let offset = member.index.compact_offset(placement, slide.from.into());
                look_ups[entry] = LookUp::start::<BITS>(member, offset);
                probe.state = GroupState::at(placement);
            }
        }
        if let Some(memo) = memo {
            memo.recall::<C, BITS>(heuristic, moves, steps, probes);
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
        let (heuristic, buffers) = (&self.context.heuristics[view], &mut *self.buffers);
        let (moves, mut kept) = (std::cell::Cell::from_mut(moves).as_slice_of_cells(), 0);
        for entry in moves.iter().map(std::cell::Cell::get) {
            let probe = &mut buffers.probes[view][usize::from(entry)];
            let step = buffers.steps[usize::from(entry)];
            if !Self::HAS_MEMO {
                let value = buffers.look_ups[usize::from(entry)].value::<BITS>();
                probe.state = probe.state.with_value(value);
            }
            let (before, after) = (probe.before, probe.state.value());
            if BITS {
                // The total rises by 2 if the move is a detour or changes the value, but not if it does both.
                probe.total += (u32::from(before ^ after) << 1 ^ step.detour) & 2;
            } else {
                let member = heuristic.member::<C>(step.tile.into());
                let levels = member.map_or(&[0; _], |member| member.levels);
                probe.total +=
                    step.detour + levels[usize::from(after)] - levels[usize::from(before)];
            }
            moves[kept].set(entry);
            kept += usize::from(probe.total <= threshold);
            *least_excess = probe.total.wrapping_sub(threshold + 1).min(*least_excess);
        }
        kept
    }

    #[inline(always)]
    fn make_children(&self, nodes: &mut Vec<Node<C, VIEWS>>, first: usize, moves: &[u8]) {
        let by_cell = self.context.moves.by_cell();
        for &entry in moves {
            let (number, direction) = MoveList::split(entry);
            let parent = nodes[first + number];
            let step = by_cell[usize::from(parent.blank)][direction];
            let pruner_state = self.pruner.after(parent.pruner_state, direction);
            nodes.push(Node {
                cells: parent.cells.slid(step.from.into(), parent.blank.into()),
                pruner_state,
                parent: (first + number) as u32,
                blank: step.from,
                last: direction as u8,
                onward: pruner_state as u8 & step.onward,
                ..parent
            });
            let child = nodes.last_mut().expect("it has just been added");
            for (view, probes) in self.buffers.probes.iter().enumerate() {
                let probe = &probes[usize::from(entry)];
                child.totals[view] = probe.total;
                if let Some(state) = child.states[view].as_mut().get_mut(usize::from(probe.slot)) {
                    *state = probe.state.0;
                }
            }
        }
    }
}
