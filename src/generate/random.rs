//! Seeded choices. Only the raw PCG stream comes from a crate, as sampling code changes between
//! a crate's releases.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;
use tiles::{Board, Costs, Direction, Shape, Tile};
use xxhash_rust::xxh3::xxh3_128;

pub struct Random(Pcg64);

/// Names a stream of choices. Each entry has its own, so that it does not depend on the others.
#[derive(Clone, Copy)]
pub struct Seed(u128);

impl Seed {
    pub fn new(seed: u64) -> Self {
        Self(seed.into())
    }

    pub fn of(self, part: impl std::fmt::Display) -> Self {
        Self(xxh3_128(format!("{}/{part}", self.0).as_bytes()))
    }

    pub fn random(self) -> Random {
        Random(Pcg64::new(self.0, 0))
    }
}

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let value = self.0.next_u64();
            // The last, incomplete run of remainders would favour the small ones.
            if value < u64::MAX - u64::MAX % bound {
                return (value % bound) as usize;
            }
        }
    }

    pub fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.below((range.end() - range.start()) as usize + 1) as u32
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn prices(&mut self, shape: Shape, range: &RangeInclusive<u32>) -> Costs {
        let prices = (0..shape.tiles()).map(|_| self.within(range.clone()));
        Costs::by_tile_number(shape, &prices.collect::<Vec<_>>()).expect("the prices are in range")
    }

    /// Any of the boards that can, or that cannot, reach the goal, each as likely as the next.
    pub fn board(&mut self, goal: &Board, is_solvable: bool) -> Board {
        let mut cells: Vec<Tile> = (0..goal.shape().cells() as Tile).collect();
        loop {
            self.shuffle(&mut cells);
            let board = Board::new(goal.shape(), cells.clone()).expect("no tile is lost");
            if board.can_reach(goal) == is_solvable {
                return board;
            }
        }
    }

    /// The end of a walk with this many moves, or with no `walk` any solvable board.
    pub fn solvable(&mut self, goal: &Board, walk: Option<&RangeInclusive<u32>>) -> Board {
        match walk.map(|walk| self.within(walk.clone())) {
            Some(moves) => self.scramble(goal, moves),
            None => self.board(goal, true),
        }
    }

    /// Moves the blank at random, never straight back, and returns the ways that it went.
    pub fn walk(&mut self, board: &mut Board, moves: u32) -> Vec<Direction> {
        let mut ways: Vec<Direction> = Vec::new();
        while ways.len() < moves as usize {
            let way = self.pick(&Direction::ALL);
            if ways.last() != Some(&way.opposite()) && board.move_blank(way).is_some() {
                ways.push(way);
            }
        }
        ways
    }

    /// The end of a [`Self::walk`] from the goal.
    pub fn scramble(&mut self, goal: &Board, moves: u32) -> Board {
        let mut board = goal.clone();
        self.walk(&mut board, moves);
        board
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use tiles::NamedGoal;

    use super::*;

    #[test]
    fn every_solvable_board_is_as_likely_as_the_next() {
        let goal = NamedGoal::Snail.board(Shape::new(3, 2).unwrap());
        let mut counts: HashMap<Board, f64> = HashMap::new();
        for entry in 0..36_000 {
            let board = Seed::new(1).of(entry).random().board(&goal, true);
            *counts.entry(board).or_default() += 1.0;
        }
        assert_eq!(counts.len(), 360);
        let chi_squared: f64 = counts.values().map(|n| (n - 100.0).powi(2) / 100.0).sum();
        // With 359 degrees of freedom, the mean is 359 and the standard deviation 27.
        assert!((270.0..450.0).contains(&chi_squared), "{chi_squared}");
    }
}
