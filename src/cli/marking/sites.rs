//! The class list, and the files that a course site takes back.

use std::path::PathBuf;

use crate::marking::Assignment;
use crate::marking::marks::{Marks, Student};
use crate::marking::sites::canvas::{Gradebook, Score};

const HEADING: &str = "Course sites";

#[derive(clap::Args)]
pub struct SiteArgs {
    /// Fill in this Canvas gradebook export, as canvas.csv among the marks
    #[arg(long, value_name = "ROSTER.csv", help_heading = HEADING)]
    canvas: Option<PathBuf>,
    /// The assignment's name in Canvas [default: the set's title or name]
    #[arg(long, value_name = "NAME", requires = "canvas", help_heading = HEADING)]
    canvas_column: Option<String>,
}

pub struct Uploads {
    canvas: Option<Gradebook>,
}

impl SiteArgs {
    /// The files that these flags name.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.canvas.iter()
    }

    /// Reads the class list and the export, before any long work.
    pub fn read(&self, assignment: &Assignment) -> anyhow::Result<Uploads> {
        let titles: Vec<&str> = (assignment.title.iter().chain([&assignment.name]))
            .map(String::as_str)
            .collect();
        let read =
            |export: &PathBuf| Gradebook::read(export, self.canvas_column.as_deref(), &titles);
        Ok(Uploads {
            canvas: self.canvas.as_ref().map(read).transpose()?,
        })
    }
}

impl Uploads {
    /// The files for the marks' folder, by name. Whoever is left out of them is named in the marks' alerts.
    pub fn files(self, marks: &mut Marks<'_>) -> anyhow::Result<Vec<(&'static str, Vec<u8>)>> {
        let Some(mut gradebook) = self.canvas else {
            return Ok(Vec::new());
        };
        // A student with no set of their own has only skipped entries, which is not a mark of 0.
        let is_marked = |student: &&Student| {
            (student.problem_set.questions.iter()).any(|entry| entry.puzzle.is_ok())
        };
        let scores = marks
            .students
            .iter()
            .filter(is_marked)
            .map(|student| Score {
                student: &student.identity.name,
                canvas_id: student.identity.site_id.as_deref(),
                total: marks.total(student),
            });
        for warning in gradebook.fill(&scores.collect::<Vec<_>>()) {
            crate::cli::console::warn(warning);
        }
        let mut bytes = Vec::new();
        gradebook.write(&mut bytes)?;
        Ok(vec![("canvas.csv", bytes)])
    }
}
