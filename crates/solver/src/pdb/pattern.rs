//! What a pattern database is for, and what it takes.

use tiles::Shape;

use super::layouts::{Cover, Layouts};
use super::masks::{cover_count, link_count};
use super::orders::{self, LANES};
use crate::problem::gcd;

/// About what a database for `size` tiles takes in memory.
pub fn database_bytes(shape: Shape, size: usize) -> usize {
    // Larger groups cut the free cells into more regions, and narrow boards are cut more easily.
    let regions = 1.0
        + (size * size) as f64 / (shape.cells() * shape.width().min(shape.height())) as f64 * 2.0;
    (cover_count(shape, size) as f64 * regions) as usize * orders::row_bytes(size)
}

/// What the index that such databases share takes.
pub fn index_bytes(shape: Shape, size: usize) -> usize {
    Layouts::bytes(shape, size) + cover_count(shape, size) * size_of::<Cover>()
}

/// About how long such a database takes to build, in expansions of a best-first search.
pub fn build_cost(shape: Shape, size: usize) -> u64 {
    // Starting on a row costs about as much as three of its vectors, and larger groups take more sweeps.
    let sweep = link_count(shape, size) as u64 * (orders::row_bytes(size) / LANES + 3) as u64;
    sweep * size.saturating_sub(2).max(1) as u64 / 72
}

/// A database to get, and the prices that its members count for.
pub struct Spec {
    pub pattern: Pattern,
    pub prices: Vec<u32>,
}

/// Everything that a database's values depend on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub(super) shape: Shape,
    /// The target cell of each member, and of the blank.
    pub(super) homes: Vec<usize>,
    pub(super) blank: usize,
    /// What each member's detours count for. See [`weights`].
    pub(super) weights: Vec<u8>,
    /// Whether only the lowest bit of each value is kept. See [`super::database`].
    pub(super) is_bits: bool,
}

/// By a database's value: the least that it can add to the priced Manhattan distance.
pub type Levels = [u32; 256];

/// A price above so many times the sum of the lower ones gets a digit of the byte to itself.
const FAR_DEARER: u32 = 3;
/// The lower weights add up to this part of its weight, so that their detours seldom reach it.
const LOWER_DIGIT: u32 = 4;
/// The weight of a wall. A byte holds two detours of one.
const WALL: u8 = 127;

/// Small whole numbers that stand for prices, and add up to at most `room`. Any would be sound.
fn weights(prices: &[u32], room: u32) -> Vec<u8> {
    let common = prices.iter().copied().fold(0, gcd).max(1);
    let unit = common
        * (prices.iter().sum::<u32>() / common)
            .div_ceil(room.max(1))
            .max(1);
    let dearest = prices.iter().copied().max().unwrap_or(0);
    let lower: Vec<_> = prices
        .iter()
        .map(|&price| if price == dearest { 0 } else { price })
        .collect();
    let top = room / (1 + prices.iter().filter(|&&price| price == dearest).count() as u32);
    if unit == common || top == 0 || dearest <= FAR_DEARER * lower.iter().sum::<u32>() {
        return prices.iter().map(|price| (price / unit) as u8).collect();
    }
    let weight = |(&price, weight)| if price == dearest { top as u8 } else { weight };
    prices
        .iter()
        .zip(weights(&lower, top / LOWER_DIGIT))
        .map(weight)
        .collect()
}

impl Pattern {
    /// Every database has one byte a value, so larger prices give way to weights, and sums stop at 255.
    pub fn new(shape: Shape, homes: Vec<usize>, blank: usize, prices: &[u32]) -> Self {
        Self {
            shape,
            homes,
            blank,
            weights: weights(prices, 255),
            is_bits: false,
        }
    }

    /// The same for a group of walls, and then of tiles with these prices. The walls all weigh alike, so that
    /// most of the byte is left to tell the others' detours apart.
    pub fn with_walls(shape: Shape, homes: Vec<usize>, blank: usize, prices: &[u32]) -> Self {
        let walls = vec![WALL; homes.len() - prices.len()];
        Self {
            weights: [walls, weights(prices, u32::from(WALL + 1) / LOWER_DIGIT)].concat(),
            ..Self::new(shape, homes, blank, &[])
        }
    }

    /// Makes it the same database in an eighth of the space. All weights must be 1.
    pub fn keep_only_bits(&mut self) {
        assert!(self.weights.iter().all(|&weight| weight == 1));
        self.is_bits = true;
    }

    /// About what the finished database takes.
    pub fn bytes(&self) -> usize {
        self.stored_bytes(database_bytes(self.shape, self.homes.len()))
    }

    pub fn build_cost(&self) -> u64 {
        build_cost(self.shape, self.homes.len())
    }

    pub(super) fn stored_bytes(&self, values: usize) -> usize {
        if self.is_bits { values / 8 } else { values }
    }
}
