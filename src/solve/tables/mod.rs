//! Additive pattern tables.
//!
//! A table covers one group of tiles. For each way to place them and the blank's region, it holds
//! the least total price of the *detours*, the steps away from home, that they must make when all
//! other tiles are free. Each detour adds twice its price to the priced Manhattan distance.

mod cache;
mod fill;
mod groups;
mod layouts;
mod orders;
mod relax;
mod store;
#[cfg(test)]
mod tests;

pub use cache::{Cache, CachedTable};
pub use groups::{Candidate, choose_groups, group_sizes};
pub use layouts::Mask;
pub use orders::MAX_GROUP;
pub use store::Store;

use std::sync::Arc;

use memmap2::Mmap;

use super::problem::gcd;
use super::resources::{Block, Clock, Lease, Memory, Stop};
use crate::puzzle::Shape;
use layouts::{Layouts, place};
use orders::{LANES, Orders};

/// About what a table for `size` tiles takes in memory.
pub fn table_bytes(shape: Shape, size: usize) -> usize {
    // Larger groups cut the free cells into more regions, and narrow boards are cut more easily.
    let regions = 1.0
        + (size * size) as f64 / (shape.cells() * shape.width().min(shape.height())) as f64 * 2.0;
    (layouts::cover_count(shape, size) as f64 * regions) as usize * orders::row_bytes(size)
}

/// What the index that such tables share takes.
pub fn index_bytes(shape: Shape, size: usize) -> usize {
    Layouts::bytes(shape, size)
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
            },
            unit,
        )
    }
}

/// Where each placement of a group is in a table. All groups of one size on one shape share it.
pub struct Index {
    pub layouts: Layouts,
    pub orders: Orders,
    _lease: Lease,
}

/// A placement of a group, and its position in a table.
#[derive(Clone, Copy)]
pub struct Location {
    pub covered: Mask,
    pub order: u16,
    pub offset: usize,
}

impl Index {
    fn new(shape: Shape, size: usize, memory: &Arc<Memory>) -> Result<Self, Stop> {
        let lease = memory.lease(Layouts::bytes(shape, size))?;
        Ok(Self {
            layouts: Layouts::new(shape, size),
            orders: Orders::new(size),
            _lease: lease,
        })
    }

    /// Finds the placement with the members in `cells`.
    pub fn locate(&self, cells: &[usize], blank: usize) -> Location {
        self.location(
            cells.iter().map(|cell| 1 << cell).sum(),
            self.orders.number(cells),
            blank,
        )
    }

    /// Finds a placement again after a member has slid from one cell to the next.
    #[inline(always)]
    pub fn after_move(&self, covered: Mask, order: u16, from: usize, to: usize) -> Location {
        let next = covered ^ 1 << from ^ 1 << to;
        self.location(
            next,
            self.orders
                .after_move(order, place(covered, from), place(next, to)),
            from,
        )
    }

    #[inline(always)]
    fn location(&self, covered: Mask, order: u16, blank: usize) -> Location {
        let offset =
            self.layouts.row(covered, blank) * self.orders.runs() * LANES + usize::from(order);
        Location {
            covered,
            order,
            offset,
        }
    }

    fn table_bytes(&self) -> usize {
        self.layouts.rows() * self.orders.runs() * LANES
    }
}

pub struct Table {
    pub index: Arc<Index>,
    values: Values,
}

enum Values {
    Built(Block<u8>),
    Mapped { file: Mmap, _lease: Lease },
}

impl Table {
    fn build(
        pattern: &Pattern,
        index: Arc<Index>,
        memory: &Arc<Memory>,
        clock: &Clock,
    ) -> Result<Self, Stop> {
        let mut values = Block::dirty(memory, index.table_bytes())?;
        fill::fill(&mut values, pattern, &index, clock)?;
        Ok(Self {
            index,
            values: Values::Built(values),
        })
    }

    pub fn values(&self) -> &[u8] {
        match &self.values {
            Values::Built(block) => block,
            Values::Mapped { file, .. } => &file[..self.index.table_bytes()],
        }
    }
}
