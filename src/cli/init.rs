//! `puzzlebatch init`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::{Exit, console};
use crate::generate::{Format, STARTER_SET};

/// Write a commented starter set
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch init
  puzzlebatch init week1.toml")]
pub struct Args {
    /// The TOML file to create, or - for standard output. It must not exist yet
    #[arg(default_value = "puzzles.toml")]
    file: PathBuf,
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    if args.file == Path::new("-") {
        console::with_stdout(|out| out.write_all(STARTER_SET.as_bytes()))?;
        return Ok(Exit::AllWell);
    }
    let name = args.file.display().to_string();
    if Format::of(&args.file) != Some(Format::Toml) {
        bail!("the starter set is TOML, but {name} does not end in .toml; try week1.toml");
    }
    if args.file.symlink_metadata().is_ok() {
        bail!("{name} exists already, and `init` never overwrites; name another file");
    }
    create(&args.file).with_context(|| format!("cannot write {name}"))?;
    let name = console::harmless(&name);
    let word = shlex::try_quote(&name).unwrap_or_default();
    console::summary(format_args!(
        "Wrote {name}. To solve it: puzzlebatch run {word}"
    ));
    Ok(Exit::AllWell)
}

fn create(path: &Path) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let written = File::create_new(path)?.write_all(STARTER_SET.as_bytes());
    if written.is_err() {
        // Half a file would stop the next attempt.
        let _ = fs::remove_file(path);
    }
    written
}
