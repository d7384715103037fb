//! `puzzlebatch init`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use grading::task;

use super::grade::task_help;
use super::{Exit, console};
use crate::generate::{Format, STARTER_SET};

/// Write a commented starter set, or a task file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch init
  puzzlebatch init week1.toml
  puzzlebatch init --task solver")]
pub struct Args {
    /// The TOML file to create, or - for standard output. It must not exist yet [default: puzzles.toml, or task.toml]
    file: Option<PathBuf>,
    #[arg(long, value_name = "NAME", help = task_help("Write a built-in task to start from:"))]
    task: Option<String>,
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    let (text, usual, next) = match &args.task {
        Some(name) => (
            task::built_in(name)?,
            "task.toml",
            "try it: puzzlebatch grade SET SUBMISSIONS --dry-run --task",
        ),
        None => (STARTER_SET, "puzzles.toml", "solve it: puzzlebatch run"),
    };
    let file = args.file.as_deref().unwrap_or(Path::new(usual));
    if file == Path::new("-") {
        console::with_stdout(|out| out.write_all(text.as_bytes()))?;
        return Ok(Exit::AllWell);
    }
    let name = file.display().to_string();
    if Format::of(file) != Some(Format::Toml) {
        bail!("what `init` writes is TOML, but {name} does not end in .toml; try week1.toml");
    }
    if file.symlink_metadata().is_ok() {
        bail!("{name} exists already, and `init` never overwrites; name another file");
    }
    create(file, text).with_context(|| format!("cannot write {name}"))?;
    let name = console::harmless(&name);
    let word = shlex::try_quote(&name).unwrap_or_default();
    console::summary(format_args!("Wrote {name}. To {next} {word}"));
    Ok(Exit::AllWell)
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let written = File::create_new(path)?.write_all(text.as_bytes());
    if written.is_err() {
        // Half a file would stop the next attempt.
        let _ = fs::remove_file(path);
    }
    written
}
