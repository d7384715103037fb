//! Ctrl-C, and the signals with which a scheduler or a closing terminal asks for the same.

use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

use crate::cli::Exit;

/// `timeout` and schedulers signal a process and then its group: that is one request, not two.
const SAME_REQUEST: Duration = Duration::from_secs(1);

static FIRST_REQUEST: OnceLock<Instant> = OnceLock::new();

/// From now on Ctrl-C only makes [`is_interrupted`] true. A second one ends the process at once.
pub fn catch_interrupts() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        keeping_nohup(|| {
            // Without a handler Ctrl-C ends the process, which the journal is there for.
            let _ = ctrlc::set_handler(|| {
                if FIRST_REQUEST.get_or_init(Instant::now).elapsed() > SAME_REQUEST {
                    std::process::exit(Exit::Interrupted as i32);
                }
            });
        });
    });
}

pub fn is_interrupted() -> bool {
    FIRST_REQUEST.get().is_some()
}

/// `ctrlc` takes over the hang-up signal, which would end a run under `nohup` at logout.
#[cfg(unix)]
fn keeping_nohup(install: impl FnOnce()) {
    // SAFETY: ignoring a signal installs no code to run, and touches no memory of ours.
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let before = ignore_hang_up();
    install();
    if before == libc::SIG_IGN {
        ignore_hang_up();
    }
}

#[cfg(not(unix))]
fn keeping_nohup(install: impl FnOnce()) {
    install();
}
