//! The flags that carry a class's marks through a term, and to and from a course site.

use std::path::PathBuf;

use grading::pipeline::{Mode, Request};
use grading::sites::Site;

const REGRADING: &str = "Regrading";
pub const SITES: &str = "Course sites";

#[derive(clap::Args)]
pub struct ClassArgs {
    /// Add to the marks in --out, and take from there every setting that is not given
    #[arg(long, conflicts_with = "fresh", help_heading = REGRADING)]
    update: bool,
    /// Your last word on entries and totals: a table of student,id,points,adjust,note, such as review.csv
    #[arg(long, value_name = "FILE", help_heading = REGRADING)]
    overrides: Option<PathBuf>,
    /// Share of their points that students lose if the site marks their work as late, such as 10%
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent, help_heading = REGRADING)]
    late_penalty: Option<f64>,
    /// The site that a download is from, where its names leave that open
    #[arg(long, value_parser = crate::cli::choices::site(), help_heading = SITES)]
    site: Option<Site>,
    /// The class list; whoever handed in nothing is missing
    #[arg(long, value_name = "FILE", help_heading = SITES)]
    roster: Option<PathBuf>,
    /// An export from Canvas, Moodle, Blackboard or Brightspace: the class list, and the form of upload.csv
    #[arg(long, value_name = "EXPORT", help_heading = SITES)]
    gradebook: Option<PathBuf>,
    /// The export's column to fill in [default: the set's title or name]
    #[arg(long, value_name = "NAME", help_heading = SITES)]
    gradebook_column: Option<String>,
    /// Scale the uploaded marks to this maximum
    #[arg(long, value_name = "POINTS", value_parser = parse_maximum, help_heading = SITES)]
    scale_to: Option<f64>,
}

/// The sign is required, since a bare 1 could be one point, one percent or everything.
fn parse_percent(text: &str) -> Result<f64, String> {
    let number = text
        .trim()
        .strip_suffix('%')
        .and_then(|it| it.trim().parse::<f64>().ok());
    let number = number.filter(|number| (0.0..=100.0).contains(number));
    number
        .map(|number| number.abs() / 100.0)
        .ok_or_else(|| "give a percentage from 0% to 100%, such as 10%".to_owned())
}

fn parse_maximum(text: &str) -> Result<f64, String> {
    let points = text
        .trim()
        .parse()
        .ok()
        .filter(|&points| points > 0.0 && points <= 1e9);
    points.ok_or_else(|| "give a number of points above 0, such as 10".to_owned())
}

impl ClassArgs {
    pub fn add_to(&self, request: &mut Request) {
        if self.update {
            request.mode = Mode::Update;
        }
        request.overrides.clone_from(&self.overrides);
        let given = &mut request.given;
        (given.late_penalty, given.site, given.scale_to) =
            (self.late_penalty, self.site, self.scale_to);
        (given.roster, given.gradebook, given.gradebook_column) = (
            self.roster.clone(),
            self.gradebook.clone(),
            self.gradebook_column.clone(),
        );
    }
}
