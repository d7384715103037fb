//! `--gradescope`: checked before the long work, and written after it.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Args;
use crate::files::{Inputs, prepare_folder, write_atomically};
use crate::marking::Assignment;
use crate::marking::marks::{Marks, Student};
use crate::marking::sites::gradescope;
use crate::marking::submissions::Class;

pub struct Uploads {
    gradescope: Option<PathBuf>,
}

impl Uploads {
    pub fn prepare(args: &Args, assignment: &Assignment, class: &Class) -> anyhow::Result<Self> {
        let inputs = args.marking.sources(assignment);
        let inputs = Inputs::new(inputs.chain([&args.submissions]));
        if let Some(file) = &args.gradescope {
            let (place, count) = (args.submissions.display(), class.submissions.len());
            ensure!(
                count == 1,
                "--gradescope is for one submission, but {place} holds {count}; name one student's folder"
            );
            ensure!(
                !file.is_dir(),
                "--gradescope {} is a folder; name a file",
                file.display()
            );
            inputs.protect_from(file)?;
            let parent = file
                .parent()
                .filter(|parent| !parent.as_os_str().is_empty());
            prepare_folder(parent.unwrap_or(Path::new(".")))
                .with_context(|| format!("cannot write --gradescope {}", file.display()))?;
        }
        Ok(Self {
            gradescope: args.gradescope.clone(),
        })
    }

    pub fn write(self, marks: &Marks<'_>) -> anyhow::Result<()> {
        // A student with no set of their own has only skipped entries, which is not a mark of 0.
        let is_marked = |student: &&Student| {
            student
                .problem_set
                .questions
                .iter()
                .any(|entry| entry.puzzle.is_ok())
        };
        if let Some(file) = &self.gradescope {
            let student = marks
                .students
                .iter()
                .find(is_marked)
                .context("the submission has no marks for --gradescope")?;
            write_atomically(file, |out| gradescope::write(out, marks, student))?;
        }
        Ok(())
    }
}
