//! A value on its way from a database.

use crate::heuristic::Member;
use crate::resources::prefetch;

#[derive(Clone, Copy)]
pub struct LookUp<'a> {
    byte: &'a u8,
    /// In a database of bits, which bit of the byte is wanted.
    bit: u8,
}

impl<'a> LookUp<'a> {
    /// For a tile that is in no group.
    pub const NONE: Self = Self { byte: &0, bit: 0 };

    #[inline(always)]
    pub fn start<const BITS: bool>(member: &Member<'a>, offset: usize) -> Self {
        let byte = &member.values[if BITS { offset / 8 } else { offset }];
        prefetch(byte);
        let bit = offset as u8 % 8;
        Self { byte, bit }
    }

    #[inline(always)]
    pub fn value<const BITS: bool>(self) -> u8 {
        if BITS {
            (u32::from(*self.byte) >> (self.bit % 32) & 1) as u8
        } else {
            *self.byte
        }
    }
}
