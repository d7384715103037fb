//! Additive pattern tables.
//!
//! A table covers one group of tiles. For each way to place them and the blank's region, it holds
//! the least total price of the *detours*, the steps away from home, that they must make when all
//! other tiles are free. Each detour adds twice its price to the priced Manhattan distance.

mod affinity;
mod cache;
mod fill;
mod groups;
mod index;
mod layouts;
mod orders;
mod partitions;
mod relax;
mod store;
mod table;
#[cfg(test)]
mod tests;

pub use affinity::Candidate;
pub use cache::{Cache, CachedTable};
pub use groups::{choose_groups, group_sizes};
pub use index::{Index, Location};
pub use layouts::{Cover, Mask};
pub use orders::MAX_GROUP;
pub use partitions::{MOST_PARTITIONS, for_equal_prices};
pub use store::Store;
pub use table::Table;

use super::problem::gcd;
use crate::puzzle::Shape;
use layouts::Layouts;
use orders::LANES;

/// No board with more cells has tables.
pub const MAX_CELLS: usize = Mask::BITS as usize;

/// About what a table for `size` tiles takes in memory.
pub fn table_bytes(shape: Shape, size: usize) -> usize {
    // Larger groups cut the free cells into more regions, and narrow boards are cut more easily.
    let regions = 1.0
        + (size * size) as f64 / (shape.cells() * shape.width().min(shape.height())) as f64 * 2.0;
    (layouts::cover_count(shape, size) as f64 * regions) as usize * orders::row_bytes(size)
}

/// What the index that such tables share takes.
pub fn index_bytes(shape: Shape, size: usize) -> usize {
    Layouts::bytes(shape, size) + layouts::cover_count(shape, size) * size_of::<Cover>()
}

/// About how long such a table takes to build, in expansions of a best-first search.
pub fn build_cost(shape: Shape, size: usize) -> u64 {
    // Starting on a row costs about as much as three of its vectors, and larger groups take more sweeps.
    let sweep =
        layouts::link_count(shape, size) as u64 * (orders::row_bytes(size) / LANES + 3) as u64;
    sweep * size.saturating_sub(2).max(1) as u64 / 72
}

/// Everything that a table's values depend on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    shape: Shape,
    /// The target cell of each member, and of the blank.
    homes: Vec<usize>,
    blank: usize,
    /// Each member's price in units, rounded down.
    weights: Vec<u8>,
    /// Whether only the lowest bit of each value is kept. See [`table`].
    is_bits: bool,
}

impl Pattern {
    /// Also returns the unit: the price that 1 stands for in the table.
    ///
    /// Every table has one byte a value. Larger prices are rounded down to a unit that lets the
    /// usual values fit, and sums stop at 255. Both only lower the estimate, and keep it consistent.
    pub fn new(shape: Shape, homes: Vec<usize>, blank: usize, prices: &[u32]) -> (Self, u32) {
        let mut sorted = prices.to_vec();
        sorted.sort_unstable();
        // The dearest tile is the last to make way, so alone it does not coarsen the unit.
        if let [.., second, dearest] = &mut sorted[..] {
            *dearest = (*dearest).min(2 * *second);
        }
        let common = prices.iter().copied().fold(0, gcd).max(1);
        let unit = common * (sorted.iter().sum::<u32>() / common).div_ceil(255).max(1);
        let weights = prices
            .iter()
            .map(|price| (price / unit).min(255) as u8)
            .collect();
        (
            Self {
                shape,
                homes,
                blank,
                weights,
                is_bits: false,
            },
            unit,
        )
    }

    /// The same table in an eighth of the space. All weights must be 1.
    pub fn into_bits(self) -> Self {
        assert!(self.weights.iter().all(|&weight| weight == 1));
        Self {
            is_bits: true,
            ..self
        }
    }

    /// About what the finished table takes.
    pub fn bytes(&self) -> usize {
        self.stored_bytes(table_bytes(self.shape, self.homes.len()))
    }

    pub fn build_cost(&self) -> u64 {
        build_cost(self.shape, self.homes.len())
    }

    fn stored_bytes(&self, values: usize) -> usize {
        if self.is_bits { values / 8 } else { values }
    }
}
