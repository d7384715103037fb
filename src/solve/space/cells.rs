//! A board's cells in as few bytes as its size allows.

use bytemuck::{AnyBitPattern, Zeroable};

use super::estimator::Part;
use crate::puzzle::Tile;
use crate::solve::tables::Mask;

const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

pub trait Cells: AnyBitPattern + Eq + Send + Sync {
    /// Wide enough for a bit a cell, on boards that have tables.
    type Mask: bytemuck::Pod + Into<Mask> + Send + Sync;
    /// One part for each table that an estimator may have.
    type Parts: AnyBitPattern + AsRef<[Part<Self::Mask>]> + AsMut<[Part<Self::Mask>]> + Send + Sync;

    const GROUPS: usize = size_of::<Self::Parts>() / size_of::<Part<Self::Mask>>();

    fn narrow(mask: Mask) -> Self::Mask;
    fn tile(&self, cell: usize) -> usize;
    /// Puts a tile into an empty cell, or takes it out again.
    fn toggle(&mut self, tile: usize, cell: usize);
    /// Its high bits are the well-mixed ones.
    fn hash(&self) -> u64;

    /// The board's place in a hash table. It keeps the order of hashes, so that moving to a larger
    /// table reads and writes both in sequence.
    #[inline]
    fn slot(&self, slots: usize) -> usize {
        ((u128::from(self.hash()) * slots as u128) >> 64) as usize
    }

    fn pack(tiles: &[Tile]) -> Self {
        let mut cells = Self::zeroed();
        for (cell, &tile) in tiles.iter().enumerate() {
            cells.toggle(tile.into(), cell);
        }
        cells
    }

    #[inline]
    fn slid(mut self, from: usize, blank: usize) -> Self {
        let tile = self.tile(from);
        self.toggle(tile, from);
        self.toggle(tile, blank);
        self
    }
}

/// Four bits a cell, for up to 16 cells.
pub type Nibbles = u64;
/// Five bits a cell, for up to 25 cells.
pub type Quintets = [u64; 2];
/// Two bytes a cell. Boards this large have no tables.
pub type Wide<const CELLS: usize> = [u16; CELLS];

impl Cells for Nibbles {
    type Mask = u16;
    type Parts = [Part<u16>; 3];

    #[inline]
    fn narrow(mask: Mask) -> u16 {
        mask as u16
    }

    #[inline]
    fn tile(&self, cell: usize) -> usize {
        (self >> (4 * cell) & 15) as usize
    }

    #[inline]
    fn toggle(&mut self, tile: usize, cell: usize) {
        *self ^= (tile as u64) << (4 * cell);
    }

    #[inline]
    fn hash(&self) -> u64 {
        (self ^ self >> 31).wrapping_mul(GOLDEN_RATIO)
    }
}

impl Cells for Quintets {
    type Mask = u32;
    type Parts = [Part<u32>; 5];

    #[inline]
    fn narrow(mask: Mask) -> u32 {
        mask
    }

    #[inline]
    fn tile(&self, cell: usize) -> usize {
        (bytemuck::cast::<_, u128>(*self) >> (5 * cell) & 31) as usize
    }

    #[inline]
    fn toggle(&mut self, tile: usize, cell: usize) {
        *self = bytemuck::cast(bytemuck::cast::<_, u128>(*self) ^ (tile as u128) << (5 * cell));
    }

    #[inline]
    fn hash(&self) -> u64 {
        Cells::hash(&(Cells::hash(&self[0]) ^ self[1]))
    }
}

impl<const CELLS: usize> Cells for Wide<CELLS>
where
    Self: bytemuck::Pod + Zeroable,
{
    type Mask = u16;
    type Parts = [Part<u16>; 0];

    fn narrow(mask: Mask) -> u16 {
        mask as u16
    }

    #[inline]
    fn tile(&self, cell: usize) -> usize {
        self[cell].into()
    }

    #[inline]
    fn toggle(&mut self, tile: usize, cell: usize) {
        self[cell] ^= tile as u16;
    }

    #[inline]
    fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(self))
    }
}
