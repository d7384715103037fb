//! Feeds a running program, collects what it prints, and holds it to its limits.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

use super::process::Group;
use super::{Ending, Exceeded, Interrupted, Job, Limits, Ran, usage};

/// How often a program is measured. Most end before the first time.
const TICK: Duration = Duration::from_millis(25);
const TICKS_BETWEEN_FOLDER_CHECKS: u32 = 10;

/// What a process group is using.
#[derive(Default)]
pub struct Usage {
    pub cpu_time: Duration,
    pub resident: u64,
    pub processes: usize,
    pub threads: u64,
    /// Whether it is working, or would be if the machine had room.
    pub is_busy: bool,
}

/// Waits until the group's leader exits or a limit is exceeded.
pub fn watch(
    group: &Group,
    streams: &mut Streams,
    job: &Job,
    is_interrupted: fn() -> bool,
) -> anyhow::Result<Option<Exceeded>> {
    let exit_signal = usage::exit_signal(group.leader);
    let patience = if exit_signal.is_some() {
        TICK
    } else {
        TICK / 10
    };
    let mut meter = Meter::default();
    let mut measured = Instant::now();
    loop {
        streams.wait(exit_signal.as_ref().map(AsFd::as_fd), patience)?;
        if is_interrupted() {
            return Err(Interrupted.into());
        }
        streams.feed()?;
        streams.drain(job.limits.output)?;
        if streams.printed() > job.limits.output {
            return Ok(Some(Exceeded::Output));
        }
        if group.leader_has_exited()? {
            return Ok(None);
        }
        if measured.elapsed() >= TICK {
            let usage = usage::of_group(group.leader, job.limits.memory);
            if let Some(exceeded) = meter.check(&usage, measured.elapsed(), job) {
                return Ok(Some(exceeded));
            }
            measured = Instant::now();
        }
    }
}

#[derive(Default)]
struct Meter {
    ticks: u32,
    wall: Duration,
    idle: Duration,
}

impl Meter {
    fn check(&mut self, usage: &Usage, elapsed: Duration, job: &Job) -> Option<Exceeded> {
        // A long gap means that the grader itself was suspended or starved.
        let elapsed = elapsed.min(4 * TICK);
        self.ticks += 1;
        self.wall += elapsed;
        if !usage.is_busy {
            self.idle += elapsed;
        }
        let limits = job.limits;
        if usage.processes > Limits::PROCESSES || usage.threads > Limits::THREADS {
            Some(Exceeded::Processes)
        } else if usage.resident > limits.memory {
            Some(Exceeded::Memory)
        } else if usage.cpu_time > limits.cpu_time {
            Some(Exceeded::CpuTime)
        } else if self.idle > limits.idle_time() || self.wall > limits.wall_time() {
            Some(Exceeded::WallClock)
        } else if self.ticks.is_multiple_of(TICKS_BETWEEN_FOLDER_CHECKS) && is_full(job.folder) {
            Some(Exceeded::Files)
        } else {
            None
        }
    }
}

fn is_full(folder: &Path) -> bool {
    let mut bytes = 0;
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    entries.enumerate().any(|(count, entry)| {
        bytes += entry
            .path()
            .symlink_metadata()
            .map_or(0, |file| file.blocks() * 512);
        bytes > Limits::FOLDER_SIZE || count > Limits::FOLDER_ENTRIES
    })
}

/// Our ends of a program's three pipes. None of them ever blocks.
pub struct Streams<'a> {
    /// With a copy of the program's end, so that a write never meets a closed pipe.
    stdin: Option<(PipeWriter, PipeReader)>,
    unsent: &'a [u8],
    outputs: [Output; 2],
}

struct Output {
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
}

impl<'a> Streams<'a> {
    pub fn attach(command: &mut Command, input: &'a [u8]) -> io::Result<Self> {
        let (their_stdin, stdin) = io::pipe()?;
        let (stdout, their_stdout) = io::pipe()?;
        let (stderr, their_stderr) = io::pipe()?;
        for ours in [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()] {
            ioctl_fionbio(ours, true)?;
        }
        command
            .stdin(their_stdin.try_clone()?)
            .stdout(their_stdout)
            .stderr(their_stderr);
        let mut streams = Self {
            stdin: Some((stdin, their_stdin)),
            unsent: input,
            outputs: [stdout, stderr].map(|pipe| Output {
                pipe: Some(pipe),
                bytes: Vec::new(),
            }),
        };
        streams.feed()?;
        Ok(streams)
    }

    fn wait(&self, exit_signal: Option<BorrowedFd>, patience: Duration) -> io::Result<()> {
        let pipes = self.outputs.iter().flat_map(|output| &output.pipe);
        let mut events: Vec<PollFd> = (pipes.map(AsFd::as_fd).chain(exit_signal))
            .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN))
            .chain((self.stdin.iter()).map(|(pipe, _)| PollFd::new(pipe, PollFlags::OUT)))
            .collect();
        let timeout = Timespec::try_from(patience).map_err(io::Error::other)?;
        match poll(&mut events, Some(&timeout)) {
            Ok(_) | Err(Errno::INTR) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    fn feed(&mut self) -> io::Result<()> {
        if let Some((pipe, _)) = &mut self.stdin {
            match pipe.write(self.unsent) {
                Ok(sent) => self.unsent = &self.unsent[sent..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        if self.unsent.is_empty() {
            self.stdin = None;
        }
        Ok(())
    }

    /// Reads what is waiting, up to one byte past the limit on each stream.
    pub fn drain(&mut self, limit: u64) -> io::Result<()> {
        for Output { pipe, bytes } in &mut self.outputs {
            let Some(reader) = pipe else { continue };
            let room = limit.saturating_add(1) - bytes.len() as u64;
            match reader.take(room).read_to_end(bytes) {
                Ok(_) => *pipe = None,
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn printed(&self) -> u64 {
        (self.outputs.iter().map(|output| output.bytes.len() as u64)).sum()
    }

    pub fn into_ran(self, ending: Ending) -> Ran {
        let [stdout, stderr] = self.outputs.map(|output| output.bytes);
        Ran {
            ending,
            stdout,
            stderr,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Phase;
    use super::*;

    fn stopped_after(is_busy: bool, gap: Duration) -> Duration {
        let folder = tempfile::tempdir().unwrap();
        let job = Job {
            phase: Phase::Run,
            program: Path::new("unused"),
            arguments: &[],
            folder: folder.path(),
            input: b"",
            limits: Limits {
                cpu_time: Duration::from_secs(1),
                memory: 1 << 20,
                output: 1 << 20,
            },
        };
        let usage = Usage {
            is_busy,
            ..Usage::default()
        };
        let mut meter = Meter::default();
        while meter.check(&usage, gap, &job).is_none() {}
        gap * (meter.ticks - 1)
    }

    #[test]
    fn waiting_for_a_processor_is_allowed_far_longer_than_sleeping() {
        assert_eq!(stopped_after(false, TICK), Duration::from_secs(3));
        assert_eq!(stopped_after(true, TICK), Duration::from_mins(1));
    }

    #[test]
    fn time_for_which_the_grader_was_suspended_is_not_charged() {
        assert!(stopped_after(false, Duration::from_hours(1)) > Duration::from_hours(10));
    }
}
