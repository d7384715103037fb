//! The time that one puzzle has left.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Stop;
use crate::solve::Watcher;

pub struct Clock<'a> {
    started: Instant,
    limit: Duration,
    /// Nanoseconds that do not count against the limit.
    paused: AtomicU64,
    pub watcher: &'a dyn Watcher,
}

impl<'a> Clock<'a> {
    pub fn start(limit: Duration, watcher: &'a dyn Watcher) -> Self {
        Self {
            started: Instant::now(),
            limit,
            paused: AtomicU64::new(0),
            watcher,
        }
    }

    /// A clock that only an interruption stops.
    pub fn unlimited(watcher: &'a dyn Watcher) -> Self {
        Self::start(Duration::MAX, watcher)
    }

    pub fn elapsed(&self) -> Duration {
        self.started
            .elapsed()
            .saturating_sub(Duration::from_nanos(self.paused.load(Relaxed)))
    }

    pub fn check(&self) -> Result<(), Stop> {
        if self.watcher.is_interrupted() {
            Err(Stop::Interrupted)
        } else if self.elapsed() >= self.limit {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Does work that is not this puzzle's own, such as waiting, with the clock stopped.
    pub fn pause<T>(&self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.paused
            .fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        result
    }
}
