//! The class list, and the files that a course site takes back.

use std::path::PathBuf;

use grading::Assignment;
use grading::roster::{Roster, read_class_list};
use grading::sites::{Gradebook, Uploads, Wanted};
use serde::{Deserialize, Serialize};

use crate::cli::console;

const HEADING: &str = "Course sites";

#[derive(clap::Args, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SiteArgs {
    /// The class list; whoever handed in nothing is missing
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    roster: Option<PathBuf>,
    /// An export from Canvas, Moodle, Blackboard or Brightspace: the class list, and the form of upload.csv
    #[arg(long, value_name = "EXPORT", conflicts_with = "canvas", help_heading = HEADING)]
    gradebook: Option<PathBuf>,
    /// The export's column to fill in [default: the set's title or name]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    gradebook_column: Option<String>,
    /// Scale the uploaded marks to this maximum
    #[arg(long, value_name = "POINTS", value_parser = parse_maximum, help_heading = HEADING)]
    scale_to: Option<f64>,
    /// Fill in this Canvas gradebook export, as canvas.csv among the marks
    #[arg(long, value_name = "ROSTER.csv", help_heading = HEADING)]
    canvas: Option<PathBuf>,
    /// The assignment's name in Canvas [default: the set's title or name]
    #[arg(long, value_name = "NAME", requires = "canvas", help_heading = HEADING)]
    canvas_column: Option<String>,
}

fn parse_maximum(text: &str) -> Result<f64, String> {
    let points = text.trim().parse().ok();
    (points.filter(|&points| points > 0.0 && points <= 1e9))
        .ok_or_else(|| "give a number of points above 0, such as 10".to_owned())
}

impl SiteArgs {
    /// The files that these flags name.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.roster
            .iter()
            .chain(&self.gradebook)
            .chain(&self.canvas)
    }

    pub fn scale_to(&self) -> Option<f64> {
        self.scale_to
    }

    /// These flags, and an earlier run's for what they leave open, with paths that hold in any folder.
    pub fn or_earlier(&self, earlier: &Self) -> Self {
        let has_export = self.gradebook.is_some() || self.canvas.is_some();
        let has_column = self.gradebook_column.is_some() || self.canvas_column.is_some();
        let export = if has_export { self } else { earlier };
        let column = if has_column { self } else { earlier };
        let whole = |path: &PathBuf| std::path::absolute(path).unwrap_or_else(|_| path.clone());
        Self {
            roster: self.roster.as_ref().or(earlier.roster.as_ref()).map(whole),
            gradebook: export.gradebook.as_ref().map(whole),
            gradebook_column: column.gradebook_column.clone(),
            scale_to: self.scale_to.or(earlier.scale_to),
            canvas: export.canvas.as_ref().map(whole),
            canvas_column: column.canvas_column.clone(),
        }
    }

    /// Reads the class list and the export, before any long work.
    pub fn read(&self, assignment: &Assignment) -> anyhow::Result<Uploads> {
        let titles: Vec<&str> = (assignment.title.iter().chain([&assignment.name]))
            .map(String::as_str)
            .collect();
        let name = self
            .gradebook_column
            .as_deref()
            .or(self.canvas_column.as_deref());
        let wanted = |flag| Wanted {
            flag,
            name,
            titles: &titles,
        };
        let gradebook = match (&self.gradebook, &self.canvas) {
            (Some(export), _) => Some(Gradebook::read(export, &wanted("--gradebook-column"))?),
            (_, Some(export)) => Some(Gradebook::read_canvas(export, &wanted("--canvas-column"))?),
            _ if name.is_some() => anyhow::bail!(
                "--gradebook-column needs --gradebook, the export that has the column"
            ),
            _ => None,
        };
        if let Some(gradebook) = &gradebook {
            let (site, heading) = (gradebook.site(), console::harmless(gradebook.heading()));
            console::remark(format_args!(
                "read a {site} gradebook, to fill in \"{heading}\""
            ));
        }
        let class_list = self.roster.as_deref().map(read_class_list).transpose()?;
        let uploads = Uploads {
            class_list: class_list.map(Roster::new),
            gradebook,
            is_canvas_only: self.canvas.is_some(),
            scale_to: self.scale_to,
        };
        assignment.introduce(uploads.roster());
        Ok(uploads)
    }
}
