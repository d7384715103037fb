//! The flags of `grade`.

use std::path::PathBuf;
use std::time::Duration;

use crate::cli::marking::MarkingArgs;
use crate::cli::search_args::{SearchArgs, parse_bytes, parse_memory, parse_time};
use crate::cli::set_args::SetArgs;
use crate::marking::programs::{CommandLine, Recipe};
use crate::marking::task::Task;
use crate::sandbox::Limits;

const PROGRAMS: &str = "Students' programs";
const UPLOAD: &str = "Course sites";

/// Build and run students' programs, then judge what they print
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch grade games.toml submissions.zip --task game --require-functions
  puzzlebatch grade week3.csv submissions/ --task solver --canvas gradebook.csv
  puzzlebatch grade week3.csv submissions/ --task solver --run 'python3 puzzle.py'

Exits with 0 when everyone was graded, whatever the marks.")]
pub struct Args {
    /// The set, or a folder with a set for each student
    pub(super) set: PathBuf,
    /// A folder with one folder or zip for each student, or a Canvas or Moodle download
    pub(super) submissions: PathBuf,
    /// The assignment
    #[arg(long, value_enum)]
    task: Task,
    #[command(flatten)]
    pub(super) marking: MarkingArgs,
    #[command(flatten)]
    pub(super) reading: SetArgs,
    /// Command that builds a submission; '' for none [default: cc puzzle.c -lm, or javac *.java]
    #[arg(long, value_name = "CMD", help_heading = PROGRAMS)]
    build: Option<CommandLine>,
    /// Command that runs it [default: ./a.out, or java Puzzle]
    #[arg(long, value_name = "CMD", help_heading = PROGRAMS)]
    run: Option<CommandLine>,
    /// Require exit code 0, and a game's output byte for byte
    #[arg(long, help_heading = PROGRAMS)]
    strict: bool,
    #[arg(long, help_heading = PROGRAMS)]
    #[arg(
        help = "Require that a game defines scan_board, print_board, update_board and check_state"
    )]
    require_functions: bool,
    /// CPU time for each run
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_time, help_heading = PROGRAMS)]
    run_time_limit: Duration,
    /// Resident memory for each run
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = parse_memory, help_heading = PROGRAMS)]
    run_memory_limit: u64,
    /// Output of each run
    #[arg(long, value_name = "SIZE", default_value = "8MiB", value_parser = parse_bytes, help_heading = PROGRAMS)]
    run_output_limit: u64,
    /// Let programs read this file or folder too, such as a library; may be repeated
    #[arg(long, value_name = "PATH", help_heading = PROGRAMS)]
    pub(super) allow_read: Vec<PathBuf>,
    /// Let programs use your files and the network, where they cannot be confined
    #[arg(long, help_heading = PROGRAMS)]
    pub(super) no_sandbox: bool,
    /// Write Gradescope's results.json, for a single submission
    #[arg(long, value_name = "FILE", help_heading = UPLOAD)]
    pub(super) gradescope: Option<PathBuf>,
    #[command(flatten)]
    pub(super) search: SearchArgs,
}

impl Args {
    pub(super) fn recipe(&self) -> anyhow::Result<Recipe> {
        anyhow::ensure!(
            self.task == Task::Game || !self.require_functions,
            "--require-functions checks the game's four steps, so it needs --task game"
        );
        Ok(Recipe {
            task: self.task,
            build: self.build.clone(),
            run: self.run.clone(),
            limits: Limits {
                cpu_time: self.run_time_limit,
                memory: self.run_memory_limit,
                output: self.run_output_limit,
            },
            is_strict: self.strict,
            requires_functions: self.require_functions,
        })
    }
}
