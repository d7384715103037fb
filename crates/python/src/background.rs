//! Long work on a thread of its own, so that the caller's can take Ctrl-C and report progress.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Work {
    pub is_cancelled: AtomicBool,
    pub done: AtomicUsize,
}

impl solver::Watcher for Work {
    fn is_interrupted(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

/// Runs `job` without the interpreter's lock. An exception from a signal, or from `progress`, cancels it.
pub fn in_background<T: Send>(
    py: Python<'_>,
    progress: Option<&Bound<'_, PyAny>>,
    job: impl FnOnce(&Work) -> T + Send,
) -> PyResult<T> {
    let (work, is_finished, caller) = (Work::default(), AtomicBool::new(false), thread::current());
    let report = || {
        progress.map_or(Ok(()), |report| {
            report.call1((work.done.load(Relaxed),)).map(drop)
        })
    };
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, || {
            let result = job(&work);
            is_finished.store(true, Relaxed);
            caller.unpark();
            result
        })?;
        let mut raised = Ok(());
        while raised.is_ok() && !is_finished.load(Relaxed) && !worker.is_finished() {
            py.detach(|| thread::park_timeout(POLL));
            raised = py.check_signals().and_then(|()| report());
        }
        work.is_cancelled.store(raised.is_err(), Relaxed);
        let result = py
            .detach(|| worker.join())
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        raised.and_then(|()| report()).map(|()| result)
    })
}
