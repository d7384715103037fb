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

/// A stack of chunks, all full but the top one. These are the addresses of its unused part, which is
/// empty if the bucket is.
#[derive(Clone, Copy, Default)]
struct Bucket {
    next: usize,
    end: usize,
}

pub struct Queue<N> {
    memory: Arc<Memory>,
    /// No key is below this, and its lowest digit is 0.
    base: u32,
    buckets: Box<[Bucket; BUCKETS]>,
    /// The top chunk of each bucket.
    tops: Box<[u32; BUCKETS]>,
    occupied: [u64; BUCKETS / 64],
    segments: Vec<Block<N>>,
    chunks_in_a_segment: u32,
    /// The chunk under each chunk, in its bucket or among the free ones.
    below: Vec<u32>,
    free: u32,
    chunks_in_use: usize,
}

fn boxed<T: Copy>(value: T) -> Box<[T; BUCKETS]> {
    vec![value; BUCKETS]
        .try_into()
        .unwrap_or_else(|_| unreachable!("the lengths are equal"))
}

impl<N: Keyed> Queue<N> {
    const CHUNK: usize = 1536_usize.div_ceil(size_of::<N>());

    /// Takes memory in steps that are small beside `room`.
    pub fn new(memory: &Arc<Memory>, room: usize) -> Self {
        let segment_bytes = 1 << (room / 32).clamp(1, 2 << 20).ilog2();
        Self {
            memory: Arc::clone(memory),
            base: 0,
            buckets: boxed(Bucket::default()),
            tops: boxed(NO_CHUNK),
            occupied: [0; BUCKETS / 64],
            segments: Vec::new(),
            chunks_in_a_segment: (segment_bytes / size_of::<N>() / Self::CHUNK).max(1) as u32,
            below: Vec::new(),
            free: NO_CHUNK,
            chunks_in_use: 0,
        }
    }

    /// A measure of how many nodes there are, and 0 only if there are none.
    pub fn size(&self) -> usize {
        self.chunks_in_use
    }

    /// Makes room for a node with this key, which is no less than that of any node last taken.
    #[inline(always)]
    pub fn push(&mut self, key: u32) -> Result<&mut N, Stop> {
        debug_assert!(key >= self.base, "an estimate is not consistent");
        let mut number = key.wrapping_sub(self.base) as usize;
        if number >= DIGITS {
            let level = (key ^ self.base).ilog2() / DIGIT_BITS;
            number = level as usize * DIGITS + (key >> (level * DIGIT_BITS)) as usize % DIGITS;
        }
        if self.buckets[number].next == self.buckets[number].end {
            self.add_chunk(number)?;
        }
        let slot = std::ptr::with_exposed_provenance_mut::<N>(self.buckets[number].next);
        self.buckets[number].next += size_of::<N>();
        prefetch(slot.wrapping_byte_add(128));
        // SAFETY: `add_chunk` points a bucket at a chunk of a segment that the queue owns and never
        // moves, and the test above keeps `next` inside it. Any bits are a valid `N`.
        Ok(unsafe { &mut *slot })
    }

    fn chunk(&self, chunk: u32) -> &[N] {
        let (segment, place) = (
            chunk / self.chunks_in_a_segment,
            chunk % self.chunks_in_a_segment,
        );
        &self.segments[segment as usize][place as usize * Self::CHUNK..][..Self::CHUNK]
    }

    #[cold]
    fn add_chunk(&mut self, number: usize) -> Result<(), Stop> {
        if self.free == NO_CHUNK {
            if self.below.len() == self.segments.len() * self.chunks_in_a_segment as usize {
                self.segments.push(Block::dirty(
                    &self.memory,
                    Self::CHUNK * self.chunks_in_a_segment as usize,
                )?);
            }
            self.free = self.below.len() as u32;
            self.below.push(NO_CHUNK);
        }
        let chunk = self.free;
        self.free = std::mem::replace(&mut self.below[chunk as usize], self.tops[number]);
        let addresses = self.chunk(chunk).as_ptr_range();
        self.buckets[number] = Bucket {
            next: addresses.start.addr(),
            end: addresses.end.addr(),
        };
        self.tops[number] = chunk;
        self.occupied[number / 64] |= 1 << (number % 64);
        self.chunks_in_use += 1;
        Ok(())
    }

    fn first_occupied(&self) -> Option<usize> {
        let word = self.occupied.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.occupied[word].trailing_zeros() as usize)
    }

    /// Moves a bucket's top chunk to the end of `nodes`.
    fn take_chunk(&mut self, number: usize, nodes: &mut Vec<N>) {
        let (top, Bucket { next, end }) =
            (self.tops[number], std::mem::take(&mut self.buckets[number]));
        nodes.extend_from_slice(&self.chunk(top)[..Self::CHUNK - (end - next) / size_of::<N>()]);
        self.tops[number] = std::mem::replace(&mut self.below[top as usize], self.free);
        self.free = top;
        self.chunks_in_use -= 1;
        match self.tops[number] {
            NO_CHUNK => self.occupied[number / 64] &= !(1 << (number % 64)),
            below => self
                .chunk(below)
                .iter()
                .step_by((64 / size_of::<N>()).max(1))
                .for_each(|node| prefetch(node)),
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
            while self.tops[number] != NO_CHUNK {
                self.take_chunk(number, &mut nodes);
                for node in nodes.drain(..) {
                    *self.push(node.key())? = node;
                }
            }
        }
        Ok(None)
    }

    /// After [`Self::least_key`], takes at most `most`, which is no less than a chunk, of the nodes with the least keys.
    pub fn take_least(&mut self, most: usize, nodes: &mut Vec<N>) {
        nodes.clear();
        while nodes.len() + Self::CHUNK <= most
            && let Some(number @ ..DIGITS) = self.first_occupied()
        {
            self.take_chunk(number, nodes);
        }
    }

    /// After [`Self::least_key`], takes all the nodes with that key.
    pub fn take_all_least(&mut self, key: u32, nodes: &mut Vec<N>) {
        nodes.clear();
        let number = key as usize % DIGITS;
        while self.tops[number] != NO_CHUNK {
            self.take_chunk(number, nodes);
        }
    }
}
