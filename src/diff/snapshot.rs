//! What one run says of each entry. Nothing is replayed: `check` does that.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use formats::sets::read_table;
use formats::{Row, Table};
use grading::marks::{TIMING_COLUMNS, TIMINGS_CSV, VERDICT_COLUMNS, VERDICTS_CSV, puzzles_in};
use tiles::diagnostic::quoted;
use tiles::notation::{plain, read_amount};
use tiles::{Amount, Diagnostic, Puzzle};

use crate::run::results::{RESULTS_CSV, STATS_CSV, Status, StoredRow, read_results};

pub struct Snapshot {
    pub file: PathBuf,
    pub has_verdicts: bool,
    pub entries: Vec<Record>,
}

#[derive(Default)]
pub struct Record {
    /// Empty in results.
    pub student: String,
    pub id: String,
    /// The status or the verdict.
    pub outcome: String,
    pub points: Option<Amount>,
    pub cost: Option<Amount>,
    pub lower_bound: Option<Amount>,
    /// What is known of the puzzle: itself, or its fingerprint and its least cost.
    pub puzzle: Option<Puzzle>,
    pub fingerprint: Option<u64>,
    pub least_cost: Option<Amount>,
    pub seconds: Option<f64>,
    /// What a program reported of its own work.
    pub counters: BTreeMap<String, f64>,
}

impl Snapshot {
    /// Reads a table of results or verdicts, or the one in a folder, and any timings beside it.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let file = table_at(path)?;
        // A pipe, as from `<(git show …)`, can be read only once.
        let spool = (file.exists() && !file.is_file())
            .then(tempfile::tempdir)
            .transpose()?;
        let mut readable = file.clone();
        if let Some(folder) = &spool {
            readable = folder.path().join(file.file_name().unwrap_or_default());
            std::fs::write(&readable, std::fs::read(&file)?)?;
        }
        let (mut entries, mut fault) = (Vec::new(), None);
        let results = read_results(&readable, |row| match result(&row) {
            Ok(record) => entries.extend(record),
            Err(error) => {
                _ = fault.get_or_insert(error.in_file(&file.to_string_lossy()).at_line(row.line));
            }
        });
        let has_verdicts = results.is_err() && entries.is_empty();
        if has_verdicts {
            entries = verdicts(&read_table(&readable, None)?)?;
        } else {
            fault.map_or(Ok(()), Err)?;
            results.with_context(|| format!("cannot read {}", file.display()))?;
        }
        let mut snapshot = Self {
            file,
            has_verdicts,
            entries,
        };
        // Under another name it is a copy, and the files beside it may be of a later run.
        if snapshot.file.ends_with(if has_verdicts {
            VERDICTS_CSV
        } else {
            RESULTS_CSV
        }) {
            snapshot.add_timings()?;
            snapshot.add_fingerprints();
        }
        Ok(snapshot)
    }

    fn add_timings(&mut self) -> anyhow::Result<()> {
        let (name, column) = if self.has_verdicts {
            (TIMINGS_CSV, "cpu_seconds")
        } else {
            (STATS_CSV, "seconds")
        };
        let file = self.file.with_file_name(name);
        if !file.is_file() {
            return Ok(());
        }
        let table = read_table(&file, None)?;
        let mut rows = table.rows();
        let header = rows.find(|row| row.find_columns(["id", column]).is_some());
        let header = header
            .with_context(|| format!("{} lacks the columns id and {column}", file.display()))?;
        let cell = cells_under(header);
        let is_counter =
            |(name, _): &(&str, usize)| self.has_verdicts && !TIMING_COLUMNS.contains(name);
        let counters: Vec<(&str, usize)> = header.cells().zip(0..).filter(is_counter).collect();
        let rows: HashMap<_, Row<'_>> = rows
            .map(|row| ((cell(row, "student"), cell(row, "id")), row))
            .collect();
        for record in &mut self.entries {
            if let Some(&row) = [&*record.student, ""]
                .into_iter()
                .find_map(|student| rows.get(&(student, &*record.id)))
            {
                record.seconds = number(cell(row, column), column)
                    .map_err(|error| row.locate(0, error))?
                    .map(Amount::to_f64);
                record.counters = counters
                    .iter()
                    .filter_map(|&(name, at)| Some((name.to_owned(), row.get(at).parse().ok()?)))
                    .collect();
            }
        }
        Ok(())
    }

    fn add_fingerprints(&mut self) {
        let puzzles = self
            .file
            .parent()
            .filter(|_| self.has_verdicts)
            .and_then(puzzles_in)
            .unwrap_or_default();
        for record in &mut self.entries {
            record.fingerprint = puzzles.get(&record.id).copied();
        }
    }
}

fn table_at(path: &Path) -> anyhow::Result<PathBuf> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    let mut found = [RESULTS_CSV, VERDICTS_CSV]
        .map(|name| path.join(name))
        .into_iter()
        .filter(|file| file.is_file());
    match (found.next(), found.next()) {
        (Some(file), None) => Ok(file),
        (None, _) => bail!(
            "{} holds neither {RESULTS_CSV} nor {VERDICTS_CSV}; give the folder that --out named",
            path.display()
        ),
        _ => bail!(
            "{} holds both {RESULTS_CSV} and {VERDICTS_CSV}; name the file",
            path.display()
        ),
    }
}

fn number(text: &str, what: &str) -> Result<Option<Amount>, Diagnostic> {
    (!text.is_empty())
        .then(|| read_amount(&plain(text), what))
        .transpose()
}

/// Looks a row's cells up by their headings. A column that the table lacks is empty.
fn cells_under<'a>(header: Row<'a>) -> impl Fn(Row<'a>, &str) -> &'a str {
    let columns: HashMap<String, usize> = header.cells().map(str::to_lowercase).zip(0..).collect();
    move |row, name| columns.get(name).map_or("", |&at| row.get(at))
}

/// `None` for a row of totals or a note.
fn result(row: &StoredRow<'_>) -> Result<Option<Record>, Diagnostic> {
    let status = match (row.status(), row.get("status")) {
        (Some(status), _) => status,
        (None, "") => return Ok(None),
        (None, other) => {
            let error = Diagnostic::error(format!("{} is not a status", quoted(other)));
            return Err(error.with_fix("write optimal, unsolvable, bounded or invalid"));
        }
    };
    Ok(Some(Record {
        id: row.get("id").to_owned(),
        outcome: status.name().to_owned(),
        cost: number(row.get("cost"), "cost")?,
        lower_bound: number(row.get("lower_bound"), "lower bound")?,
        puzzle: (status != Status::Invalid)
            .then(|| row.puzzle().map_err(Diagnostic::error))
            .transpose()?,
        ..Record::default()
    }))
}

fn verdicts(table: &Table) -> Result<Vec<Record>, Diagnostic> {
    let [student, id, verdict, points, _, cost, least_cost, _] = VERDICT_COLUMNS;
    let mut rows = table.rows();
    let Some(header) = rows.find(|row| row.find_columns([student, id, verdict, points]).is_some())
    else {
        let error = Diagnostic::error(format!(
            "this is neither a {RESULTS_CSV} nor a {VERDICTS_CSV}"
        ));
        return Err(error
            .with_fix("give what run, check, grade or test wrote")
            .in_file(table.name()));
    };
    let cell = cells_under(header);
    let record = |row| {
        let number =
            |column| number(cell(row, column), column).map_err(|error| row.locate(0, error));
        Ok(Record {
            student: cell(row, student).to_owned(),
            id: cell(row, id).to_owned(),
            outcome: cell(row, verdict).to_lowercase(),
            points: number(points)?,
            cost: number(cost)?,
            least_cost: number(least_cost)?,
            ..Record::default()
        })
    };
    rows.filter(|&row| !cell(row, verdict).is_empty() && cell(row, verdict) != verdict)
        .map(record)
        .collect()
}
