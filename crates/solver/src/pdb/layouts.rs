//! Numbers the rows of a database. A row is a set of covered cells together with the free region that
//! holds the blank. Rows depend on neither the prices, the tiles nor the goal, so databases share them.

use std::sync::{Arc, OnceLock};

use bytemuck::{Pod, Zeroable};
use tiles::Shape;

use super::masks::{cover_count, link_count, masks, regions};
use super::sweeps::{Link, Sweep, sweeps};
use crate::resources::{Block, Memory, Stop};
use crate::space::Mask;

pub struct Layouts {
    shape: Shape,
    size: usize,
    /// A set's rank among those of its size is the sum of an entry for each half of its mask.
    low_bits: usize,
    low_ranks: Vec<u16>,
    high_ranks: Vec<u32>,
    covers: Block<Cover>,
    /// A shorter way for boards of up to 16 cells, by mask: the first row, above three bits for each cell's region.
    compact: Vec<u64>,
    rows: usize,
    sweeps: OnceLock<[Sweep; 2]>,
}

/// The rows of one set of covered cells.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Cover {
    first_row: u32,
    /// The three bits of each free cell's region. No group leaves more than 8 regions.
    region_bits: [Mask; 3],
}

// SAFETY: every field is made of plain integers, for which zero is valid.
unsafe impl Zeroable for Cover {}
// SAFETY: so are any other bits, and all fields are of one size, so there is no padding.
unsafe impl Pod for Cover {}

impl Cover {
    pub const NONE: Self = Self {
        first_row: 0,
        region_bits: [0; 3],
    };

    #[inline(always)]
    pub fn row(&self, blank: usize) -> usize {
        let [one, two, four] = self.region_bits;
        (self.first_row + (one >> blank & 1) + 2 * (two >> blank & 1) + 4 * (four >> blank & 1))
            as usize
    }
}

impl Layouts {
    pub fn new(shape: Shape, size: usize, memory: &Arc<Memory>) -> Result<Self, Stop> {
        let low_bits = shape.cells().div_ceil(2);
        let mut layouts = Self {
            shape,
            size,
            low_bits,
            low_ranks: vec![0; 1 << low_bits],
            high_ranks: vec![0; 1 << (shape.cells() - low_bits)],
            covers: Block::dirty(memory, cover_count(shape, size))?,
            compact: vec![
                0;
                if shape.is_compact() {
                    1 << shape.cells()
                } else {
                    0
                }
            ],
            rows: 0,
            sweeps: OnceLock::new(),
        };
        let mut last_high = usize::MAX;
        for (rank, covered) in (0..).zip(masks(shape, size)) {
            let (high, low) = layouts.halves(covered);
            if high != last_high {
                (layouts.high_ranks[high], last_high) = (rank, high);
            }
            layouts.low_ranks[low] = (rank - layouts.high_ranks[high]) as u16;
            let mut cover = Cover {
                first_row: layouts.rows as u32,
                region_bits: [0; 3],
            };
            for (number, region) in regions(shape, covered).enumerate() {
                assert!(
                    number < 8,
                    "{size} tiles split a {shape} board into too many regions"
                );
                for (bit, cells) in cover.region_bits.iter_mut().enumerate() {
                    *cells |= region * (number >> bit & 1) as Mask;
                }
                layouts.rows += 1;
            }
            if let Some(compact) = layouts.compact.get_mut(covered as usize) {
                let region =
                    |cell| (cover.row(cell) as u64 - u64::from(cover.first_row)) << (3 * cell);
                *compact =
                    u64::from(cover.first_row) << 48 | (0..shape.cells()).map(region).sum::<u64>();
            }
            layouts.covers[rank as usize] = cover;
        }
        Ok(layouts)
    }

    /// Enough for the sweeps and the ranks. The covers count themselves.
    pub fn bytes(shape: Shape, size: usize) -> usize {
        (8 << shape.cells().min(16))
            + cover_count(shape, size) * 64
            + link_count(shape, size) * size_of::<Link>()
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline(always)]
    fn halves(&self, covered: Mask) -> (usize, usize) {
        (
            covered as usize >> self.low_bits,
            covered as usize & ((1 << self.low_bits) - 1),
        )
    }

    pub fn row(&self, covered: Mask, blank: usize) -> usize {
        if self.shape.is_compact() {
            self.compact_row(covered, blank)
        } else {
            self.cover(covered).row(blank)
        }
    }

    #[inline(always)]
    pub fn compact_row(&self, covered: Mask, blank: usize) -> usize {
        let cover = self.compact[covered as usize];
        ((cover >> 48) + (cover >> (3 * blank) & 7)) as usize
    }

    #[inline(always)]
    pub fn cover(&self, covered: Mask) -> &Cover {
        let (high, low) = self.halves(covered);
        &self.covers[(self.high_ranks[high] + u32::from(self.low_ranks[low])) as usize]
    }

    /// Only filling a database needs these, so a cached database never pays for them.
    pub fn sweeps(&self) -> &[Sweep; 2] {
        let row_of = |covered, blank| self.row(covered, blank);
        (self.sweeps).get_or_init(|| sweeps(self.shape, self.size, row_of))
    }
}
