//! Lets entries run side by side, or one of them alone with all the memory.

use std::sync::{PoisonError, RwLock};

use super::{Clock, Cores};

pub struct Turns {
    pub side_by_side: usize,
    lock: RwLock<()>,
}

impl Turns {
    pub fn new(side_by_side: usize) -> Self {
        Self {
            side_by_side,
            lock: RwLock::default(),
        }
    }

    pub fn beside_others<T>(&self, cores: &Cores, clock: &Clock, work: impl FnOnce() -> T) -> T {
        let wait = || self.lock.read().unwrap_or_else(PoisonError::into_inner);
        let _turn = (self.lock.try_read()).unwrap_or_else(|_| clock.pause(|| cores.lend(wait)));
        work()
    }

    pub fn alone<T>(&self, cores: &Cores, clock: &Clock, work: impl FnOnce() -> T) -> T {
        let wait = || self.lock.write().unwrap_or_else(PoisonError::into_inner);
        let _turn = clock.pause(|| cores.lend(wait));
        work()
    }
}
