//! `puzzlebatch merge`.

use std::path::PathBuf;

use anyhow::bail;
use formats::Inputs;

use super::run::{Publication, default_folder};
use super::{Exit, console};
use crate::run;
use crate::run::results::ResultsFolder;

/// Join the results of shards
///
/// Writes the files that one run of the whole set would write, and exits as that run would.
/// Missing, repeated and mismatched shards are refused.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch run big.csv --shard 1/2 --out shards/1
  puzzlebatch run big.csv --shard 2/2 --out shards/2
  puzzlebatch merge shards/1 shards/2 --out results/big")]
pub struct Args {
    /// The folder of each shard, in any order
    #[arg(value_name = "FOLDER", required = true)]
    folders: Vec<PathBuf>,
    /// Folder for the joined results [default: results/NAME]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Exit with 0 even if an entry is not proved optimal
    #[arg(long)]
    allow_bounded: bool,
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    let merged = run::merge(&args.folders)?;
    let out = args
        .out
        .clone()
        .unwrap_or_else(|| default_folder(&merged.name));
    let inputs = Inputs::new(&args.folders);
    if inputs.contains(&out) {
        bail!(
            "{} is one of the shards, and would be overwritten; choose another folder with --out",
            out.display()
        );
    }
    let folder = ResultsFolder::prepare(out, merged.entries.iter(), merged.has_stats, &inputs)?;
    let _lock = folder.lock()?;
    let publication = Publication {
        name: &merged.name,
        title: merged.title.as_deref(),
        shard: None,
        entries: &merged.entries,
        finished: &merged.finished,
        unfinished: 0,
        with_stats: merged.has_stats,
        allow_bounded: args.allow_bounded,
    };
    let rows = publication.write(&folder, None)?;
    if let Some(invalid) = rows.iter().find_map(|row| row.entry.puzzle.as_ref().err()) {
        console::error(format_args!(
            "the first invalid entry is at {}",
            invalid.diagnostic
        ));
    }
    Ok(publication.report(&rows, folder.path(), None))
}
