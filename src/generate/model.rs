//! A small best-first search that can be told to make a mistake. It chooses tricky boards and finds
//! winning scripts, so files depend on the order in which it does things.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::packed::Packed;
use crate::puzzle::{BLANK, Direction, Puzzle};

const MOST_NODES: usize = 500_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    StopsWhenGoalIsGenerated,
    NeverLowersACost,
    /// The blank goes this way past the end of its row.
    Wraps(Direction),
}

#[derive(Clone, Copy)]
pub struct Model {
    /// How much the priced Manhattan distance counts, in tenths: 0 is Dijkstra, and 10 is A*.
    pub tenths: u64,
    pub flaw: Option<Flaw>,
    /// Which of two equally good nodes goes first.
    pub newest_first: bool,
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
        newest_first: true,
    };

    /// Gives up on boards of more than 16 cells, and on long searches.
    pub fn solve(self, puzzle: &Puzzle) -> Option<Found> {
        let shape = Some(puzzle.shape()).filter(|shape| shape.is_compact())?;
        let (goal, homes) = (Packed::of(puzzle.goal()), puzzle.goal().places());
        let estimate = |board: Packed| -> u64 {
            let cells = (0..shape.cells()).filter(|&cell| board.tile(cell) != BLANK);
            let priced = cells.map(|cell| {
                let distance = shape.distance(cell, homes[usize::from(board.tile(cell))]);
                distance as u64 * u64::from(puzzle.costs().of(board.tile(cell)))
            });
            if self.tenths == 0 {
                0
            } else {
                self.tenths * priced.sum::<u64>()
            }
        };
        let mut nodes = vec![Node {
            board: Packed::of(puzzle.start()),
            blank: puzzle.start().blank(),
            cost: 0,
            parent: None,
        }];
        let mut least = FxHashMap::from_iter([(nodes[0].board, 0)]);
        let mut open = BinaryHeap::from([Reverse((0, 0, 0))]);
        while nodes.len() < MOST_NODES {
            let Reverse((_, _, index)) = open.pop()?;
            let Node {
                board, blank, cost, ..
            } = nodes[index];
            if board == goal {
                return Some(found(&nodes, index));
            } else if cost > least[&board] {
                continue;
            }
            for way in Direction::ALL {
                let Some(from) = self.step(puzzle, blank, way) else {
                    continue;
                };
                let cost = cost + u64::from(puzzle.costs().of(board.tile(from)));
                let (board, parent) = (board.slide(from, blank), Some((index, way)));
                let is_stuck = self.flaw == Some(Flaw::NeverLowersACost);
                if (least.get(&board)).is_some_and(|&known| known <= cost || is_stuck) {
                    continue;
                }
                least.insert(board, cost);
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
                let turn = if self.newest_first { !child } else { child };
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
