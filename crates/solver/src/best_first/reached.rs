//! The boards that either side has reached, and how: a list, and a hash table of places in it.
//!
//! Nearly every board that is looked up is new. A bucket's tags say so from one line of the cache.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use crate::resources::{Block, Memory, Stop, prefetch, prefetch_far};
use crate::space::{BATCH, Cells};

const SLOTS: usize = 12;

/// The cheapest way that one side has found to a board.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct Arrival<C> {
    pub cells: C,
    pub key: u32,
    /// From the lowest bit up: the last move, the one before it, and the side.
    way: u8,
}

// SAFETY: every field is made of plain integers, for which zero is valid.
unsafe impl<C: Cells> Zeroable for Arrival<C> {}
// SAFETY: so are any other bits, and a packed struct has no padding.
unsafe impl<C: Cells> Pod for Arrival<C> {}

impl<C> Arrival<C> {
    #[inline(always)]
    pub fn new(cells: C, key: u32, side: usize, [last, before]: [u8; 2]) -> Self {
        let way = (side as u8) << 4 | (before & 3) << 2 | last & 3;
        Self { cells, key, way }
    }

    pub fn moves(&self) -> [u8; 2] {
        [self.way & 3, self.way >> 2 & 3]
    }

    fn side(&self) -> usize {
        (self.way >> 4).into()
    }
}

/// A full one overflows into the next.
#[derive(Clone, Copy)]
#[repr(C)]
struct Bucket {
    /// A byte of each board's hash. The last byte counts them, and every tag is above any count.
    tags: [u8; 16],
    numbers: [u32; SLOTS],
}

// SAFETY: every field is made of plain integers, for which zero is valid.
unsafe impl Zeroable for Bucket {}
// SAFETY: so are any other bits, and both fields are multiples of 4 bytes, so there is no padding.
unsafe impl Pod for Bucket {}

impl Bucket {
    #[inline(always)]
    fn len(&self) -> usize {
        self.tags[15].into()
    }

    /// A bit for each slot that holds the tag.
    #[inline(always)]
    fn matches(&self, tag: u8) -> u16 {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE2.
        unsafe {
            use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_movemask_epi8, _mm_set1_epi8};
            _mm_movemask_epi8(_mm_cmpeq_epi8(
                bytemuck::cast(self.tags),
                _mm_set1_epi8(tag as i8),
            )) as u16
        }
        #[cfg(not(target_arch = "x86_64"))]
        (0..SLOTS)
            .map(|slot| u16::from(self.tags[slot] == tag) << slot)
            .sum()
    }
}

/// Where a board is in the table.
#[derive(Clone, Copy, Default)]
pub struct Address {
    bucket: u32,
    tag: u8,
}

pub struct Reached<C> {
    memory: Arc<Memory>,
    buckets: Block<Bucket>,
    segments: Vec<Block<Arrival<C>>>,
    segment_len: u32,
    len: usize,
}

impl<C: Cells> Reached<C> {
    pub fn new(memory: &Arc<Memory>) -> Result<Self, Stop> {
        let segment =
            (1 << (memory.allowance() / 32).clamp(1, 2 << 20).ilog2()) / size_of::<Arrival<C>>();
        Ok(Self {
            memory: Arc::clone(memory),
            buckets: Block::zeroed(memory, 1 << 10)?,
            segments: Vec::new(),
            segment_len: segment.max(1) as u32,
            len: 0,
        })
    }

    /// Also starts to fetch the bucket. It holds until the next [`Self::reserve`].
    #[inline(always)]
    pub fn address(&self, cells: &C) -> Address {
        let product = u128::from(cells.hash()) * self.buckets.len() as u128;
        let bucket = (product >> 64) as u32;
        prefetch_far(self.buckets.as_ptr().wrapping_add(bucket as usize));
        let tag = ((product >> 56) as u8).max(SLOTS as u8 + 1);
        Address { bucket, tag }
    }

    /// Whether the board may be there. Most often it is not, and [`Self::find`] is not needed.
    #[inline(always)]
    pub fn may_hold(&self, address: Address) -> bool {
        let bucket = &self.buckets[address.bucket as usize];
        bucket.matches(address.tag) != 0 || bucket.len() == SLOTS
    }

    /// Starts to fetch what [`Self::find`] will read.
    #[inline(always)]
    pub fn prepare_to_find(&self, address: Address) {
        let bucket = &self.buckets[address.bucket as usize];
        match bucket
            .numbers
            .get(bucket.matches(address.tag).trailing_zeros() as usize)
        {
            Some(&number) => prefetch(self.get(number)),
            None => prefetch(std::ptr::from_ref(bucket).wrapping_add(1)),
        }
    }

    /// The number of each side's arrival at a board.
    #[inline(always)]
    pub fn find(&self, cells: &C, address: Address) -> [Option<u32>; 2] {
        let (mut found, mut place) = ([None; 2], address.bucket as usize);
        loop {
            let bucket = &self.buckets[place];
            let mut matches = bucket.matches(address.tag);
            while matches != 0 {
                let number = bucket.numbers[matches.trailing_zeros() as usize];
                let arrival = self.get(number);
                if { arrival.cells } == *cells {
                    found[arrival.side() % 2] = Some(number);
                }
                matches &= matches - 1;
            }
            if bucket.len() < SLOTS {
                return found;
            }
            place = self.after(place);
        }
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> &Arrival<C> {
        let (segment, place) = self.locate(number);
        &self.segments[segment][place]
    }

    pub fn arrivals(&self) -> impl Iterator<Item = Arrival<C>> {
        (0..self.len as u32).map(|number| *self.get(number))
    }

    #[inline(always)]
    pub fn replace(&mut self, number: u32, arrival: Arrival<C>) {
        let (segment, place) = self.locate(number);
        self.segments[segment][place] = arrival;
    }

    /// [`Self::reserve`] must have made room.
    #[inline(always)]
    pub fn add(&mut self, arrival: Arrival<C>, address: Address) {
        self.replace(self.len as u32, arrival);
        self.enter(self.len as u32, address);
        self.len += 1;
    }

    /// Records an arrival unless its side has one that is no dearer, and says whether it did.
    #[inline(always)]
    pub fn lower(&mut self, arrival: Arrival<C>, address: Address) -> bool {
        match self.find(&{ arrival.cells }, address)[arrival.side() % 2] {
            Some(known) if self.get(known).key <= arrival.key => return false,
            Some(known) => self.replace(known, arrival),
            None => self.add(arrival, address),
        }
        true
    }

    pub fn reserve(&mut self, more: usize) -> Result<(), Stop> {
        let wanted = self.len + more;
        if u32::try_from(wanted).is_err() {
            return Err(Stop::Memory);
        }
        while wanted > self.segments.len() * self.segment_len as usize {
            (self.segments).push(Block::dirty(&self.memory, self.segment_len as usize)?);
        }
        if wanted <= self.buckets.len() * 8 {
            return Ok(());
        }
        // Growing takes time, and growing far ahead takes memory.
        let factor = if size_of_val(&*self.buckets) < 8 << 20 {
            4
        } else {
            2
        };
        match Block::zeroed(&self.memory, self.buckets.len() * factor) {
            Ok(buckets) => self.move_into(buckets),
            // A fuller table is slower, but far better than none.
            Err(_) if wanted <= self.buckets.len() * (SLOTS - 1) => {}
            Err(stop) => return Err(stop),
        }
        Ok(())
    }

    fn move_into(&mut self, buckets: Block<Bucket>) {
        self.buckets = buckets;
        let mut addresses = [Address::default(); BATCH];
        for number in 0..self.len + BATCH {
            let address = &mut addresses[number % BATCH];
            if let Some(earlier) = number.checked_sub(BATCH) {
                self.enter(earlier as u32, *address);
            }
            if number < self.len {
                *address = self.address(&{ self.get(number as u32).cells });
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, number: u32, address: Address) {
        let mut place = address.bucket as usize;
        while self.buckets[place].len() >= SLOTS {
            place = self.after(place);
        }
        let bucket = &mut self.buckets[place];
        let slot = bucket.len();
        (bucket.tags[slot], bucket.numbers[slot]) = (address.tag, number);
        bucket.tags[15] += 1;
    }

    fn after(&self, bucket: usize) -> usize {
        (bucket + 1) % self.buckets.len()
    }

    #[inline(always)]
    fn locate(&self, number: u32) -> (usize, usize) {
        (
            (number / self.segment_len) as usize,
            (number % self.segment_len) as usize,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sides_arrival_is_found_again_until_the_memory_is_used_up() {
        // Too little for the table to grow twice, so it fills up, and buckets overflow.
        let memory = Memory::new(if cfg!(miri) { 80 << 10 } else { 1 << 20 });
        let mut reached = Reached::<u64>::new(&memory).unwrap();
        let arrival = |number: u32| (u64::from(number / 2) * 7, number as usize % 2);
        let mut count = 0;
        while reached.reserve(1).is_ok() {
            let (cells, side) = arrival(count);
            let address = reached.address(&cells);
            assert_eq!(reached.find(&cells, address)[side], None);
            reached.add(Arrival::new(cells, count, side, [3, 1]), address);
            count += 1;
        }
        assert!(cfg!(miri) || count > 40_000, "{count}");
        for number in 0..count {
            let (cells, side) = arrival(number);
            let address = reached.address(&cells);
            assert!(reached.may_hold(address));
            let found = reached.get(reached.find(&cells, address)[side].unwrap());
            assert_eq!(({ found.key }, found.moves()), (number, [3, 1]));
        }
    }
}
