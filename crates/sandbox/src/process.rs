//! Runs one job from start to end.

use std::io;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, ensure};
use rustix::process::{self, Resource};

use super::Sandbox;
#[cfg(not(target_os = "linux"))]
use super::elsewhere::spawn;
use super::group::{Group, lower};
use super::job::{Ending, Environment, Job, Phase, Ran, Used};
use super::limits::{Exceeded, Limits};
#[cfg(target_os = "linux")]
use super::spawn::spawn;
use super::streams::Streams;
use super::toolchains::{self, search_path};
use super::watch::watch;

/// Runs the job to its end. An error is a fault of this machine, or [`super::Interrupted`], and
/// never the program's own.
pub fn run(job: &Job, sandbox: &Sandbox, is_interrupted: fn() -> bool) -> anyhow::Result<Ran> {
    let (command, prepare) = (command(job, sandbox)?, preparation(job, sandbox)?);
    let (mut streams, their_ends) = Streams::new(job.input)?;
    let mut seen = Used::default();
    let began = Instant::now();
    // SAFETY: `prepare` only makes system calls: it neither allocates nor locks.
    let mut group = match unsafe { spawn(command, their_ends, prepare) } {
        Ok(leader) => Group::led_by(leader),
        Err(error) if job.program.starts_with(job.folder) && is_no_program(&error) => {
            return Ok(streams.into_ran(Ending::NotStarted(error.to_string()), seen));
        }
        Err(error) => {
            return Err(error).context(format!("cannot start {}", job.program.display()));
        }
    };
    let exceeded = watch(&group, &mut streams, job, &mut seen, is_interrupted)?;
    let wall_time = began.elapsed();
    let reaped = group.end()?;
    streams.drain(job.limits.output)?;
    // The margin is for the kernel's counters, which lag.
    let is_too_large = cfg!(target_os = "linux")
        && reaped.peak_bytes > job.limits.memory.max(2 * reaped.parent_bytes);
    let exceeded = exceeded
        .or((streams.printed() > job.limits.output).then_some(Exceeded::Output))
        .or(is_too_large.then_some(Exceeded::Memory));
    let ending = exceeded.map_or_else(|| ending_of(reaped.status), Ending::Stopped);
    if ending != Ending::Exited(0)
        && let Ok(disk) = rustix::fs::statvfs(job.folder)
    {
        ensure!(
            disk.f_blocks == 0 || disk.f_bavail.saturating_mul(disk.f_frsize) >= 1 << 20,
            "the disk for temporary files is full; make room, or set TMPDIR to another folder"
        );
    }
    let is_best_known = reaped.peak_bytes > reaped.parent_bytes || seen.peak_bytes == 0;
    let used = Used {
        cpu_time: seen.cpu_time.max(reaped.cpu_time),
        wall_time,
        peak_bytes: seen
            .peak_bytes
            .max(if is_best_known { reaped.peak_bytes } else { 0 }),
    };
    Ok(streams.into_ran(ending, used))
}

fn is_no_program(error: &io::Error) -> bool {
    use libc::{EACCES, EIO, EISDIR, ELOOP, ENAMETOOLONG, ENOENT, ENOEXEC, ENOTDIR};
    let codes = [
        EACCES,
        EIO,
        EISDIR,
        ELOOP,
        ENAMETOOLONG,
        ENOENT,
        ENOEXEC,
        ENOTDIR,
    ];
    #[cfg(target_os = "linux")]
    let codes = [&codes[..], &[libc::ELIBBAD]].concat();
    error
        .raw_os_error()
        .is_some_and(|code| codes.contains(&code))
}

fn ending_of(status: i32) -> Ending {
    if libc::WIFEXITED(status) {
        return Ending::Exited(libc::WEXITSTATUS(status));
    }
    match libc::WTERMSIG(status) {
        libc::SIGXCPU => Ending::Stopped(Exceeded::CpuTime),
        libc::SIGXFSZ => Ending::Stopped(Exceeded::Files),
        signal => Ending::Signalled(signal),
    }
}

fn command(job: &Job, sandbox: &Sandbox) -> anyhow::Result<Command> {
    let mut command = Command::new(job.program);
    command.args(job.arguments).current_dir(job.folder);
    if let Environment::Clean(variables) = job.environment {
        command
            .env_clear()
            .env("PATH", std::env::join_paths(search_path())?)
            .env("HOME", job.folder)
            .env("TMPDIR", job.folder)
            .env("LANG", "C.UTF-8")
            .env("TERM", "dumb")
            .envs(variables.iter().cloned());
        // What a build leaves in its folder is copied for each run, so caches go elsewhere.
        if let Some(temporary) = job.temporary.filter(|_| job.phase == Phase::Build) {
            let path = sandbox.temporary_path(temporary);
            command.envs(toolchains::CACHES.map(|name| (name, &path)));
        }
    } else {
        command.envs(std::env::vars_os());
    }
    Ok(command)
}

/// What the new process does before it becomes the program.
fn preparation(
    job: &Job,
    sandbox: &Sandbox,
) -> anyhow::Result<impl FnMut() -> io::Result<()> + Send + Sync + use<>> {
    let file_size = matches!(job.environment, Environment::Clean(_)).then_some(Limits::FILE_SIZE);
    // The watcher stops a program first. This ends one that outlives a grader that was killed.
    let seconds = job.limits.cpu_time.as_secs().min(1 << 30) + 2;
    let mut enter_sandbox = sandbox.entrance(job)?;
    Ok(move || {
        process::setsid()?;
        lower(Resource::Cpu, seconds, seconds + 1)?;
        if let Some(size) = file_size {
            lower(Resource::Fsize, size, size)?;
        }
        lower(Resource::Core, 0, 0)?;
        enter_sandbox()
    })
}
