//! The end of `run` and of `merge`: the files, the errors and the exit code.

use std::path::Path;
use std::time::Duration;

use advice::explain_missed;
use formats::sets::Entry;
use solver::Options;
use tiles::Limit;

use super::summary;
use crate::cli::{Exit, console};
use crate::run::results::{Results, ResultsFolder, Row, Status};
use crate::run::{Finished, Shard};

/// More errors of one kind than this are counted, and left to `results.csv`.
const MOST_LISTED: usize = 10;

pub struct Publication<'a> {
    pub name: &'a str,
    pub title: Option<&'a str>,
    pub shard: Option<Shard>,
    /// The whole set.
    pub entries: &'a [Entry],
    pub finished: &'a [Finished],
    /// How many entries an interruption left without a result.
    pub unfinished: usize,
    pub with_stats: bool,
    pub allow_bounded: bool,
}

impl<'a> Publication<'a> {
    pub fn rows(&self) -> Vec<Row<'a>> {
        let row =
            |done: &'a Finished| Row::new(&self.entries[done.position], done.solution.as_ref());
        self.finished.iter().map(row).collect()
    }

    /// Writes the folder's files, and returns their rows.
    pub fn write(
        &self,
        folder: &ResultsFolder<'_>,
        jobs: Option<usize>,
    ) -> anyhow::Result<Vec<Row<'a>>> {
        let rows = self.rows();
        let efforts = self.finished.iter().map(|done| done.effort.as_deref());
        let results = Results {
            title: &self.label(self.title.unwrap_or(self.name)),
            rows: &rows,
            efforts: self.with_stats.then(|| efforts.collect()),
        };
        if let Some(previous) = folder.keep_better_results(&rows)? {
            console::warn(format_args!(
                "the earlier results proved entries that are now bounded, and are kept in {}",
                previous.display()
            ));
        }
        folder.write(&results, crate::html::write_results, jobs)?;
        Ok(rows)
    }

    /// Says so if another goal, or the other order of prices, would meet every missed `expect`.
    pub fn explain_missed(rows: &[Row<'_>], options: &Options) {
        let missed = rows.iter().filter(|row| row.missed_expectation());
        let missed: Vec<_> = missed
            .filter_map(|row| Some((row.entry.puzzle.as_ref().ok()?, row.entry.expect?)))
            .collect();
        if let Some(hint) = explain_missed(&missed, options, &console::Progress::hidden()) {
            console::remark(hint.render());
        }
    }

    /// Prints what went wrong and the summary.
    pub fn report(&self, rows: &[Row<'_>], folder: &Path, time: Option<Duration>) -> Exit {
        let exit = self.print_errors(rows);
        console::summary(summary::render(&self.label(self.name), rows, folder, time));
        exit
    }

    /// Prints what went wrong to standard error.
    pub fn print_errors(&self, rows: &[Row<'_>]) -> Exit {
        let missed = rows.iter().filter(|row| row.missed_expectation());
        let missed = list(missed, "missed an expectation", console::error);
        let stopped = rows
            .iter()
            .filter(|row| row.limit() == Some(Limit::Interrupted));
        list(stopped, "were interrupted", console::warn);
        let is_limited = |row: &&Row| {
            matches!(
                row.limit(),
                Some(Limit::Time | Limit::Memory | Limit::Nodes)
            )
        };
        let bounded = || rows.iter().filter(is_limited);
        let say = if self.allow_bounded {
            console::warn
        } else {
            console::error
        };
        let unmissed = bounded().filter(|row| !row.missed_expectation());
        list(unmissed, "reached a limit", say);
        let unproved = bounded().next().is_some() && !self.allow_bounded;
        if unproved {
            console::remark(
                "To solve only the bounded entries again, run with --resume and a higher limit. To accept them, add --allow-bounded.",
            );
        }
        if missed > 0 || unproved || rows.iter().any(|row| row.status() == Status::Invalid) {
            Exit::FoundSomething
        } else {
            Exit::AllWell
        }
    }

    /// A name that says so if the rows are not the whole set.
    fn label(&self, name: &str) -> String {
        let shard = self.shard.map(|shard| format!(", shard {shard}"));
        let limits = self
            .finished
            .iter()
            .filter_map(|done| done.solution.as_ref()?.limit());
        let left = self.unfinished + limits.filter(|&limit| limit == Limit::Interrupted).count();
        let cut = (left > 0).then(|| format!(" (interrupted, with {left} still to solve)"));
        [name, &shard.unwrap_or_default(), &cut.unwrap_or_default()].concat()
    }
}

/// Says the notes of the first few rows, and returns how many rows there are.
fn list<'r>(mut rows: impl Iterator<Item = &'r Row<'r>>, what: &str, say: fn(String)) -> usize {
    let mut named = 0;
    for row in rows.by_ref().take(MOST_LISTED) {
        let bounds = match (row.status(), row.amount(row.lower_bound()), row.path()) {
            (Status::Bounded, Some(least), Some(path)) => {
                format!("cost {}, lower bound {least}: ", path.cost())
            }
            _ => String::new(),
        };
        say(format!(
            "{}: {bounds}{}",
            summary::short_id(row),
            row.note()
        ));
        named += 1;
    }
    let more = rows.count();
    if more > 0 {
        say(format!("{more} more {what}; results.csv lists them all"));
    }
    named + more
}
