//! Beam searches ahead of IDA* on a 24-puzzle with equal prices.
//!
//! The last iteration takes about as long as all the others, and only finds a path. A beam most often
//! finds one as short far sooner. When a beam runs depends on the databases, so the answer must not: it is
//! the path of the first beam that finds the least cost, and that of IDA* only if none does.

use tiles::{Board, Costs, Puzzle};

use super::task::Task;
use crate::approximate;
use crate::problem::{COST_CEILING, Progress, undone};
use crate::resources::Stop;

/// Every other beam starts from the goal.
const WIDTHS: [usize; 6] = [1 << 10, 1 << 12, 1 << 14, 1 << 15, 1 << 16, 1 << 16];
/// IDA* soon finds a shorter path by itself. Tests scout on boards that other searches can check.
const FEWEST_MOVES: u32 = if cfg!(test) { 30 } else { 72 };
/// Nodes that IDA* generates in the time of one of a beam's.
const NODES_A_BEAM_NODE: u64 = 2;

pub struct Scouts<'a> {
    task: &'a Task<'a>,
    /// Those that are left, each with its number.
    beams: Vec<(usize, usize)>,
    /// Of the best path that one has found.
    cost: u32,
}

impl<'a> Scouts<'a> {
    pub fn new(task: &'a Task<'a>) -> Self {
        let (problem, room) = (task.problem, task.shared.memory.allowance() / 8);
        let is_suited = problem.shape.cells() == 25 && problem.price_range() == (1, 1);
        let fits = |&(_, width): &(usize, usize)| {
            is_suited && approximate::beam_bytes(problem.shape, width) <= room
        };
        Self {
            task,
            beams: WIDTHS.into_iter().enumerate().filter(fits).rev().collect(),
            cost: COST_CEILING,
        }
    }

    /// Runs the beams that take no longer than an iteration of so many nodes, while one may still help.
    pub fn run_within(&mut self, nodes: u64, progress: &mut Progress) -> Result<(), Stop> {
        let moves = progress.lower_bound;
        let is_due = |&mut (_, width): &mut (usize, usize)| {
            moves >= FEWEST_MOVES && NODES_A_BEAM_NODE * width as u64 * u64::from(moves) <= nodes
        };
        while self.cost > moves
            && let Some((number, width)) = self.beams.pop_if(is_due)
        {
            self.run_beam(width, number % 2 == 1, progress)?;
        }
        Ok(())
    }

    /// Once the least cost is proved, settles whose path is the answer. A limit leaves the one in hand.
    pub fn finish(&mut self, progress: &mut Progress) -> Result<(), Stop> {
        match self.run_within(u64::MAX, progress) {
            Err(Stop::Time | Stop::Nodes) => Ok(()),
            outcome => outcome,
        }
    }

    fn run_beam(
        &mut self,
        width: usize,
        is_backward: bool,
        progress: &mut Progress,
    ) -> Result<(), Stop> {
        let (problem, shape) = (self.task.problem, self.task.problem.shape);
        let _lease = (self.task.shared.memory).lease(approximate::beam_bytes(shape, width))?;
        let mut ends = [&problem.start, &problem.goal]
            .map(|cells| Board::new(shape, cells.clone()).expect("no tiles are merged"));
        ends.rotate_left(is_backward.into());
        let [from, to] = ends;
        let puzzle = Puzzle::new(from, to, Costs::unit(shape));
        if let Some(moves) =
            approximate::beam_path(&puzzle, width, self.cost.into(), self.task.clock)?
        {
            self.cost = moves.len() as u32;
            if self.cost <= progress.cost {
                let path = if is_backward {
                    undone(&moves).collect()
                } else {
                    moves
                };
                (progress.path, progress.cost) = (Some(path), self.cost);
            }
        }
        Ok(())
    }
}
