//! The loop of a best-first search, its stopping rule, and the path that it finds.

use std::sync::Mutex;

use tiles::{Direction, Tile};

use super::estimates::Estimates;
use super::lane::{Lane, owner};
use super::node::Node;
use crate::problem::{Problem, Progress, undone};
use crate::resources::{Clock, Stop, lock};
use crate::space::Cells;
use crate::stages::Shared;

/// The clock is read after so many batches.
const BATCHES_BETWEEN_CHECKS: usize = 32;
pub const FORWARD: usize = 0;
pub const BACKWARD: usize = 1;

/// A search that can be run a slice at a time.
pub struct Search<'a, C: Cells> {
    /// From the goal to the start, if the search `is_reversed`.
    pub(super) problem: Problem,
    is_reversed: bool,
    pub(super) estimates: Estimates<'a>,
    pub(super) shared: &'a Shared,
    /// One, until [`Progress::expanded`] reaches `split_from`.
    pub(super) lanes: Vec<Mutex<Lane<'a, C>>>,
    pub(super) split_from: u64,
    /// The memory that was unused when the search began.
    pub(super) unused_at_first: usize,
    /// The least key of each side.
    pub(super) least: [u32; 2],
    /// The side that was expanded last, and the one that is next.
    pub(super) sides: [usize; 2],
    unchecked_batches: usize,
    pub(super) last_round: u64,
    /// Where the sides meet on a path that is yet to be recorded.
    pub(super) meeting: Option<Node<C>>,
    pub expanded: u64,
}

impl<'a, C: Cells> Search<'a, C> {
    pub fn new(
        problem: &Problem,
        is_reversed: bool,
        estimates: Estimates<'a>,
        shared: &'a Shared,
        split_from: u64,
    ) -> Result<Self, Stop> {
        let mut problem = problem.clone();
        if is_reversed {
            std::mem::swap(&mut problem.start, &mut problem.goal);
        }
        let unused_at_first = shared.memory.unused();
        let mut lane = Lane::new(&problem, estimates, 1, &shared.memory)?;
        lane.reached.reserve(2)?;
        let ends = [&problem.start, &problem.goal];
        for (side, board) in ends[..lane.sides].iter().enumerate() {
            let root = Node::root(board, estimates.views(side));
            lane.open[side].push(&root)?;
            if lane.sides == 2 {
                let address = lane.reached.address(&root.cells);
                lane.reached.add(root.arrival(side), address);
            }
        }
        Ok(Self {
            problem,
            is_reversed,
            estimates,
            shared,
            lanes: vec![lane.into()],
            split_from,
            unused_at_first,
            least: [0; 2],
            // The start goes first, since it may be a board that is not remembered.
            sides: [FORWARD; 2],
            unchecked_batches: 0,
            last_round: 0,
            meeting: None,
            expanded: 0,
        })
    }

    /// No path that this search has yet to find is cheaper than both this and the best one known.
    pub fn bound(&self) -> u32 {
        let sum = self.least[FORWARD].saturating_add(self.least[BACKWARD]);
        sum.div_ceil(self.estimates.sides() as u32)
    }

    /// One of the boards that were expanded last.
    pub fn latest(&self) -> Option<Vec<Tile>> {
        let cells = lock(&self.lanes[0]).batch.last()?.cells;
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
        while progress.worth_finding().is_some() {
            if self.expanded >= expanded {
                return Err(Stop::Budget);
            }
            clock.check_nodes()?;
            if self.unchecked_batches >= BATCHES_BETWEEN_CHECKS {
                self.unchecked_batches = 0;
                clock.note_lower_bound(progress.lower_bound);
                clock.check()?;
            }
            self.unchecked_batches += self.play_round(clock, progress)?;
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
                let reached = &lock(&self.lanes[owner(&cells, self.lanes.len())]).reached;
                let found = reached.find(&cells, reached.address(&cells))[side];
                moves = reached.get(found.expect("the side came this way")).moves();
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
