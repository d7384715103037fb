//! Where each placement of a group is in a database. All groups of one size on one shape share this.

use std::sync::Arc;

use tiles::Shape;

use super::layouts::{Cover, Layouts};
use super::orders::{Orders, row_bytes};
use crate::resources::{Lease, Memory, Stop};
use crate::space::{Mask, Placement};

/// A member's step from one cell to the next.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Slide {
    ends: Mask,
    /// The other cells that come before each end in reading order.
    before_from: Mask,
    before_to: Mask,
    /// Where the blank then is.
    pub from: u8,
}

impl Slide {
    pub fn new(from: usize, to: usize) -> Self {
        let ends = 1 << from | 1 << to;
        let before = |cell: usize| ((1 << cell) - 1) & !ends;
        Self {
            ends,
            before_from: before(from),
            before_to: before(to),
            from: from as u8,
        }
    }
}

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
    #[inline(always)]
    pub fn locate(&self, cells: impl IntoIterator<Item = usize>) -> Placement {
        self.orders.locate(cells)
    }

    #[inline(always)]
    pub fn slide(&self, Placement { covered, order }: Placement, slide: &Slide) -> Placement {
        Placement {
            covered: covered ^ slide.ends,
            order: self.order_after(order, covered, slide),
        }
    }

    /// `covered` may be from before the slide or after it.
    #[inline(always)]
    pub fn order_after(&self, order: u16, covered: Mask, slide: &Slide) -> u16 {
        let place = |before: Mask| (covered & before).count_ones() as usize;
        (self.orders).after_move(order, place(slide.before_from), place(slide.before_to))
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

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.orders.size
    }

    /// The number of values in a database.
    pub(super) fn len(&self) -> usize {
        self.layouts.rows() * self.row_len
    }
}
