//! Looks for ever cheaper paths, with ever wider beams.

use tiles::{Direction, Path, Puzzle};

use super::beam::Beam;
use super::construct::first_path;
use super::grid::Grid;
use super::{sweep, windows};
use crate::problem::undone;
use crate::resources::{Clock, Stop};
use crate::solution::path_of;

const FIRST_WIDTH: usize = 16;
/// A layer's selection cannot be interrupted, and this keeps it to some tens of milliseconds.
const MOST_WIDTH: usize = 1 << 19;
/// Even lengths of window. They differ so that the windows' edges do.
const WINDOWS: [usize; 5] = [24, 64, 40, 90, 130];
/// Up to so many cells, sweeps start from each end in turn. On more, luck evens out.
const MOST_CELLS_FROM_EACH_END: usize = 256;

pub struct Improver<'a> {
    puzzle: &'a Puzzle,
    /// The cheapest so far.
    pub path: Path,
    /// About how many the beams have expanded.
    pub nodes: u64,
    /// Of the next sweep.
    width: usize,
    is_backward: bool,
}

impl<'a> Improver<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            path: first_path(puzzle),
            nodes: 0,
            width: FIRST_WIDTH,
            is_backward: false,
        }
    }

    pub fn offer(&mut self, path: Path) {
        if path.units() < self.path.units() {
            self.path = path;
        }
    }

    /// Sweeps while all of them stay within the nodes that the path in hand is `worth`. The outcome
    /// depends on the arguments alone.
    pub fn spend(
        &mut self,
        worth: impl Fn(&Path) -> u64,
        bytes: usize,
        clock: &Clock,
    ) -> Result<(), Stop> {
        while self.width <= self.most_width(bytes)
            && self.nodes + self.nodes_of_sweep() <= worth(&self.path)
        {
            self.sweep(clock)?;
            self.width *= 2;
        }
        Ok(())
    }

    /// Works until the clock stops it or the path `is_enough`. If it `fits_the_clock`, the last sweeps
    /// are as wide as can still finish.
    pub fn finish(
        &mut self,
        is_enough: impl Fn(&Path) -> bool,
        fits_the_clock: bool,
        bytes: usize,
        clock: &Clock,
    ) -> Result<(), Stop> {
        let most_width = self.most_width(bytes);
        let mut widest_sweeps = 0;
        self.width = (self.width / 2).max(FIRST_WIDTH).min(most_width);
        while widest_sweeps < 2 && self.width > 0 && !is_enough(&self.path) {
            let began = clock.share_used();
            self.sweep(clock)?;
            widest_sweeps += usize::from(self.width == most_width);
            let used = clock.share_used();
            // How many such sweeps there is still room for. The last from each end share it.
            let affordable = (0.95 - used) / (used - began).max(1e-15);
            let growth = match affordable {
                _ if !fits_the_clock => 2.0,
                ..1.0 => break,
                ..5.0 => 0.9 * affordable,
                ..12.0 if !self.sweeps_from_each_end() => 0.9 * affordable,
                ..20.0 if self.sweeps_from_each_end() => 0.4 * affordable,
                _ => 3.0,
            };
            self.width = ((self.width as f64 * growth) as usize).min(most_width);
        }
        let mut width = self.width.div_ceil(8);
        for length in WINDOWS.into_iter().cycle() {
            if width == 0 || is_enough(&self.path) {
                break;
            }
            self.polish(width, length, clock)?;
            width = (width + width.div_ceil(4)).min(most_width);
        }
        Ok(())
    }

    fn sweeps_from_each_end(&self) -> bool {
        self.puzzle.shape().cells() <= MOST_CELLS_FROM_EACH_END
    }

    fn nodes_of_sweep(&self) -> u64 {
        let moves = self
            .path
            .tiles()
            .len()
            .min(2 * self.puzzle.manhattan_distance());
        (self.width * moves) as u64
    }

    fn most_width(&self, bytes: usize) -> usize {
        let shape = self.puzzle.shape();
        // Copies of the path as they grow, grids and guides, and the search of a pocket.
        let overhead = 12 * self.path.tiles().len() + 256 * shape.cells() + (64 << 10);
        (bytes.saturating_sub(overhead) / Beam::bytes_per_node(shape)).min(MOST_WIDTH)
    }

    /// The puzzle as the next beam takes it. A path costs the same backwards, but a beam finds another one.
    fn oriented(&self) -> Puzzle {
        let mut ends = [self.puzzle.start().clone(), self.puzzle.goal().clone()];
        ends.rotate_left(self.is_backward.into());
        let [start, goal] = ends;
        Puzzle::new(start, goal, self.puzzle.costs().clone())
    }

    fn orient(&self, moves: Vec<Direction>) -> Vec<Direction> {
        if self.is_backward {
            undone(&moves).collect()
        } else {
            moves
        }
    }

    fn sweep(&mut self, clock: &Clock) -> Result<(), Stop> {
        let mut grid = Grid::of(&self.oriented());
        let mut beam = Beam::new(self.width, grid.shape, clock);
        if sweep::solve(&mut grid, &mut beam, self.path.units())? {
            self.path = path_of(self.puzzle, &self.orient(grid.moves));
        }
        clock.note_cost(self.path.units());
        self.nodes += self.nodes_of_sweep();
        self.is_backward ^= self.sweeps_from_each_end();
        Ok(())
    }

    fn polish(&mut self, width: usize, length: usize, clock: &Clock) -> Result<(), Stop> {
        let mut moves = self.orient(self.path.blank_moves(self.puzzle.start()).collect());
        let mut beam = Beam::new(width, self.puzzle.shape(), clock);
        let outcome = windows::polish(&self.oriented(), &mut moves, length, &mut beam);
        self.offer(path_of(self.puzzle, &self.orient(moves)));
        clock.note_cost(self.path.units());
        self.is_backward ^= true;
        outcome
    }
}
