//! The folder that the marks go to.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, bail};

use super::summary;
use crate::cli::console;
use crate::report::file::{
    FileNames, FolderLock, Inputs, prepare_folder, remove_leftovers, write_atomically,
};
use crate::report::marks::{self, Feedback, Marks};
use crate::report::{html, json};

type Writer = fn(&mut dyn Write, &Marks<'_>) -> io::Result<()>;

const FILES: &[(&str, Writer)] = &[
    ("verdicts.csv", marks::write_verdicts),
    ("gradebook.csv", marks::write_gradebook),
    ("verdicts.json", json::write_verdicts),
    ("report.html", html::write_marks),
];
const FEEDBACK: &str = "feedback";

/// Holds the folder until it is dropped.
pub struct Output {
    folder: PathBuf,
    junit: Option<PathBuf>,
    inputs: Inputs,
    _lock: FolderLock,
}

impl Output {
    pub(super) fn open<'a>(
        folder: PathBuf,
        junit: Option<PathBuf>,
        inputs: impl Iterator<Item = &'a PathBuf>,
    ) -> anyhow::Result<Self> {
        let inputs = Inputs::new(inputs);
        for (name, _) in FILES {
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
            let is_ours = FILES.iter().any(|(name, _)| junit.ends_with(name))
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

    /// Writes every file, and prints the summary.
    pub fn publish(&self, marks: &Marks<'_>) -> anyhow::Result<()> {
        let mut names = FileNames::default();
        let file_of = |student: &marks::Student<'_>| {
            self.folder
                .join(FEEDBACK)
                .join(names.stem(&student.name) + ".txt")
        };
        let feedback: Vec<PathBuf> = marks.students.iter().map(file_of).collect();
        feedback
            .iter()
            .try_for_each(|file| self.inputs.protect_from(file))?;
        let files = FILES
            .iter()
            .map(|&(name, write)| (self.folder.join(name), write));
        let junit = self
            .junit
            .clone()
            .map(|path| (path, marks::write_junit as Writer));
        let summary = thread::scope(|scope| {
            let start = |(path, write): (PathBuf, Writer)| {
                scope.spawn(move || write_atomically(&path, |out| write(out, marks)))
            };
            let writers: Vec<_> = files.chain(junit).map(start).collect();
            self.write_feedback(marks, &feedback)?;
            let summary = summary::Summary::new(marks, &self.folder);
            for writer in writers {
                writer
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            }
            anyhow::Ok(summary)
        })?;
        console::summary(summary);
        Ok(())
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
