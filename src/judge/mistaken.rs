//! The least cost that a student finds who mistakes the prices.
//!
//! It only ever names a likely cause, so it comes from a small search that gives up after a fixed
//! effort, and not from the solver, which would build tables and watch the clock for it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::puzzle::{Costs, Path, Puzzle};

/// Enough for every board of up to 9 cells.
const SMALL_BOARD_EFFORT: usize = 200_000;
/// Larger boards are either shallow or out of reach.
const LARGE_BOARD_EFFORT: usize = 5_000;

#[derive(Clone, Copy)]
pub enum Mistake {
    ByTileNumber,
    FewestMoves,
}

impl Mistake {
    /// The prices that the student had in mind.
    pub fn costs(self, puzzle: &Puzzle) -> Costs {
        match self {
            Self::ByTileNumber => puzzle.costs().taken_by_tile_number(puzzle.start()),
            Self::FewestMoves => Costs::unit(puzzle.shape()),
        }
    }
}

/// For each mistake, worked out at most once and only if some answer calls for it.
#[derive(Debug, Default)]
pub struct Mistaken {
    /// What the right path costs at the mistaken prices; `None` if they are the right prices.
    ceiling: [OnceLock<Option<u64>>; 2],
    least: [OnceLock<Option<u64>>; 2],
}

impl Mistaken {
    /// Whether `cost` is what a search finds after this mistake. Where the search is too long, the
    /// right path at the mistaken prices stands in for its result.
    pub fn is_least(&self, puzzle: &Puzzle, path: &Path, mistake: Mistake, cost: u64) -> bool {
        let ceiling = self.ceiling[mistake as usize].get_or_init(|| {
            let costs = mistake.costs(puzzle);
            (costs != *puzzle.costs()).then(|| costs.total(path.tiles()))
        });
        // All paths of one puzzle move each tile an odd or an even number of times alike.
        ceiling.is_some_and(|ceiling| {
            let search = || least_cost(puzzle, &mistake.costs(puzzle));
            cost <= ceiling
                && cost % 2 == ceiling % 2
                && cost
                    == self.least[mistake as usize]
                        .get_or_init(search)
                        .unwrap_or(ceiling)
        })
    }
}

/// A* with the priced Manhattan distance, on boards packed four bits to a cell.
fn least_cost(puzzle: &Puzzle, costs: &Costs) -> Option<u64> {
    let shape = puzzle.shape();
    let effort = match shape.cells() {
        ..=9 => SMALL_BOARD_EFFORT,
        10..=16 => LARGE_BOARD_EFFORT,
        _ => return None,
    };
    let pack = |cells: &[u16]| {
        cells
            .iter()
            .rev()
            .fold(0, |packed, &tile| packed << 4 | u64::from(tile))
    };
    let (start, goal) = (pack(puzzle.start().cells()), pack(puzzle.goal().cells()));
    let (homes, places) = (puzzle.goal().places(), puzzle.start().places());
    let neighbours: Vec<Vec<usize>> = (0..shape.cells())
        .map(|cell| shape.neighbours(cell).collect())
        .collect();
    let mut to_home = [[0; 16]; 16];
    for tile in 1..shape.cells() {
        for (cell, cost) in to_home[tile].iter_mut().enumerate().take(shape.cells()) {
            *cost = shape.distance(cell, homes[tile]) as u64 * u64::from(costs.of(tile as u16));
        }
    }
    let estimate: u64 = (1..shape.cells())
        .map(|tile| to_home[tile][places[tile]])
        .sum();
    let mut cheapest = FxHashMap::from_iter([(start, 0)]);
    let mut open = BinaryHeap::from([(Reverse(estimate), 0, start, places[0])]);
    while cheapest.len() < effort {
        let (Reverse(total), cost, board, blank) = open.pop()?;
        if board == goal {
            return Some(cost);
        }
        if cheapest[&board] < cost {
            continue;
        }
        for &cell in &neighbours[blank] {
            let tile = board >> (4 * cell) & 0xF;
            let next = board ^ tile << (4 * cell) ^ tile << (4 * blank);
            let price = u64::from(costs.of(tile as u16));
            let known = cheapest.entry(next).or_insert(u64::MAX);
            if cost + price < *known {
                *known = cost + price;
                let to_home = &to_home[tile as usize];
                let total = total + price + to_home[blank] - to_home[cell];
                open.push((Reverse(total), cost + price, next, cell));
            }
        }
    }
    None
}
