//! The one pool of workers.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// As many as were asked for, or one a core.
pub fn threads(jobs: Option<usize>) -> usize {
    jobs.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get))
}

/// Does each of the tasks `0..count`, starting them in order, on up to `threads` threads. The
/// caller's is one of them, so the work gets done even if the system grants no other.
pub fn for_each(count: usize, threads: usize, task: impl Fn(usize) + Sync) {
    let next = AtomicUsize::new(0);
    let work = || {
        let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
        std::iter::from_fn(claim).for_each(&task);
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(count) {
            _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}

/// What `task` makes of each item, in their order.
pub fn map<T: Sync, R: Send + Sync>(
    items: &[T],
    threads: usize,
    task: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let results: Vec<OnceLock<R>> = items.iter().map(|_| OnceLock::new()).collect();
    for_each(items.len(), threads, |index| {
        results[index].get_or_init(|| task(&items[index]));
    });
    (results.into_iter().filter_map(OnceLock::into_inner)).collect()
}
