//! The time, and the nodes, that one puzzle has left.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Stop;
use crate::Watcher;

pub struct Clock<'a> {
    started: Instant,
    limit: Duration,
    /// Nanoseconds that do not count against the limit.
    paused: AtomicU64,
    node_limit: Option<u64>,
    nodes: AtomicU64,
    pub watcher: &'a dyn Watcher,
}

impl<'a> Clock<'a> {
    pub fn start(limit: Duration, watcher: &'a dyn Watcher) -> Self {
        Self {
            started: Instant::now(),
            limit,
            paused: AtomicU64::new(0),
            node_limit: None,
            nodes: AtomicU64::new(0),
            watcher,
        }
    }

    /// A clock that only an interruption stops.
    pub fn unlimited(watcher: &'a dyn Watcher) -> Self {
        Self::start(Duration::MAX, watcher)
    }

    pub fn with_node_limit(self, node_limit: Option<u64>) -> Self {
        Self { node_limit, ..self }
    }

    /// Whether work must take the same course on every machine, so that the limit ends it at the same node.
    pub fn has_node_limit(&self) -> bool {
        self.node_limit.is_some()
    }

    /// Counts nodes that have been expanded.
    #[inline]
    pub fn count(&self, nodes: u64) {
        if self.has_node_limit() {
            self.nodes.fetch_add(nodes, Relaxed);
        }
    }

    #[inline]
    pub fn check_nodes(&self) -> Result<(), Stop> {
        match self.node_limit {
            Some(limit) if self.nodes.load(Relaxed) >= limit => Err(Stop::Nodes),
            _ => Ok(()),
        }
    }

    /// For a search that starts again from nothing.
    pub fn reset_nodes(&self) {
        self.nodes.store(0, Relaxed);
    }

    /// How much of the limit is used, from 0 to about 1: of the nodes if they have one, else of the time.
    pub fn share_used(&self) -> f64 {
        match self.node_limit {
            Some(limit) => self.nodes.load(Relaxed) as f64 / limit as f64,
            None => self.elapsed().div_duration_f64(self.limit),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started
            .elapsed()
            .saturating_sub(Duration::from_nanos(self.paused.load(Relaxed)))
    }

    /// Stops for the time or an interruption. Only work that expands nodes also asks [`Self::check_nodes`].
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
