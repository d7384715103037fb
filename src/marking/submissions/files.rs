//! One student's files, read into memory within a limit.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use bytesize::ByteSize;

use super::names::{Identity, split_version};
use super::{Part, Submission, archive, source_text};

const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 5000;
/// A zip inside a zip is an accident that happens. Anything deeper is left packed.
const DEEPEST_ARCHIVE: usize = 2;

/// Why a submission cannot be built. Unlike other errors, this is for the student to mend.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

#[derive(Default)]
pub struct Files {
    /// By relative path.
    pub contents: BTreeMap<PathBuf, Vec<u8>>,
    /// For the student: what was refused, renamed or replaced.
    pub notes: Vec<String>,
    bytes_read: u64,
    count: usize,
}

impl Files {
    /// Adds the submission's files. The notes hold even where this ends in a [`Refusal`].
    pub fn read(&mut self, submission: &Submission) -> anyhow::Result<()> {
        if submission.parts.iter().any(|part| part.label.is_late) {
            (self.notes).push("Canvas marked this submission as late.".to_owned());
        }
        for part in &submission.parts {
            if part.path.is_dir() {
                self.read_folder(&part.path)?;
            } else {
                let name = self.name_for(part, submission);
                self.read_file(&part.path, name.into())?;
            }
        }
        Ok(())
    }

    /// Takes off the suffix that Canvas gave a resubmitted file, which then replaces the older one.
    fn name_for(&mut self, part: &Part, submission: &Submission) -> String {
        let given = &part.label.file;
        let (plain, _) = split_version(given);
        if matches!(given.as_str(), "" | "." | "..") {
            return submission.student.clone();
        }
        if !matches!(part.label.identity, Identity::Canvas(_)) || plain == *given {
            return given.clone();
        }
        if !has_extension(Path::new(given), "zip") {
            (self.notes).push(format!(
                "{given} is a resubmission, and was used as {plain}."
            ));
        }
        plain
    }

    fn read_folder(&mut self, folder: &Path) -> anyhow::Result<()> {
        let walk = walkdir::WalkDir::new(folder).min_depth(1);
        let entries = (walk.sort_by_file_name().into_iter())
            .filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()));
        for entry in entries {
            let entry = entry?;
            let name = entry.path().strip_prefix(folder)?;
            if entry.file_type().is_file() {
                self.read_file(entry.path(), name.to_owned())?;
            } else if !entry.file_type().is_dir() {
                let name = name.display();
                (self.notes).push(format!(
                    "{name} was refused: it is a link or a special file."
                ));
            }
        }
        Ok(())
    }

    fn read_file(&mut self, path: &Path, name: PathBuf) -> anyhow::Result<()> {
        let unreadable = || format!("cannot read {}", path.display());
        if path.metadata().is_ok_and(|kind| !kind.is_file()) {
            anyhow::bail!("{} is not an ordinary file", path.display());
        }
        let mut file = File::open(path).with_context(unreadable)?;
        self.add(name, &mut file, 0).with_context(unreadable)
    }

    fn add(&mut self, name: PathBuf, content: &mut dyn Read, depth: usize) -> anyhow::Result<()> {
        let mut bytes = Vec::new();
        let room = MOST_BYTES.saturating_sub(self.bytes_read);
        content.take(room + 1).read_to_end(&mut bytes)?;
        self.bytes_read += bytes.len() as u64;
        self.count += 1;
        if self.bytes_read > MOST_BYTES || self.count > MOST_FILES {
            let limit = ByteSize::b(MOST_BYTES);
            anyhow::bail!(Refusal(format!(
                "the submission unpacks to more than {limit} or {MOST_FILES} files; hand in the \
                 source files alone"
            )));
        }
        if has_extension(&name, "zip") && depth < DEEPEST_ARCHIVE {
            return self.unpack(&name, bytes, depth + 1);
        }
        if is_unreadable_archive(&name) {
            let name = name.display();
            (self.notes).push(format!("{name} was not unpacked: only zip archives are."));
        }
        let bytes = source_text::as_compilers_expect(&name, bytes);
        self.contents.insert(name, bytes);
        Ok(())
    }

    /// An archive's files go into a folder of its name, so that they never replace others.
    fn unpack(&mut self, name: &Path, bytes: Vec<u8>, depth: usize) -> anyhow::Result<()> {
        self.contents.retain(|older, _| !older.starts_with(name));
        let mut notes = Vec::new();
        let outcome = archive::each_file(Cursor::new(bytes), &mut notes, |path, content| {
            self.add(name.join(path), content, depth)
        });
        notes.truncate(20);
        self.notes.append(&mut notes);
        match outcome {
            Err(error) if !error.is::<Refusal>() => {
                let name = name.display();
                (self.notes).push(format!("{name} cannot be unpacked: {error:#}."));
                Ok(())
            }
            outcome => outcome,
        }
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn is_unreadable_archive(path: &Path) -> bool {
    (["rar", "7z", "tar", "gz", "tgz", "xz"].iter()).any(|kind| has_extension(path, kind))
}

/// What file managers, editors and version control leave in a folder.
pub fn is_litter(name: &str) -> bool {
    const LITTER: &str = "__MACOSX .DS_Store Thumbs.db desktop.ini .git .svn .idea .vs .vscode \
        .history .metadata .venv __pycache__ .ipynb_checkpoints";
    name.starts_with("._") || LITTER.split_whitespace().any(|litter| litter == name)
}
