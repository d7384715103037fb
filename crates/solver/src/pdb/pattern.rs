//! What a pattern database is for, and what it takes.

use tiles::Shape;

use super::affinity::Candidate;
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

/// Everything that a database's values depend on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub(super) shape: Shape,
    /// The target cell of each member, and of the blank.
    pub(super) homes: Vec<usize>,
    pub(super) blank: usize,
    /// Each member's price in units, rounded down.
    pub(super) weights: Vec<u8>,
    /// Whether only the lowest bit of each value is kept. See [`super::database`].
    pub(super) is_bits: bool,
}

/// By a database's value: the least that it can add to the priced Manhattan distance.
pub type Levels = [u32; 256];

/// Each level is twice the least price of any detours whose weights add up to the value or more. That
/// wins back most of what rounding the weights has lost, and all of it where few prices differ.
fn levels(weights: &[u8], prices: &[u32]) -> Levels {
    let mut levels = [0; 256];
    for value in 1..levels.len() {
        let members = weights
            .iter()
            .zip(prices)
            .filter(|&(&weight, _)| weight > 0);
        let with_last =
            |(&weight, price): (&u8, &u32)| levels[value.saturating_sub(weight.into())] + 2 * price;
        levels[value] = members.map(with_last).min().unwrap_or(0);
    }
    levels
}

impl Pattern {
    /// Also returns what the database's values stand for at these prices.
    ///
    /// Every database has one byte a value. Larger prices are rounded down to a unit that lets the
    /// usual values fit, and sums stop at 255. Both only lower the estimate, and keep it consistent.
    pub fn new(shape: Shape, homes: Vec<usize>, blank: usize, prices: &[u32]) -> (Self, Levels) {
        let mut sorted = prices.to_vec();
        sorted.sort_unstable();
        // The dearest tile is the last to make way, so alone it does not coarsen the unit.
        if let [.., second, dearest] = &mut sorted[..] {
            *dearest = (*dearest).min(2 * *second);
        }
        let common = prices.iter().copied().fold(0, gcd).max(1);
        let unit = common * (sorted.iter().sum::<u32>() / common).div_ceil(255).max(1);
        let weights: Vec<_> = prices
            .iter()
            .map(|price| (price / unit).min(255) as u8)
            .collect();
        let levels = levels(&weights, prices);
        (
            Self {
                shape,
                homes,
                blank,
                weights,
                is_bits: false,
            },
            levels,
        )
    }

    /// [`Self::new`] for these tiles' homes and prices.
    pub fn of_group(
        shape: Shape,
        group: impl IntoIterator<Item = Candidate>,
        blank: usize,
    ) -> (Self, Levels) {
        let (homes, prices): (Vec<_>, Vec<_>) = group
            .into_iter()
            .map(|tile| (tile.home, tile.price))
            .unzip();
        Self::new(shape, homes, blank, &prices)
    }

    /// The same database in an eighth of the space. All weights must be 1.
    pub fn into_bits(self) -> Self {
        assert!(self.weights.iter().all(|&weight| weight == 1));
        Self {
            is_bits: true,
            ..self
        }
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
