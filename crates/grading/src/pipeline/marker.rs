//! The two things that vary: how work is judged, and who is told.

use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use formats::sets::{ReadOptions, Set};
use serde::{Deserialize, Serialize};

use super::{Rubric, Setup};
use crate::judge::{CheaperThanLeast, Judgement, ProblemSet, Question};
use crate::marks::{Marks, Receipt, Settings, Student, Timing};
use crate::roster::Identity;
use crate::submissions::{Files, Intake};
use crate::{Assignment, Wanted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Check,
    Grade,
    Test,
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Finds students' work, and judges it.
pub trait Marker {
    fn command(&self) -> Command;

    /// Where the new work is.
    fn paths(&self) -> &[PathBuf];

    /// `is_ours` says which files are nobody's work, wherever they lie.
    fn collect(&self, setup: &Setup, is_ours: &dyn Fn(&Path) -> bool) -> anyhow::Result<Intake>;

    /// Runs before the set is solved, if there are any `students` to mark.
    fn prepare(
        &mut self,
        _setup: &Setup,
        _students: usize,
        _host: &dyn Host,
    ) -> anyhow::Result<()> {
        Ok(())
    }

    /// Gives `None` for a student who could not be marked, through no fault of theirs.
    fn mark<'a>(
        &'a self,
        setup: &Setup,
        class: &'a [Assigned<'a>],
        host: &dyn Host,
    ) -> anyhow::Result<Vec<Option<Graded>>>;

    /// What the class as a whole should alert the instructor to.
    fn conclude(&self, _setup: &Setup, _students: &[Student<'_>]) -> Vec<String> {
        Vec::new()
    }

    /// Runs once every student's marks are in the folder.
    fn when_written(&self, _folder: &Path) {}
}

/// An answer that waits for review, with what it was judged by.
pub type Waiting<'a> = (&'a Rubric, &'a Question, &'a mut Judgement);

/// What marking needs from the program that it runs in.
pub trait Host: Sync {
    fn read_set(&self, path: &Path, options: &ReadOptions) -> anyhow::Result<Set>;

    /// Finds the least costs of some entries, and the fewest moves of others.
    fn solve(
        &self,
        assignment: &mut Assignment,
        settings: &Settings,
        least_costs: Wanted<'_>,
        fewest_moves: Wanted<'_>,
    ) -> anyhow::Result<()>;

    /// Adds suggestions to the answers that wait for review.
    fn advise(&self, waiting: &mut [Waiting<'_>], command: Command);

    fn write_page(&self, out: &mut dyn Write, marks: &Marks<'_>) -> io::Result<()>;

    /// Returns what counts one of `total` as done.
    fn progress(&self, label: &str, total: usize) -> Box<dyn Fn() + Sync>;

    fn remark(&self, text: &str);

    fn warn(&self, text: &str);

    /// Warns of what nobody can afford to miss.
    fn alert(&self, text: &str);
}

/// One student's work, and what it is judged by.
pub struct Assigned<'a> {
    pub identity: &'a Identity,
    pub problem_set: &'a ProblemSet,
    /// A position among the setup's rubrics.
    pub rubric: usize,
    pub receipt: &'a Receipt,
    /// The folder that holds `work/`.
    pub(super) folder: &'a Path,
}

impl Assigned<'_> {
    pub fn files(&self) -> anyhow::Result<Files> {
        self.receipt.read(self.folder)
    }

    /// Names the student whose path has beaten the least cost.
    pub fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        if error.is::<CheaperThanLeast>() {
            return error.context(format!(
                "the answer of {:?} is cheaper than the optimal one",
                self.identity.name
            ));
        }
        error
    }
}

/// What a marker makes of one student's work. [`Record`](crate::marks::Record) explains the fields.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Graded {
    pub judgements: Vec<Judgement>,
    pub notes: Vec<String>,
    pub alerts: Vec<String>,
    pub timings: Vec<Option<Timing>>,
    pub likeness: Option<u64>,
}
