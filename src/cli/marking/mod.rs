//! What `check` and `grade` share: the sets, their answers, and the files that the marks go to.
//!
//! In order: [`Papers::load`], [`MarkingArgs::output`], [`MarkingArgs::solve`], and [`Output::publish`].

mod key;
mod output;
mod papers;
mod summary;

pub use output::Output;
pub use papers::Papers;

use std::path::{Path, PathBuf};

use anyhow::anyhow;

use crate::judge::{CheaperThanLeast, Credit, Verdict};
use crate::solve::Options;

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
}

impl MarkingArgs {
    pub fn credit(&self) -> Credit {
        Credit::new(&self.credit)
    }

    /// The folder that `command` writes to.
    pub fn folder(&self, command: &str, papers: &Papers) -> PathBuf {
        let default = || Path::new("results").join(format!("{}-{command}", papers.name));
        self.out.clone().unwrap_or_else(default)
    }

    /// The files that say what the right answers are: the sets and the key.
    pub fn sources<'a>(&'a self, papers: &'a Papers) -> impl Iterator<Item = &'a PathBuf> {
        papers.sources.iter().chain(&self.key)
    }

    /// The files that are nobody's work, wherever they lie.
    pub fn own_paths<'a>(&'a self, papers: &'a Papers) -> impl Iterator<Item = &'a PathBuf> {
        self.sources(papers).chain(&self.junit)
    }

    /// Takes the output folder, before any long work. Neither the sets, the key nor `other_inputs`
    /// will be overwritten.
    pub fn output(
        &self,
        command: &str,
        papers: &Papers,
        other_inputs: &[PathBuf],
    ) -> anyhow::Result<Output> {
        let inputs = self.sources(papers).chain(other_inputs);
        Output::open(self.folder(command, papers), self.junit.clone(), inputs)
    }

    /// Gives a solution to each valid entry whose puzzle is `wanted`, from the key or else by
    /// solving it once. After Ctrl-C some have none, and nothing should be judged.
    pub fn solve(
        &self,
        papers: &mut Papers,
        options: &Options,
        wanted: impl Fn(&crate::puzzle::Puzzle) -> bool,
    ) -> anyhow::Result<()> {
        match &self.key {
            Some(path) => key::Key::read(path)?.answer(papers, wanted)?,
            None => papers.solve(options, wanted),
        }
        papers.compare_with_expectations();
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
