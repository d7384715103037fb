//! Large arrays that count against the memory limit, on huge pages where the system has them.

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::Arc;

use bytemuck::Pod;
use memmap2::MmapMut;

use super::{Lease, Memory, Stop};

const HUGE_PAGE: usize = 2 << 20;

/// The size of the largest block that takes no more than `bytes` once it is rounded up.
pub fn block_bytes_within(bytes: usize) -> usize {
    if bytes >= HUGE_PAGE {
        bytes - bytes % HUGE_PAGE
    } else {
        1 << bytes.clamp(1, HUGE_PAGE / 4).ilog2()
    }
}

/// Items are [`Pod`], with no padding, so every byte that one block leaves to the next is initialised.
pub struct Block<T> {
    /// Present until the block is dropped.
    pages: Option<MmapMut>,
    lease: Lease,
    /// The start of `pages`, at hand so that indexing needs no branch.
    items: NonNull<T>,
    len: usize,
}

// SAFETY: a block owns its items, as a `Box<[T]>` does.
unsafe impl<T: Send> Send for Block<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Block<T> {}

impl<T: Pod> Block<T> {
    /// Items with whatever values the last user left: write each before reading it.
    pub fn dirty(memory: &Arc<Memory>, len: usize) -> Result<Self, Stop> {
        Self::new(memory, len, false)
    }

    pub fn zeroed(memory: &Arc<Memory>, len: usize) -> Result<Self, Stop> {
        Self::new(memory, len, true)
    }

    fn new(memory: &Arc<Memory>, len: usize, zeroed: bool) -> Result<Self, Stop> {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(Stop::Memory)?;
        // Few distinct sizes make pages easy to reuse.
        let rounded = if bytes > HUGE_PAGE / 4 {
            bytes.next_multiple_of(HUGE_PAGE)
        } else {
            bytes.next_power_of_two().max(4096)
        };
        let (mut pages, lease, fresh) = memory.pages(rounded)?;
        if zeroed && !fresh {
            pages[..bytes].fill(0);
        }
        let items = NonNull::from(&mut pages[..]).cast();
        Ok(Self {
            pages: Some(pages),
            lease,
            items,
            len,
        })
    }

    /// Where the items are. Unlike a reference to them, it stays good for writing after the block is next read.
    pub fn start(&self) -> NonNull<T> {
        self.items
    }
}

impl<T: Pod> Deref for Block<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the block owns page-aligned memory for `len` items, and any bits are a valid `T`.
        unsafe { std::slice::from_raw_parts(self.items.as_ptr(), self.len) }
    }
}

impl<T: Pod> DerefMut for Block<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `&mut self` rules out any other reference.
        unsafe { std::slice::from_raw_parts_mut(self.items.as_ptr(), self.len) }
    }
}

impl<T> Drop for Block<T> {
    fn drop(&mut self) {
        if let Some(pages) = self.pages.take() {
            self.lease.recycle(pages);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resources::{prefetch, prefetch_far};

    #[test]
    #[cfg_attr(miri, ignore = "it maps megabytes")]
    fn the_largest_block_within_some_bytes_fits_in_them() {
        for bytes in (4096..7 << 20).step_by(123_457) {
            let len = block_bytes_within(bytes);
            assert!(4 * len >= bytes, "{bytes}");
            assert!(Block::<u8>::dirty(&Memory::new(bytes), len).is_ok());
        }
    }

    #[test]
    fn reused_pages_come_back_zeroed_and_are_counted_once() {
        let memory = Memory::new(4096);
        for _ in 0..3 {
            let mut block = Block::<u64>::zeroed(&memory, 500).unwrap();
            prefetch(&raw const block[499]);
            prefetch_far(block.as_ptr().wrapping_add(9999));
            assert!(block.iter().all(|&item| item == 0));
            block.fill(7);
            assert_eq!(block.iter().sum::<u64>(), 3500);
            assert_eq!(Block::<u8>::dirty(&memory, 1).err(), Some(Stop::Memory));
        }
        assert_eq!(memory.unused(), 4096);
    }
}
