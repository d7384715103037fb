//! Starts a program in a process group of its own, and ends that group.

use std::io::{self, ErrorKind};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::watch::{Streams, watch};
use super::{Ending, Exceeded, Job, Limits, Ran, Sandbox, search_path, usage};

/// Runs the job to its end. An error is a fault of this machine, or [`super::Interrupted`], and
/// never the program's own.
pub fn run(job: &Job, sandbox: &Sandbox, is_interrupted: fn() -> bool) -> anyhow::Result<Ran> {
    let mut command = command(job, sandbox)?;
    let mut streams = Streams::attach(&mut command, job.input)?;
    let mut group = match Group::start(command) {
        Ok(group) => group,
        Err(error) if job.program.starts_with(job.folder) && is_no_program(&error) => {
            return Ok(streams.into_ran(Ending::NotStarted(error.to_string())));
        }
        Err(error) => {
            return Err(error).context(format!("cannot start {}", job.program.display()));
        }
    };
    let exceeded = watch(&group, &mut streams, job, is_interrupted)?;
    let (status, peak_memory) = group.end()?;
    streams.drain(job.limits.output)?;
    let exceeded = exceeded
        .or((streams.printed() > job.limits.output).then_some(Exceeded::Output))
        .or((peak_memory > job.limits.memory).then_some(Exceeded::Memory));
    let ending = exceeded.map_or_else(|| ending_of(status), Ending::Stopped);
    if ending != Ending::Exited(0) {
        let disk = rustix::fs::statvfs(job.folder)?;
        ensure!(
            disk.f_blocks == 0 || disk.f_bavail.saturating_mul(disk.f_frsize) >= 1 << 20,
            "the disk for temporary files is full; make room, or set TMPDIR to another folder"
        );
    }
    Ok(streams.into_ran(ending))
}

fn is_no_program(error: &io::Error) -> bool {
    matches!(
        error.raw_os_error(),
        Some(libc::ENOENT | libc::EACCES | libc::ENOEXEC | libc::ENOTDIR | libc::ELOOP)
    )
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
    command
        .args(job.arguments)
        .current_dir(job.folder)
        .env_clear()
        .env("PATH", std::env::join_paths(search_path())?)
        .env("HOME", job.folder)
        .env("TMPDIR", job.folder)
        .env("LANG", "C.UTF-8")
        .env("TERM", "dumb");
    // The watcher stops a program first. This ends one that outlives a grader that was killed.
    let seconds = job.limits.cpu_time.as_secs().min(1 << 30) + 2;
    let mut enter_sandbox = sandbox.entrance(job)?;
    let prepare = move || {
        process::setsid()?;
        lower(Resource::Cpu, seconds, seconds + 1)?;
        lower(Resource::Fsize, Limits::FILE_SIZE, Limits::FILE_SIZE)?;
        lower(Resource::Core, 0, 0)?;
        enter_sandbox()
    };
    // SAFETY: between fork and exec the closure only makes system calls: it neither allocates nor locks.
    unsafe { command.pre_exec(prepare) };
    Ok(command)
}

/// Sets a limit of this process, or keeps the one that it has if that is lower.
pub(super) fn lower(resource: Resource, soft: u64, hard: u64) -> io::Result<()> {
    let ceiling = process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
    let limit = Rlimit {
        current: Some(soft.min(ceiling)),
        maximum: Some(hard.min(ceiling)),
    };
    Ok(process::setrlimit(resource, limit)?)
}

/// A process group that we started. Its leader is not reaped until the group has been killed, so
/// its number cannot have passed to anyone else's processes by then.
pub(super) struct Group {
    pub leader: Pid,
    is_ended: bool,
}

impl Group {
    /// Takes the command, so that our copies of the program's ends of its pipes close with it.
    fn start(mut command: Command) -> io::Result<Self> {
        let began = Instant::now();
        loop {
            match command.spawn() {
                // Another thread's fork briefly holds a file that we have just written.
                Err(error)
                    if error.kind() == ErrorKind::ExecutableFileBusy
                        && began.elapsed() < Duration::from_secs(10) =>
                {
                    sleep(Duration::from_millis(2));
                }
                spawned => {
                    return spawned.map(|child| Self {
                        leader: Pid::from_child(&child),
                        is_ended: false,
                    });
                }
            }
        }
    }

    pub fn leader_has_exited(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(self.leader), options)?.is_some())
    }

    /// Kills what is left. Returns the leader's wait status and its peak of resident bytes, or 0
    /// where that is not known.
    fn end(&mut self) -> io::Result<(i32, u64)> {
        self.is_ended = true;
        // This fails only if nothing is left to kill.
        let _ = process::kill_process_group(self.leader, Signal::KILL);
        let mut status = 0;
        // SAFETY: `rusage` is plain integers, for which zero is valid.
        let [mut theirs, mut ours]: [libc::rusage; 2] = unsafe { std::mem::zeroed() };
        let leader = self.leader.as_raw_pid();
        // SAFETY: both pointers are to locals that outlive the call.
        while unsafe { libc::wait4(leader, &raw mut status, 0, &raw mut theirs) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != ErrorKind::Interrupted {
                return Err(error);
            }
        }
        self.wait_for_the_rest();
        // SAFETY: as above.
        unsafe { libc::getrusage(libc::RUSAGE_SELF, &raw mut ours) };
        // A child's peak starts from the size of the grader that it was forked from. The margin is
        // for the kernel's counters, which lag.
        let is_its_own = cfg!(target_os = "linux") && theirs.ru_maxrss / 2 > ours.ru_maxrss;
        let kibibytes = if is_its_own { theirs.ru_maxrss } else { 0 };
        Ok((status, (kibibytes as u64) << 10))
    }

    fn wait_for_the_rest(&self) {
        let began = Instant::now();
        while process::test_kill_process_group(self.leader).is_ok()
            && usage::of_group(self.leader, u64::MAX).processes > 0
            && began.elapsed() < Duration::from_secs(10)
        {
            sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if !self.is_ended {
            let _ = self.end();
        }
    }
}
