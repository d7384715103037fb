//! Finds the cells that a group of tiles covers, which saves a node from carrying them.

use super::cells::{Cells, MAX_CELLS, Mask};
use super::instructions::Instructions;

/// By tile: the high bit, if the tile is in the set.
#[derive(Clone, Copy)]
pub struct TileSet([u8; MAX_CELLS]);

impl TileSet {
    pub fn new(tiles: impl Iterator<Item = usize>) -> Self {
        let mut set = [0; MAX_CELLS];
        for tile in tiles {
            set[tile] = 0x80;
        }
        Self(set)
    }
}

/// A board of up to 25 cells, with a byte for each.
#[derive(Clone, Copy)]
pub struct Unpacked {
    tiles: [u8; MAX_CELLS],
    #[cfg_attr(
        not(target_arch = "x86_64"),
        expect(dead_code, reason = "there is only the portable loop")
    )]
    instructions: Instructions,
}

impl Unpacked {
    #[inline(always)]
    pub fn new<C: Cells>(cells: &C, instructions: Instructions) -> Self {
        let mut tiles = [0; MAX_CELLS];
        #[cfg(target_arch = "x86_64")]
        if instructions.has_avx2() {
            // SAFETY: the processor has AVX2.
            tiles = unsafe { avx2::unpack(cells) };
            return Self {
                tiles,
                instructions,
            };
        }
        for (cell, tile) in tiles[..C::CELLS].iter_mut().enumerate() {
            *tile = cells.tile(cell) as u8;
        }
        Self {
            tiles,
            instructions,
        }
    }

    #[inline(always)]
    pub fn covered_by<C: Cells>(&self, set: &TileSet) -> Mask {
        #[cfg(target_arch = "x86_64")]
        if self.instructions.has_avx2() {
            // SAFETY: the processor has AVX2.
            return unsafe { avx2::covered::<C>(self.tiles, set.0) };
        }
        self.tiles[..C::CELLS].iter().rfold(0, |covered, &tile| {
            covered << 1 | Mask::from(set.0[usize::from(tile) % MAX_CELLS] >> 7)
        })
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{
        _mm_and_si128, _mm_cvtsi64_si128, _mm_movemask_epi8, _mm_set1_epi8, _mm_shuffle_epi8,
        _mm_srli_epi16, _mm_unpacklo_epi8, _mm256_add_epi8, _mm256_broadcastsi128_si256,
        _mm256_movemask_epi8, _mm256_mullo_epi16, _mm256_or_si256, _mm256_packus_epi16,
        _mm256_set1_epi8, _mm256_shuffle_epi8, _mm256_srli_epi16, _mm256_zextsi128_si256,
    };

    use bytemuck::cast;

    use super::{Cells, MAX_CELLS, Mask};
    use crate::space::Quintets;

    type Bytes = [u8; MAX_CELLS];

    /// For each of two vectors of words, which are then packed half by half: the two bytes that hold each
    /// cell's five bits, and the factor that brings those to the top of the word.
    const WINDOWS: [([[u8; 2]; 16], [u16; 16]); 2] = {
        let (mut windows, mut cell) = ([([[0; 2]; 16], [0; 16]); 2], 0);
        while cell < Quintets::CELLS {
            let ((bytes, factors), word) = (&mut windows[cell / 8 % 2], cell / 16 * 8 + cell % 8);
            let byte = (5 * cell / 8) as u8;
            (bytes[word], factors[word]) = ([byte, byte + 1], 1 << (11 - 5 * cell % 8));
            cell += 1;
        }
        windows
    };

    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn unpack<C: Cells>(cells: &C) -> Bytes {
        if C::IS_COMPACT {
            let pairs = _mm_cvtsi64_si128(cast(*cells));
            let both = _mm_unpacklo_epi8(pairs, _mm_srli_epi16::<4>(pairs));
            return cast(_mm256_zextsi128_si256(_mm_and_si128(
                both,
                _mm_set1_epi8(15),
            )));
        }
        let bits = _mm256_broadcastsi128_si256(cast(*cells));
        let words = |(bytes, factors): ([[u8; 2]; 16], [u16; 16])| {
            let windows = _mm256_shuffle_epi8(bits, cast(bytes));
            _mm256_srli_epi16::<11>(_mm256_mullo_epi16(windows, cast(factors)))
        };
        cast(_mm256_packus_epi16(words(WINDOWS[0]), words(WINDOWS[1])))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn covered<C: Cells>(tiles: Bytes, set: Bytes) -> Mask {
        let [low, high] = cast(set);
        if C::IS_COMPACT {
            let [tiles, _] = cast(tiles);
            return _mm_movemask_epi8(_mm_shuffle_epi8(low, tiles)) as Mask;
        }
        // A shuffle looks among 16 bytes, and gives 0 for a place whose high bit is set.
        let look_up = |half, shift| {
            let places = _mm256_add_epi8(cast(tiles), _mm256_set1_epi8(shift));
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(half), places)
        };
        _mm256_movemask_epi8(_mm256_or_si256(look_up(low, 0x70), look_up(high, -16))) as Mask
    }
}

#[cfg(test)]
mod tests {
    use tiles::Tile;

    use super::*;
    use crate::space::{Nibbles, Quintets, with_best_instructions};

    fn check<C: Cells>(instructions: Instructions) {
        for turn in 0..C::CELLS {
            let board: Vec<_> = (0..C::CELLS)
                .map(|cell| ((7 * cell + turn) % C::CELLS) as Tile)
                .collect();
            let unpacked = Unpacked::new(&C::pack(&board), instructions);
            for every in 1..5 {
                let is_member = |tile: usize| tile > 0 && tile.is_multiple_of(every);
                let set = TileSet::new((0..C::CELLS).filter(|&tile| is_member(tile)));
                let expected: Mask = (0..C::CELLS)
                    .map(|cell| Mask::from(is_member(board[cell].into())) << cell)
                    .sum();
                assert_eq!(unpacked.covered_by::<C>(&set), expected);
            }
        }
    }

    #[test]
    fn every_tile_is_found_in_every_cell_with_either_instructions() {
        for instructions in [Instructions::PORTABLE, with_best_instructions(|best| best)] {
            check::<Nibbles>(instructions);
            check::<Quintets>(instructions);
        }
    }
}
