//! Every board in order of cost, on a board of any size. Marking counts them, and tries heuristics on them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Board, Costs, Direction, Puzzle, Tile};

/// A lower bound on a board's cost. Each tile counts at its price, and the blank does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Estimate {
    Zero,
    Misplaced,
    Manhattan,
}

impl Estimate {
    /// `homes` are the goal's [`Board::places`].
    pub fn of(self, board: &Board, homes: &[usize], costs: &Costs) -> u64 {
        let tiles = board.cells().iter().enumerate();
        let part = |(cell, &tile): (usize, &Tile)| {
            let home = homes[usize::from(tile)];
            let moves = match self {
                Self::Zero => 0,
                Self::Misplaced => usize::from(cell != home),
                Self::Manhattan => board.shape().distance(cell, home),
            };
            moves as u64 * u64::from(costs.of(tile))
        };
        tiles.filter(|(_, tile)| **tile != 0).map(part).sum()
    }
}

impl Board {
    /// Each board that is one move away, with the way that the blank goes and the tile that slides.
    pub fn neighbours(&self) -> impl Iterator<Item = (Direction, Tile, Self)> {
        Direction::ALL.into_iter().filter_map(|way| {
            self.shape().step(self.blank(), way)?;
            let mut next = self.clone();
            Some((way, next.move_blank(way)?, next))
        })
    }
}

/// A board, with the least cost of reaching it.
pub struct Reached {
    pub board: Board,
    pub cost: u64,
    /// The cost and the estimate together.
    pub rank: u64,
}

/// An A* search that does not stop at the goal. It yields the boards in order of rank.
pub struct Flood {
    costs: Costs,
    homes: Vec<usize>,
    estimate: Estimate,
    open: BinaryHeap<Reverse<(u64, usize, u64)>>,
    queued: Vec<Option<Board>>,
    least: FxHashMap<Board, u64>,
}

impl Flood {
    pub fn new(puzzle: &Puzzle, estimate: Estimate) -> Self {
        let mut flood = Self {
            costs: puzzle.costs().clone(),
            homes: puzzle.goal().places(),
            estimate,
            open: BinaryHeap::new(),
            queued: Vec::new(),
            least: FxHashMap::default(),
        };
        flood.offer(puzzle.start().clone(), 0);
        flood
    }

    /// The least cost of a board that has been yielded. That of any other is too high, or `None`.
    pub fn cost_of(&self, board: &Board) -> Option<u64> {
        self.least.get(board).copied()
    }

    fn offer(&mut self, board: Board, cost: u64) {
        let entry = match self.least.entry(board) {
            Entry::Occupied(known) if *known.get() <= cost => return,
            entry => entry.insert_entry(cost),
        };
        let rank = cost + self.estimate.of(entry.key(), &self.homes, &self.costs);
        self.open.push(Reverse((rank, self.queued.len(), cost)));
        self.queued.push(Some(entry.key().clone()));
    }
}

impl Iterator for Flood {
    type Item = Reached;

    fn next(&mut self) -> Option<Reached> {
        loop {
            let Reverse((rank, index, cost)) = self.open.pop()?;
            let board = self.queued[index].take()?;
            if self.least[&board] == cost {
                for (_, tile, next) in board.neighbours() {
                    self.offer(next, cost + u64::from(self.costs.of(tile)));
                }
                return Some(Reached { board, cost, rank });
            }
        }
    }
}
