//! Tells a search when to stop.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::solve::Watcher;

/// The deadline passed, or the work was interrupted.
#[derive(Debug)]
pub struct Stopped;

pub struct Clock<'a> {
    deadline: Instant,
    watcher: &'a dyn Watcher,
    ticks: Cell<u8>,
}

impl<'a> Clock<'a> {
    pub fn new(deadline: Instant, watcher: &'a dyn Watcher) -> Self {
        Self {
            deadline,
            watcher,
            ticks: Cell::new(0),
        }
    }

    pub fn remaining(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    pub fn check(&self) -> Result<(), Stopped> {
        if self.remaining().is_zero() || self.watcher.is_interrupted() {
            return Err(Stopped);
        }
        Ok(())
    }

    /// Checks on every 256th call, so it is cheap enough for each node.
    #[inline]
    pub fn tick(&self) -> Result<(), Stopped> {
        self.ticks.set(self.ticks.get().wrapping_add(1));
        if self.ticks.get() == 0 {
            self.check()?;
        }
        Ok(())
    }
}
