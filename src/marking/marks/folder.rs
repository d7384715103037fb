//! The folder that the marks go to.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::json;
use crate::files::parallel;
use crate::files::{
    FileNames, FolderLock, Inputs, prepare_folder, remove_leftovers, write_atomically,
};
use crate::marking::marks::{self, Feedback, Marks};

pub type Writer = fn(&mut dyn Write, &Marks<'_>) -> io::Result<()>;

const FILES: &[(&str, Writer)] = &[
    ("verdicts.csv", marks::write_verdicts),
    ("gradebook.csv", marks::write_gradebook),
    ("verdicts.json", json::write_verdicts),
];
const REPORT: &str = "report.html";
const FEEDBACK: &str = "feedback";

/// Holds the folder until it is dropped.
pub struct MarksFolder {
    folder: PathBuf,
    junit: Option<PathBuf>,
    inputs: Inputs,
    _lock: FolderLock,
}

impl MarksFolder {
    pub fn open<'a>(
        folder: PathBuf,
        junit: Option<PathBuf>,
        inputs: impl Iterator<Item = &'a PathBuf>,
    ) -> anyhow::Result<Self> {
        let inputs = Inputs::new(inputs);
        let names = || FILES.iter().map(|&(name, _)| name).chain([REPORT]);
        for name in names() {
            inputs.protect_from(&folder.join(name))?;
        }
        let lock = FolderLock::acquire(&folder)?;
        prepare_folder(&folder.join(FEEDBACK))?;
        if let Some(junit) = &junit {
            let parent = junit
                .parent()
                .filter(|parent| !parent.as_os_str().is_empty())
                .unwrap_or(Path::new("."));
            prepare_folder(parent)
                .with_context(|| format!("cannot write --junit {}", junit.display()))?;
            let is_ours = names().any(|name| junit.ends_with(name))
                && Inputs::new([&folder]).contains(parent);
            if is_ours || junit.is_dir() || inputs.contains(junit) {
                bail!(
                    "--junit {} names an input, another output or a folder; give it a file of its own",
                    junit.display()
                );
            }
        }
        Ok(Self {
            folder,
            junit,
            inputs,
            _lock: lock,
        })
    }

    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// Writes every file.
    pub fn write(&self, marks: &Marks<'_>, write_page: Writer) -> anyhow::Result<()> {
        let mut names = FileNames::default();
        let file_of = |student: &marks::Student<'_>| {
            self.folder
                .join(FEEDBACK)
                .join(names.stem(&student.identity.name) + ".txt")
        };
        let feedback: Vec<PathBuf> = marks.students.iter().map(file_of).collect();
        feedback
            .iter()
            .try_for_each(|file| self.inputs.protect_from(file))?;
        let files = FILES
            .iter()
            .copied()
            .chain([(REPORT, write_page)])
            .map(|(name, write)| (self.folder.join(name), write));
        let junit = self
            .junit
            .clone()
            .map(|path| (path, marks::write_junit as Writer));
        let tasks: Vec<_> = [None]
            .into_iter()
            .chain(files.chain(junit).map(Some))
            .collect();
        let written = parallel::map(&tasks, tasks.len(), |task| match task {
            Some((path, write)) => write_atomically(path, |out| write(out, marks)),
            None => self.write_feedback(marks, &feedback),
        });
        written.into_iter().collect()
    }

    fn write_feedback(&self, marks: &Marks<'_>, files: &[PathBuf]) -> anyhow::Result<()> {
        // Earlier feedback for a name that is gone would be handed back with the rest.
        let (folder, current) = (
            self.folder.join(FEEDBACK),
            files.iter().collect::<HashSet<_>>(),
        );
        remove_leftovers(&folder);
        for old in fs::read_dir(&folder)?.flatten().map(|entry| entry.path()) {
            let is_stale = !current.contains(&old)
                && old.extension().is_some_and(|extension| extension == "txt");
            if is_stale && old.is_file() && Feedback::is_at(&old) && !self.inputs.contains(&old) {
                fs::remove_file(&old)
                    .with_context(|| format!("cannot remove {}", old.display()))?;
            }
        }
        let mut feedback = Feedback::new(marks);
        for (student, file) in marks.students.iter().zip(files) {
            write_atomically(file, |out| feedback.write(out, student))?;
        }
        Ok(())
    }
}
