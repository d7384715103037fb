//! The memory limit. Everything large is counted here before it is touched.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use memmap2::MmapMut;

use super::{Stop, lock};

/// Up to here, keeping freed pages for the next search may raise the peak.
const SMALL_PEAK: usize = 128 << 20;

pub struct Memory {
    allowance: usize,
    ledger: Arc<Mutex<Ledger>>,
    /// What may still be leased through this handle. It changes only while the ledger is locked.
    room: AtomicUsize,
}

#[derive(Default)]
struct Ledger {
    used: usize,
    peak: usize,
    /// Freed pages, oldest first. Using them again saves the system's page faults.
    spare: Vec<MmapMut>,
}

/// A share of the limit, given back when dropped.
pub struct Lease {
    memory: Arc<Memory>,
    bytes: usize,
}

impl Memory {
    pub fn new(allowance: usize) -> Arc<Self> {
        Arc::new(Self {
            allowance,
            ledger: Arc::default(),
            room: allowance.into(),
        })
    }

    /// The same memory, of which no more than `bytes` can be leased this way.
    pub fn part(&self, bytes: usize) -> Arc<Self> {
        Arc::new(Self {
            allowance: self.allowance,
            ledger: Arc::clone(&self.ledger),
            room: bytes.into(),
        })
    }

    pub fn allowance(&self) -> usize {
        self.allowance
    }

    pub fn unused(&self) -> usize {
        self.allowance - lock(&self.ledger).used
    }

    pub fn free_spare_pages(&self) {
        lock(&self.ledger).spare.clear();
    }

    pub fn lease(self: &Arc<Self>, bytes: usize) -> Result<Lease, Stop> {
        let mut ledger = lock(&self.ledger);
        let lease = self.take(&mut ledger, bytes)?;
        ledger.peak = ledger.peak.max(ledger.used);
        let room = ledger.peak.max(SMALL_PEAK).min(self.allowance) - ledger.used;
        while ledger.spare.iter().map(|pages| pages.len()).sum::<usize>() > room {
            ledger.spare.remove(0);
        }
        Ok(lease)
    }

    fn take(self: &Arc<Self>, ledger: &mut Ledger, bytes: usize) -> Result<Lease, Stop> {
        if bytes > (self.allowance - ledger.used).min(self.room.load(Relaxed)) {
            return Err(Stop::Memory);
        }
        ledger.used += bytes;
        self.room.fetch_sub(bytes, Relaxed);
        Ok(Lease {
            memory: Arc::clone(self),
            bytes,
        })
    }

    fn give_back(&self, ledger: &mut Ledger, bytes: usize) {
        ledger.used -= bytes;
        self.room.fetch_add(bytes, Relaxed);
    }

    /// Pages of exactly this size, and whether they are fresh from the system, and so all zero.
    pub(super) fn pages(self: &Arc<Self>, bytes: usize) -> Result<(MmapMut, Lease, bool), Stop> {
        let mut ledger = lock(&self.ledger);
        if let Some(found) = ledger.spare.iter().rposition(|pages| pages.len() == bytes) {
            let lease = self.take(&mut ledger, bytes)?;
            return Ok((ledger.spare.remove(found), lease, false));
        }
        drop(ledger);
        let lease = self.lease(bytes)?;
        let pages = MmapMut::map_anon(bytes).map_err(|_| Stop::Memory)?;
        // Only a hint: without huge pages a search is slower, and no less right.
        #[cfg(all(target_os = "linux", not(miri)))]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok((pages, lease, true))
    }
}

impl Lease {
    /// Ends the lease that [`Memory::pages`] gave, and keeps its pages for reuse.
    pub(super) fn recycle(&mut self, pages: MmapMut) {
        let mut ledger = lock(&self.memory.ledger);
        (self.memory).give_back(&mut ledger, std::mem::take(&mut self.bytes));
        ledger.spare.push(pages);
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        (self.memory).give_back(&mut lock(&self.memory.ledger), self.bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leases_never_add_up_to_more_than_the_allowance() {
        let memory = Memory::new(1000);
        let first = memory.lease(600).unwrap();
        assert_eq!(memory.lease(401).err(), Some(Stop::Memory));
        assert_eq!(memory.unused(), 400);
        drop(first);
        assert!(memory.lease(1000).is_ok());
    }

    #[test]
    fn a_part_is_held_to_its_own_limit_and_to_the_wholes() {
        let memory = Memory::new(1000);
        let part = memory.part(300);
        let first = part.lease(200).unwrap();
        assert_eq!(part.lease(101).err(), Some(Stop::Memory));
        let rest = memory.lease(750).unwrap();
        assert_eq!(part.lease(51).err(), Some(Stop::Memory));
        drop((first, rest));
        assert!(part.lease(300).is_ok());
    }
}
