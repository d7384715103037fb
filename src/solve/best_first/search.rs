//! The loop of a best-first search, its stopping rule, and the path that it finds.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::closed::{Arrival, Closed};
use super::expand::Expander;
use super::node::Node;
use super::split::Split;
use crate::puzzle::Direction;
use crate::solve::heuristic::Heuristic;
use crate::solve::problem::{Problem, Progress, blank_of, undone};
use crate::solve::queue::Queue;
use crate::solve::resources::{Clock, Lease, Memory, Stop};
use crate::solve::space::{
    Cells, MoveList, NO_DIRECTION, onward_directions, with_best_instructions, working_bytes,
};

const BATCHES_BETWEEN_CHECKS: u32 = 32;
const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// A search that can be run a slice at a time.
pub struct Search<'a, C: Cells> {
    problem: &'a Problem,
    /// 1 for A*, and 2 for BAE*.
    sides: usize,
    expander: Expander<'a, C>,
    closed: Closed<C>,
    open: [Queue<Node<C>>; 2],
    /// The least key of each side.
    least: [u32; 2],
    batch: Vec<Node<C>>,
    batches: u32,
    /// By [`Node::blank_and_last`]: the directions that do not turn back.
    onward: Vec<u8>,
    /// The node at which a path that is yet to be recorded steps over to the other side, and its own side.
    meeting: Option<(Node<C>, usize)>,
    pub expanded: u64,
    _lease: Lease,
}

impl<'a, C: Cells> Search<'a, C> {
    /// With a heuristic toward the start as well as one toward the goal, it searches from both ends.
    pub fn new(
        problem: &'a Problem,
        heuristics: &'a [Heuristic<'a>],
        memory: &Arc<Memory>,
    ) -> Result<Self, Stop> {
        let onward = |code| onward_directions(problem.shape, code / 8, code % 8);
        let mut search = Self {
            _lease: memory.lease(working_bytes(problem.shape))?,
            problem,
            sides: heuristics.len(),
            expander: Expander::new(problem, heuristics),
            closed: Closed::new(memory)?,
            open: [(); 2].map(|()| Queue::new(memory, memory.allowance())),
            least: [0; 2],
            batch: Vec::new(),
            batches: 0,
            onward: (0..problem.shape.cells() * 8).map(onward).collect(),
            meeting: None,
            expanded: 0,
        };
        search.open_both_ends(heuristics)?;
        Ok(search)
    }

    /// No path that this search has yet to find is cheaper than both this and the best one known.
    pub fn bound(&self) -> u32 {
        (self.least[FORWARD].saturating_add(self.least[BACKWARD])).div_ceil(self.sides as u32)
    }

    /// Lowers `progress.cost` to the least cost, or stops after about `budget` more expansions.
    pub fn run(&mut self, budget: u64, clock: &Clock, progress: &mut Progress) -> Result<(), Stop> {
        // Merging free tiles can leave nothing to do.
        if self.problem.start == self.problem.goal {
            (progress.path, progress.cost) = (Some(Vec::new()), 0);
        }
        let outcome = self.expand_until(self.expanded.saturating_add(budget), clock, progress);
        self.record_path(progress);
        outcome
    }

    fn expand_until(
        &mut self,
        expanded: u64,
        clock: &Clock,
        progress: &mut Progress,
    ) -> Result<(), Stop> {
        loop {
            for side in 0..self.sides {
                self.least[side] = self.open[side].least_key()?.unwrap_or(u32::MAX);
            }
            progress.raise_lower_bound(self.bound());
            if progress.worth_finding().is_none() {
                return Ok(());
            }
            if self.expanded >= expanded {
                return Err(Stop::Budget);
            }
            clock.check_nodes()?;
            self.batches = self.batches.wrapping_add(1);
            if self.batches.is_multiple_of(BATCHES_BETWEEN_CHECKS) {
                clock.check()?;
            }
            let side = usize::from(
                self.sides == 2 && self.open[BACKWARD].size() < self.open[FORWARD].size(),
            );
            self.open[side].take_least(Node::<C>::BATCH, &mut self.batch);
            self.closed.reserve(self.batch.len())?;
            let before = progress.expanded;
            with_best_instructions(
                #[inline(always)]
                || self.expand_batch(side, progress),
            )?;
            self.expanded += progress.expanded - before;
            clock.count(progress.expanded - before);
        }
    }

    fn open_both_ends(&mut self, heuristics: &[Heuristic]) -> Result<(), Stop> {
        for (side, board) in [&self.problem.start, &self.problem.goal]
            .into_iter()
            .enumerate()
        {
            let cells = C::pack(board);
            self.closed.insert(&cells)[side] = Arrival::new(0, 0);
            let Some(ahead) = heuristics.get(side) else {
                continue;
            };
            let (key, places, values) = ahead.evaluate::<C>(board);
            let behind = heuristics
                .get(1 - side)
                .unwrap_or(ahead)
                .evaluate::<C>(board);
            *self.open[side].push(key)? = Node {
                cells,
                cost: 0,
                key,
                places: [places, behind.1],
                values: [values, behind.2],
                blank_and_last: (blank_of(board) as u16) << 3 | u16::from(NO_DIRECTION),
                padding: Zeroable::zeroed(),
            };
        }
        Ok(())
    }

    #[inline(always)]
    fn expand_batch(&mut self, side: usize, progress: &mut Progress) -> Result<(), Stop> {
        for node in &self.batch {
            self.closed.filter().prefetch(&node.cells);
        }

        let known_parents = Split::of(&self.batch, |node| {
            self.closed.reader().prefetch(&node.cells);
            self.closed.announce(&node.cells)
        });
        let mut moves = self.list_moves(side, &known_parents, progress);
        let (batch, open) = (&self.batch[..], &mut self.open[side]);
        let children = self
            .expander
            .children(side, batch, moves.entries(), self.closed.filter());

        let (closed, filter) = (self.closed.reader(), self.closed.filter());
        let useless_key = (self.sides as u32 * progress.cost).saturating_sub(self.least[1 - side]);
        let known = Split::of(children, |child| filter.may_hold(&child.cells));
        for number in known.with(true) {
            closed.prefetch(&children[number].cells);
        }
        for child in known.with(false).map(|number| &children[number]) {
            let key = child.key();
            if key < useless_key && child.cost < progress.cost {
                child.write(key, batch, open.push(key)?);
            }
        }
        for child in known.with(true).map(|number| &children[number]) {
            let (key, arrivals) = (child.key(), closed.get(&child.cells));
            let total = child.cost.saturating_add(arrivals[1 - side].cost());
            if total < progress.cost {
                progress.cost = total;
                child.write(
                    key,
                    batch,
                    &mut self.meeting.insert((Node::zeroed(), side)).0,
                );
            }
            if key < useless_key && child.cost < arrivals[side].cost().min(progress.cost) {
                child.write(key, batch, open.push(key)?);
            }
        }
        for node in known_parents.with(false).map(|number| &batch[number]) {
            self.closed.close(node, side);
        }
        Ok(())
    }

    /// The moves of the batch's new boards, and of the `known` ones that have turned up cheaper.
    #[inline(always)]
    fn list_moves(&mut self, side: usize, known: &Split, progress: &mut Progress) -> MoveList {
        let mut moves = MoveList::new();
        let mut add = |number: usize| {
            moves.push(
                number,
                self.onward[usize::from(self.batch[number].blank_and_last)],
            );
            progress.expanded += 1;
        };
        known.with(false).for_each(&mut add);
        for number in known.with(true) {
            let node = &self.batch[number];
            if self.closed.close(node, side) || node.last() == NO_DIRECTION {
                add(number);
            }
        }
        progress.generated += moves.entries().len() as u64;
        moves
    }

    fn record_path(&mut self, progress: &mut Progress) {
        let Some((meeting, side)) = self.meeting.take() else {
            return;
        };
        let last = Direction::ALL[usize::from(meeting.last())];
        let mut ways = [
            self.way_back(&meeting, side, Some(last)),
            self.way_back(&meeting, 1 - side, None),
        ];
        ways.rotate_left(side);
        let [(to_start, first_cost), (to_goal, second_cost)] = ways;
        progress.path = Some(undone(&to_start).chain(to_goal).collect());
        // Boards on the way may have turned up cheaper since the sides met.
        progress.cost = first_cost + second_cost;
    }

    /// The moves from a node to the end that a side began at, and their cost. `last` is how that side
    /// came to the node, if it has not expanded it.
    fn way_back(
        &self,
        node: &Node<C>,
        side: usize,
        mut last: Option<Direction>,
    ) -> (Vec<Direction>, u32) {
        let end = C::pack([&self.problem.start, &self.problem.goal][side]);
        let (mut cells, mut blank) = (node.cells, node.blank());
        let (mut ways, mut cost) = (Vec::new(), 0);
        while cells != end {
            let way = last
                .take()
                .unwrap_or_else(|| self.closed.reader().get(&cells)[side].direction())
                .opposite();
            let from = self
                .problem
                .shape
                .step(blank, way)
                .expect("a move can be undone");
            cost += self.problem.prices[cells.tile(from)];
            (cells, blank) = (cells.slid(from, blank), from);
            ways.push(way);
        }
        (ways, cost)
    }
}
