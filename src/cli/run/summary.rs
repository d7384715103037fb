//! The table that ends a run.

use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

use comfy_table::{CellAlignment, Table, presets};
use tiles::Amount;
use tiles::diagnostic::counted;

use crate::cli::console::{BAD, BOLD, DOUBTFUL, GOOD, escape_controls};
use crate::run::results::{Row, Status};

/// A larger set gets a line for each status, and not for each entry.
const MOST_LISTED: usize = 20;
const MOST_ID_CHARS: usize = 32;

pub fn render(label: &str, rows: &[Row<'_>], folder: &Path, time: Option<Duration>) -> String {
    let table = match rows.len() {
        0 => String::new(),
        1..=MOST_LISTED => by_entry(rows) + "\n",
        _ => by_status(rows) + "\n",
    };
    let mut text = format!(
        "{table}{BOLD}{}{BOLD:#}: {}{}\nResults are in {}",
        escape_controls(label),
        counted(rows.len(), "entry", "entries"),
        tally(rows),
        escape_controls(&folder.to_string_lossy()),
    );
    if let Some(time) = time {
        // Writing to a `String` cannot fail.
        let _ = write!(text, " ({})", spell(time));
    }
    text
}

pub fn short_id(row: &Row<'_>) -> String {
    let id = &row.entry.id;
    match id.char_indices().nth(MOST_ID_CHARS) {
        Some((cut, _)) => format!("{}...", escape_controls(&id[..cut])),
        None => escape_controls(id).into_owned(),
    }
}

fn by_entry(rows: &[Row<'_>]) -> String {
    let text = |value: Option<Amount>| value.map(|value| value.to_string()).unwrap_or_default();
    let lines = rows.iter().map(|row| {
        let script = row.script.as_ref();
        [
            short_id(row),
            row.status().name().to_owned(),
            text(row.path().map(tiles::Path::cost)),
            text(row.path().map(|path| (path.tiles().len() as u64).into())),
            script.map_or("", |script| script.outcome.name()).to_owned(),
        ]
    });
    let has_scripts = rows.iter().any(|row| row.script.is_some());
    let script = if has_scripts { "script" } else { "" };
    layout(["id", "status", "cost", "moves", script], lines, &[2, 3])
}

fn by_status(rows: &[Row<'_>]) -> String {
    let lines = Status::ALL.into_iter().filter_map(|status| {
        let rows = || rows.iter().filter(move |row| row.status() == status);
        let costs = || rows().filter_map(|row| Some(row.path()?.cost()));
        let range = costs().min().zip(costs().max());
        let range = range.map(|(least, most)| format!("{least} to {most}"));
        let count = rows().count();
        (count > 0).then(|| {
            [
                status.name().to_owned(),
                count.to_string(),
                range.unwrap_or_default(),
            ]
        })
    });
    layout(["status", "entries", "costs"], lines, &[1])
}

fn layout<const N: usize>(
    header: [&str; N],
    lines: impl Iterator<Item = [String; N]>,
    numeric: &[usize],
) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(header)
        .add_rows(lines);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if numeric.contains(&index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    let text = table.trim_fmt();
    let (header, body) = text.split_once('\n').unwrap_or((&text, ""));
    format!("{BOLD}{header}{BOLD:#}\n{body}\n")
}

/// Such as `, 8 optimal, 1 invalid; 7 expectations met, 1 missed`.
fn tally(rows: &[Row<'_>]) -> String {
    let count = |test: &dyn Fn(&Row) -> bool| rows.iter().filter(|row| test(row)).count();
    let mut parts = Vec::new();
    for (status, style) in Status::ALL.into_iter().zip([GOOD, GOOD, DOUBTFUL, BAD]) {
        match count(&|row| row.status() == status) {
            0 => {}
            number => parts.push(format!(", {style}{number} {}{style:#}", status.name())),
        }
    }
    let missed = count(&|row| row.missed_expectation());
    let met = count(&|row| {
        let is_proved = matches!(row.status(), Status::Optimal | Status::Unsolvable);
        is_proved && row.entry.expect.is_some() && !row.missed_expectation()
    });
    if met + missed > 0 {
        let met = counted(met, "expectation", "expectations");
        parts.push(format!("; {met} met"));
    }
    if missed > 0 {
        parts.push(format!(", {BAD}{missed} missed{BAD:#}"));
    }
    parts.concat()
}

fn spell(time: Duration) -> String {
    match time.as_secs() {
        0 => format!("{} ms", time.as_millis().max(1)),
        1..60 => format!("{:.1} s", time.as_secs_f64()),
        seconds => humantime::format_duration(Duration::from_secs(seconds)).to_string(),
    }
}
