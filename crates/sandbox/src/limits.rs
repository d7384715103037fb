//! What a build or a run may use, and how to say that it used more.

use std::time::Duration;

use bytesize::ByteSize;

/// Each limit is on a program together with everything that it starts.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub cpu_time: Duration,
    /// Resident bytes. A limit on address space would keep Java from starting.
    pub memory: u64,
    /// Bytes of standard output and standard error together.
    pub output: u64,
    /// Time asleep that is allowed beyond what follows from `cpu_time`.
    pub extra_sleep: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exceeded {
    CpuTime,
    WallClock,
    Memory,
    Output,
    Files,
    Processes,
    /// The time for all the work ran out, which says nothing about this program.
    Deadline,
}

impl Limits {
    pub const FILE_SIZE: u64 = 64 << 20;
    pub const FOLDER_SIZE: u64 = 256 << 20;
    pub const FOLDER_ENTRIES: usize = 20_000;
    pub const PROCESSES: usize = 64;
    pub const THREADS: u64 = 1024;

    /// The limits of a build. They are never tighter than a run's, so that the flags raise both.
    pub fn for_build(self) -> Self {
        Self {
            cpu_time: self.cpu_time.max(Duration::from_mins(1)),
            memory: self.memory.max(2 << 30),
            output: self.output.max(8 << 20),
            ..self
        }
    }

    /// How long a program may sleep or wait for input. Waiting for a processor does not count.
    pub fn idle_time(self) -> Duration {
        (self.cpu_time.saturating_mul(2)).saturating_add(Duration::from_secs(1) + self.extra_sleep)
    }

    /// When a program is stopped, however loaded the machine is.
    pub fn wall_time(self) -> Duration {
        (self.cpu_time.saturating_mul(30))
            .saturating_add(Duration::from_secs(30) + self.extra_sleep)
    }

    /// Words that follow "the program" or "the build".
    pub fn describe(self, exceeded: Exceeded) -> String {
        let (time, size) = (humantime::format_duration, ByteSize::b);
        match exceeded {
            Exceeded::CpuTime => format!("used more than {} of CPU time", time(self.cpu_time)),
            Exceeded::WallClock => format!(
                "was still sleeping or waiting after {}",
                time(self.idle_time())
            ),
            Exceeded::Deadline => "had not finished when the time budget ran out".to_owned(),
            Exceeded::Memory => format!("used more than {} of memory", size(self.memory)),
            Exceeded::Output => format!("printed more than {}", size(self.output)),
            Exceeded::Files => format!(
                "wrote more than {} to one file, {} in all, or {} files",
                size(Self::FILE_SIZE),
                size(Self::FOLDER_SIZE),
                Self::FOLDER_ENTRIES
            ),
            Exceeded::Processes => format!(
                "had more than {} processes or {} threads at once",
                Self::PROCESSES,
                Self::THREADS
            ),
        }
    }
}
