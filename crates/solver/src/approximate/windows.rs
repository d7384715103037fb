//! Shortens a path by solving stretches of it again, each as a small puzzle of its own.

use tiles::{Board, Costs, Direction, Puzzle, Shape};

use super::beam::{Beam, Limits};
use super::grid::{Area, Grid};
use crate::resources::Stop;

/// Replaces stretches of `length` moves, each overlapping the last by half, with cheaper ones.
/// Even when it is stopped, `moves` still solve the puzzle.
pub fn polish(
    puzzle: &Puzzle,
    moves: &mut Vec<Direction>,
    length: usize,
    beam: &mut Beam,
) -> Result<(), Stop> {
    let mut board = puzzle.start().clone();
    let mut start = 0;
    while start < moves.len() {
        let window = start..moves.len().min(start + length);
        let is_last = window.end == moves.len();
        let stretch = &moves[window.clone()];
        if let Some(cheaper) = shortcut(&board, stretch, puzzle.costs(), beam)? {
            moves.splice(window, cheaper);
        }
        if is_last {
            break;
        }
        for &direction in moves[start..].iter().take(length / 2) {
            board.move_blank(direction);
        }
        start += length / 2;
    }
    Ok(())
}

/// Cheaper moves that do the same as `stretch`.
fn shortcut(
    start: &Board,
    stretch: &[Direction],
    costs: &Costs,
    beam: &mut Beam,
) -> Result<Option<Vec<Direction>>, Stop> {
    let mut end = start.clone();
    let mut visited = vec![start.blank()];
    let mut cost = 0;
    for &direction in stretch {
        let tile = end.move_blank(direction).expect("a path's moves are legal");
        cost += u64::from(costs.of(tile));
        visited.push(end.blank());
    }
    let grid = Grid::between(start, &end, costs, &around(&visited, start.shape()));
    let limits = Limits {
        patience: stretch.len(),
        cost,
    };
    let reached = beam.search(&grid, limits)?;
    Ok(reached.arrived.then_some(reached.moves))
}

/// The rectangle that holds some cells, and one more cell on each side where there is room.
fn around(cells: &[usize], shape: Shape) -> Area {
    let span = |coordinate: fn(Shape, usize) -> usize, size: usize| {
        let values = cells.iter().map(|&cell| coordinate(shape, cell));
        let (least, most) = (values.clone().min(), values.max());
        least.unwrap_or(0).saturating_sub(1)..size.min(most.unwrap_or(0) + 2)
    };
    Area {
        rows: span(Shape::row, shape.height()),
        columns: span(Shape::column, shape.width()),
    }
}
