//! The open list: a radix heap. Keys near the least have a bucket each, and those further off wait
//! in coarser buckets, so prices of any size are ordered exactly, in constant time a node.

use std::sync::Arc;

use bytemuck::Pod;

use crate::resources::{Block, Memory, Stop, prefetch};

const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;
const BUCKETS: usize = 3 * DIGITS;
const NO_CHUNK: u32 = u32::MAX;

pub trait Keyed: Pod {
    fn key(&self) -> u32;
}

/// A stack of chunks, all full but the top one. These are the ends of its unused part, which is
/// empty if the bucket is.
#[derive(Clone, Copy)]
struct Bucket<N> {
    next: *mut N,
    end: *mut N,
}

impl<N> Bucket<N> {
    const EMPTY: Self = Self {
        next: std::ptr::null_mut(),
        end: std::ptr::null_mut(),
    };
}

pub struct Queue<N> {
    memory: Arc<Memory>,
    /// No key is below this, and its lowest digit is 0.
    base: u32,
    buckets: Box<[Bucket<N>; BUCKETS]>,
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

// SAFETY: the buckets point only into segments that the queue owns, and those move with it.
unsafe impl<N: Send> Send for Queue<N> {}

fn boxed<T: Copy>(value: T) -> Box<[T; BUCKETS]> {
    vec![value; BUCKETS]
        .try_into()
        .unwrap_or_else(|_| unreachable!("the lengths are equal"))
}

impl<N: Keyed> Queue<N> {
    const CHUNK: usize = 1024_usize.div_ceil(size_of::<N>());

    /// Takes memory in steps that are small beside `room`.
    pub fn new(memory: &Arc<Memory>, room: usize) -> Self {
        let segment_bytes = 1 << (room / 32).clamp(1, 2 << 20).ilog2();
        Self {
            memory: Arc::clone(memory),
            base: 0,
            buckets: boxed(Bucket::EMPTY),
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

    /// The node's key is no less than that of any node last taken.
    #[inline(always)]
    pub fn push(&mut self, node: &N) -> Result<(), Stop> {
        let key = node.key();
        let mut number = key.wrapping_sub(self.base) as usize;
        if number >= DIGITS {
            assert!(key >= self.base, "an estimate is not consistent");
            let level = (key ^ self.base).ilog2() / DIGIT_BITS;
            number = level as usize * DIGITS + (key >> (level * DIGIT_BITS)) as usize % DIGITS;
        }
        if self.buckets[number].next == self.buckets[number].end {
            self.add_chunk(number)?;
        }
        let slot = self.buckets[number].next;
        self.buckets[number].next = slot.wrapping_add(1);
        prefetch(slot.wrapping_byte_add(128));
        // SAFETY: `add_chunk` derives a bucket's pointers from the start of a segment that the queue owns,
        // and the test above keeps `next` inside the chunk. The queue is borrowed, so nothing else
        // reads the segment meanwhile.
        unsafe { slot.write(*node) };
        Ok(())
    }

    /// A chunk's segment, and the position there of its first node.
    fn locate(&self, chunk: u32) -> (&Block<N>, usize) {
        let segment = chunk / self.chunks_in_a_segment;
        let place = chunk % self.chunks_in_a_segment;
        (
            &self.segments[segment as usize],
            place as usize * Self::CHUNK,
        )
    }

    fn chunk(&self, chunk: u32) -> &[N] {
        let (segment, first) = self.locate(chunk);
        &segment[first..][..Self::CHUNK]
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
        let (segment, first) = self.locate(chunk);
        let next = segment.start().as_ptr().wrapping_add(first);
        self.buckets[number] = Bucket {
            next,
            end: next.wrapping_add(Self::CHUNK),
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
        let (top, Bucket { next, end }) = (
            self.tops[number],
            std::mem::replace(&mut self.buckets[number], Bucket::EMPTY),
        );
        nodes.extend_from_slice(
            &self.chunk(top)[..Self::CHUNK - (end.addr() - next.addr()) / size_of::<N>()],
        );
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
        self.least_key_from(u32::MAX)
    }

    /// The same while keys as low as `floor` may still be pushed. So a coarser bucket that begins above that
    /// is left as it is, and where it begins stands for its least key.
    pub fn least_key_from(&mut self, floor: u32) -> Result<Option<u32>, Stop> {
        let mut nodes = Vec::new();
        while let Some(number) = self.first_occupied() {
            if number < DIGITS {
                return Ok(Some(self.base + number as u32));
            }
            let shift = (number / DIGITS) as u32 * DIGIT_BITS;
            let begins =
                ((self.base >> shift & !(DIGITS as u32 - 1)) | (number % DIGITS) as u32) << shift;
            if begins > floor {
                return Ok(Some(begins));
            }
            self.base = begins;
            while self.tops[number] != NO_CHUNK {
                self.take_chunk(number, &mut nodes);
                for node in nodes.drain(..) {
                    self.push(&node)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    impl Keyed for [u32; 64] {
        fn key(&self) -> u32 {
            self[0]
        }
    }

    #[test]
    fn nodes_come_out_whole_and_in_order_while_others_go_in() {
        let mut queue = Queue::<[u32; 64]>::new(&Memory::new(1 << 20), 1 << 17);
        let mut keys: Vec<u32> = (0..40_u32).map(|n| (n % 5).pow(14)).collect();
        for &key in &keys {
            queue.push(&[key; 64]).unwrap();
        }
        let (mut taken, mut nodes) = (Vec::new(), Vec::new());
        while let Some(key) = queue.least_key().unwrap() {
            queue.take_all_least(key, &mut nodes);
            assert!(nodes.iter().all(|node| *node == [key; 64]));
            taken.extend(nodes.iter().map(Keyed::key));
            if keys.len() < 60 {
                keys.push(key + 3000);
                queue.push(&[key + 3000; 64]).unwrap();
            }
        }
        keys.sort_unstable();
        assert_eq!(taken, keys);
    }
}
