//! Locking without a result to unwrap.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic in any thread ends the whole run, so a poisoned lock needs no handling of its own.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The same for a lock that nothing else can reach.
pub fn unlocked<T>(mutex: &mut Mutex<T>) -> &mut T {
    mutex.get_mut().unwrap_or_else(PoisonError::into_inner)
}
