//! The flags that carry marks through a term, and the writing of the marks.

use std::path::PathBuf;

use grading::Assignment;
use grading::marks::{Contents, Ledger, Marks, MarksFolder, SetAside, Settings};
use grading::sites::Uploads;
use serde::Deserialize;
use tiles::diagnostic::counted;

use super::sites::SiteArgs;
use super::summary::Summary;
use crate::cli::console;

const HEADING: &str = "Regrading";
const LISTED_FILES: usize = 6;

#[derive(clap::Args, Default)]
pub struct TermArgs {
    /// Mark only the students given, and keep everyone else's marks in --out
    #[arg(long, help_heading = HEADING)]
    pub(super) update: bool,
    /// Your last word on entries and totals: a table of student,id,points,note, such as review.csv
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    overrides: Option<PathBuf>,
    /// Share of their points that students lose if the download marks them as late, such as 10%
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent, help_heading = HEADING)]
    late_penalty: Option<f64>,

    #[command(flatten)]
    sites: SiteArgs,
}

/// In place of [`TermArgs`], for a command that has no class.
#[derive(clap::Args)]
pub struct NoTerm {
    #[arg(skip)]
    defaults: TermArgs,
}

impl std::borrow::Borrow<TermArgs> for NoTerm {
    fn borrow(&self) -> &TermArgs {
        &self.defaults
    }
}

/// The sign is required, since a bare 1 could be one point, one percent or everything.
fn parse_percent(text: &str) -> Result<f64, String> {
    let number = text
        .trim()
        .strip_suffix('%')
        .and_then(|it| it.trim().parse::<f64>().ok());
    (number.filter(|number| (0.0..=100.0).contains(number)))
        .map(|number| number.abs() / 100.0)
        .ok_or_else(|| "give a percentage from 0% to 100%, such as 10%".to_owned())
}

impl TermArgs {
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.sites.inputs().chain(&self.overrides)
    }

    pub fn open<'a>(
        &'a self,
        command: &str,
        assignment: &Assignment,
        folder: PathBuf,
        junit: Option<PathBuf>,
        settings: Settings,
        inputs: impl Iterator<Item = &'a PathBuf>,
    ) -> anyhow::Result<Publisher> {
        anyhow::ensure!(
            folder.as_os_str() != "-",
            "only `run` writes to standard output; give --out a folder"
        );
        // A refused export leaves no folder behind. An update has one, which says what else to read.
        let uploads = (!self.update)
            .then(|| self.sites.read(assignment))
            .transpose()?;
        let overrides = self.overrides.as_deref();
        let folder =
            MarksFolder::open(folder, junit, overrides, inputs.chain(self.sites.inputs()))?;
        let settings = Settings {
            late_penalty: self.late_penalty,
            ..settings
        };
        let mut ledger = Ledger::open(
            folder.path(),
            command,
            assignment,
            settings,
            self.update,
            overrides,
        )?;
        let sites = self
            .sites
            .or_earlier(&SiteArgs::deserialize(ledger.earlier_sites()).unwrap_or_default());
        if let Some(gone) = sites.inputs().find(|path| !path.exists()) {
            anyhow::bail!(
                "there is no file {}; an update takes the class list and the export from where they last were, unless you give them again",
                gone.display()
            );
        }
        // A path that is no Unicode is not remembered.
        ledger.settings.sites = serde_json::to_value(&sites).unwrap_or_default();
        Ok(Publisher {
            uploads: uploads.map_or_else(|| sites.read(assignment), Ok)?,
            scale_to: sites.scale_to(),
            folder,
            ledger,
        })
    }
}

/// Where the marks go.
pub struct Publisher {
    folder: MarksFolder,
    ledger: Ledger,
    uploads: Uploads,
    scale_to: Option<f64>,
}

impl Publisher {
    /// Writes every file, prints the summary, and returns the marks as they were written.
    pub fn finish<'a>(
        mut self,
        mut marks: Marks<'a>,
        assignment: &'a Assignment,
    ) -> anyhow::Result<Marks<'a>> {
        if assignment.missed_expectations > 0 {
            let entries = counted(
                assignment.missed_expectations,
                "entry misses its",
                "entries miss their",
            );
            marks.alerts.push(format!("{entries} `expect`, so the set's goal or prices may not be the ones that were meant"));
        }
        let changes = self.ledger.enter(
            &mut marks,
            assignment,
            &|student| self.uploads.rows_of(student),
            |marks| self.uploads.absent(marks),
        )?;
        let uploads = self.uploads.files(&mut marks)?;
        let set_aside = self.folder.write(&Contents {
            marks: &marks,
            settings: &self.ledger.settings,
            scale_to: self.scale_to,
            write_page: crate::html::write_marks,
            uploads,
            unchanged: changes.unchanged,
            drops_marks: changes.dropped.is_some(),
        })?;
        if let Some(SetAside { mut names, folder }) = set_aside {
            if names.len() > LISTED_FILES {
                let more = names.split_off(LISTED_FILES).len();
                names.push(format!("{more} more"));
            }
            let why = (changes.dropped.as_deref()).unwrap_or("files that may have been edited by hand were replaced or removed; give such edits as --overrides, and --gradebook or --canvas for a new upload");
            console::warn_always(format_args!(
                "{why}. The old files are in {}: {}",
                folder.display(),
                names.join(", ")
            ));
        }
        if console::is_quiet() {
            marks.alerts.iter().for_each(console::warn_always);
        }
        console::summary(Summary::new(&marks, self.folder.path()));
        Ok(marks)
    }
}
