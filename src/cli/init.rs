//! `puzzlebatch init`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use grading::task;

use super::marking::task_help;
use super::{Exit, console};
use crate::generate::{Format, STARTER_SET};

/// Write a commented starter set, or a task file with its drivers and a set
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
    let (text, usual) = match &args.task {
        Some(name) => (task::built_in(name)?, "task.toml"),
        None => (STARTER_SET, "puzzles.toml"),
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
    let beside = args
        .task
        .iter()
        .flat_map(|task| task::built_in_files(task))
        .map(|(path, text)| (file.with_file_name(path), text));
    if file.symlink_metadata().is_ok() {
        bail!("{name} exists already, and `init` never overwrites; name another file");
    }
    let (beside, kept): (Vec<_>, Vec<_>) =
        beside.partition(|(path, _)| path.symlink_metadata().is_err());
    for (path, _) in kept {
        console::warn(format_args!(
            "{} exists already, and stays as it is",
            path.display()
        ));
    }
    let files: Vec<(PathBuf, &str)> = [(file.to_owned(), text)]
        .into_iter()
        .chain(beside)
        .collect();
    for (path, text) in &files {
        create(path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let shown = |path: &Path| console::escape_controls(&path.to_string_lossy()).into_owned();
    let word = |path: &Path| {
        shlex::try_quote(&shown(path))
            .unwrap_or_default()
            .into_owned()
    };
    let next = match args.task {
        Some(_) => format!(
            "try it: puzzlebatch grade {} SUBMISSIONS --dry-run --task",
            word(&file.with_file_name("set.csv"))
        ),
        None => "solve it: puzzlebatch run".to_owned(),
    };
    let names: Vec<String> = files.iter().map(|(path, _)| shown(path)).collect();
    console::summary(format_args!(
        "Wrote {}. To {next} {}",
        names.join(", "),
        word(file)
    ));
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
