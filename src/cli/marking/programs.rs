//! The flags that say how `grade` and `test` build and run a program.

use std::time::Duration;

use grading::marks::Settings;
use grading::task::CommandLine;

use crate::cli::search_args::{parse_bytes, parse_memory, parse_time};

pub const PROGRAMS: &str = "Programs";

#[derive(clap::Args)]
pub struct ProgramArgs {
    /// Command that builds a program; '' for none [default: the task's]
    #[arg(long, value_name = "CMD", value_parser = parse_command, help_heading = PROGRAMS)]
    build: Option<String>,
    /// Command that runs it [default: the task's]
    #[arg(long, value_name = "CMD", value_parser = parse_command, help_heading = PROGRAMS)]
    run: Option<String>,
    /// Require exit code 0, and a game's output byte for byte
    #[arg(long, help_heading = PROGRAMS)]
    strict: bool,
    /// With --update: take --strict back
    #[arg(long, conflicts_with = "strict", help_heading = PROGRAMS)]
    no_strict: bool,
    /// CPU time for each run [default: 10s]
    #[arg(long = "run-time-limit", value_name = "TIME", value_parser = parse_time, help_heading = PROGRAMS)]
    cpu_time: Option<Duration>,
    /// Resident memory for each run [default: 1GiB]
    #[arg(long = "run-memory-limit", value_name = "SIZE", value_parser = parse_memory, help_heading = PROGRAMS)]
    memory: Option<u64>,
    /// Output of each run [default: 8MiB]
    #[arg(long = "run-output-limit", value_name = "SIZE", value_parser = parse_bytes, help_heading = PROGRAMS)]
    output: Option<u64>,
}

fn parse_command(text: &str) -> Result<String, String> {
    text.parse::<CommandLine>().map(|_| text.to_owned())
}

impl ProgramArgs {
    pub fn add_to(&self, given: &mut Settings) {
        let means = &mut given.means;
        (means.build, means.run, given.strict) = (
            self.build.clone(),
            self.run.clone(),
            super::switch(self.strict, self.no_strict),
        );
        (means.cpu_time, means.memory, means.output) = (self.cpu_time, self.memory, self.output);
    }
}
