//! The time, and the nodes, that one puzzle has left.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Stop;
use crate::Watcher;

const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// Between which costs a puzzle's least is known to lie, for its watcher.
pub struct Bounds<'a> {
    /// In the puzzle's units, or `u64::MAX` while there is no path.
    pub cost: AtomicU64,
    /// In the problem's prices.
    pub lower_bound: AtomicU64,
    pub report: &'a (dyn Fn(u64, u64) + Sync),
}

pub struct Clock<'a> {
    started: Instant,
    limit: Duration,
    /// Nanoseconds that do not count against the limit.
    paused: AtomicU64,
    node_limit: Option<u64>,
    nodes: AtomicU64,
    bounds: Option<&'a Bounds<'a>>,
    reports: AtomicU64,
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
            bounds: None,
            reports: AtomicU64::new(0),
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

    pub fn reporting(self, bounds: &'a Bounds<'a>) -> Self {
        Self {
            bounds: Some(bounds),
            ..self
        }
    }

    /// A clock for work that is not this puzzle's own. It reports the same bounds.
    pub fn without_limits(&self) -> Self {
        Self {
            bounds: self.bounds,
            ..Self::unlimited(self.watcher)
        }
    }

    pub fn note_cost(&self, cost: u64) {
        self.bounds
            .map(|bounds| bounds.cost.fetch_min(cost, Relaxed));
    }

    pub fn note_lower_bound(&self, bound: u32) {
        self.bounds
            .map(|bounds| bounds.lower_bound.fetch_max(bound.into(), Relaxed));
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
            Some(limit) if self.nodes() >= limit => Err(Stop::Nodes),
            _ => Ok(()),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// For a search that starts again.
    pub fn set_nodes(&self, nodes: u64) {
        self.nodes.store(nodes, Relaxed);
    }

    /// How much of the limit is used, from 0 to about 1: of the nodes if they have one, else of the time.
    pub fn share_used(&self) -> f64 {
        match self.node_limit {
            Some(limit) => self.nodes() as f64 / limit as f64,
            None => self.elapsed().div_duration_f64(self.limit),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed().saturating_sub(self.paused())
    }

    pub fn paused(&self) -> Duration {
        Duration::from_nanos(self.paused.load(Relaxed))
    }

    /// Stops for the time or an interruption. Only work that expands nodes also asks [`Self::check_nodes`].
    pub fn check(&self) -> Result<(), Stop> {
        let elapsed = self.elapsed();
        let due = elapsed.div_duration_f32(BETWEEN_REPORTS) as u64;
        if let Some(bounds) = self.bounds
            && due > self.reports.load(Relaxed)
        {
            self.reports.store(due, Relaxed);
            (bounds.report)(bounds.cost.load(Relaxed), bounds.lower_bound.load(Relaxed));
        }
        if self.watcher.is_interrupted() {
            Err(Stop::Interrupted)
        } else if elapsed >= self.limit {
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
