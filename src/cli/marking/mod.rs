//! What `check` and `grade` share: the sets, their answers, and the files that the marks go to.
//!
//! In order: [`Assignment::load`], [`MarkingArgs::output`], [`MarkingArgs::solve`], and [`publish`].

mod sites;
mod summary;

use std::path::{Path, PathBuf};

use anyhow::anyhow;

use super::console::{self, Progress};
use crate::judge::{CheaperThanLeast, Credit, Rules, Verdict};
use crate::marking::Assignment;
use crate::marking::marks::{Marks, MarksFolder};
use crate::run::Key;
use crate::solve::Options;
use sites::{SiteArgs, Uploads};

#[derive(clap::Args)]
pub struct MarkingArgs {
    /// Folder for the marks [default: results/SET-check or results/SET-grade]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[arg(help = "Also write a JUnit report, for CI systems")]
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Share of the points that a verdict earns, such as suboptimal=0.5; may be repeated
    #[arg(long, value_name = "VERDICT=SHARE", value_delimiter = ',', value_parser = Credit::parse_share)]
    credit: Vec<(Verdict, f64)>,
    /// Take the least costs from an earlier run of the same set, and solve nothing
    #[arg(long, value_name = "RESULTS.csv")]
    key: Option<PathBuf>,

    /// Count a legal path as correct if it costs at most this many times the least
    #[arg(long, value_name = "FACTOR", value_parser = parse_factor)]
    within: Option<f64>,

    #[command(flatten)]
    sites: SiteArgs,
}

fn parse_factor(text: &str) -> Result<f64, String> {
    let factor = text.trim().parse().ok();
    (factor.filter(|factor| (1.0..=1e6).contains(factor)))
        .ok_or_else(|| "give a factor of 1 or more, such as 1.5".to_owned())
}

impl MarkingArgs {
    pub fn rules(&self) -> Rules {
        Rules {
            credit: Credit::new(&self.credit),
            within: self.within,
            ..Rules::default()
        }
    }

    /// The folder that `command` writes to.
    pub fn folder(&self, command: &str, assignment: &Assignment) -> PathBuf {
        let default = || Path::new("results").join(format!("{}-{command}", assignment.name));
        self.out.clone().unwrap_or_else(default)
    }

    /// The files that say what the right answers are: the sets and the key.
    pub fn sources<'a>(&'a self, assignment: &'a Assignment) -> impl Iterator<Item = &'a PathBuf> {
        assignment
            .sources
            .iter()
            .chain(&self.key)
            .chain(self.sites.inputs())
    }

    /// The files that are nobody's work, wherever they lie.
    pub fn own_paths<'a>(
        &'a self,
        assignment: &'a Assignment,
    ) -> impl Iterator<Item = &'a PathBuf> {
        self.sources(assignment).chain(&self.junit)
    }

    /// Takes the output folder, before any long work. Neither the sets, the key nor `other_inputs`
    /// will be overwritten.
    pub fn output(
        &self,
        command: &str,
        assignment: &Assignment,
        other_inputs: &[PathBuf],
    ) -> anyhow::Result<Publisher> {
        let inputs = self.sources(assignment).chain(other_inputs);
        let uploads = self.sites.read(assignment)?;
        let folder =
            MarksFolder::open(self.folder(command, assignment), self.junit.clone(), inputs)?;
        Ok(Publisher { folder, uploads })
    }

    /// Gives a solution to each valid entry whose puzzle is `wanted`, from the key or else by
    /// solving it once. After Ctrl-C some have none, and nothing should be judged.
    pub fn solve(
        &self,
        assignment: &mut Assignment,
        options: &Options,
        wanted: impl Fn(&crate::puzzle::Puzzle) -> bool,
    ) -> anyhow::Result<()> {
        match &self.key {
            Some(path) => {
                let key = Key::read(path)?;
                assignment
                    .take_solutions(wanted, |set, id, puzzle| key.solution(set, id, puzzle))?;
            }
            None => {
                let progress = Progress::new("solving", assignment.questions_mut(&wanted).count());
                assignment.solve(options, wanted, &progress, || progress.advance());
            }
        }
        assignment.compare_with_expectations(console::warn);
        Ok(())
    }

    /// Why the work stops when a student's path beats the optimal one.
    pub fn contradiction(&self, student: &str, cheaper: &CheaperThanLeast) -> anyhow::Error {
        let whose_fault = match &self.key {
            Some(key) => format!(
                "Either {} was edited, or this is a bug in puzzlebatch: try without --key",
                key.display()
            ),
            None => "This is a bug in puzzlebatch, not the student's fault: please report it, with the entry and the answer".to_owned(),
        };
        anyhow!(
            "the answer of {student:?} is cheaper than the optimal one: {cheaper}. {whose_fault}. No marks were written"
        )
    }
}

/// Where the marks go.
pub struct Publisher {
    folder: MarksFolder,
    uploads: Uploads,
}

impl Publisher {
    /// Writes every file, prints the summary, and returns the marks as they were written.
    pub fn publish(self, mut marks: Marks<'_>) -> anyhow::Result<Marks<'_>> {
        let uploads = self.uploads.files(&mut marks)?;
        self.folder.write(&marks, crate::html::write_marks)?;
        for (name, bytes) in uploads {
            crate::files::write_atomically(&self.folder.path().join(name), |out| {
                out.write_all(&bytes)
            })?;
        }
        console::summary(summary::Summary::new(&marks, self.folder.path()));
        Ok(marks)
    }
}
