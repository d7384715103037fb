//! What searches share and can run out of: memory, cores and time.

mod block;
mod budget;
mod clock;
mod cores;
mod memory;

pub use block::{Block, prefetch};
pub use budget::{Budget, Paths, Workload};
pub use clock::Clock;
pub use cores::Cores;
pub use memory::{Lease, Memory};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Why work ended before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The search has cost as much as larger tables would.
    Budget,
    Time,
    Memory,
    Interrupted,
}

/// A panic in any thread ends the whole run, so a poisoned lock needs no handling of its own.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
