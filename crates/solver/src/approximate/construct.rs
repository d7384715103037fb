//! Places one tile after another, as a person would. It never fails, and needs no large search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use tiles::{Direction, Path, Puzzle};

use super::grid::{Grid, Line};
use super::route::Router;
use crate::solution::path_of;

/// Some path for a solvable puzzle, at once, and always the same one.
pub fn first_path(puzzle: &Puzzle) -> Path {
    let grid = &mut Grid::of(puzzle);
    while let Some(line) = grid.next_line() {
        fill(grid, &line);
        grid.remove(&line);
    }
    finish_square(grid);
    path_of(puzzle, &grid.moves)
}

/// Solves a 2x2 grid.
pub fn finish_square(grid: &mut Grid) {
    arrange(grid, &[0, 1, 2, 3], 4);
}

/// Places and locks the tiles of a line. The last two can only be placed together.
pub fn fill(grid: &mut Grid, line: &Line) {
    let mut router = Router::new(grid);
    let (singles, pair) = line.cells.split_at(line.cells.len() - 2);
    for &tile in singles {
        carry(grid, &mut router, tile, tile, &[]);
        grid.locked[tile] = true;
    }
    if !pair.iter().all(|&tile| grid.is_placed(tile)) {
        place_pair(grid, &mut router, [pair[0], pair[1]], line.inward);
    }
}

/// Gathers a line's last two tiles and the blank in the six cells at its end, and sorts them there.
fn place_pair(grid: &mut Grid, router: &mut Router, pair: [usize; 2], inward: Direction) {
    let [tile, corner] = pair;
    let mut pocket = pair.to_vec();
    for index in 0..4 {
        let next = grid.shape.step(pocket[index], inward);
        pocket.push(next.expect("a line has two more behind it"));
    }
    let gathered = [grid.cell_of(tile), grid.cell_of(corner), grid.blank];
    if !gathered.iter().all(|cell| pocket.contains(cell)) {
        carry(grid, router, tile, corner, &[]);
        grid.locked[corner] = true;
        carry(grid, router, corner, pocket[3], &pocket);
    }
    let held = pair.map(|tile| grid.cell_of(tile));
    for cell in held {
        grid.locked[cell] = true;
    }
    router.lead_blank(grid, &pocket);
    for cell in held {
        grid.locked[cell] = false;
    }
    arrange(grid, &pocket, 2);
}

/// Takes a tile straight to `target`, or until it is in one of the cells that are `near_enough`.
fn carry(grid: &mut Grid, router: &mut Router, tile: usize, target: usize, near_enough: &[usize]) {
    let shape = grid.shape;
    let mut cell = grid.cell_of(tile);
    let mut ahead = Vec::with_capacity(2);
    while cell != target && !near_enough.contains(&cell) {
        ahead.clear();
        ahead.extend(shape.neighbours(cell).filter(|&next| {
            !grid.locked[next] && shape.distance(next, target) < shape.distance(cell, target)
        }));
        grid.locked[cell] = true;
        router.lead_blank(grid, &ahead);
        grid.locked[cell] = false;
        let next = grid.blank;
        let mut ways = Direction::ALL.into_iter();
        let back = ways.find(|&way| shape.step(next, way) == Some(cell));
        grid.move_blank(back.expect("the blank is beside the tile"));
        cell = next;
    }
}

/// Brings home the tiles of the first `wanted` cells of a small pocket, at the least cost of moves
/// within it.
fn arrange(grid: &mut Grid, pocket: &[usize], wanted: usize) {
    let start: Vec<u16> = pocket.iter().map(|&cell| grid.tiles[cell]).collect();
    let index_of = |cell: usize| pocket.iter().position(|&other| other == cell);
    let blank = index_of(grid.blank).expect("the blank is in the pocket");
    let mut open = BinaryHeap::from([Reverse((0, 0, start, blank, Vec::new()))]);
    let mut closed = FxHashSet::default();
    let ways: Vec<usize> = loop {
        let Reverse((cost, length, tiles, blank, ways)) =
            open.pop().expect("a solvable grid's pocket can be sorted");
        if (0..wanted).all(|index| usize::from(tiles[index]) == pocket[index]) {
            break ways;
        }
        if !closed.insert(tiles.clone()) {
            continue;
        }
        for (way, direction) in Direction::ALL.into_iter().enumerate() {
            if let Some(to) = grid.shape.step(pocket[blank], direction).and_then(index_of) {
                let cost = cost + u64::from(grid.prices[usize::from(tiles[to])]);
                let mut tiles = tiles.clone();
                tiles.swap(blank, to);
                let ways = [&ways[..], &[way]].concat();
                open.push(Reverse((cost, length + 1, tiles, to, ways)));
            }
        }
    };
    for way in ways {
        grid.move_blank(Direction::ALL[way]);
    }
}
