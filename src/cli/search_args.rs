//! The flags of every command that searches, and parsers for times and sizes.

use std::time::Duration;

use bytesize::ByteSize;
use solver::{Algorithm, Options, address_space_limit};

/// Less than the program needs to start, so a limit below it is a slip.
const LEAST_MEMORY: ByteSize = ByteSize::mib(8);
/// Longer than anyone waits, and short enough to add to a clock's reading.
const LONGEST_TIME: Duration = Duration::from_hours(100 * 365 * 24);
const MOST_JOBS: usize = 4096;

#[derive(clap::Args)]
pub struct SearchArgs {
    /// Threads to use [default: one a core]
    #[arg(short, long, value_name = "N", value_parser = parse_jobs, help_heading = "Search")]
    jobs: Option<usize>,
    /// The search to use
    #[arg(long, value_parser = super::choices::algorithm(), default_value = "auto", help_heading = "Search")]
    algorithm: Algorithm,
    /// Time for each board, not counting shared tables, such as 30s or 2h
    #[arg(long, value_name = "TIME", default_value = "5min", value_parser = parse_time, help_heading = "Search")]
    time_limit: Duration,
    /// Nodes to expand for each board; unlike a time, it gives the same rows on every machine
    #[arg(long, value_name = "N", value_parser = parse_nodes, help_heading = "Search")]
    node_limit: Option<u64>,
    /// Memory for the whole process, such as 4GiB [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = "Search")]
    memory_limit: Option<u64>,
    /// Neither read nor store tables in the cache folder
    #[arg(long, help_heading = "Search")]
    no_cache: bool,
}

impl SearchArgs {
    pub fn options(&self) -> Options {
        if address_space_limit().is_some() {
            share_one_arena();
        }
        let mut options = Options::default();
        options.algorithm = self.algorithm;
        options.time_limit = self.time_limit;
        options.memory_limit = self.memory_limit;
        options.jobs = self.jobs;
        options.use_cache = !self.no_cache;
        options.node_limit = self.node_limit;
        options.whole_process = Some(return_freed_memory_promptly);
        options
    }

    /// The search keeps to the limit, but the files that were read may have been too large for it.
    pub fn warn_if_memory_was_passed(&self) {
        if let (Some(limit), Some(peak)) = (self.memory_limit, peak_memory())
            && peak > limit + limit / 10
        {
            let mebibytes = peak.div_ceil(1 << 20);
            super::console::warn(format!(
                "these files took {mebibytes}MiB, which is over the limit; raise --memory-limit, or split them"
            ));
        }
    }
}

/// Left to itself, glibc keeps up to 64 MiB that each thread has freed, while the solver lends the
/// same bytes to the next search.
fn return_freed_memory_promptly() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these take only integers, lock what they change, and leave live allocations alone.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 64 << 10);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 128 << 10);
        libc::malloc_trim(0);
    }
}

/// glibc maps 64 MiB for each thread's arena, which counts against a limit on the address space.
fn share_one_arena() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: as above.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// Where the system says. `getrusage` would also count what the process held before it became this program.
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let (_, rest) = status.split_once("VmHWM:")?;
    Some(rest.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

fn parse_jobs(text: &str) -> Result<usize, String> {
    let jobs = text.parse().ok();
    jobs.filter(|jobs| (1..=MOST_JOBS).contains(jobs))
        .ok_or_else(|| format!("give a whole number from 1 to {MOST_JOBS}"))
}

pub fn parse_factor(text: &str) -> Result<f64, String> {
    let factor = text
        .parse()
        .ok()
        .filter(|factor| (1.0..f64::INFINITY).contains(factor));
    factor.ok_or_else(|| {
        "give a factor of 1 or more, such as 1.1 for a tenth above the least cost".to_owned()
    })
}

fn parse_nodes(text: &str) -> Result<u64, String> {
    let nodes = text.parse().ok().filter(|&nodes| nodes > 0);
    nodes.ok_or_else(|| "give a whole number above zero, such as 1000000".to_owned())
}

/// A time above zero, such as `500ms`, `1.5s` or `2h 30min`. A bare number counts seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    // Lower case, or `5M` would be five months.
    let text = text.trim().to_lowercase();
    let time = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(&text).ok(),
    };
    time.filter(|time| !time.is_zero())
        .map(|time| time.min(LONGEST_TIME))
        .ok_or_else(|| "give a time above zero, such as 500ms, 30s, 5min or 2h".to_owned())
}

/// A number of bytes above zero, such as `512MiB` or `4GB`. A bare number counts bytes.
pub fn parse_bytes(text: &str) -> Result<u64, String> {
    match text.trim().parse() {
        Ok(ByteSize(bytes)) if bytes > 0 => Ok(bytes),
        _ => Err("give a size above zero, such as 512MiB or 4GiB".to_owned()),
    }
}

/// A size that a process can live in.
pub fn parse_memory(text: &str) -> Result<u64, String> {
    match ByteSize(parse_bytes(text)?) {
        size if size < LEAST_MEMORY => Err(format!(
            "{size} is too little; give at least {LEAST_MEMORY}, with its unit, such as 512MiB or 4GiB"
        )),
        size => Ok(size.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_people_write_them() {
        for (text, millis) in [
            ("500ms", 500),
            ("1.5s", 1500),
            ("0.25", 250),
            ("5min", 300_000),
            ("5M", 300_000),
            ("1h 1s", 3_601_000),
        ] {
            assert_eq!(parse_time(text), Ok(Duration::from_millis(millis)));
        }
        for text in ["", "0", "0s", "-1", "nan", "soon"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_memory_limit_that_lost_its_unit_is_refused() {
        assert_eq!(parse_memory("4GiB"), Ok(4 << 30));
        assert_eq!(parse_memory("1.5 gb"), Ok(1_500_000_000));
        assert!(parse_memory("4096").unwrap_err().contains("unit"));
    }
}
