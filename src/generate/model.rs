//! A small best-first search that can be told to make a mistake. It chooses tricky boards and finds
//! winning scripts, so files depend on the order in which it does things.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::packed::Packed;
use crate::puzzle::{Direction, Puzzle};

const MOST_NODES: usize = 500_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    StopsWhenGoalIsGenerated,
    NeverLowersACost,
    /// The same, unless the two parents were tied in the queue: the better might have come first.
    LowersOnlyInTies,
    /// The blank goes this way past the end of its row.
    Wraps(Direction),
}

/// Which of two equally good nodes goes first.
#[derive(Clone, Copy)]
pub enum Ties {
    Newest,
    Oldest,
    Shuffled(u64),
}

#[derive(Clone, Copy)]
pub struct Model {
    /// How much the priced Manhattan distance counts, in tenths: 0 is Dijkstra, and 10 is A*.
    pub tenths: u64,
    pub flaw: Option<Flaw>,
    pub ties: Ties,
}

pub struct Found {
    pub cost: u64,
    pub moves: Vec<Direction>,
}

struct Node {
    board: Packed,
    blank: usize,
    cost: u64,
    parent: Option<(usize, Direction)>,
}

impl Model {
    pub const CORRECT: Self = Self {
        tenths: 10,
        flaw: None,
        ties: Ties::Newest,
    };

    /// Gives up on boards of more than 16 cells, and on long searches.
    pub fn solve(self, puzzle: &Puzzle) -> Option<Found> {
        let shape = Some(puzzle.shape()).filter(|shape| shape.is_compact())?;
        let (goal, homes) = (Packed::of(puzzle.goal()), puzzle.goal().places());
        let mut parts = [[0; 16]; 16];
        for tile in puzzle.goal().tiles() {
            let price = self.tenths * u64::from(puzzle.costs().of(tile));
            for (cell, part) in parts[usize::from(tile)].iter_mut().enumerate() {
                *part = price * shape.distance(cell, homes[usize::from(tile)]) as u64;
            }
        }
        let estimate = |board: Packed| -> u64 {
            let part = |cell| parts[usize::from(board.tile(cell))][cell];
            (0..shape.cells()).map(part).sum()
        };
        let mut nodes = vec![Node {
            board: Packed::of(puzzle.start()),
            blank: puzzle.start().blank(),
            cost: 0,
            parent: None,
        }];
        let mut least = FxHashMap::from_iter([(nodes[0].board, (0, 0))]);
        let mut open = BinaryHeap::from([Reverse((0, 0, 0))]);
        while nodes.len() < MOST_NODES {
            let Reverse((rank, _, index)) = open.pop()?;
            let Node {
                board, blank, cost, ..
            } = nodes[index];
            if board == goal {
                return Some(found(&nodes, index));
            } else if cost > least[&board].0 {
                continue;
            }
            for way in Direction::ALL {
                let Some(from) = self.step(puzzle, blank, way) else {
                    continue;
                };
                let cost = cost + u64::from(puzzle.costs().of(board.tile(from)));
                let (board, parent) = (board.slide(from, blank), Some((index, way)));
                let stands = |&(known, parent_rank): &(u64, u64)| match self.flaw {
                    Some(Flaw::NeverLowersACost) => true,
                    Some(Flaw::LowersOnlyInTies) if parent_rank != rank => true,
                    _ => known <= cost,
                };
                if least.get(&board).is_some_and(stands) {
                    continue;
                }
                least.insert(board, (cost, rank));
                let child = nodes.len();
                nodes.push(Node {
                    board,
                    blank: from,
                    cost,
                    parent,
                });
                if board == goal && self.flaw == Some(Flaw::StopsWhenGoalIsGenerated) {
                    return Some(found(&nodes, child));
                }
                let turn = match self.ties {
                    Ties::Newest => !(child as u64),
                    Ties::Oldest => child as u64,
                    Ties::Shuffled(seed) => xxh3_64_with_seed(&(child as u64).to_le_bytes(), seed),
                };
                open.push(Reverse((10 * cost + estimate(board), turn, child)));
            }
        }
        None
    }

    fn step(self, puzzle: &Puzzle, blank: usize, way: Direction) -> Option<usize> {
        let shape = puzzle.shape();
        match way {
            _ if self.flaw != Some(Flaw::Wraps(way)) => shape.step(blank, way),
            Direction::Left => blank.checked_sub(1),
            _ => Some(blank + 1).filter(|&cell| cell < shape.cells()),
        }
    }
}

fn found(nodes: &[Node], last: usize) -> Found {
    let links = std::iter::successors(nodes[last].parent, |&(index, _)| nodes[index].parent);
    let mut moves: Vec<Direction> = links.map(|(_, way)| way).collect();
    moves.reverse();
    Found {
        cost: nodes[last].cost,
        moves,
    }
}
