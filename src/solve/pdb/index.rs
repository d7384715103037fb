//! Where each placement of a group is in a database. All groups of one size on one shape share this.

use std::sync::Arc;

use super::layouts::{Cover, Layouts};
use super::masks::place;
use super::orders::{Orders, row_bytes};
use crate::puzzle::Shape;
use crate::solve::resources::{Lease, Memory, Stop};
use crate::solve::space::{Mask, Placement};

pub struct Index {
    pub(super) layouts: Layouts,
    pub(super) orders: Orders,
    row_len: usize,
    _lease: Lease,
}

impl Index {
    pub(super) fn new(shape: Shape, size: usize, memory: &Arc<Memory>) -> Result<Self, Stop> {
        let lease = memory.lease(Layouts::bytes(shape, size))?;
        Ok(Self {
            layouts: Layouts::new(shape, size, memory)?,
            orders: Orders::new(size),
            row_len: row_bytes(size),
            _lease: lease,
        })
    }

    /// Finds the placement with the members in `cells`.
    pub fn locate(&self, cells: &[usize]) -> Placement {
        Placement {
            covered: cells.iter().map(|cell| 1 << cell).sum(),
            order: self.orders.number(cells),
        }
    }

    /// The placement after a member has slid from one cell to the next.
    #[inline(always)]
    pub fn slide(
        &self,
        Placement { covered, order }: Placement,
        from: usize,
        to: usize,
    ) -> Placement {
        let covered = covered ^ 1 << from ^ 1 << to;
        let order = self.order_after(order, covered, from, to);
        Placement { covered, order }
    }

    /// The order after such a move, given the cells that are then covered.
    #[inline(always)]
    pub fn order_after(&self, order: u16, covered: Mask, from: usize, to: usize) -> u16 {
        let others = covered ^ 1 << to;
        (self.orders).after_move(order, place(others, from), place(others, to))
    }

    /// The position of a placement's value in a database.
    pub fn offset(&self, Placement { covered, order }: Placement, blank: usize) -> usize {
        self.offset_in_row(self.layouts.row(covered, blank), order)
    }

    /// [`Self::offset`], for a board of up to 16 cells.
    #[inline(always)]
    pub fn compact_offset(&self, Placement { covered, order }: Placement, blank: usize) -> usize {
        self.offset_in_row(self.layouts.compact_row(covered, blank), order)
    }

    /// What tells a placement's row. On larger boards these are too many for the processor's cache, so
    /// a search fetches them first.
    #[inline(always)]
    pub fn cover(&self, placement: Placement) -> &Cover {
        self.layouts.cover(placement.covered)
    }

    #[inline(always)]
    pub fn offset_in_row(&self, row: usize, order: u16) -> usize {
        row * self.row_len + usize::from(order)
    }

    /// The number of values in a database.
    pub(super) fn len(&self) -> usize {
        self.layouts.rows() * self.row_len
    }
}
