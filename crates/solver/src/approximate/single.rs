//! One beam search of a whole puzzle, whose outcome depends on nothing but what it is given.

use tiles::{Direction, Puzzle, Shape};

use super::beam::{Beam, Limits};
use super::grid::Grid;
use super::guide::Guide;
use crate::resources::{Clock, Stop};

const TRUST: f64 = 0.8;

pub fn beam_bytes(shape: Shape, width: usize) -> usize {
    width * Beam::bytes_per_node(shape.cells())
}

/// The blank's moves on a path that costs less than `to_beat`, if the beam finds one.
pub fn beam_path(
    puzzle: &Puzzle,
    width: usize,
    to_beat: u64,
    clock: &Clock,
) -> Result<Option<Vec<Direction>>, Stop> {
    let grid = Grid::of(puzzle);
    let limits = Limits {
        patience: usize::MAX,
        cost: to_beat,
    };
    let mut beam = Beam::new(width, grid.tiles.len(), clock);
    let reached = beam.search(&grid, &Guide::new(&grid, TRUST, &[]), limits)?;
    Ok(reached.arrived.then_some(reached.moves))
}
