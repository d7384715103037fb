//! The file in which a long job keeps each result as it comes.
//!
//! The first line is `puzzlebatch-journal VERSION PLAN`. Each other line is a key, a
//! result and a checksum of the two, so a torn or damaged line costs only itself.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use xxhash_rust::xxh3::xxh3_64;

use super::write_atomically;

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
    /// A fingerprint of the work that it was written for.
    pub plan: u128,
    path: PathBuf,
    records: BufReader<File>,
}

impl Recovered {
    /// Opens the journal at `path`, if there is one.
    pub fn open(path: &Path) -> anyhow::Result<Option<Self>> {
        match File::open(path) {
            Ok(file) => Self::read_header(path, BufReader::new(file)).map(Some),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error.into()),
        }
        .with_context(|| cannot_resume(path))
    }

    fn read_header(path: &Path, mut records: BufReader<File>) -> anyhow::Result<Self> {
        let header = next_line(&mut records)?.unwrap_or_default();
        let plan = match header.split(' ').collect::<Vec<_>>()[..] {
            [MAGIC, VERSION, plan] => parse_hex(plan),
            [MAGIC, version, _, ..] if version != VERSION => bail!(
                "its format is version {version}, and this puzzlebatch reads version {VERSION}; \
                 use the puzzlebatch that wrote it, or start again without --resume"
            ),
            _ => None,
        };
        Ok(Self {
            plan: plan.unwrap_or_default(),
            path: path.to_owned(),
            records,
        })
    }

    /// Calls `keep` with the key and the result of each whole record, in the order in which they came.
    pub fn replay(mut self, mut keep: impl FnMut(u128, &str)) -> anyhow::Result<()> {
        while let Some(line) =
            next_line(&mut self.records).with_context(|| cannot_resume(&self.path))?
        {
            if let Some((key, result)) = parse_line(&line).or_else(|| parse_json_line(&line)) {
                keep(key, result);
            }
        }
        Ok(())
    }
}

fn cannot_resume(path: &Path) -> String {
    format!("cannot resume from {}", path.display())
}

fn next_line(file: &mut impl BufRead) -> io::Result<Option<String>> {
    let line = file.split(b'\n').next().transpose()?;
    Ok(line.map(|line| String::from_utf8_lossy(&line).into_owned()))
}

fn parse_hex(text: &str) -> Option<u128> {
    u128::from_str_radix(text, 16).ok()
}

fn parse_line(line: &str) -> Option<(u128, &str)> {
    let (rest, checksum) = line.rsplit_once(' ')?;
    let (key, result) = rest.split_once(' ')?;
    let is_whole = parse_hex(checksum)? == u128::from(xxh3_64(rest.as_bytes()));
    is_whole.then_some((parse_hex(key)?, result))
}

/// `grade` once wrote no header, and `[key, result]` in JSON after each line end.
fn parse_json_line(line: &str) -> Option<(u128, &str)> {
    let (key, result): (u64, &serde_json::value::RawValue) = serde_json::from_str(line).ok()?;
    Some((key.into(), result.get()))
}

fn push_line(text: &mut String, key: u128, result: &str) {
    assert!(!result.contains('\n'));
    let start = text.len();
    // Writing to a `String` cannot fail.
    let _ = write!(text, "{key:x} {result}");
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
    /// Replaces the journal at `path` with one that holds what is `known`.
    pub fn start(
        path: &Path,
        plan: u128,
        known: impl Iterator<Item = (u128, String)>,
    ) -> anyhow::Result<Self> {
        let path = path.to_owned();
        write_atomically(&path, |out| {
            writeln!(out, "{MAGIC} {VERSION} {plan:x}")?;
            let mut line = String::new();
            for (key, result) in known {
                line.clear();
                push_line(&mut line, key, &result);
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
    pub fn keep_during<T>(&self, work: impl FnOnce() -> T) -> anyhow::Result<T> {
        std::thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let writer = std::thread::Builder::new().spawn_scoped(scope, move || {
                let written = self.write_until(&ended);
                self.failed.store(written.is_err(), Ordering::Relaxed);
                written
            })?;
            let made = work();
            drop(working);
            writer
                .join()
                .expect("the writer does not panic")
                .map(|()| made)
        })
        .with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// `result` is one line.
    pub fn add(&self, key: u128, result: &str) {
        while self.pending().len() > MOST_PENDING && !self.has_failed() {
            std::thread::sleep(WRITE_EVERY);
        }
        push_line(&mut self.pending(), key, result);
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

    fn records(bytes: &[u8]) -> anyhow::Result<Vec<(u128, String)>> {
        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, bytes)?;
        let mut found = Vec::new();
        let journal = Recovered::open(file.path())?.unwrap();
        journal.replay(|key, result| found.push((key, result.to_owned())))?;
        Ok(found)
    }

    #[test]
    fn a_cut_or_damaged_journal_gives_only_what_was_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        let written = [
            (1, "optimal:3 2".to_owned()),
            (u128::MAX, "{\"é\": 1}".to_owned()),
        ];
        let journal = Journal::start(&path, 7, written[..1].iter().cloned()).unwrap();
        journal
            .keep_during(|| journal.add(written[1].0, &written[1].1))
            .unwrap();
        assert_eq!(Recovered::open(&path).unwrap().unwrap().plan, 7);

        let bytes = fs::read(&path).unwrap();
        assert_eq!(records(&bytes).unwrap(), written);
        let header = bytes.iter().position(|&byte| byte == b'\n').unwrap();
        for at in 0..bytes.len() {
            let found = records(&bytes[..at]).unwrap();
            let lines = bytes[..=at].split(|&byte| byte == b'\n').count();
            assert_eq!(found, written[..lines.saturating_sub(2)], "cut at {at}");
        }
        for at in (header + 1..bytes.len()).filter(|&at| bytes[at] != b'\n') {
            let mut damaged = bytes.clone();
            damaged[at] ^= 1;
            let found = records(&damaged).unwrap();
            assert!(found.len() == 1 && written.contains(&found[0]), "byte {at}");
        }
    }

    #[test]
    fn a_journal_of_json_lines_opens() {
        let found = records(b"\n[5,{\"notes\":[]}]\n[6,{\"no\n[7,{}]").unwrap();
        assert_eq!(found, [(5, "{\"notes\":[]}".into()), (7, "{}".into())]);
    }

    #[test]
    fn a_later_version_is_refused() {
        let error = records(b"puzzlebatch-journal 2 0\n").unwrap_err();
        assert!(format!("{error:#}").contains("version 2"));
    }
}
