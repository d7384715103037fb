//! A process group, which is ended with all that is in it.

use std::io::{self, ErrorKind};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::usage;

/// Sets a limit of this process, or keeps the one that it has if that is lower.
pub fn lower(resource: Resource, soft: u64, hard: u64) -> io::Result<()> {
    let ceiling = process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
    let limit = Rlimit {
        current: Some(soft.min(ceiling)),
        maximum: Some(hard.min(ceiling)),
    };
    Ok(process::setrlimit(resource, limit)?)
}

/// A process group that we started. Its leader is not reaped until the group has been killed, so
/// its number cannot have passed to anyone else's processes by then.
pub struct Group {
    pub leader: Pid,
    is_ended: bool,
}

/// What the kernel says of a leader, and of the children that it waited for.
pub struct Reaped {
    pub status: i32,
    pub cpu_time: Duration,
    /// This starts from the size of the process that it was forked from.
    pub peak_bytes: u64,
    /// That process's own peak.
    pub parent_bytes: u64,
}

impl Group {
    pub fn led_by(leader: Pid) -> Self {
        Self {
            leader,
            is_ended: false,
        }
    }

    pub fn leader_has_exited(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(self.leader), options)?.is_some())
    }

    /// Kills what is left.
    pub fn end(&mut self) -> io::Result<Reaped> {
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
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        Ok(Reaped {
            status,
            cpu_time: time(theirs.ru_utime) + time(theirs.ru_stime),
            peak_bytes: theirs.ru_maxrss as u64 * unit,
            parent_bytes: ours.ru_maxrss as u64 * unit,
        })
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
