//! What `check`, `grade` and `test` share: the sets, their answers, and the files that the marks go to.
//!
//! In order: [`Assignment::load`], [`MarkingArgs::output`], [`MarkingArgs::solve`], and [`Publisher::finish`].

mod judging;
mod sites;
mod summary;
mod term;

use std::borrow::Borrow;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use grading::Assignment;
use grading::judge::{CheaperThanLeast, Credit, Rules, Verdict};
use grading::marks::Settings;
use solver::Options;
use term::TermArgs;

use super::console::{self, Progress};
use super::values::parse_factor;
use crate::run::Key;
pub use term::{NoTerm, Publisher};

#[derive(clap::Args)]
pub struct MarkingArgs<Term: clap::Args = TermArgs> {
    /// Folder for the marks [default: results/SET-COMMAND, such as results/week3-check]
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

    /// Take the set's `expect` for the least cost, and solve nothing
    #[arg(long, conflicts_with = "key")]
    trust_expect: bool,

    #[command(flatten)]
    term: Term,
}

impl<Term: clap::Args + Borrow<TermArgs>> MarkingArgs<Term> {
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
            .chain(self.term.borrow().inputs())
    }

    pub fn is_update(&self) -> bool {
        self.term.borrow().update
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
        let inputs = assignment
            .sources
            .iter()
            .chain(&self.key)
            .chain(other_inputs);
        let settings = Settings {
            credit: self.credit.iter().copied().collect(),
            judging: Some(judging::as_typed()),
            ..Settings::default()
        };
        let folder = self.folder(command, assignment);
        self.term.borrow().open(
            command,
            assignment,
            folder,
            self.junit.clone(),
            settings,
            inputs,
        )
    }

    /// Gives a solution to each valid entry whose puzzle is `wanted`, from the key or else by
    /// solving it once. After Ctrl-C some have none, and nothing should be judged.
    pub fn solve(
        &self,
        assignment: &mut Assignment,
        options: &Options,
        wanted: impl Fn(&tiles::Puzzle) -> bool,
    ) -> anyhow::Result<()> {
        match &self.key {
            Some(path) => {
                let key = Key::read(path)?;
                assignment
                    .take_solutions(wanted, |set, id, puzzle| key.solution(set, id, puzzle))?;
            }
            None if self.trust_expect => assignment.trust_expectations(wanted)?,
            None => {
                let progress = Progress::new("solving", assignment.questions_mut(&wanted).count());
                assignment.solve(options, wanted, &progress, || progress.advance());
            }
        }
        let missed = assignment.compare_with_expectations(console::warn);
        if let Some(hint) = advice::explain_missed(&missed, options, &Progress::hidden()) {
            console::remark(hint.render());
        }
        Ok(())
    }

    /// Why the work stops when a student's path beats the optimal one.
    pub fn contradiction(&self, student: &str, cheaper: &CheaperThanLeast) -> anyhow::Error {
        let whose_fault = match &self.key {
            Some(key) => format!(
                "Either {} was edited, or this is a bug in puzzlebatch: try without --key",
                key.display()
            ),
None if self.trust_expect => "The set's `expect` is too high: correct it, or leave out --trust-expect".to_owned(),
            None => "This is a bug in puzzlebatch, not the student's fault: please report it, with the entry and the answer".to_owned(),
        };
        anyhow!(
            "the answer of {student:?} is cheaper than the optimal one: {cheaper}. {whose_fault}. No marks were written"
        )
    }
}
