//! The limits on each run of a program, for `grade` and `test`.

use std::time::Duration;

use sandbox::Limits;

use super::search_args::{parse_bytes, parse_memory, parse_time};

const HEADING: &str = "Limits on each run";

#[derive(clap::Args)]
pub struct RunLimitArgs {
    /// CPU time for each run
    #[arg(long = "run-time-limit", value_name = "TIME", default_value = "10s", value_parser = parse_time, help_heading = HEADING)]
    cpu_time: Duration,
    /// Resident memory for each run
    #[arg(long = "run-memory-limit", value_name = "SIZE", default_value = "1GiB", value_parser = parse_memory, help_heading = HEADING)]
    memory: u64,
    /// Output of each run
    #[arg(long = "run-output-limit", value_name = "SIZE", default_value = "8MiB", value_parser = parse_bytes, help_heading = HEADING)]
    output: u64,
}

impl RunLimitArgs {
    pub fn limits(&self) -> Limits {
        Limits {
            cpu_time: self.cpu_time,
            memory: self.memory,
            output: self.output,
            extra_sleep: Duration::ZERO,
        }
    }
}
