//! The file in which a run keeps each result as it comes.
//!
//! The first line is `puzzlebatch-journal VERSION PLAN`. Each other line is a puzzle's fingerprint,
//! its solution and a checksum of the two, so a torn or damaged line costs only itself.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::record;
use crate::files::write_atomically;
use crate::puzzle::Puzzle;
use crate::solve::Solution;

const JOURNAL: &str = ".puzzlebatch.journal";
const MAGIC: &str = "puzzlebatch-journal";
const VERSION: &str = "1";

/// Results that come within this time of each other share one write. A kill loses no more.
const WRITE_EVERY: Duration = Duration::from_millis(5);
/// Past this many bytes, results wait for a slow disk instead of filling memory.
const MOST_PENDING: usize = 1 << 20;
/// A power cut loses no more than this.
const SYNC_EVERY: Duration = Duration::from_secs(2);

/// A journal that was left behind.
pub struct Recovered {
    /// A fingerprint of the puzzles and the algorithm of the run that wrote it.
    pub plan: u128,
    path: PathBuf,
    records: BufReader<File>,
}

impl Recovered {
    /// Opens the folder's journal, if it has one.
    pub fn open(folder: &Path) -> anyhow::Result<Option<Self>> {
        let path = folder.join(JOURNAL);
        match File::open(&path) {
            Ok(file) => Self::read_header(&path, BufReader::new(file)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error.into()),
        }
        .with_context(|| cannot_resume(&path))
    }

    fn read_header(path: &Path, mut records: BufReader<File>) -> anyhow::Result<Option<Self>> {
        let header = whole_line(&mut records)?.unwrap_or_default();
        let mut header = header.split(' ');
        let (Some(MAGIC), Some(version)) = (header.next(), header.next()) else {
            return Ok(None);
        };
        if version != VERSION {
            bail!(
                "its format is version {version}, and this puzzlebatch reads version {VERSION}; \
                 use the puzzlebatch that wrote it, or start again without --resume"
            );
        }
        Ok(Some(Self {
            plan: header.next().and_then(parse_hex).unwrap_or_default(),
            path: path.to_owned(),
            records,
        }))
    }

    /// Replays each record of one of `puzzles` through the rules, in the order in which they came, and
    /// calls `keep` with the puzzle's fingerprint.
    pub fn replay(
        mut self,
        puzzles: &[&Puzzle],
        mut keep: impl FnMut(u128, Solution),
    ) -> anyhow::Result<()> {
        let keyed = puzzles
            .iter()
            .map(|&puzzle| (record::fingerprint(puzzle), puzzle));
        let puzzles: FxHashMap<_, _> = keyed.collect();
        while let Some(line) =
            whole_line(&mut self.records).with_context(|| cannot_resume(&self.path))?
        {
            if let Some((key, text)) = parse_line(&line)
                && let Some(solution) = puzzles.get(&key).and_then(|it| record::decode(text, it))
            {
                keep(key, solution);
            }
        }
        Ok(())
    }
}

fn cannot_resume(path: &Path) -> String {
    format!("cannot resume from {}", path.display())
}

/// The next line, unless the file ends before it does.
fn whole_line(file: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    file.read_until(b'\n', &mut line)?;
    Ok(line
        .strip_suffix(b"\n")
        .map(|line| String::from_utf8_lossy(line).into_owned()))
}

fn parse_hex(text: &str) -> Option<u128> {
    u128::from_str_radix(text, 16).ok()
}

fn parse_line(line: &str) -> Option<(u128, &str)> {
    let (rest, checksum) = line.rsplit_once(' ')?;
    let (key, solution) = rest.split_once(' ')?;
    let is_whole = parse_hex(checksum)? == u128::from(xxh3_64(rest.as_bytes()));
    is_whole.then_some((parse_hex(key)?, solution))
}

fn push_line(text: &mut String, puzzle: &Puzzle, solution: &Solution) {
    let start = text.len();
    // Writing to a `String` cannot fail.
    let _ = write!(text, "{:x} ", record::fingerprint(puzzle));
    record::encode(solution, text);
    let checksum = xxh3_64(&text.as_bytes()[start..]);
    let _ = writeln!(text, " {checksum:x}");
}

/// An open journal. Any thread may add to it.
pub struct Journal {
    path: PathBuf,
    file: File,
    pending: Mutex<String>,
    failed: AtomicBool,
    started: Instant,
}

impl Journal {
    /// Replaces the folder's journal with one that holds what is `known`.
    pub fn start<'a>(
        folder: &Path,
        plan: u128,
        known: impl Iterator<Item = (&'a Puzzle, &'a Solution)>,
    ) -> anyhow::Result<Self> {
        let path = folder.join(JOURNAL);
        write_atomically(&path, |out| {
            writeln!(out, "{MAGIC} {VERSION} {plan:x}")?;
            let mut line = String::new();
            for (puzzle, solution) in known {
                line.clear();
                push_line(&mut line, puzzle, solution);
                out.write_all(line.as_bytes())?;
            }
            Ok(())
        })?;
        let file = File::options().append(true).open(&path);
        Ok(Self {
            file: file.with_context(|| format!("cannot write {}", path.display()))?,
            path,
            pending: Mutex::default(),
            failed: AtomicBool::new(false),
            started: Instant::now(),
        })
    }

    /// Runs `work`, while another thread writes out what it adds.
    pub fn keep_during(&self, work: impl FnOnce()) -> anyhow::Result<()> {
        std::thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let writer = scope.spawn(move || {
                let written = self.write_until(&ended);
                self.failed.store(written.is_err(), Ordering::Relaxed);
                written
            });
            work();
            drop(working);
            writer.join().expect("the writer does not panic")
        })
        .with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn add(&self, puzzle: &Puzzle, solution: &Solution) {
        while self.pending().len() > MOST_PENDING && !self.has_failed() {
            std::thread::sleep(WRITE_EVERY);
        }
        push_line(&mut self.pending(), puzzle, solution);
    }

    /// Whether results are no longer being kept, so that more work would be wasted.
    pub fn has_failed(&self) -> bool {
        self.failed.load(Ordering::Relaxed)
    }

    /// Removes the journal in favour of a file with the same results. If they took long to find,
    /// that file reaches the disk first.
    pub fn hand_over_to(self, results: &Path) -> anyhow::Result<()> {
        if self.started.elapsed() > SYNC_EVERY {
            // Windows flushes only a file that is open for writing.
            let file = File::options()
                .read(true)
                .write(cfg!(windows))
                .open(results);
            file.and_then(|file| file.sync_all())
                .with_context(|| format!("cannot write {}", results.display()))?;
        }
        drop(self.file);
        fs::remove_file(&self.path)
            .with_context(|| format!("cannot remove {}", self.path.display()))
    }

    fn pending(&self) -> MutexGuard<'_, String> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_until(&self, ended: &mpsc::Receiver<()>) -> io::Result<()> {
        let mut lines = String::new();
        let mut unsynced_since = None;
        loop {
            let is_last = ended.recv_timeout(WRITE_EVERY) != Err(RecvTimeoutError::Timeout);
            std::mem::swap(&mut lines, &mut self.pending());
            if !lines.is_empty() {
                (&self.file).write_all(lines.as_bytes())?;
                lines.clear();
                unsynced_since.get_or_insert_with(Instant::now);
            }
            if is_last {
                return Ok(());
            }
            let is_due = |since: &mut Instant| since.elapsed() > SYNC_EVERY;
            if unsynced_since.take_if(is_due).is_some() {
                self.file.sync_data()?;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Board, Costs, NamedGoal, Shape};

    /// A journal of three puzzles that differ in price, and the puzzles with their solutions.
    fn sample() -> (String, Vec<(Puzzle, Solution)>) {
        let shape = Shape::new(2, 2).unwrap();
        let solved: Vec<_> = (1..=3)
            .map(|price| {
                let puzzle = Puzzle::new(
                    Board::new(shape, vec![0, 2, 1, 3]).unwrap(),
                    NamedGoal::BlankLast.board(shape),
                    Costs::by_tile_number(shape, &[price; 3]).unwrap(),
                );
                let solution = Solution::Optimal(puzzle.path(vec![1, 3]).unwrap());
                (puzzle, solution)
            })
            .collect();
        let folder = tempfile::tempdir().unwrap();
        let known = solved[..1].iter().map(|pair| (&pair.0, &pair.1));
        let journal = Journal::start(folder.path(), 7, known).unwrap();
        let add = || {
            for (puzzle, solution) in &solved[1..] {
                journal.add(puzzle, solution);
            }
        };
        journal.keep_during(add).unwrap();
        (fs::read_to_string(&journal.path).unwrap(), solved)
    }

    fn folder_with(text: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(JOURNAL), text).unwrap();
        folder
    }

    fn recovered(text: &str, solved: &[(Puzzle, Solution)]) -> usize {
        let (folder, mut count) = (folder_with(text), 0);
        let puzzles: Vec<_> = solved.iter().map(|pair| &pair.0).collect();
        let check = |key, found| {
            let (_, solution) = solved
                .iter()
                .find(|pair| record::fingerprint(&pair.0) == key)
                .unwrap();
            assert_eq!(found, *solution);
            count += 1;
        };
        if let Some(journal) = Recovered::open(folder.path()).unwrap() {
            journal.replay(&puzzles, check).unwrap();
        }
        count
    }

    #[test]
    fn a_journal_cut_at_any_byte_gives_back_its_whole_lines() {
        let (text, solved) = sample();
        for end in 0..=text.len() {
            let whole = text[..end].matches('\n').count().saturating_sub(1);
            assert_eq!(recovered(&text[..end], &solved), whole);
        }
        assert_eq!(recovered(&text, &solved), 3);
    }

    #[test]
    fn a_changed_line_is_dropped_even_if_its_path_is_legal() {
        let (text, solved) = sample();
        let changed = text.replacen(":1 3", ":1 1 1 3", 1);
        assert_eq!(recovered(&changed, &solved), 2);
    }

    #[test]
    fn another_format_version_is_refused() {
        let folder = folder_with("puzzlebatch-journal 2 7\n");
        let refusal = Recovered::open(folder.path()).err().unwrap();
        assert!(refusal.root_cause().to_string().contains("version 2"));
    }
}
