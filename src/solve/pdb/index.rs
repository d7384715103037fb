//! Where each placement of a group is in a database. All groups of one size on one shape share this.

use std::sync::Arc;

use super::layouts::{Cover, Layouts, place};
use super::orders::{Orders, row_bytes};
use crate::puzzle::Shape;
use crate::solve::resources::{Lease, Memory, Stop};
use crate::solve::space::Mask;

pub struct Index {
    pub(super) layouts: Layouts,
    pub(super) orders: Orders,
    row_len: usize,
    _lease: Lease,
}

/// A placement of a group, and its position in a database.
#[derive(Clone, Copy)]
pub struct Location {
    pub covered: Mask,
    pub order: u16,
    pub offset: usize,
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
    pub fn locate(&self, cells: &[usize], blank: usize) -> Location {
        let (covered, order) = (
            cells.iter().map(|cell| 1 << cell).sum(),
            self.orders.number(cells),
        );
        Location {
            covered,
            order,
            offset: self.offset(self.layouts.row(covered, blank), order),
        }
    }

    /// Finds a placement again after a member has slid from one cell to the next. `is_compact` says
    /// whether the board is; as a constant, it removes a branch.
    #[inline(always)]
    pub fn after_move(
        &self,
        covered: Mask,
        order: u16,
        from: usize,
        to: usize,
        is_compact: bool,
    ) -> Location {
        let (covered, order) = self.slide(covered, order, from, to);
        let row = if is_compact {
            self.layouts.compact_row(covered, from)
        } else {
            self.cover(covered).row(from)
        };
        Location {
            covered,
            order,
            offset: self.offset(row, order),
        }
    }

    /// The first step of [`Self::after_move`], which reads only small arrays.
    #[inline(always)]
    pub fn slide(&self, covered: Mask, order: u16, from: usize, to: usize) -> (Mask, u16) {
        let next = covered ^ 1 << from ^ 1 << to;
        (
            next,
            self.orders
                .after_move(order, place(covered, from), place(next, to)),
        )
    }

    #[inline(always)]
    pub fn cover(&self, covered: Mask) -> &Cover {
        self.layouts.cover(covered)
    }

    #[inline(always)]
    pub fn offset(&self, row: usize, order: u16) -> usize {
        row * self.row_len + usize::from(order)
    }

    /// The number of values in a database.
    pub(super) fn len(&self) -> usize {
        self.layouts.rows() * self.row_len
    }
}
