//! The page of `run`.

use std::borrow::Cow;
use std::io::{self, Write};

use formats::sets::Expect;
use serde::Serialize;
use serde_json::{Value, json};
use tiles::Amount;
use tiles::game::{Replayed, Step};

use super::packing::{Packed, Room, counted, cut_name, cut_text, grouped};
use super::page::{OF_RESULTS, Page};
use super::spread::Spread;
use super::views::{BestView, PuzzleView, playable};
use crate::run::results::{Row, Status};

const MAX_ENTRIES: usize = 10_000;

/// Writes the page. `title` is the set's title, or else its name.
pub fn write_results(out: &mut dyn Write, title: &str, rows: &[Row<'_>]) -> io::Result<()> {
    let entries = pack_entries(rows);
    Page {
        parts: OF_RESULTS,
        title,
        subtitle: format!(
            "{} · puzzlebatch run",
            counted(rows.len(), "entry", "entries")
        ),
        summary: Summary::new(rows, entries.len()),
        lists: &[("entries", entries)],
    }
    .write(out)
}

/// As many entries as fit, in the set's order. Those that need a look are the last to be left out.
fn pack_entries(rows: &[Row<'_>]) -> Vec<Packed> {
    let mut order: Vec<usize> = (0..rows.len()).collect();
    order.sort_by_cached_key(|&index| match rows[index].status() {
        _ if rows[index].missed_expectation() => 0u8,
        Status::Invalid => 1,
        Status::Bounded => 2,
        Status::Optimal | Status::Unsolvable => 3,
    });
    let mut room = Room::of_a_page();
    let mut kept: Vec<(usize, Packed)> = order
        .into_iter()
        .take(MAX_ENTRIES)
        .map_while(|index| Some((index, room.take(&EntryView::new(index, &rows[index]))?)))
        .collect();
    kept.sort_unstable_by_key(|(index, _)| *index);
    kept.into_iter().map(|(_, packed)| packed).collect()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Summary {
    counts: [(&'static str, usize); Status::ALL.len()],
    /// Entries with an `expect`. A bounded or invalid one may be neither `met` nor `missed`.
    expected: usize,
    met: usize,
    missed: usize,
    costs: Option<Spread>,
    left_out: Option<String>,
}

impl Summary {
    fn new(rows: &[Row<'_>], kept: usize) -> Self {
        let costs = rows
            .iter()
            .filter_map(|row| Some(row.path()?.cost().to_f64()));
        let mut summary = Self {
            counts: Status::ALL.map(|status| (status.name(), 0)),
            expected: 0,
            met: 0,
            missed: 0,
            costs: Spread::of(costs.collect()),
            left_out: (kept < rows.len()).then(|| {
                format!(
                    "To stay small, this page lists {} of the {} entries and leaves out {}. Missed \
                     expectations were kept first, then invalid and bounded entries. The summary \
                     counts every entry, and results.csv lists them all.",
                    grouped(kept),
                    grouped(rows.len()),
                    grouped(rows.len() - kept),
                )
            }),
        };
        for row in rows {
            summary.counts[row.status() as usize].1 += 1;
            if row.entry.expect.is_some() {
                summary.expected += 1;
                summary.missed += usize::from(row.missed_expectation());
                summary.met += usize::from(meets_expectation(row));
            }
        }
        summary
    }
}

fn meets_expectation(row: &Row<'_>) -> bool {
    matches!(row.status(), Status::Optimal | Status::Unsolvable) && !row.missed_expectation()
}

#[derive(Serialize)]
struct EntryView<'a> {
    position: usize,
    id: Cow<'a, str>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<PuzzleView<'a>>,
    /// The start of an invalid entry, as it was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<BestView<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expect: Option<Value>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    missed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    script: Option<ScriptView<'a>>,
    #[serde(skip_serializing_if = "String::is_empty")]
    note: String,
}

impl<'a> EntryView<'a> {
    fn new(index: usize, row: &Row<'a>) -> Self {
        let entry = row.entry;
        let amount = |units: u64| {
            row.puzzle()
                .map_or(units.into(), |puzzle| puzzle.costs().amount(units))
        };
        let script = row.script.as_ref().zip(entry.script.as_deref());
        Self {
            position: index + 1,
            id: cut_name(&entry.id),
            status: row.status().name(),
            puzzle: row.puzzle().map(PuzzleView::new),
            written: entry
                .puzzle
                .as_ref()
                .err()
                .map(|invalid| cut_text(&invalid.start)),
            best: row.solution.and_then(BestView::new),
            expect: entry.expect.as_ref().map(|expect| match expect {
                Expect::Cost(cost) => json!(amount(*cost)),
                Expect::Unsolvable => Value::from("unsolvable"),
            }),
            missed: row.missed_expectation(),
            script: script.map(|(replayed, commands)| ScriptView::new(replayed, commands)),
            note: cut_text(&row.note()).into_owned(),
        }
    }
}

#[derive(Serialize)]
struct ScriptView<'a> {
    outcome: &'static str,
    cost: Amount,
    /// Each command, with the tile that it moved or what it did instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<(Cow<'a, str>, Value)>>,
}

impl<'a> ScriptView<'a> {
    fn new(replayed: &Replayed, commands: &'a [String]) -> Self {
        let effect = |step: &Step| match *step {
            Step::Moved(tile) => Value::from(tile),
            Step::InvalidMove => Value::from("invalid-move"),
            Step::InvalidCommand => Value::from("invalid-command"),
            Step::Exit => Value::from("exit"),
        };
        let labels = commands.iter().map(|command| cut_name(command));
        Self {
            outcome: replayed.outcome.name(),
            cost: replayed.cost,
            steps: playable(&replayed.steps)
                .map(|steps| labels.zip(steps.iter().map(effect)).collect()),
        }
    }
}
