//! The open list: a radix heap. Keys near the least have a bucket each, and those further off wait
//! in coarser buckets, so prices of any size are ordered exactly, in constant time a node.

use std::sync::Arc;

use bytemuck::AnyBitPattern;

use crate::solve::resources::{Block, Memory, Stop, prefetch};

const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;
const BUCKETS: usize = 3 * DIGITS;
const NO_CHUNK: u32 = u32::MAX;

pub trait Keyed: AnyBitPattern {
    fn key(&self) -> u32;
}

/// A stack of chunks, all full but the top one.
#[derive(Clone, Copy)]
struct Bucket {
    top: u32,
    /// Nodes in the top chunk. An empty bucket counts as full, so that one test finds both cases.
    filled: u32,
}

pub struct Queue<N> {
    memory: Arc<Memory>,
    /// No key is below this, and its lowest digit is 0.
    base: u32,
    buckets: Box<[Bucket; BUCKETS]>,
    occupied: [u64; BUCKETS / 64],
    segments: Vec<Block<N>>,
    segment_bits: u32,
    /// The chunk under each chunk, in its bucket or among the free ones.
    below: Vec<u32>,
    free: u32,
    len: usize,
}

impl<N: Keyed> Queue<N> {
    const CHUNK: usize = (1024_usize.div_ceil(size_of::<N>())).next_power_of_two();
    const EMPTY: Bucket = Bucket {
        top: NO_CHUNK,
        filled: Self::CHUNK as u32,
    };

    /// Takes memory in steps that are small beside `room`.
    pub fn new(memory: &Arc<Memory>, room: usize) -> Self {
        let segment_bytes = (room / 32).min(6 << 20);
        Self {
            memory: Arc::clone(memory),
            base: 0,
            buckets: Box::new([Self::EMPTY; BUCKETS]),
            occupied: [0; BUCKETS / 64],
            segments: Vec::new(),
            segment_bits: (segment_bytes / size_of::<N>() / Self::CHUNK)
                .max(1)
                .ilog2(),
            below: Vec::new(),
            free: NO_CHUNK,
            len: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes room for a node with this key, which is no less than that of any node last taken.
    #[inline]
    pub fn push(&mut self, key: u32) -> Result<&mut N, Stop> {
        debug_assert!(key >= self.base, "an estimate is not consistent");
        let mut number = (key - self.base) as usize;
        if number >= DIGITS {
            let level = (key ^ self.base).ilog2() / DIGIT_BITS;
            number = level as usize * DIGITS + (key >> (level * DIGIT_BITS)) as usize % DIGITS;
        }
        if self.buckets[number].filled as usize == Self::CHUNK {
            self.add_chunk(number)?;
        }
        let Bucket { top, filled } = self.buckets[number];
        self.buckets[number].filled += 1;
        self.len += 1;
        let (segment, first) = self.address(top);
        Ok(&mut self.segments[segment][first + filled as usize])
    }

    #[inline]
    fn address(&self, chunk: u32) -> (usize, usize) {
        (
            (chunk >> self.segment_bits) as usize,
            (chunk & ((1 << self.segment_bits) - 1)) as usize * Self::CHUNK,
        )
    }

    #[cold]
    fn add_chunk(&mut self, number: usize) -> Result<(), Stop> {
        if self.free == NO_CHUNK {
            if self.below.len() == self.segments.len() << self.segment_bits {
                self.segments.push(Block::dirty(
                    &self.memory,
                    Self::CHUNK << self.segment_bits,
                )?);
            }
            self.free = self.below.len() as u32;
            self.below.push(NO_CHUNK);
        }
        let chunk = self.free;
        self.free = std::mem::replace(&mut self.below[chunk as usize], self.buckets[number].top);
        self.buckets[number] = Bucket {
            top: chunk,
            filled: 0,
        };
        self.occupied[number / 64] |= 1 << (number % 64);
        Ok(())
    }

    fn first_occupied(&self) -> Option<usize> {
        let word = self.occupied.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.occupied[word].trailing_zeros() as usize)
    }

    /// Moves a bucket's top chunk to the end of `nodes`.
    fn take_chunk(&mut self, number: usize, nodes: &mut Vec<N>) {
        let Bucket { top, filled } = self.buckets[number];
        let (segment, first) = self.address(top);
        nodes.extend_from_slice(&self.segments[segment][first..][..filled as usize]);
        self.len -= filled as usize;
        let next = std::mem::replace(&mut self.below[top as usize], self.free);
        self.free = top;
        self.buckets[number] = Bucket {
            top: next,
            ..Self::EMPTY
        };
        if next == NO_CHUNK {
            self.occupied[number / 64] &= !(1 << (number % 64));
        } else {
            let (segment, first) = self.address(next);
            self.segments[segment][first..][..Self::CHUNK]
                .iter()
                .for_each(prefetch);
        }
    }

    /// The least key, which it brings into the finest buckets.
    pub fn least_key(&mut self) -> Result<Option<u32>, Stop> {
        let mut nodes = Vec::new();
        while let Some(number) = self.first_occupied() {
            if number < DIGITS {
                return Ok(Some(self.base + number as u32));
            }
            let shift = (number / DIGITS) as u32 * DIGIT_BITS;
            self.base =
                ((self.base >> shift & !(DIGITS as u32 - 1)) | (number % DIGITS) as u32) << shift;
            while self.buckets[number].top != NO_CHUNK {
                self.take_chunk(number, &mut nodes);
                for node in nodes.drain(..) {
                    *self.push(node.key())? = node;
                }
            }
        }
        Ok(None)
    }

    /// After [`Self::least_key`], takes about `wanted` of the nodes with the least keys.
    pub fn take_least(&mut self, wanted: usize, nodes: &mut Vec<N>) {
        nodes.clear();
        while nodes.len() < wanted
            && let Some(number @ ..DIGITS) = self.first_occupied()
        {
            self.take_chunk(number, nodes);
        }
    }

    /// After [`Self::least_key`], takes all the nodes with that key.
    pub fn take_all_least(&mut self, key: u32, nodes: &mut Vec<N>) {
        nodes.clear();
        let number = key as usize % DIGITS;
        while self.buckets[number].top != NO_CHUNK {
            self.take_chunk(number, nodes);
        }
    }

    /// Takes some of the nodes, wherever they are.
    pub fn take_any(&mut self, nodes: &mut Vec<N>) {
        nodes.clear();
        if let Some(number) = self.first_occupied() {
            self.take_chunk(number, nodes);
        }
    }
}
