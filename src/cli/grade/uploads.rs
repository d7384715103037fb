//! `--canvas` and `--gradescope`: checked before the long work, and written after it.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Args;
use crate::cli::console;
use crate::cli::marking::Papers;
use crate::grade::intake::Class;
use crate::report::file::{Inputs, prepare_folder, write_atomically};
use crate::report::marks::{Marks, Student};
use crate::report::upload::canvas::{Gradebook, Score};
use crate::report::upload::gradescope;

pub struct Uploads {
    canvas: Option<(Gradebook, PathBuf)>,
    gradescope: Option<PathBuf>,
}

impl Uploads {
    pub fn prepare(
        args: &Args,
        papers: &Papers,
        class: &Class,
        folder: &Path,
    ) -> anyhow::Result<Self> {
        let inputs = args.marking.sources(papers).chain(&args.canvas);
        let inputs = Inputs::new(inputs.chain([&args.submissions]));
        let mut canvas = None;
        if let Some(roster) = &args.canvas {
            let titles: Vec<&str> = (papers
                .title
                .iter()
                .chain([&papers.name])
                .map(String::as_str))
            .collect();
            let gradebook = Gradebook::read(roster, args.canvas_column.as_deref(), &titles)?;
            let file = folder.join("canvas.csv");
            inputs.protect_from(&file)?;
            canvas = Some((gradebook, file));
        }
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
            canvas,
            gradescope: args.gradescope.clone(),
        })
    }

    pub fn write(self, marks: &Marks<'_>, class: &Class) -> anyhow::Result<()> {
        // A student with no set of their own has only skipped entries, which is not a mark of 0.
        let is_marked = |student: &&Student| {
            student
                .paper
                .questions
                .iter()
                .any(|entry| entry.puzzle.is_ok())
        };
        let mut marked = class.submissions.iter().filter_map(|submission| {
            let student =
                (marks.students.iter()).find(|student| student.name == submission.student);
            Some((submission, student.filter(is_marked)?))
        });
        if let Some((mut gradebook, file)) = self.canvas {
            let scores = marked.clone().map(|(submission, student)| Score {
                student: &student.name,
                canvas_id: submission.canvas_id.as_deref(),
                total: marks.total(student),
            });
            for warning in gradebook.fill(&scores.collect::<Vec<_>>()) {
                console::warn(warning);
            }
            write_atomically(&file, |out| gradebook.write(out))?;
            let file = file.display().to_string();
            console::summary(format_args!(
                "Import {} in Canvas's gradebook",
                console::harmless(&file)
            ));
        }
        if let Some(file) = &self.gradescope {
            let (_, student) = marked
                .next()
                .context("the submission has no marks for --gradescope")?;
            write_atomically(file, |out| gradescope::write(out, marks, student))?;
        }
        Ok(())
    }
}
