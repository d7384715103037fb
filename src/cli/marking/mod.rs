//! What `check`, `grade` and `test` share: their flags, and the terminal as the host of the marking.

mod class;
mod programs;
mod summary;
mod terminal;

use std::path::{Path, PathBuf};

use grading::judge::{Credit, Verdict};
use grading::marks::{Means, Settings};
use grading::pipeline::{Mode, Request};

use super::search_args::SearchArgs;
use super::set_args::SetArgs;
use super::values::parse_factor;
pub use class::{ClassArgs, SITES};
pub use programs::{PROGRAMS, ProgramArgs};
pub use summary::summarise;
pub use terminal::Terminal;

#[derive(clap::Args)]
pub struct MarkingArgs {
    #[arg(long, value_name = "NAME|FILE", help = task_help("The assignment: a task file, or one of"))]
    task: Option<PathBuf>,
    /// Mark only this part of the task; may be repeated
    #[arg(long = "part", value_name = "NAME", value_delimiter = ',')]
    parts: Vec<String>,
    /// Folder for the marks [default: results/SET-COMMAND, such as results/week3-check]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Start again, and move the marks that the folder holds to previous/
    #[arg(long)]
    fresh: bool,
    #[arg(help = "Also write a JUnit report, for CI systems")]
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Share of the points that a verdict earns, such as suboptimal=0.5; may be repeated
    #[arg(long, value_name = "VERDICT=SHARE", value_delimiter = ',', value_parser = Credit::parse_share)]
    credit: Vec<(Verdict, f64)>,
    /// Take the least costs from an earlier run of the same set, and solve nothing
    #[arg(long, value_name = "RESULTS.csv")]
    key: Option<PathBuf>,
    /// Count a legal path as correct if it costs at most this many times the least
    #[arg(long, value_name = "FACTOR", value_parser = parse_factor)]
    within: Option<f64>,
    /// Take the set's `expect` for the least cost, and solve nothing
    #[arg(long, conflicts_with = "key")]
    trust_expect: bool,
    #[command(flatten)]
    reading: SetArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

impl MarkingArgs {
    pub fn request(&self, set: &Path) -> anyhow::Result<Request> {
        Ok(Request {
            set: set.to_owned(),
            out: self.out.clone(),
            junit: self.junit.clone(),
            overrides: None,
            mode: if self.fresh {
                Mode::Fresh
            } else {
                Mode::Replace
            },
            given: Settings {
                credit: self.credit.iter().copied().collect(),
                within: self.within,
                parts: self.parts.clone(),
                means: Means {
                    task: self.task.clone(),
                    ..Means::default()
                },
                reading: self.reading.options()?,
                key: self.key.clone(),
                trust_expect: self.trust_expect,
                time_limit: self.search.time_limit,
                ..Settings::default()
            },
        })
    }
}

/// Help that ends in the names of the built-in tasks.
pub fn task_help(lead: &str) -> String {
    format!(
        "{lead} {}",
        grading::task::built_in_names()
            .collect::<Vec<_>>()
            .join(", ")
    )
}

/// What a flag and its opposite say, if either is given.
pub fn switch(on: bool, off: bool) -> Option<bool> {
    (on || off).then_some(on)
}
