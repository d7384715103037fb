//! Seeded boards and prices.

use std::fmt::Write;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

pub struct Random(Pcg32);

impl Random {
    pub fn new() -> Self {
        Self(Pcg32::new(7, 7))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    /// Returns whether the permutation is odd.
    pub fn shuffle<T>(&mut self, items: &mut [T]) -> bool {
        (1..items.len()).fold(false, |is_odd, place| {
            let other = self.below(place + 1);
            items.swap(place, other);
            is_odd ^ (place != other)
        })
    }

    /// The square board after some moves, none of which undoes the one before.
    pub fn walk(&mut self, from: &[u16], mut moves: usize) -> Vec<u16> {
        let (mut cells, side) = (from.to_vec(), from.len().isqrt());
        let mut blank = cells.iter().position(|&tile| tile == 0).unwrap_or(0);
        let mut last = blank;
        while moves > 0 {
            let cell = self.below(cells.len());
            let apart = (cell / side).abs_diff(blank / side) + (cell % side).abs_diff(blank % side);
            if apart == 1 && cell != last {
                cells.swap(blank, cell);
                (last, blank, moves) = (blank, cell, moves - 1);
            }
        }
        cells
    }
}

/// A CSV set of solvable square boards with the blank last, and prices from 1 to 35.
pub fn set(side: usize, count: usize, shares_prices: bool) -> String {
    let (mut random, tiles) = (Random::new(), side * side - 1);
    let spaced = |numbers: &[usize]| {
        numbers
            .iter()
            .map(usize::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let (mut text, mut prices) = ("start,tile_costs\n".to_owned(), Vec::new());
    for _ in 0..count {
        if !shares_prices || prices.is_empty() {
            prices = (0..tiles).map(|_| 1 + random.below(35)).collect();
        }
        let mut cells: Vec<usize> = (1..=tiles).chain([0]).collect();
        let is_odd = random.shuffle(&mut cells);
        let blank = cells.iter().position(|&tile| tile == 0).unwrap_or(0);
        if is_odd != ((blank / side + blank % side) % 2 == 1) {
            cells.swap((blank + 1) % (tiles + 1), (blank + 2) % (tiles + 1));
        }
        _ = writeln!(text, "{},{}", spaced(&cells), spaced(&prices));
    }
    text
}
