//! Spends whatever time there is on ever wider beams.

use tiles::{Direction, Path, Puzzle};

use super::beam::Beam;
use super::grid::Grid;
use super::{sweep, windows};
use crate::problem::undone;
use crate::resources::{Clock, Stop};
use crate::solution::path_of;

const FIRST_WIDTH: usize = 12;
/// A layer's selection cannot be interrupted, and this keeps it to some tens of milliseconds.
const MOST_WIDTH: usize = 1 << 19;
/// Even lengths of window. They differ so that the windows' edges do.
const WINDOWS: [usize; 5] = [24, 64, 40, 90, 130];

/// No trust in the guide is best for every board, so the sweeps take turns.
const TRUSTS: [f64; 4] = [0.8, 1.0, 0.7, 0.9];
/// Up to so many cells, a sweep from each end beats one of twice the width. On more, luck evens out.
const MOST_CELLS_FROM_EACH_END: usize = 256;

/// The cheapest path found before the clock stops the work, on this thread: `path` itself if there is
/// none cheaper. It returns as soon as a path costs `floor`, which none can beat.
pub fn improve(
    puzzle: &Puzzle,
    path: Path,
    floor: u64,
    memory_bytes: usize,
    clock: &Clock,
) -> Path {
    let best = (path.blank_moves(puzzle.start()).collect(), path.units());
    let Some(mut improver) = Improver::new(puzzle, best, floor, memory_bytes, clock) else {
        return path;
    };
    // Being stopped is the usual way for it to end.
    let _ = improver.run();
    if improver.puzzle != *puzzle {
        improver.turn();
    }
    if improver.cost < path.units() {
        path_of(puzzle, &improver.moves)
    } else {
        path
    }
}

struct Improver<'a> {
    /// The puzzle, or the same from its goal to its start.
    puzzle: Puzzle,
    clock: &'a Clock<'a>,
    most_width: usize,
    floor: u64,
    /// The best path so far, as the blank's moves.
    moves: Vec<Direction>,
    cost: u64,
}

impl<'a> Improver<'a> {
    /// `None` if the memory is too little for any search.
    fn new(
        puzzle: &Puzzle,
        (moves, cost): (Vec<Direction>, u64),
        floor: u64,
        memory_bytes: usize,
        clock: &'a Clock<'a>,
    ) -> Option<Self> {
        let cells = puzzle.shape().cells();
        // Copies of the path as they grow, grids and guides, and the search of a pocket.
        let overhead = 12 * moves.len() + 256 * cells + (64 << 10);
        let width = memory_bytes.checked_sub(overhead)? / Beam::bytes_per_node(cells);
        (width > 0).then(|| Self {
            puzzle: puzzle.clone(),
            clock,
            most_width: width.min(MOST_WIDTH),
            floor,
            moves,
            cost,
        })
    }

    /// Works until it is stopped, or the path meets the lower bound.
    fn run(&mut self) -> Result<(), Stop> {
        let mut width = FIRST_WIDTH.min(self.most_width);
        let mut trusts = TRUSTS.into_iter().cycle();
        for trust in &mut trusts {
            let began = self.clock.share_used();
            self.sweep(width, trust)?;
            if self.puzzle.shape().cells() <= MOST_CELLS_FROM_EACH_END && self.cost > self.floor {
                self.turn();
                self.sweep(width, trust)?;
            }
            let used = self.clock.share_used();
            let affordable = 0.7 * (1.0 - used) / (used - began).max(1e-15);
            if affordable < 1.0 || self.cost <= self.floor {
                break;
            }
            // With time for only one more wider round, that one gets it all.
            let growth = if affordable < 9.0 { affordable } else { 3.0 };
            width = ((width as f64 * growth) as usize).min(self.most_width);
        }
        width = width.div_ceil(8);
        for (trust, length) in trusts.zip(WINDOWS.into_iter().cycle()) {
            if self.cost <= self.floor {
                break;
            }
            self.turn();
            self.polish(width, length, trust)?;
            width = (width + width.div_ceil(4)).min(self.most_width);
        }
        Ok(())
    }

    /// Swaps the ends. A path costs the same backwards, but a beam finds another one.
    fn turn(&mut self) {
        let (start, goal) = (self.puzzle.start().clone(), self.puzzle.goal().clone());
        self.puzzle = Puzzle::new(goal, start, self.puzzle.costs().clone());
        self.moves = undone(&self.moves).collect();
    }

    fn beam(&self, width: usize) -> Beam<'a> {
        Beam::new(width, self.puzzle.shape().cells(), self.clock)
    }

    fn sweep(&mut self, width: usize, trust: f64) -> Result<(), Stop> {
        let mut grid = Grid::of(&self.puzzle);
        if sweep::solve(&mut grid, &mut self.beam(width), trust, self.cost)? {
            (self.moves, self.cost) = (grid.moves, grid.cost);
        }
        Ok(())
    }

    fn polish(&mut self, width: usize, length: usize, trust: f64) -> Result<(), Stop> {
        let beam = &mut self.beam(width);
        let (moves, cost) = (&mut self.moves, &mut self.cost);
        windows::polish(&self.puzzle, moves, cost, length, beam, trust)
    }
}
