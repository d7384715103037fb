//! A board's cells in as few bytes as its size allows.

use bytemuck::Pod;
use tiles::Tile;

/// A set of cells, a bit each.
pub type Mask = u32;
/// No board with more cells has databases.
pub const MAX_CELLS: usize = Mask::BITS as usize;

/// Where a group of tiles is: the cells that it covers, and the number of the order that it reads in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub covered: Mask,
    pub order: u16,
}

/// The lowest bit of each of eight bytes.
#[inline(always)]
pub fn lowest_bits(bytes: u64) -> u8 {
    ((bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// # Safety
/// A best-first node of this packing must have no padding. `best_first::node` asserts that for each.
pub unsafe trait Cells: Pod + Eq + Send + Sync {
    /// For each group that a heuristic may have: all that a depth-first node remembers of it, and the order
    /// and the value that a best-first node does.
    type GroupStates: Pod + AsRef<[u64]> + AsMut<[u64]> + Send + Sync;
    type Orders: Pod + AsRef<[u16]> + AsMut<[u16]> + Send + Sync;
    type Values: Pod + AsRef<[u8]> + AsMut<[u8]> + Send + Sync;
    /// Fills a best-first node to its alignment.
    type Padding: Pod + Send + Sync;

    /// The most that fit.
    const CELLS: usize;
    const GROUPS: usize = size_of::<Self::Values>();
    const IS_COMPACT: bool = size_of::<Self>() == 8;

    fn tile(&self, cell: usize) -> usize;
    /// Puts a tile into an empty cell, or takes it out again.
    fn toggle(&mut self, tile: usize, cell: usize);
    /// Its high bits are the well-mixed ones.
    fn hash(&self) -> u64;

    /// The board's place in a hash table.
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
pub type Quintets = [u32; 4];
/// Two bytes a cell. Boards this large have no pattern databases.
pub type Wide<const PAIRS: usize> = [[u16; 2]; PAIRS];

// SAFETY: see the trait.
unsafe impl Cells for Nibbles {
    type GroupStates = [u64; 3];
    type Values = [u8; 3];
    type Orders = [u16; 3];
    type Padding = ();

    const CELLS: usize = 16;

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

// SAFETY: see the trait.
unsafe impl Cells for Quintets {
    type GroupStates = [u64; 5];
    type Values = [u8; 5];
    type Orders = [u16; 5];
    type Padding = ();

    const CELLS: usize = 25;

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
        let [low, high]: [u64; 2] = bytemuck::cast(*self);
        Cells::hash(&(Cells::hash(&low) ^ high))
    }
}

// SAFETY: see the trait. Any number of pairs fills a multiple of four bytes, so one assertion serves for all.
unsafe impl<const PAIRS: usize> Cells for Wide<PAIRS>
where
    Self: Pod,
{
    type GroupStates = [u64; 0];
    type Values = [u8; 0];
    type Orders = [u16; 0];
    type Padding = u16;

    const CELLS: usize = 2 * PAIRS;

    #[inline]
    fn tile(&self, cell: usize) -> usize {
        self.as_flattened()[cell].into()
    }

    #[inline]
    fn toggle(&mut self, tile: usize, cell: usize) {
        self.as_flattened_mut()[cell] ^= tile as u16;
    }

    #[inline]
    fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(self))
    }
}
