//! The folder that `run` and `merge` fill.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use formats::sets::Entry;
use formats::{FolderLock, Inputs, prepare_folder, write_atomically};
use tiles::parallel;

use super::transcripts::{self, TRANSCRIPTS};
use super::{
    Effort, RESULTS_CSV, Row, STATS_CSV, Status, StoredRow, json, read_results, stats, table,
};

const RESULTS_JSON: &str = "results.json";
const REPORT_HTML: &str = "report.html";
pub const SHARD_JSON: &str = "shard.json";
const PREVIOUS: &str = "previous";
/// Only a folder of marks has either of these.
const MARKS: [&str; 2] = [".puzzlebatch.marks", "verdicts.csv"];

/// With fewer rows, threads cost more than they save.
const ROWS_WORTH_THREADS: usize = 500;

/// What goes into the folder.
pub struct Results<'a> {
    pub title: &'a str,
    pub rows: &'a [Row<'a>],
    /// One for each row, if `stats.csv` is wanted.
    pub efforts: Option<Vec<Option<&'a Effort>>>,
}

/// Writes `report.html`, from a title and the rows.
pub type PageWriter = fn(&mut dyn Write, &str, &[Row<'_>]) -> io::Result<()>;
type Writer<'a> = &'a (dyn Fn(&mut dyn Write) -> io::Result<()> + Sync);

/// A folder that is known to take the results, without harm to an input.
pub struct ResultsFolder<'a> {
    path: PathBuf,
    inputs: &'a Inputs,
}

impl<'a> ResultsFolder<'a> {
    /// Finds, before the long work, whatever would keep these entries' results from being written.
    pub fn prepare<'e>(
        path: PathBuf,
        entries: impl Iterator<Item = &'e Entry>,
        with_stats: bool,
        inputs: &'a Inputs,
    ) -> anyhow::Result<Self> {
        if MARKS.iter().any(|name| path.join(name).exists()) {
            bail!(
                "{} holds marks, whose report the results would replace; choose another folder with --out",
                path.display()
            );
        }
        prepare_folder(&path)?;
        let scripted = entries.filter(|entry| entry.puzzle.is_ok() && entry.script.is_some());
        let scripts: Vec<_> = transcripts::paths(&path, scripted.map(|entry| &*entry.id)).collect();
        if !scripts.is_empty() && path.join(TRANSCRIPTS).exists() {
            prepare_folder(&path.join(TRANSCRIPTS))?;
        }
        let names = [RESULTS_CSV, RESULTS_JSON, REPORT_HTML].into_iter();
        let names = names.chain(with_stats.then_some(STATS_CSV));
        for file in names.map(|name| path.join(name)).chain(scripts) {
            inputs.protect_from(&file)?;
            if file.is_dir() {
                bail!(
                    "cannot write {}: it is a folder; move it, or choose another folder with --out",
                    file.display()
                );
            }
        }
        Ok(Self { path, inputs })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn lock(&self) -> anyhow::Result<FolderLock> {
        FolderLock::acquire(&self.path)
    }

    /// If the folder has proved an entry that `rows` leave bounded, copies its files to `previous/` and returns
    /// that. An older `previous/` moves into the new one. The caller holds the lock.
    pub fn keep_better_results(&self, rows: &[Row<'_>]) -> anyhow::Result<Option<PathBuf>> {
        let bounded = rows.iter().filter(|row| row.status() == Status::Bounded);
        let bounded: HashSet<_> = bounded.filter_map(Row::puzzle).collect();
        let mut is_better = false;
        if !bounded.is_empty() {
            // What cannot be read as results proves nothing.
            _ = read_results(&self.path.join(RESULTS_CSV), |row: StoredRow<'_>| {
                is_better |= row.status() == Some(Status::Optimal)
                    && row.puzzle().is_ok_and(|puzzle| bounded.contains(&puzzle));
            });
        }
        if !is_better {
            return Ok(None);
        }
        let previous = self.path.join(PREVIOUS);
        let keep = || {
            let staging = self.path.join(".previous-new");
            fs::create_dir_all(&staging)?;
            for name in [RESULTS_CSV, RESULTS_JSON, REPORT_HTML] {
                if let Ok(mut file) = File::open(self.path.join(name)) {
                    write_atomically(&staging.join(name), |out: &mut dyn Write| {
                        io::copy(&mut file, out).map(drop)
                    })?;
                }
            }
            if previous.exists() {
                fs::rename(&previous, staging.join(PREVIOUS))?;
            }
            anyhow::Ok(fs::rename(staging, &previous)?)
        };
        keep().with_context(|| {
            format!("cannot keep the earlier results in {}", previous.display())
        })?;
        Ok(Some(previous))
    }

    /// Replaces the files, side by side if `jobs` allows. The caller holds the lock.
    pub fn write(
        &self,
        results: &Results<'_>,
        write_page: PageWriter,
        jobs: Option<usize>,
    ) -> anyhow::Result<()> {
        let Results { title, rows, .. } = *results;
        // First, while the old `results.csv` still says which transcripts were ours.
        transcripts::replace(&self.path, rows, self.inputs)?;
        let efforts = results.efforts.as_deref().unwrap_or_default();
        let files: [(&str, Writer); 4] = [
            (RESULTS_CSV, &|out| table::write_table(out, rows)),
            (RESULTS_JSON, &|out| json::write_results(out, rows)),
            (REPORT_HTML, &|out| write_page(out, title, rows)),
            (STATS_CSV, &|out| stats::write_stats(out, rows, efforts)),
        ];
        let wanted = &files[..files.len() - usize::from(results.efforts.is_none())];
        let jobs = if rows.len() < ROWS_WORTH_THREADS {
            Some(1)
        } else {
            jobs
        };
        let write =
            |&(name, writer): &(&str, Writer)| write_atomically(&self.path.join(name), writer);
        (parallel::map(wanted, parallel::threads(jobs), write).into_iter()).collect()
    }
}
