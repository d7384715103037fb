//! `puzzlebatch schema`.

use super::{Exit, console};

/// Print the JSON Schema of sets, tasks, results or verdicts
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch schema set > set.schema.json

An editor with Taplo or Tombi then checks any set whose first line is
  #:schema ./set.schema.json")]
pub struct Args {
    /// The kind of file to describe
    file: File,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum File {
    /// A set in TOML
    Set,
    /// A task file
    Task,
    /// The results.json of `run`
    Results,
    /// The verdicts.json of `check` and `grade`
    Verdicts,
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    let schema = match args.file {
        File::Set => include_str!("../../schemas/set.schema.json"),
        File::Task => include_str!("../../schemas/task.schema.json"),
        File::Results => include_str!("../../schemas/results.schema.json"),
        File::Verdicts => include_str!("../../schemas/verdicts.schema.json"),
    };
    console::with_stdout(|out| out.write_all(schema.as_bytes()))?;
    Ok(Exit::AllWell)
}
