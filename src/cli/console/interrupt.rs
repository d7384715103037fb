//! Ctrl-C, and the signals with which a scheduler, a closing terminal or a limit would end the process.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C only makes [`is_interrupted`] true. A second one ends the process at once.
pub fn catch_interrupts() {
    static INSTALLED: Once = Once::new();
    // Without a handler Ctrl-C ends the process, which the journal is there for.
    INSTALLED.call_once(|| _ = install());
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

/// Makes a write past `ulimit -f` an error that can be reported. The signal is caught and not
/// ignored, since the programs that we start would inherit that.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(libc::SIGXFSZ, Arc::default());
}

#[cfg(unix)]
fn install() -> std::io::Result<()> {
    use std::time::{Duration, Instant};

    /// `timeout` and schedulers signal a process and then its group: that is one request, not two.
    const SAME_REQUEST: Duration = Duration::from_secs(1);

    // SAFETY: ignoring a signal installs no code to run, and touches no memory of ours.
    let is_under_nohup = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) } == libc::SIG_IGN;
    let hang_up = (!is_under_nohup).then_some(libc::SIGHUP);
    let requests = [libc::SIGINT, libc::SIGTERM, libc::SIGQUIT];
    let mut signals = signal_hook::iterator::Signals::new(requests.into_iter().chain(hang_up))?;
    let listen = move || {
        let mut first = None;
        for _ in &mut signals {
            IS_INTERRUPTED.store(true, Ordering::Relaxed);
            if first.get_or_insert_with(Instant::now).elapsed() > SAME_REQUEST {
                std::process::exit(crate::cli::Exit::Interrupted as i32);
            }
        }
    };
    std::thread::Builder::new().spawn(listen).map(drop)
}

#[cfg(not(unix))]
fn install() -> std::io::Result<()> {
    use signal_hook::{consts::SIGINT, flag};
    let code = crate::cli::Exit::Interrupted as i32;
    flag::register_conditional_shutdown(SIGINT, code, IS_INTERRUPTED.clone())?;
    flag::register(SIGINT, IS_INTERRUPTED.clone()).map(drop)
}
