//! The loop of a best-first search, its stopping rule, and the path that it finds.

use std::sync::Arc;

use super::closed::{Arrival, Closed};
use super::expand::Expander;
use super::node::Node;
use super::split::Split;
use crate::puzzle::Direction;
use crate::solve::heuristic::Heuristic;
use crate::solve::problem::{Problem, Progress, blank_of};
use crate::solve::queue::Queue;
use crate::solve::resources::{Clock, Memory, Stop};
use crate::solve::space::{
    Cells, MoveList, NO_DIRECTION, onward_directions, with_best_instructions, working_bytes,
};

const BATCHES_BETWEEN_CHECKS: u32 = 32;
const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// Lowers `progress.cost` to the least cost, or stops after about `budget` expansions. With an
/// heuristic toward the start as well as one toward the goal, it searches from both ends.
pub fn search<C: Cells>(
    problem: &Problem,
    heuristics: &[Heuristic],
    budget: u64,
    memory: &Arc<Memory>,
    clock: &Clock,
    progress: &mut Progress,
) -> Result<(), Stop> {
    let _lease = memory.lease(working_bytes(problem.shape))?;
    let onward = |code| onward_directions(problem.shape, code / 8, code % 8);
    let mut search = Search::<C> {
        problem,
        heuristics,
        expander: Expander::new(problem, heuristics),
        closed: Closed::new(memory)?,
        open: [(); 2].map(|()| Queue::new(memory, memory.allowance())),
        least: [0; 2],
        batch: Vec::new(),
        onward: (0..problem.shape.cells() * 8).map(onward).collect(),
        meeting: None,
        progress,
    };
    let outcome = search.run(budget, clock);
    search.record_path();
    outcome
}

struct Search<'a, C: Cells> {
    problem: &'a Problem,
    /// Toward the goal, and toward the start.
    heuristics: &'a [Heuristic<'a>],
    expander: Expander<'a, C>,
    closed: Closed<C>,
    open: [Queue<Node<C>>; 2],
    /// The least key of each side.
    least: [u32; 2],
    batch: Vec<Node<C>>,
    /// By [`Node::blank_and_last`]: the directions that do not turn back.
    onward: Vec<u8>,
    /// The node at which the cheapest path of this search steps over to the other side, and its own side.
    meeting: Option<(Node<C>, usize)>,
    progress: &'a mut Progress,
}

impl<C: Cells> Search<'_, C> {
    fn run(&mut self, budget: u64, clock: &Clock) -> Result<(), Stop> {
        let sides = self.heuristics.len();
        self.open_both_ends()?;
        let last_expansion = self.progress.expanded.saturating_add(budget);
        let mut batches = 0_u32;
        loop {
            for side in 0..sides {
                self.least[side] = self.open[side].least_key()?.unwrap_or(u32::MAX);
            }
            let bound = self.least[FORWARD]
                .saturating_add(self.least[BACKWARD])
                .div_ceil(sides as u32);
            self.progress.raise_lower_bound(bound);
            if self.progress.worth_finding().is_none() {
                return Ok(());
            }
            if self.progress.expanded >= last_expansion {
                return Err(Stop::Budget);
            }
            clock.check_nodes()?;
            batches = batches.wrapping_add(1);
            if batches.is_multiple_of(BATCHES_BETWEEN_CHECKS) {
                clock.check()?;
            }
            let side =
                usize::from(sides == 2 && self.open[BACKWARD].size() < self.open[FORWARD].size());
            self.open[side].take_least(Node::<C>::BATCH, &mut self.batch);
            self.closed.reserve(self.batch.len())?;
            let before = self.progress.expanded;
            with_best_instructions(
                #[inline(always)]
                || self.expand_batch(side),
            )?;
            clock.count(self.progress.expanded - before);
        }
    }

    fn open_both_ends(&mut self) -> Result<(), Stop> {
        for (side, board) in [&self.problem.start, &self.problem.goal]
            .into_iter()
            .enumerate()
        {
            let cells = C::pack(board);
            self.closed.insert(&cells)[side] = Arrival::new(0, 0);
            let Some(ahead) = self.heuristics.get(side) else {
                continue;
            };
            let (key, places, values) = ahead.evaluate::<C>(board);
            let behind = self
                .heuristics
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
                padding: bytemuck::Zeroable::zeroed(),
            };
            self.progress.raise_lower_bound(key);
        }
        // Merging free tiles can leave nothing to do.
        if self.problem.start == self.problem.goal {
            (self.progress.path, self.progress.cost) = (Some(Vec::new()), 0);
        }
        Ok(())
    }

    #[inline(always)]
    fn expand_batch(&mut self, side: usize) -> Result<(), Stop> {
        for node in &self.batch {
            self.closed.filter().prefetch(&node.cells);
        }
        let known = Split::of(&self.batch, |node| self.closed.announce(&node.cells));
        let mut moves = self.list_moves(side, &known);
        let children = self
            .expander
            .children(side, &self.batch, moves.entries(), &self.closed);
        // Their slots have come from memory by now.
        for node in known.with(false).map(|number| &self.batch[number]) {
            self.closed.close(node, side);
        }

        let (open, closed, filter) = (
            &mut self.open[side],
            self.closed.reader(),
            self.closed.filter(),
        );
        let useless_key = (self.heuristics.len() as u32 * self.progress.cost)
            .saturating_sub(self.least[1 - side]);
        let known = Split::of(children, |child| filter.may_hold(&child.node.cells));
        for number in known.with(true) {
            closed.prefetch(&children[number].node.cells);
        }
        for child in known.with(false).map(|number| &children[number]) {
            let key = child.key();
            if key < useless_key && child.node.cost < self.progress.cost {
                child.finish(key, open.push(key)?);
            }
        }
        for child in known.with(true).map(|number| &children[number]) {
            let (key, arrivals) = (child.key(), closed.get(&child.node.cells));
            let total = child.node.cost.saturating_add(arrivals[1 - side].cost());
            if total < self.progress.cost {
                (self.progress.cost, self.meeting) = (total, Some((child.node, side)));
            }
            if key < useless_key && child.node.cost < arrivals[side].cost().min(self.progress.cost)
            {
                child.finish(key, open.push(key)?);
            }
        }
        Ok(())
    }

    /// The moves of the batch's new boards, and of the `known` ones that have turned up cheaper.
    #[inline(always)]
    fn list_moves(&mut self, side: usize, known: &Split) -> MoveList {
        for number in known.with(true) {
            self.closed.reader().prefetch(&self.batch[number].cells);
        }
        let mut moves = MoveList::new();
        let mut add = |number: usize| {
            moves.push(
                number,
                self.onward[usize::from(self.batch[number].blank_and_last)],
            );
            self.progress.expanded += 1;
        };
        known.with(false).for_each(&mut add);
        for number in known.with(true) {
            let node = &self.batch[number];
            if self.closed.close(node, side) || node.last() == NO_DIRECTION {
                add(number);
            }
        }
        self.progress.generated += moves.entries().len() as u64;
        moves
    }

    fn record_path(&mut self) {
        let Some((meeting, side)) = self.meeting else {
            return;
        };
        let last = Direction::ALL[usize::from(meeting.last())];
        let mut ways = [
            self.way_back(&meeting, side, Some(last)),
            self.way_back(&meeting, 1 - side, None),
        ];
        ways.rotate_left(side);
        let [(to_start, first_cost), (to_goal, second_cost)] = ways;
        self.progress.path = Some(
            to_start
                .iter()
                .rev()
                .map(|way| way.opposite())
                .chain(to_goal)
                .collect(),
        );
        // Boards on the way may have turned up cheaper since the sides met.
        self.progress.cost = first_cost + second_cost;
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
