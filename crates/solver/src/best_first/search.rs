//! The loop of a best-first search, its stopping rule, and the path that it finds.

use std::sync::Arc;

use tiles::{Direction, Tile};

use super::estimates::Estimates;
use super::expand::Expander;
use super::node::Node;
use super::parents::Sorter;
use super::reached::Reached;
use crate::problem::{Problem, Progress, undone};
use crate::queue::Queue;
use crate::resources::{Clock, Lease, Memory, Stop};
use crate::space::{Cells, with_best_instructions, working_bytes};

const BATCHES_BETWEEN_CHECKS: u32 = 32;
pub const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// A search that can be run a slice at a time.
pub struct Search<'a, C: Cells> {
    /// From the goal to the start, if the search `is_reversed`.
    problem: Problem,
    is_reversed: bool,
    /// 1 for A*, and 2 for BAE*.
    sides: usize,
    pub(super) goal: C,
    pub(super) sorter: Sorter,
    pub(super) expander: Expander<'a, C>,
    pub(super) reached: Reached<C>,
    pub(super) open: [Queue<Node<C>>; 2],
    /// The least key of each side.
    pub(super) least: [u32; 2],
    pub(super) batch: Vec<Node<C>>,
    batches: u32,
    /// Where the sides meet on a path that is yet to be recorded.
    pub(super) meeting: Option<Node<C>>,
    pub expanded: u64,
    _lease: Lease,
}

impl<'a, C: Cells> Search<'a, C> {
    pub fn new(
        problem: &Problem,
        is_reversed: bool,
        estimates: Estimates<'a>,
        memory: &Arc<Memory>,
    ) -> Result<Self, Stop> {
        let mut problem = problem.clone();
        if is_reversed {
            std::mem::swap(&mut problem.start, &mut problem.goal);
        }
        let mut search = Self {
            _lease: memory.lease(working_bytes(problem.shape))?,
            is_reversed,
            sides: estimates.sides(),
            goal: C::pack(&problem.goal),
            sorter: Sorter::new(&problem),
            expander: Expander::new(&problem, estimates),
            reached: Reached::new(memory)?,
            open: [(); 2].map(|()| Queue::new(memory, memory.allowance())),
            least: [0; 2],
            batch: Vec::new(),
            batches: 0,
            meeting: None,
            expanded: 0,
            problem,
        };
        search.open_ends(estimates)?;
        Ok(search)
    }

    /// No path that this search has yet to find is cheaper than both this and the best one known.
    pub fn bound(&self) -> u32 {
        (self.least[FORWARD].saturating_add(self.least[BACKWARD])).div_ceil(self.sides as u32)
    }

    /// One of the boards that were expanded last.
    pub fn latest(&self) -> Option<Vec<Tile>> {
        let cells = &self.batch.last()?.cells;
        Some(
            (0..self.problem.shape.cells())
                .map(|cell| cells.tile(cell) as Tile)
                .collect(),
        )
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
                clock.note_lower_bound(progress.lower_bound);
                clock.check()?;
            }
            // The start goes first, since it may be a board that is not remembered.
            let side = usize::from(
                self.sides == 2 && self.open[BACKWARD].size() < self.open[FORWARD].size(),
            );
            self.open[side].take_least(Node::<C>::BATCH, &mut self.batch);
            self.reached.reserve(4 * self.batch.len())?;
            let nodes = self.batch.len() as u64;
            (self.expanded, progress.expanded) = (self.expanded + nodes, progress.expanded + nodes);
            clock.count(nodes);
            if self.sides == 1 {
                with_best_instructions(
                    #[inline(always)]
                    |instructions| self.expand_one_way(progress, instructions),
                )?;
            } else {
                with_best_instructions(
                    #[inline(always)]
                    |instructions| self.expand_both_ways(side, progress, instructions),
                )?;
            }
        }
    }

    fn open_ends(&mut self, estimates: Estimates) -> Result<(), Stop> {
        self.reached.reserve(2)?;
        let ends = [&self.problem.start, &self.problem.goal];
        for (side, board) in ends[..self.sides].iter().enumerate() {
            let root = Node::root(board, estimates.views(side));
            self.open[side].push(&root)?;
            if self.sides == 2 {
                let address = self.reached.address(&root.cells);
                self.reached.add(root.arrival(side), address);
            }
        }
        Ok(())
    }

    fn record_path(&mut self, progress: &mut Progress) {
        let Some(meeting) = self.meeting.take() else {
            return;
        };
        let [(to_start, first_cost), (to_goal, second_cost)] =
            [FORWARD, BACKWARD].map(|side| self.way_back(&meeting, side));
        let (back, on) = if self.is_reversed {
            (to_goal, to_start)
        } else {
            (to_start, to_goal)
        };
        progress.path = Some(undone(&back).chain(on).collect());
        // Boards on the way may have turned up cheaper since the sides met.
        progress.cost = first_cost + second_cost;
    }

    /// The moves from a remembered board to the end that a side began at, and their cost.
    fn way_back(&self, node: &Node<C>, side: usize) -> (Vec<Direction>, u32) {
        let (mut cells, mut blank) = (node.cells, node.step.blank());
        let end = C::pack([&self.problem.start, &self.problem.goal][side]);
        let (mut ways, mut cost, mut moves) = (Vec::new(), 0, [0; 2]);
        while cells != end {
            if ways.len().is_multiple_of(2) {
                let found = self.reached.find(&cells, self.reached.address(&cells));
                moves = (self
                    .reached
                    .get(found[side].expect("the side came this way")))
                .moves();
            }
            let way = Direction::ALL[usize::from(moves[ways.len() % 2])].opposite();
            let from = (self.problem.shape.step(blank, way)).expect("a move can be undone");
            cost += self.problem.prices[cells.tile(from)];
            (cells, blank) = (cells.slid(from, blank), from);
            ways.push(way);
        }
        (ways, cost)
    }
}
