//! Runs a program that nobody has read: within limits, confined, and leaving nothing behind.

mod limits;

#[cfg(unix)]
mod process;
#[cfg(unix)]
mod watch;

#[cfg(target_os = "linux")]
mod readable;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod syscalls;
#[cfg(target_os = "linux")]
mod usage;

#[cfg(not(target_os = "linux"))]
mod elsewhere;
#[cfg(not(target_os = "linux"))]
use elsewhere as sandbox;
#[cfg(all(unix, not(target_os = "linux")))]
use elsewhere as usage;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[cfg(not(unix))]
pub use elsewhere::run;
pub use limits::{Exceeded, Limits};
#[cfg(unix)]
pub use process::run;
pub use sandbox::Sandbox;

/// What a sandbox lets programs read, beyond the system's own folders.
#[derive(Default)]
pub struct Access {
    /// Compilers and interpreters, each of which needs the installation around it.
    pub tools: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
    /// These stay out of reach even inside a folder that is readable.
    pub secret: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Build,
    Run,
}

/// One program to run.
pub struct Job<'a> {
    pub phase: Phase,
    pub program: &'a Path,
    pub arguments: &'a [OsString],
    /// The working folder, and the only one that the program may write to.
    pub folder: &'a Path,
    pub input: &'a [u8],
    pub limits: Limits,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    Stopped(Exceeded),
    /// The file is missing or is no program. Holds the system's reason.
    NotStarted(String),
}

impl Ending {
    /// Whether other work on the machine may be to blame. A kill that we did not send is how the
    /// kernel answers a shortage of memory.
    pub fn may_be_due_to_load(&self) -> bool {
        const SIGKILL: i32 = 9;
        matches!(
            self,
            Self::Stopped(Exceeded::CpuTime | Exceeded::WallClock) | Self::Signalled(SIGKILL)
        )
    }
}

#[derive(Debug)]
pub struct Ran {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// The user asked to stop, so the program was ended early and its run says nothing about it.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// The absolute folders of `PATH`. A relative one would let a submission stand in for the compiler.
pub fn search_path() -> Vec<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
    std::env::split_paths(&path)
        .filter(|folder| folder.is_absolute())
        .collect()
}
