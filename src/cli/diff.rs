//! `puzzlebatch diff`.

use std::path::PathBuf;
use std::time::Duration;

use super::search_args::parse_time;
use super::values::parse_factor;
use super::{Exit, console};
use crate::diff::{Change, Comparison, Kind, Margin, Snapshot, compare};

/// Compare two runs: what got worse or better, came or went
///
/// Entries are matched by id, and another path of the same cost is no change. The exit code is 1 if
/// anything got worse or went, or if an id now names another puzzle.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch diff old/results.csv new/results.csv
  puzzlebatch diff main-test branch-test --noise-factor 1.5 --fail-if-slower")]
pub struct Args {
    /// A results.csv or a verdicts.csv, or its folder
    old: PathBuf,
    /// The later one, of the same kind
    new: PathBuf,
    /// Times that are within this factor of each other count as the same
    #[arg(long, value_name = "FACTOR", default_value = "1.25", value_parser = parse_factor)]
    noise_factor: f64,
    /// And so do times that are no further apart than this
    #[arg(long, value_name = "TIME", default_value = "50ms", value_parser = parse_time)]
    noise_time: Duration,
    /// Also exit with 1 if an entry got slower
    #[arg(long)]
    fail_if_slower: bool,
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    let margin = Margin {
        factor: args.noise_factor,
        seconds: args.noise_time.as_secs_f64(),
    };
    let (old, new) = (Snapshot::read(&args.old)?, Snapshot::read(&args.new)?);
    let Comparison {
        changes,
        unchanged,
        seconds,
    } = compare(&old, &new, margin)?;
    console::with_stdout(|out| {
        changes.iter().try_for_each(
            |Change {
                 kind,
                 entry,
                 detail,
             }| {
                writeln!(
                    out,
                    "{}: {}: {}",
                    kind.name(),
                    console::escape_controls(entry),
                    console::escape_controls(detail)
                )
            },
        )
    })?;
    let kinds = changes.chunk_by(|one, other| one.kind == other.kind);
    let mut counts: Vec<_> = kinds
        .map(|kind| format!("{} {}", kind.len(), kind[0].kind.name()))
        .collect();
    counts.push(format!("{unchanged} with the same result"));
    console::summary(counts.join(", "));
    if let Some((before, after)) = seconds {
        console::summary(format_args!(
            "Time: {before:.3} s -> {after:.3} s. The margin for noise is a factor of {} and {} s for each entry.",
            margin.factor, margin.seconds
        ));
    }
    let fails =
        |it: &Change| it.kind.is_regression() || args.fail_if_slower && it.kind == Kind::Slower;
    Ok(if changes.iter().any(fails) {
        Exit::FoundSomething
    } else {
        Exit::AllWell
    })
}
