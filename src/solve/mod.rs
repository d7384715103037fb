//! From a puzzle to its cheapest path. Nothing here prints.

mod approximate;
mod options;
mod solution;

pub use options::{Algorithm, Options, Watcher};
pub use solution::{Limit, Solution, Stats};

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::puzzle::{Board, Direction, Puzzle, Tile};

/// A* with the priced Manhattan distance.
pub fn solve(puzzle: &Puzzle) -> Solution {
    if !puzzle.is_solvable() {
        return Solution::Unsolvable;
    }
    let homes = puzzle.goal().places();
    let estimate = |board: &Board| -> u64 {
        let placed = board
            .cells()
            .iter()
            .enumerate()
            .filter(|(_, tile)| **tile != 0);
        placed
            .map(|(cell, &tile)| {
                puzzle.shape().distance(cell, homes[usize::from(tile)]) as u64
                    * u64::from(puzzle.costs().of(tile))
            })
            .sum()
    };
    let mut nodes: Vec<(Board, usize, Tile)> = vec![(puzzle.start().clone(), 0, 0)];
    let mut least = HashMap::from([(puzzle.start().clone(), (0, 0))]);
    let mut open = BinaryHeap::from([Reverse((0, 0, 0, 0))]);
    loop {
        let Reverse((_, moves, cost, mut index)) = open.pop().expect("the goal is reachable");
        if nodes[index].0 == *puzzle.goal() {
            let mut tiles = Vec::new();
            while index != 0 {
                tiles.insert(0, nodes[index].2);
                index = nodes[index].1;
            }
            return Solution::Optimal(puzzle.path(tiles).expect("moves are legal"));
        }
        for direction in Direction::ALL {
            let mut board = nodes[index].0.clone();
            let Some(tile) = board.move_blank(direction) else {
                continue;
            };
            let next: (u64, u32) = (cost + u64::from(puzzle.costs().of(tile)), moves + 1);
            if least.get(&board).is_none_or(|&known| next < known) {
                least.insert(board.clone(), next);
                open.push(Reverse((
                    next.0 + estimate(&board),
                    next.1,
                    next.0,
                    nodes.len(),
                )));
                nodes.push((board, index, tile));
            }
        }
    }
}
