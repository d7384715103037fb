//! What a process group is using, read from `/proc`. Where there is none, a program counts as idle,
//! so that the wall clock ends it.

use std::fs;
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::process::Pid;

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

/// A descriptor that becomes readable when the process ends. Old kernels have none.
pub fn exit_signal(leader: Pid) -> Option<OwnedFd> {
    #[cfg(target_os = "linux")]
    return rustix::process::pidfd_open(leader, rustix::process::PidfdFlags::empty()).ok();
    #[cfg(not(target_os = "linux"))]
    {
        _ = leader;
        None
    }
}

pub fn of_group(group: Pid, memory_limit: u64) -> Usage {
    let members: Vec<(i32, Stat)> = numbered_entries("/proc")
        // SAFETY: `getpgid` takes a number and touches no memory. Unlike rustix's, it accepts the
        // group 0 that kernel threads have.
        .filter(|&pid| unsafe { libc::getpgid(pid) } == group.as_raw_pid())
        .filter_map(|pid| Some((pid, Stat::read(&format!("/proc/{pid}/stat"))?)))
        .collect();
    let stats = || members.iter().map(|(_, stat)| stat);
    let ticks: u64 = stats().map(|stat| stat.ticks).sum();
    let mut resident = stats().map(Stat::resident).sum();
    if resident > memory_limit && members.len() > 1 {
        // Forked processes share pages, which must count once. That is slow to find out.
        let share = |(pid, stat): &(i32, Stat)| fair_share(*pid).unwrap_or(stat.resident());
        resident = members.iter().map(share).sum();
    }
    Usage {
        cpu_time: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        resident,
        processes: stats().filter(|stat| stat.is_alive()).count(),
        threads: stats().map(|stat| stat.threads).sum(),
        is_busy: members
            .iter()
            .any(|(pid, stat)| stat.is_busy() || (stat.threads > 1 && has_busy_thread(*pid))),
    }
}

/// How many threads the whole machine has.
#[cfg(target_os = "linux")]
pub fn threads_on_machine() -> Option<u64> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    let count = load.split_once('/')?.1.split(' ').next()?;
    count.parse().ok()
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn has_busy_thread(pid: i32) -> bool {
    numbered_entries(&format!("/proc/{pid}/task"))
        .filter_map(|thread| Stat::read(&format!("/proc/{pid}/task/{thread}/stat")))
        .any(|stat| stat.is_busy())
}

/// Resident bytes, with each shared page divided among its users.
fn fair_share(pid: i32) -> Option<u64> {
    let Ok(totals) = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")) else {
        // A process that has just ended has handed its share to the others.
        let stat = Stat::read(&format!("/proc/{pid}/stat"));
        return Some(stat.map_or(0, |stat| stat.resident()));
    };
    let line = totals.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    let kibibytes: u64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}

#[derive(Debug, PartialEq, Eq)]
struct Stat {
    state: char,
    /// Its own, and those of the children that it has waited for.
    ticks: u64,
    threads: u64,
    pages: u64,
}

impl Stat {
    fn read(path: &str) -> Option<Self> {
        Self::parse(&String::from_utf8_lossy(&fs::read(path).ok()?))
    }

    fn parse(line: &str) -> Option<Self> {
        // The name may hold anything, brackets included. proc(5) numbers the field after it 3.
        let fields: Vec<&str> = line.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            state: fields.first()?.chars().next()?,
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            threads: field(20)?,
            pages: field(24)?,
        })
    }

    fn resident(&self) -> u64 {
        self.pages * rustix::param::page_size() as u64
    }

    fn is_alive(&self) -> bool {
        self.state != 'Z' || self.threads > 1
    }

    /// Running, or waiting for a processor or a disk.
    fn is_busy(&self) -> bool {
        matches!(self.state, 'R' | 'D')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_name_with_brackets_does_not_shift_the_fields() {
        let line = "7 (a) S (b) R 1 7 7 0 -1 0 9 9 0 0 10 20 30 40 20 0 3 0 99 4096 55 0";
        let expected = Stat {
            state: 'R',
            ticks: 100,
            threads: 3,
            pages: 55,
        };
        assert_eq!(Stat::parse(line), Some(expected));
    }
}
