//! One student's files, read into memory within a limit.

use std::collections::{BTreeMap, HashMap};
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use bytesize::ByteSize;
use formats::decode;

use super::archive::Archive;
use super::download::Sources;
use super::entry::Entry;
use super::file_names::{has_extension, is_unreadable_archive, split_suffix, split_version};
use super::names::{Content, typed_text};
use super::submission::{Part, Submission};
use super::{source_text, typed};

/// `verdicts.json` has no other record of lateness.
pub const LATE_NOTE: &str = "Canvas marked this submission as late.";
/// Classroom 50 puts its own mark beside the work.
const CLASSROOM_RESULT: &str = "result.json";
const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 5000;
/// A zip inside a zip is an accident that happens. Anything deeper is left packed.
const DEEPEST_ARCHIVE: usize = 2;
/// No student reads more, and a garbled archive could make thousands.
const MOST_NOTES: usize = 20;

/// Why a submission cannot be built. Unlike other errors, this is for the student to correct.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

#[derive(Clone, Default)]
pub struct Files {
    /// By relative path. What was typed into the site is in a `.txt` file.
    pub contents: BTreeMap<PathBuf, Vec<u8>>,
    /// For the student: what was refused, renamed or replaced.
    pub notes: Vec<String>,
    /// Work that the download has but that we cannot read, such as a damaged member or a link. It
    /// may not be the student's fault, so what fails without it is for review. Also among the notes.
    pub unread: Vec<String>,
    /// Why none of it can be used, as when it is too large.
    pub refusal: Option<String>,
    bytes_read: u64,
    count: usize,
    /// The zips that are read but not yet unpacked.
    archives: Vec<(PathBuf, Vec<u8>)>,
}

impl Files {
    pub(super) fn of(submission: &Submission) -> anyhow::Result<Self> {
        let mut files = Self::default();
        if let Err(error) = files.read(submission) {
            files.refusal = Some(error.downcast::<Refusal>()?.0);
            files.contents.clear();
        }
        Ok(files)
    }

    fn read(&mut self, submission: &Submission) -> anyhow::Result<()> {
        if submission.is_late {
            self.notes.push(LATE_NOTE.to_owned());
        }
        self.notes.extend(submission.note.clone());
        if let Some(doubt) = &submission.doubt {
            self.leave_unread(doubt.clone());
        }
        let mut numbered = Vec::new();
        for part in &submission.parts {
            if part.entry.is_folder() {
                for file in part.entry.files() {
                    let (name, file) = file?;
                    if part.label.content == Content::Checkout
                        && name == Path::new(CLASSROOM_RESULT)
                    {
                        continue;
                    }
                    self.read_file(&file, name, part.label.content)?;
                }
            } else {
                let name = name_of(part, submission);
                if part.label.content == Content::NumberedFiles {
                    numbered.push(name.clone());
                }
                self.read_file(&part.entry, name, part.label.content)?;
            }
        }
        for _ in 0..DEEPEST_ARCHIVE {
            for (name, bytes) in std::mem::take(&mut self.archives) {
                self.unpack(&name, bytes, &submission.sources)?;
            }
        }
        self.contents.extend(std::mem::take(&mut self.archives));
        let is_receipt = |part: &Part| part.label.content == Content::Receipt;
        if self.contents.is_empty() && submission.parts.first().is_some_and(is_receipt) {
            self.leave_unread("The attempt has no file; see its receipt.".to_owned());
        }
        self.remove_suffixes(&numbered, &submission.sources.main_file);
        Ok(())
    }

    /// Canvas adds `-1` to a name that the student has uploaded before. But a name is the student's
    /// own if the task or one of their files asks for it, or if two files would be left with one name.
    fn remove_suffixes(&mut self, names: &[PathBuf], wanted: &str) {
        let mut claims: HashMap<PathBuf, usize> = HashMap::new();
        let plain: Vec<PathBuf> = names
            .iter()
            .map(|name| self.plain_name(name, wanted))
            .collect();
        for name in &plain {
            *claims.entry(name.clone()).or_default() += 1;
        }
        for (name, plain) in names.iter().zip(plain) {
            if claims[&plain] == 1
                && !self.contents.contains_key(&plain)
                && let Some(content) = self.contents.remove(name)
            {
                let (name, used) = (name.display(), plain.display());
                (self.notes).push(format!("{name} is a resubmission, and was used as {used}."));
                self.contents.insert(plain, content);
            }
        }
    }

    fn plain_name(&self, path: &Path, wanted: &str) -> PathBuf {
        let is_asked_for = |name: &str| {
            let mentions = |content: &Vec<u8>| String::from_utf8_lossy(content).contains(name);
            Path::new(wanted).ends_with(name) || self.contents.values().any(mentions)
        };
        let given = path.file_name().unwrap_or_default().to_string_lossy();
        let Some((once, _)) = split_suffix(&given).filter(|_| !is_asked_for(&given)) else {
            return path.to_owned();
        };
        // A browser may have numbered the file before Canvas did.
        let is_browsers = once.contains(')') && !is_asked_for(&once);
        path.with_file_name(if is_browsers {
            split_version(&once).0
        } else {
            once
        })
    }

    fn read_file(&mut self, file: &Entry, name: PathBuf, content: Content) -> anyhow::Result<()> {
        let shown = name.display();
        if file.is_special() {
            (self.notes).push(format!(
                "{shown} was refused: it is a link or a special file."
            ));
            return Ok(());
        }
        let bytes = match file.read(self.room()) {
            Err(error) if file.is_zipped() => {
                self.leave_unread(format!(
                    "{shown} cannot be unpacked from the download: {error}."
                ));
                return Ok(());
            }
            read => read.with_context(|| format!("cannot read {}", file.place.display()))?,
        };
        self.count(&bytes)?;
        let (name, text) = match content {
            Content::Typed if has_extension(&name, "html") => {
                (name.with_extension("txt"), Some(decode(bytes, None).0))
            }
            Content::Receipt => ("text.txt".into(), typed_text(&decode(bytes, None).0)),
            Content::Link => {
                self.leave_unread("A link was handed in, and links are not followed.".to_owned());
                return Ok(());
            }
            _ => {
                self.add(name, bytes);
                return Ok(());
            }
        };
        let text = text.map(|page| typed::text_of(&page));
        if let Some(text) = text.filter(|text| !text.trim().is_empty()) {
            self.contents.entry(name).or_insert(text.into_bytes());
        }
        Ok(())
    }

    fn leave_unread(&mut self, why: String) {
        if self.unread.len() < MOST_NOTES {
            self.notes.push(why.clone());
            self.unread.push(why);
        }
    }

    /// One byte more than may still be read.
    fn room(&self) -> u64 {
        MOST_BYTES.saturating_sub(self.bytes_read) + 1
    }

    fn count(&mut self, file: &[u8]) -> Result<(), Refusal> {
        self.bytes_read += file.len() as u64;
        self.count += 1;
        if self.bytes_read > MOST_BYTES || self.count > MOST_FILES {
            let limit = ByteSize::b(MOST_BYTES);
            return Err(Refusal(format!(
                "the submission unpacks to more than {limit} or {MOST_FILES} files; hand in the \
                 source files alone"
            )));
        }
        Ok(())
    }

    fn add(&mut self, name: PathBuf, bytes: Vec<u8>) {
        if has_extension(&name, "zip") {
            return self.archives.push((name, bytes));
        }
        if is_unreadable_archive(&name) {
            let name = name.display();
            (self.notes).push(format!("{name} was not unpacked: only zip archives are."));
        }
        let bytes = source_text::as_compilers_expect(&name, bytes);
        self.contents.insert(name, bytes);
    }

    /// An archive's files go into a folder of its name, so that they never replace others. One
    /// that lies beside the program is the student's data, and stays as it is.
    fn unpack(&mut self, name: &Path, bytes: Vec<u8>, sources: &Sources) -> anyhow::Result<()> {
        let mut notes = Vec::new();
        let failed = |name: &Path, error: &dyn std::error::Error| {
            format!("{} cannot be unpacked: {error}.", name.display())
        };
        let bytes: Arc<[u8]> = bytes.into();
        match Archive::open(Cursor::new(bytes.clone()), &mut notes) {
            Ok((_, members))
                if sources.is_data(self.contents.keys(), members.iter().map(|it| &it.path)) =>
            {
                self.contents.insert(name.to_owned(), bytes.to_vec());
            }
            Ok((archive, members)) => {
                for member in members {
                    let path = name.join(member.path);
                    match archive.read(member.index, self.room()) {
                        Ok(bytes) => {
                            self.count(&bytes)?;
                            self.add(path, bytes);
                        }
                        // Damage shows only once a member is read, which could take for ever.
                        Err(_) if self.unread.len() >= MOST_NOTES => break,
                        Err(error) => self.leave_unread(failed(&path, &error)),
                    }
                }
            }
            // It stays, as an archive of another kind does, so the student has handed something in.
            Err(error) => {
                notes.push(failed(name, &error));
                self.contents.insert(name.to_owned(), bytes.to_vec());
            }
        }
        self.notes.extend(notes.into_iter().take(MOST_NOTES));
        Ok(())
    }
}

/// Files of one name that answer different questions of a quiz go into a folder each.
fn name_of(part: &Part, submission: &Submission) -> PathBuf {
    let (label, parts) = (&part.label, &submission.parts);
    let name = Path::new(&label.file)
        .file_name()
        .unwrap_or("file".as_ref());
    let is_shared = || {
        parts
            .iter()
            .filter(|other| other.label.file == label.file)
            .count()
            > 1
    };
    let folder = label.question.as_deref().filter(|_| is_shared());
    Path::new(folder.unwrap_or_default()).join(name)
}
