//! Spends whatever time there is on ever wider beams.

use std::time::Instant;

use super::beam::Beam;
use super::clock::{Clock, Stopped};
use super::grid::Grid;
use super::guide::Taste;
use super::{lower_bound, sweep, windows};
use crate::puzzle::{Direction, Puzzle};

const FIRST_WIDTH: usize = 12;
/// A layer's selection cannot be interrupted, and this keeps it to a few milliseconds.
const MOST_WIDTH: usize = 1 << 17;
/// Even lengths of window. They differ so that the windows' edges do.
const WINDOWS: [usize; 5] = [24, 64, 40, 90, 130];

/// No taste is best for every board, so the sweeps take turns.
const TASTES: [Taste; 4] = [
    taste(1.5, 0.3),
    taste(1.0, 0.2),
    taste(2.5, 0.35),
    taste(1.5, 0.15),
];

const fn taste(others: f64, curve: f64) -> Taste {
    Taste { others, curve }
}

pub struct Improver<'a> {
    puzzle: &'a Puzzle,
    clock: &'a Clock<'a>,
    most_width: usize,
    floor: u64,
    /// The best path so far, as the blank's moves.
    pub moves: Vec<Direction>,
    pub cost: u64,
}

impl<'a> Improver<'a> {
    /// `None` if the memory is too little for any search.
    pub fn new(
        puzzle: &'a Puzzle,
        (moves, cost): (Vec<Direction>, u64),
        memory_bytes: usize,
        clock: &'a Clock<'a>,
    ) -> Option<Self> {
        let cells = puzzle.shape().cells();
        // Copies of the path as they grow, grids and guides, and the search of a pocket.
        let overhead = 12 * moves.len() + 256 * cells + (64 << 10);
        let width = memory_bytes.checked_sub(overhead)? / Beam::bytes_per_node(cells);
        (width > 0).then(|| Self {
            puzzle,
            clock,
            most_width: width.min(MOST_WIDTH),
            floor: lower_bound(puzzle),
            moves,
            cost,
        })
    }

    /// Works until it is stopped, or the path meets the lower bound.
    pub fn run(&mut self) -> Result<(), Stopped> {
        let mut width = FIRST_WIDTH.min(self.most_width);
        let mut tastes = TASTES.into_iter().cycle();
        for taste in &mut tastes {
            let began = Instant::now();
            self.sweep(width, taste)?;
            let affordable = 0.7 * self.clock.remaining().div_duration_f64(began.elapsed());
            if affordable < 1.0 || self.cost == self.floor {
                break;
            }
            // With time for only one more wider sweep, that one gets it all.
            let growth = if affordable < 9.0 { affordable } else { 3.0 };
            width = ((width as f64 * growth) as usize).min(self.most_width);
        }
        width = width.div_ceil(8);
        for (taste, length) in tastes.zip(WINDOWS.into_iter().cycle()) {
            if self.cost == self.floor {
                break;
            }
            self.polish(width, length, taste)?;
            width = (width + width.div_ceil(4)).min(self.most_width);
        }
        Ok(())
    }

    fn beam(&self, width: usize) -> Beam<'a> {
        Beam::new(width, self.puzzle.shape().cells(), self.clock)
    }

    fn sweep(&mut self, width: usize, taste: Taste) -> Result<(), Stopped> {
        let mut grid = Grid::of(self.puzzle);
        if sweep::solve(&mut grid, &mut self.beam(width), taste, self.cost)? {
            (self.moves, self.cost) = (grid.moves, grid.cost);
        }
        Ok(())
    }

    fn polish(&mut self, width: usize, length: usize, taste: Taste) -> Result<(), Stopped> {
        let beam = &mut self.beam(width);
        let (moves, cost) = (&mut self.moves, &mut self.cost);
        windows::polish(self.puzzle, moves, cost, length, beam, taste)
    }
}
