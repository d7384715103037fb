//! Hands idle cores to whatever can use them: entries, databases or parts of one search.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed};

use tiles::parallel;

pub struct Cores {
    idle: AtomicIsize,
}

impl Cores {
    /// The calling thread counts as one of the `jobs`.
    pub fn new(jobs: usize) -> Self {
        Self {
            idle: AtomicIsize::new(jobs.clamp(1, 4096) as isize - 1),
        }
    }

    /// Lets others use this thread's core while it waits.
    pub fn lend<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.idle.fetch_add(1, Relaxed);
        let result = wait();
        self.idle.fetch_sub(1, Relaxed);
        result
    }

    /// Calls `task` with each number below `count`, in order of starting, on this thread and on any
    /// core that is idle or falls idle meanwhile.
    pub fn for_each(&self, count: usize, task: impl Fn(usize) + Sync) {
        let next = AtomicUsize::new(0);
        self.work(&next, count, &task);
    }

    /// What `task` makes of each number below `count`, in their order.
    pub fn map<T: Send + Sync>(&self, count: usize, task: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let results: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
        self.for_each(count, |number| _ = results[number].set(task(number)));
        results
            .into_iter()
            .filter_map(OnceLock::into_inner)
            .collect()
    }

    /// Takes tasks until none is left, and splits in two whenever there is a core for that.
    fn work(&self, next: &AtomicUsize, count: usize, task: &(dyn Fn(usize) + Sync)) {
        let _cancels = CancelOnPanic { next, count };
        loop {
            if next.load(Relaxed) + 1 < count && self.claim() {
                parallel::for_each(2, 2, |_| {
                    self.work(next, count, task);
                    self.idle.fetch_add(1, Relaxed);
                });
                self.idle.fetch_sub(1, Relaxed);
                return;
            }
            match next.fetch_add(1, Relaxed) {
                number if number < count => task(number),
                _ => return,
            }
        }
    }

    fn claim(&self) -> bool {
        self.idle
            .fetch_update(Relaxed, Relaxed, |idle| (idle > 0).then(|| idle - 1))
            .is_ok()
    }
}

/// After a panic no thread starts another task.
struct CancelOnPanic<'a> {
    next: &'a AtomicUsize,
    count: usize,
}

impl Drop for CancelOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.next.store(self.count, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_tasks_each_run_once_and_give_their_cores_back() {
        let cores = Cores::new(3);
        let runs: Vec<_> = (0..100).map(|_| AtomicUsize::new(0)).collect();
        cores.for_each(10, |outer| {
            cores.for_each(10, |inner| {
                runs[outer * 10 + inner].fetch_add(1, Relaxed);
            });
        });
        assert!(runs.iter().all(|count| count.load(Relaxed) == 1));
        assert_eq!(cores.idle.load(Relaxed), 2);
    }
}
