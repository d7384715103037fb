//! A plain search that shares no code with the solver, and seeded puzzles to try both on.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::puzzle::{Board, Costs, Direction, Puzzle, Shape, Tile};

/// The least cost, and the fewest moves at that cost, of each board that is no dearer than `until`.
pub fn distances(
    width: usize,
    from: &[Tile],
    prices: &[u32],
    until: Option<&[Tile]>,
) -> HashMap<Vec<Tile>, (u64, usize)> {
    let mut settled = HashMap::new();
    let mut open = BinaryHeap::from([Reverse(((0, 0), from.to_vec()))]);
    while let Some(Reverse(((cost, moves), cells))) = open.pop() {
        if settled.contains_key(&cells) {
            continue;
        }
        let blank = cells.iter().position(|&tile| tile == 0).unwrap();
        for cell in 0..cells.len() {
            if (cell / width).abs_diff(blank / width) + (cell % width).abs_diff(blank % width) == 1
            {
                let mut next = cells.clone();
                next.swap(cell, blank);
                open.push(Reverse((
                    (
                        cost + u64::from(prices[usize::from(cells[cell]) - 1]),
                        moves + 1,
                    ),
                    next,
                )));
            }
        }
        let is_done = until == Some(&cells);
        settled.insert(cells, (cost, moves));
        if is_done {
            break;
        }
    }
    settled
}

pub fn least(puzzle: &Puzzle) -> (u64, usize) {
    let (start, goal) = (puzzle.start().cells(), puzzle.goal().cells());
    distances(
        puzzle.start().width(),
        goal,
        puzzle.costs().by_tile(),
        Some(start),
    )[start]
}

/// Each kind of price list that has been a trap for some search.
#[derive(Clone, Copy, Debug)]
pub enum Prices {
    Equal,
    NearlyEqual,
    Even,
    SomeFree,
    MostlyFree,
    FewDear,
    Huge,
}

impl Prices {
    pub const ALL: [Self; 7] = [
        Self::Equal,
        Self::NearlyEqual,
        Self::Even,
        Self::SomeFree,
        Self::MostlyFree,
        Self::FewDear,
        Self::Huge,
    ];
}

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 7))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn board(&mut self, shape: Shape) -> Board {
        let mut cells: Vec<Tile> = (0..shape.cells() as Tile).collect();
        for cell in 1..cells.len() {
            cells.swap(cell, self.below(cell + 1));
        }
        Board::new(shape, cells).unwrap()
    }

    pub fn costs(&mut self, shape: Shape, kind: Prices) -> Costs {
        let mut price = || match kind {
            Prices::Equal => 7,
            Prices::NearlyEqual => 4 + self.below(5),
            Prices::Even => 1 + self.below(35),
            Prices::SomeFree => self.below(4),
            Prices::MostlyFree => self.below(30).saturating_sub(18),
            Prices::FewDear => [1, 2, 3, 1_000_000][self.below(4)],
            Prices::Huge => self.below(1_000_001),
        };
        Costs::by_tile_number(
            shape,
            &(0..shape.tiles())
                .map(|_| price() as u32)
                .collect::<Vec<_>>(),
        )
        .unwrap()
    }

    /// The board after some moves, none of which undoes the one before.
    pub fn walk(&mut self, from: &Board, mut moves: usize) -> Board {
        let (mut board, mut last) = (from.clone(), None);
        while moves > 0 {
            let way = Direction::ALL[self.below(4)];
            if last != Some(way.opposite()) && board.move_blank(way).is_some() {
                (last, moves) = (Some(way), moves - 1);
            }
        }
        board
    }

    /// A solvable puzzle with a random goal.
    pub fn puzzle(
        &mut self,
        (width, height): (usize, usize),
        kind: Prices,
        moves: usize,
    ) -> Puzzle {
        let shape = Shape::new(width, height).unwrap();
        let goal = self.board(shape);
        Puzzle::new(self.walk(&goal, moves), goal, self.costs(shape, kind))
    }
}
