//! Holds a running program to its limits.

use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::time::{Duration, Instant};

use super::group::Group;
use super::job::{Environment, Interrupted, Job, Used};
use super::limits::{Exceeded, Limits};
use super::streams::Streams;
use super::usage::{self, Usage};

/// How often a program is measured. Most end before the first time.
const TICK: Duration = Duration::from_millis(25);
const TICKS_BETWEEN_FOLDER_CHECKS: u32 = 10;

/// Waits until the group's leader exits or a limit is exceeded. Keeps the most that was `seen` in use.
pub fn watch(
    group: &Group,
    streams: &mut Streams,
    job: &Job,
    seen: &mut Used,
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
            seen.cpu_time = seen.cpu_time.max(usage.cpu_time);
            seen.peak_bytes = seen.peak_bytes.max(usage.resident);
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
        } else if self.ticks.is_multiple_of(TICKS_BETWEEN_FOLDER_CHECKS) && is_full(job) {
            Some(Exceeded::Files)
        } else if job.deadline.is_some_and(|end| Instant::now() > end) {
            Some(Exceeded::Deadline)
        } else {
            None
        }
    }
}

fn is_full(job: &Job) -> bool {
    if matches!(job.environment, Environment::Inherited) {
        return false;
    }
    let mut bytes = 0;
    let folders = [job.folder].into_iter().chain(job.temporary);
    let entries = folders.flat_map(walkdir::WalkDir::new).flatten();
    entries.enumerate().any(|(count, entry)| {
        bytes += entry
            .path()
            .symlink_metadata()
            .map_or(0, |file| file.blocks() * 512);
        bytes > Limits::FOLDER_SIZE || count > Limits::FOLDER_ENTRIES
    })
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::super::job::Phase;
    use super::*;

    fn stopped_after(is_busy: bool, gap: Duration) -> Duration {
        let folder = tempfile::tempdir().unwrap();
        let job = Job {
            phase: Phase::Run,
            program: Path::new("unused"),
            arguments: &[],
            folder: folder.path(),
            temporary: None,
            environment: Environment::Clean(&[]),
            deadline: None,
            input: b"",
            limits: Limits {
                cpu_time: Duration::from_secs(1),
                memory: 1 << 20,
                output: 1 << 20,
                extra_sleep: Duration::ZERO,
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
