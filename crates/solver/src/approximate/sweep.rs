//! Solves a grid afresh with beam searches, a line at a time until one search can finish it.

use std::cmp::Reverse;

use super::beam::{Beam, Limits};
use super::construct;
use super::grid::Grid;
use super::route::Router;
use crate::resources::Stop;

/// The layers that a search may go without progress.
const PATIENCE: usize = 40;
/// How often settling starts again elsewhere before it gives way to filling a line.
const FRESH_STARTS: usize = 3;
/// The least fall in disorder for each unit of effort. Filling a line does about as well.
const WORTHWHILE: f64 = 0.3;

/// Solves the grid, and says whether that cost less than `to_beat`. If not, it may stop part way.
pub fn solve(grid: &mut Grid, beam: &mut Beam, to_beat: u64) -> Result<bool, Stop> {
    while grid.cost < to_beat {
        settle(grid, beam, to_beat)?;
        if grid.is_solved() {
            break;
        }
        let Some(line) = grid.next_line() else {
            construct::finish_square(grid);
            break;
        };
        construct::fill(grid, &line);
        grid.remove(&line);
    }
    Ok(grid.cost < to_beat)
}

/// Moves all tiles towards their homes for as long as that pays. Most moves then help some tile,
/// while in carrying a single tile most do not.
fn settle(grid: &mut Grid, beam: &mut Beam, to_beat: u64) -> Result<(), Stop> {
    let mut failures = 0;
    while failures <= FRESH_STARTS {
        let mut trial = grid.branch();
        if failures > 0 {
            visit_straggler(&mut trial, failures - 1);
        }
        let limits = Limits {
            patience: PATIENCE,
            cost: to_beat.saturating_sub(grid.cost + trial.cost),
        };
        let reached = beam.search(&trial, limits)?;
        trial.follow(&reached.moves);
        let effort = trial.cost as f64 + grid.mean_price() * trial.moves.len() as f64;
        if reached.arrived {
            grid.follow(&trial.moves);
            break;
        } else if disorder(grid) - disorder(&trial) > WORTHWHILE * effort {
            grid.follow(&trial.moves);
            failures = 0;
        } else {
            failures += 1;
        }
    }
    Ok(())
}

fn distance_from_home(grid: &Grid, cell: usize) -> usize {
    grid.shape.distance(cell, grid.tiles[cell].into())
}

/// The tiles' distances from home, by the tile's price plus the mean price. Far tiles count more.
fn disorder(grid: &Grid) -> f64 {
    let mean = grid.mean_price();
    let weight = |cell: usize| f64::from(grid.prices[usize::from(grid.tiles[cell])]) + mean;
    let cells = (0..grid.tiles.len()).filter(|&cell| cell != grid.blank);
    let distance = |cell: usize| distance_from_home(grid, cell) as f64;
    cells
        .map(|cell| weight(cell) * distance(cell) * (0.9 + 0.1 * distance(cell)))
        .sum()
}

/// Takes the blank out of a part that it has sorted, to the tile that is `rank`th furthest from home.
fn visit_straggler(grid: &mut Grid, rank: usize) {
    let mut cells: Vec<usize> = (0..grid.tiles.len()).collect();
    let rank = rank.min(cells.len() - 1);
    let furthest_first = |&cell: &usize| (Reverse(distance_from_home(grid, cell)), cell);
    let (_, &mut cell, _) = cells.select_nth_unstable_by_key(rank, furthest_first);
    Router::new(grid).lead_blank(grid, &[cell]);
}
