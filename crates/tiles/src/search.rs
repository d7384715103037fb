//! The one plain search: best-first with the priced Manhattan distance, within a fixed number of nodes.
//!
//! It serves where a result must not depend on the solver, its tables or the clock, and it can be told
//! to make a student's mistake. Generated files depend on the order in which it does things.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::packed::Packed;
use super::{Board, Costs, Direction, Puzzle, Shape, Tile};

/// More moves than a cheapest path on a board of up to 9 cells has.
const MOVES_SCALE: u64 = 1 << 16;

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
pub struct Search {
    /// How much the priced Manhattan distance counts, in tenths: 0 is Dijkstra, and 10 is A*.
    pub tenths: u64,
    pub flaw: Option<Flaw>,
    pub ties: Ties,
    pub most_nodes: usize,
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

/// Each board that a search reached, with its least cost and its parent's rank.
type Reached = FxHashMap<Packed, (u64, u64)>;

/// The least cost, unless the board has more than 16 cells or the search makes `most_nodes` nodes.
pub fn least_cost_within(puzzle: &Puzzle, most_nodes: usize) -> Option<u64> {
    let search = Search {
        most_nodes,
        ..Search::CORRECT
    };
    search.solve(puzzle).map(|found| found.cost)
}

/// Every board of up to 9 cells that can reach `goal`, with the fewest moves of a cheapest path.
pub fn lengths_to(goal: &Board, costs: &Costs) -> impl Iterator<Item = (u32, Packed)> + use<> {
    let dijkstra = Search {
        tenths: 0,
        most_nodes: usize::MAX,
        ..Search::CORRECT
    };
    let (_, reached) = dijkstra.run(goal, None, |tile| {
        u64::from(costs.of(tile)) * MOVES_SCALE + 1
    });
    (reached.into_iter()).map(|(board, (cost, _))| ((cost % MOVES_SCALE) as u32, board))
}

impl Search {
    pub const CORRECT: Self = Self {
        tenths: 10,
        flaw: None,
        ties: Ties::Newest,
        most_nodes: 500_000,
    };

    /// Gives up on boards of more than 16 cells, and on long searches.
    pub fn solve(self, puzzle: &Puzzle) -> Option<Found> {
        let price = |tile| puzzle.costs().of(tile).into();
        let run = || self.run(puzzle.start(), Some(puzzle.goal()), price).0;
        puzzle.shape().is_compact().then(run)?
    }

    /// With no goal, it goes on until it has reached every board that it can.
    fn run(
        self,
        start: &Board,
        goal: Option<&Board>,
        price: impl Fn(Tile) -> u64,
    ) -> (Option<Found>, Reached) {
        let (shape, homes) = (start.shape(), goal.unwrap_or(start).places());
        let goal = goal.map(Packed::of);
        let mut parts = [[0; 16]; 16];
        for tile in start.tiles() {
            let price = self.tenths * price(tile);
            for (cell, part) in parts[usize::from(tile)].iter_mut().enumerate() {
                *part = price * shape.distance(cell, homes[usize::from(tile)]) as u64;
            }
        }
        let estimate = |board: Packed| -> u64 {
            let part = |cell| parts[usize::from(board.tile(cell))][cell];
            (0..shape.cells()).map(part).sum()
        };
        let mut nodes = vec![Node {
            board: Packed::of(start),
            blank: start.blank(),
            cost: 0,
            parent: None,
        }];
        let mut least = FxHashMap::from_iter([(nodes[0].board, (0, 0))]);
        let mut open = BinaryHeap::from([Reverse((0, 0, 0))]);
        while let Some(Reverse((rank, _, index))) =
            open.pop().filter(|_| nodes.len() < self.most_nodes)
        {
            let Node {
                board, blank, cost, ..
            } = nodes[index];
            if Some(board) == goal {
                return (Some(found(&nodes, index)), least);
            } else if cost > least[&board].0 {
                continue;
            }
            for way in Direction::ALL {
                let Some(from) = self.step(shape, blank, way) else {
                    continue;
                };
                let cost = cost + price(board.tile(from));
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
                if Some(board) == goal && self.flaw == Some(Flaw::StopsWhenGoalIsGenerated) {
                    return (Some(found(&nodes, child)), least);
                }
                let turn = match self.ties {
                    Ties::Newest => !(child as u64),
                    Ties::Oldest => child as u64,
                    Ties::Shuffled(seed) => xxh3_64_with_seed(&(child as u64).to_le_bytes(), seed),
                };
                open.push(Reverse((10 * cost + estimate(board), turn, child)));
            }
        }
        (None, least)
    }

    fn step(self, shape: Shape, blank: usize, way: Direction) -> Option<usize> {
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
