//! Hands idle cores to whatever can use them: entries, tables or parts of one search.

use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed};
use std::thread;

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
        let take = || Some(next.fetch_add(1, Relaxed)).filter(|&number| number < count);
        let help = || {
            while let Some(number) = take() {
                task(number);
            }
            self.idle.fetch_add(1, Relaxed);
        };
        thread::scope(|scope| {
            let mut helpers = Vec::new();
            while let Some(number) = take() {
                while number + helpers.len() + 1 < count && self.claim() {
                    // Where the system refuses a thread, the work goes on with fewer.
                    helpers.extend(thread::Builder::new().spawn_scoped(scope, help).ok());
                }
                task(number);
            }
            for helper in helpers {
                if let Err(panic) = self.lend(|| helper.join()) {
                    std::panic::resume_unwind(panic);
                }
            }
        });
    }

    fn claim(&self) -> bool {
        self.idle
            .fetch_update(Relaxed, Relaxed, |idle| (idle > 0).then(|| idle - 1))
            .is_ok()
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
