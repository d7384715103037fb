//! The flags of `grade`.

use std::path::PathBuf;
use std::time::Duration;

use grading::programs::Recipe;
use grading::task::{self, CommandLine};

use crate::cli::marking::MarkingArgs;
use crate::cli::run_limits::RunLimitArgs;
use crate::cli::search_args::{SearchArgs, parse_time};
use crate::cli::set_args::SetArgs;

const PROGRAMS: &str = "Students' programs";
const UPLOAD: &str = "Course sites";

/// Build and run students' programs, then judge what they print
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch grade games.toml submissions.zip --task game --require-functions
  puzzlebatch grade week3.csv submissions/ --task solver --canvas gradebook.csv
  puzzlebatch grade week3.csv submissions/ --task solver --run 'python3 puzzle.py'
  puzzlebatch grade week3.csv submissions/ --task task.toml --dry-run

Exits with 0 when everyone was graded, whatever the marks.")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    /// The set, or a folder with a set for each student
    pub(super) set: PathBuf,
    /// A folder with one folder or zip for each student, or a course site's download
    #[arg(required_unless_present_any = ["update", "dry_run"])]
    pub(super) submissions: Option<PathBuf>,
    #[arg(long, value_name = "NAME|FILE", help = task_help("The assignment: a task file, or one of"))]
    pub(super) task: String,
    /// Show what one program is given for one entry and how its output is read, and write nothing
    #[arg(long, conflicts_with = "gradescope")]
    pub(super) dry_run: bool,
    #[command(flatten)]
    pub(super) marking: MarkingArgs,
    #[command(flatten)]
    pub(super) reading: SetArgs,
    /// Command that builds a submission; '' for none [default: the task's]
    #[arg(long, value_name = "CMD", help_heading = PROGRAMS)]
    build: Option<CommandLine>,
    /// Command that runs it [default: the task's]
    #[arg(long, value_name = "CMD", help_heading = PROGRAMS)]
    run: Option<CommandLine>,
    /// Require exit code 0, and a game's output byte for byte
    #[arg(long, help_heading = PROGRAMS)]
    strict: bool,
    /// Require that a program defines the functions that the task names
    #[arg(long, help_heading = PROGRAMS)]
    require_functions: bool,
    /// Let programs read this file or folder too, such as a library; may be repeated
    #[arg(long, value_name = "PATH", help_heading = PROGRAMS)]
    pub(super) allow_read: Vec<PathBuf>,
    /// Let programs use your files and the network, where they cannot be confined
    #[arg(long, help_heading = PROGRAMS)]
    pub(super) no_sandbox: bool,
    /// Write Gradescope's results.json, for a single submission
    #[arg(long, value_name = "FILE", help_heading = UPLOAD)]
    pub(super) gradescope: Option<PathBuf>,
    /// With --gradescope: write the results by this time, and leave unfinished entries pending
    #[arg(long, value_name = "TIME", default_value = "9min", value_parser = parse_time, requires = "gradescope", help_heading = UPLOAD)]
    pub(super) time_budget: Duration,
    #[command(flatten)]
    limits: RunLimitArgs,
    #[command(flatten)]
    pub(super) search: SearchArgs,
}

/// Help that ends in the names of the built-in tasks.
pub fn task_help(lead: &str) -> String {
    format!(
        "{lead} {}",
        task::built_in_names().collect::<Vec<_>>().join(", ")
    )
}

impl Args {
    pub(super) fn recipe(&self) -> anyhow::Result<Recipe> {
        let task = task::load(&self.task)?;
        anyhow::ensure!(
            !task.functions.is_empty() || !self.require_functions,
            "--require-functions needs a task that names its `functions`, such as --task game"
        );
        let limits = self.limits.limits();
        let (build, run) = (self.build.clone(), self.run.clone());
        let mut recipe = Recipe::new(task, build, run, limits, self.marking.rules())?;
        recipe.is_strict = self.strict;
        recipe.requires_functions = self.require_functions;
        Ok(recipe)
    }
}
