//! A program to run, and what came of it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::limits::{Exceeded, Limits};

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

#[derive(Clone, Copy)]
pub enum Environment<'a> {
    /// A few fixed variables, and these.
    Clean(&'a [(String, OsString)]),
    /// The user's own, for the user's own program. Its files are not limited either.
    Inherited,
}

/// One program to run.
pub struct Job<'a> {
    pub phase: Phase,
    pub program: &'a Path,
    pub arguments: &'a [String],
    /// The working folder. The program may write here, and to its temporary folders.
    pub folder: &'a Path,
    /// An empty folder that holds the program's own `/tmp` and `/dev/shm`. The user's own program has none.
    pub temporary: Option<&'a Path>,
    pub environment: Environment<'a>,
    pub input: &'a [u8],
    pub limits: Limits,
    pub deadline: Option<Instant>,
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
    pub used: Used,
}

/// What a whole run used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Used {
    pub cpu_time: Duration,
    pub wall_time: Duration,
    pub peak_bytes: u64,
}

/// The user asked to stop, so the program was ended early and its run says nothing about it.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;
