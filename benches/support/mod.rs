//! Times whole processes, under caps on their time and memory.

use std::io;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const PUZZLEBATCH: &str = env!("CARGO_BIN_EXE_puzzlebatch");

/// Address space, in KiB: far above any honest need, and below what stalls the machine.
const MEMORY_CAP: u64 = 16 << 20;

pub struct Measured {
    pub seconds: f64,
    pub peak_mib: f64,
    /// 124 if the process was stopped at the time cap.
    pub code: Option<i32>,
}

impl std::fmt::Display for Measured {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.2} s, {:.0} MiB", self.seconds, self.peak_mib)?;
        match self.code {
            Some(0) => Ok(()),
            Some(124) => write!(f, ", stopped at the cap"),
            Some(code) => write!(f, ", exit code {code}"),
            None => write!(f, ", killed"),
        }
    }
}

/// A command that runs `program` under the caps. Its output is dropped unless the caller redirects it.
pub fn capped(program: impl AsRef<std::ffi::OsStr>, time_cap: Duration) -> Command {
    let mut command = Command::new("sh");
    let caps = format!(
        r#"ulimit -v {MEMORY_CAP}; exec timeout {} "$@""#,
        time_cap.as_secs()
    );
    command
        .args(["-c", &caps, "sh"])
        .arg(program)
        .stdin(Stdio::null())
        .stdout(Stdio::null());
    command
}

/// Runs a command to its end.
pub fn measure(command: &mut Command) -> io::Result<Measured> {
    let started = Instant::now();
    let pid = command.spawn()?.id() as libc::pid_t;
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to locals that outlive the call, and nothing else waits for the child.
    if unsafe { libc::wait4(pid, &raw mut status, 0, &raw mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    let units_per_mib = if cfg!(target_os = "macos") {
        1 << 20
    } else {
        1 << 10
    };
    Ok(Measured {
        seconds: started.elapsed().as_secs_f64(),
        peak_mib: usage.ru_maxrss as f64 / f64::from(units_per_mib),
        code: libc::WIFEXITED(status).then(|| libc::WEXITSTATUS(status)),
    })
}
