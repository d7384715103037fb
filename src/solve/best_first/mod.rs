//! Best-first search: A* from the start, or BAE* from both ends.
//!
//! BAE* orders each side by `2g + h(ahead) − h(behind)`. With consistent estimates that is Dijkstra's
//! algorithm from both ends on reduced prices, so half the sum of the two least keys bounds every
//! path that still has an open node on each side.
//!
//! Nodes are expanded in batches, a step at a time for the whole batch, so that cache misses
//! overlap. A board is looked up only when it is expanded, and again if it turns up cheaper.

mod closed;

use std::sync::Arc;

use bytemuck::{AnyBitPattern, Zeroable};

use super::problem::{Findings, Problem, blank_of};
use super::queue::{Keyed, Queue};
use super::resources::{Clock, Memory, Stop};
use super::space::{Cells, Estimator, Move, Moves, NO_DIRECTION, Probe, with_best_instructions};
use crate::puzzle::Direction;
use closed::{Arrival, Closed};

const BATCH: usize = 64;
const BATCHES_BETWEEN_CHECKS: u32 = 32;
const FORWARD: usize = 0;
const BACKWARD: usize = 1;

#[derive(Clone, Copy)]
#[repr(C)]
struct Node<C: Cells> {
    cells: C,
    cost: u32,
    key: u32,
    /// The blank's cell, above three bits for its last direction.
    blank_and_last: u16,
    /// For the estimates ahead and behind.
    parts: [C::Parts; 2],
}

// SAFETY: every field is made of plain integers, for which zero is valid.
unsafe impl<C: Cells> Zeroable for Node<C> {}
// SAFETY: and so are any other bits.
unsafe impl<C: Cells> AnyBitPattern for Node<C> {}

impl<C: Cells> Node<C> {
    #[inline]
    fn blank(&self) -> usize {
        (self.blank_and_last >> 3).into()
    }

    #[inline]
    fn last(&self) -> u8 {
        self.blank_and_last as u8 & 7
    }
}

impl<C: Cells> Keyed for Node<C> {
    fn key(&self) -> u32 {
        self.key
    }
}

/// Lowers `findings.cost` to the least cost, or stops after about `budget` expansions. With an
/// estimator toward the start as well as one toward the goal, it searches from both ends.
pub fn search<C: Cells>(
    problem: &Problem,
    estimators: &[Estimator],
    budget: u64,
    memory: &Arc<Memory>,
    clock: &Clock,
    findings: &mut Findings,
) -> Result<(), Stop> {
    let mut search = Search::<C> {
        problem,
        estimators,
        moves: Moves::new(problem.shape),
        closed: Closed::new(memory)?,
        open: [(); 2].map(|()| Queue::new(memory, memory.allowance())),
        least: [0; 2],
        batch: Vec::new(),
        steps: Vec::new(),
        probes: Vec::new(),
        meeting: None,
        findings,
    };
    let outcome = search.run(budget, clock);
    search.record_path();
    outcome
}

struct Search<'a, C: Cells> {
    problem: &'a Problem,
    /// Toward the goal, and toward the start.
    estimators: &'a [Estimator<'a>],
    moves: Moves,
    closed: Closed<C>,
    open: [Queue<Node<C>>; 2],
    /// The least key of each side.
    least: [u32; 2],
    batch: Vec<Node<C>>,
    /// Each move to make, with the place in the batch of the node that makes it.
    steps: Vec<(u32, Move)>,
    probes: Vec<[Probe<'a>; 2]>,
    /// Where the cheapest path that this search has found joins the two sides.
    meeting: Option<Node<C>>,
    findings: &'a mut Findings,
}

impl<C: Cells> Search<'_, C> {
    fn run(&mut self, budget: u64, clock: &Clock) -> Result<(), Stop> {
        let sides = self.estimators.len();
        self.open_both_ends()?;
        let last_expansion = self.findings.expanded.saturating_add(budget);
        let mut batches = 0_u32;
        let (bound, outcome) = loop {
            for side in 0..sides {
                self.least[side] = self.open[side].least_key()?.unwrap_or(u32::MAX);
            }
            let bound = self.least[FORWARD]
                .saturating_add(self.least[BACKWARD])
                .div_ceil(sides as u32);
            if self
                .findings
                .worth_finding()
                .is_none_or(|cost| bound > cost)
            {
                break (bound, Ok(()));
            }
            if self.findings.expanded >= last_expansion {
                return Err(Stop::Budget);
            }
            batches = batches.wrapping_add(1);
            if batches.is_multiple_of(BATCHES_BETWEEN_CHECKS) {
                match clock.check() {
                    Ok(()) => {}
                    Err(Stop::Time) => break (bound, Err(Stop::Time)),
                    Err(stop) => return Err(stop),
                }
            }
            let side =
                usize::from(sides == 2 && self.open[BACKWARD].len() < self.open[FORWARD].len());
            self.open[side].take_least(BATCH, &mut self.batch);
            self.closed.reserve(self.batch.len())?;
            with_best_instructions(
                #[inline(always)]
                || self.expand_batch(side),
            )?;
        };
        if sides == 2 {
            self.find_crossings(clock)?;
        }
        self.findings.raise_lower_bound(bound);
        outcome
    }

    fn open_both_ends(&mut self) -> Result<(), Stop> {
        for (side, board) in [&self.problem.start, &self.problem.goal]
            .into_iter()
            .enumerate()
        {
            let cells = C::pack(board);
            self.closed.entry(&cells)[side] = Arrival::new(0, 0);
            let Some(ahead) = self.estimators.get(side) else {
                continue;
            };
            let (key, parts) = ahead.evaluate::<C>(board);
            let behind = self
                .estimators
                .get(1 - side)
                .map_or(parts, |behind| behind.evaluate::<C>(board).1);
            let blank_and_last = (blank_of(board) as u16) << 3 | u16::from(NO_DIRECTION);
            *self.open[side].push(key)? = Node {
                cells,
                cost: 0,
                key,
                blank_and_last,
                parts: [parts, behind],
            };
            self.findings.raise_lower_bound(key);
        }
        Ok(())
    }

    #[expect(
        clippy::inline_always,
        reason = "it must be compiled with its caller's instruction set"
    )]
    #[inline(always)]
    fn expand_batch(&mut self, side: usize) -> Result<(), Stop> {
        let count = self.close_batch(side);
        let (ahead, behind) = (&self.estimators[side], self.estimators.get(1 - side));
        let (batch, steps, probes) = (
            &self.batch[..],
            &self.steps[..count],
            &mut self.probes[..count],
        );
        for (&(parent, step), probes) in steps.iter().zip(probes.iter_mut()) {
            let node = &batch[parent as usize];
            let tile = node.cells.tile(step.from.into());
            probes[0] = ahead.probe::<C>(&node.parts[0], tile, step, node.blank());
            if let Some(behind) = behind {
                probes[1] = behind.probe::<C>(&node.parts[1], tile, step, node.blank());
            }
        }

        let sides = self.estimators.len() as u32;
        // Forward nodes stay for `find_crossings`, even where they will never be expanded.
        let other_side = if side == BACKWARD {
            self.least[FORWARD]
        } else {
            0
        };
        let dearest_key = (sides * self.findings.cost).saturating_sub(other_side);
        let (open, prices) = (&mut self.open[side], &self.problem.prices[..]);
        for (&(parent, step), [ahead, behind]) in steps.iter().zip(probes.iter()) {
            let node = &batch[parent as usize];
            let price = prices[node.cells.tile(step.from.into())];
            let key =
                (node.key + sides * price).wrapping_add_signed(ahead.change() - behind.change());
            if key >= dearest_key || node.cost + price >= self.findings.cost {
                continue;
            }
            let child = open.push(key)?;
            *child = Node {
                cells: node.cells.slid(step.from.into(), node.blank()),
                cost: node.cost + price,
                key,
                blank_and_last: step.from << 3 | u16::from(step.direction),
                parts: node.parts,
            };
            ahead.apply::<C>(&mut child.parts[0]);
            behind.apply::<C>(&mut child.parts[1]);
        }
        self.findings.generated += count as u64;
        Ok(())
    }

    /// Records the batch's boards, lists the moves of those that are new or cheaper, and counts them.
    #[expect(
        clippy::inline_always,
        reason = "it must be compiled with its caller's instruction set"
    )]
    #[inline(always)]
    fn close_batch(&mut self, side: usize) -> usize {
        for node in &self.batch {
            self.closed.prefetch(&node.cells);
        }
        if self.steps.len() < 4 * self.batch.len() {
            self.steps.resize(4 * self.batch.len(), Default::default());
            self.probes.resize(4 * self.batch.len(), Default::default());
        }
        let (mut count, mut expanded) = (0, 0);
        for (parent, node) in (0..).zip(&self.batch) {
            let arrivals = self.closed.entry(&node.cells);
            if node.cost >= arrivals[side].cost() && node.last() != NO_DIRECTION {
                continue;
            }
            arrivals[side] = Arrival::new(node.cost, node.last());
            let total = node.cost.saturating_add(arrivals[1 - side].cost());
            if total < self.findings.cost {
                (self.findings.cost, self.meeting) = (total, Some(*node));
            }
            // Writing all four and counting only some saves a branch that cannot be predicted.
            let choices = self.moves.onward(node.blank(), node.last());
            self.steps[count..count + 4].copy_from_slice(&choices.moves.map(|step| (parent, step)));
            count += choices.count;
            expanded += 1;
        }
        self.findings.expanded += expanded;
        count
    }

    /// A path may step straight from a board that only the forward side has expanded to one that only
    /// the backward side has. The bound says nothing of such a path, but that board is open going forward.
    fn find_crossings(&mut self, clock: &Clock) -> Result<(), Stop> {
        while self.open[FORWARD].len() > 0 && self.findings.worth_finding().is_some() {
            if clock.watcher.is_interrupted() {
                return Err(Stop::Interrupted);
            }
            self.open[FORWARD].take_any(&mut self.batch);
            for node in &self.batch {
                self.closed.prefetch(&node.cells);
            }
            for node in &self.batch {
                let total = node
                    .cost
                    .saturating_add(self.closed.get(&node.cells)[BACKWARD].cost());
                if total < self.findings.cost {
                    self.closed.entry(&node.cells)[FORWARD] = Arrival::new(node.cost, node.last());
                    (self.findings.cost, self.meeting) = (total, Some(*node));
                }
            }
        }
        Ok(())
    }

    fn record_path(&mut self) {
        let Some(meeting) = self.meeting else { return };
        let [(to_start, first_cost), (to_goal, second_cost)] =
            [FORWARD, BACKWARD].map(|side| self.way_back(&meeting, side));
        self.findings.path = Some(
            to_start
                .iter()
                .rev()
                .map(|way| way.opposite())
                .chain(to_goal)
                .collect(),
        );
        // Boards on the way may have turned up cheaper since the sides met.
        self.findings.cost = first_cost + second_cost;
    }

    /// The moves from a closed board to the end that a side began at, and their cost.
    fn way_back(&self, node: &Node<C>, side: usize) -> (Vec<Direction>, u32) {
        let end = C::pack([&self.problem.start, &self.problem.goal][side]);
        let (mut cells, mut blank) = (node.cells, node.blank());
        let (mut ways, mut cost) = (Vec::new(), 0);
        while cells != end {
            let way = self.closed.get(&cells)[side].direction().opposite();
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
