//! `puzzlebatch cache`: the large tables that are kept between runs.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Context;
use bytesize::ByteSize;
use solver::{Cache, CachedTable, Plan};
use tiles::diagnostic::counted;

use super::Exit;
use super::console::{self, Progress};
use super::search_args::SearchArgs;
use super::set_args::SetArgs;

/// Manage the tables that are kept between runs
///
/// Tables only save time: results are the same without them. They are kept in your cache folder, or
/// in the folder that `PUZZLEBATCH_CACHE` names.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  puzzlebatch cache list\n  puzzlebatch cache prepare week3.toml"
)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show the stored tables and their sizes
    #[command(after_help = "Examples:\n  puzzlebatch cache list")]
    List,
    /// Build and store the largest tables that a set can use
    #[command(after_help = "Examples:\n  puzzlebatch cache prepare week3.toml --memory-limit 4GiB")]
    Prepare {
        /// The set that is to be solved later
        set: PathBuf,
        #[command(flatten)]
        reading: Box<SetArgs>,
        #[command(flatten)]
        search: SearchArgs,
    },
    /// Remove all stored tables
    #[command(after_help = "Examples:\n  puzzlebatch cache clear")]
    Clear,
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    let cache =
        Cache::for_user().context("there is no cache folder; name one in PUZZLEBATCH_CACHE")?;
    let folder = cache.folder().display();
    match &args.action {
        Action::List => {}
        Action::Prepare {
            set,
            reading,
            search,
        } => {
            let options = search.options();
            anyhow::ensure!(
                options.use_cache,
                "`cache prepare` stores tables, so leave out --no-cache"
            );
            let set = reading.read(set)?;
            cache.check_writable().with_context(|| {
                format!("cannot write to {folder}; name another folder in PUZZLEBATCH_CACHE")
            })?;
            let puzzles: Vec<_> = set
                .entries
                .iter()
                .filter_map(|entry| entry.puzzle.as_ref().ok())
                .collect();
            let plan = Plan::new(&puzzles, &options);
            if !plan.prepare_tables(&options, &Progress::new("preparing", 1)) {
                console::summary(
                    "Nothing was stored: this set has no use for a large table. Only entries of 10 to 25 cells with the same goal and prices share any.",
                );
            }
        }
        Action::Clear => {
            let removed = cache
                .clear()
                .with_context(|| format!("cannot clear {folder}"))?;
            console::print(format_args!("Removed {} from {folder}", total(&removed)))?;
            return Ok(Exit::AllWell);
        }
    }
    let tables = cache
        .tables()
        .with_context(|| format!("cannot read {folder}"))?;
    let mut listing = String::new();
    for CachedTable {
        path,
        bytes,
        last_used,
    } in &tables
    {
        let (name, size) = (
            path.file_name().unwrap_or_default().display(),
            ByteSize(*bytes).to_string(),
        );
        writeln!(
            listing,
            "{name}  {size:>10}  used {}",
            humantime::format_rfc3339_seconds(*last_used)
        )?;
    }
    let limit = ByteSize(cache.size_limit());
    console::print(format_args!(
        "{listing}{} in {folder} (at most {limit})",
        total(&tables)
    ))?;
    Ok(Exit::AllWell)
}

fn total(tables: &[CachedTable]) -> String {
    let bytes = ByteSize(tables.iter().map(|table| table.bytes).sum());
    format!("{}, {bytes},", counted(tables.len(), "table", "tables"))
}
