//! Gives the marking a terminal, a solver, advice and a page.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::ensure;
use formats::sets::{ReadOptions, Set};
use grading::marks::{Marks, Settings};
use grading::pipeline::{Command, Host, Waiting};
use grading::{Assignment, Wanted};
use solver::Options;

use crate::cli::console::{self, Progress, escape_controls};
use crate::run::Key;

pub struct Terminal {
    pub options: Options,
    /// The most time for solving the whole set.
    pub time_to_solve: Option<Duration>,
}

impl Terminal {
    pub fn new(args: &super::MarkingArgs) -> Self {
        Self {
            options: args.search.options(),
            time_to_solve: None,
        }
    }

    pub fn threads(&self) -> usize {
        tiles::parallel::threads(self.options.jobs)
    }
}

impl Host for Terminal {
    fn read_set(&self, path: &Path, options: &ReadOptions) -> anyhow::Result<Set> {
        crate::cli::set_args::read_set(path, options)
    }

    fn solve(
        &self,
        assignment: &mut Assignment,
        settings: &Settings,
        least_costs: Wanted<'_>,
        fewest_moves: Wanted<'_>,
    ) -> anyhow::Result<()> {
        let mut options = self.options.clone();
        options.time_limit = settings.time_limit.unwrap_or(options.time_limit);
        if let Some(time) = self.time_to_solve {
            let entries: usize = assignment.all().iter().map(|set| set.questions.len()).sum();
            options.time_limit = options
                .time_limit
                .min((time / entries.max(1) as u32).max(Duration::from_secs(1)));
        }
        let watch = |total| Progress::new("solving", total);
        match &settings.key {
            Some(path) => {
                let key = Key::read(path)?;
                assignment
                    .take_solutions(least_costs, |set, id, puzzle| key.solution(set, id, puzzle))?;
            }
            None if settings.trust_expect => assignment.trust_expectations(least_costs)?,
            None => assignment.solve(&options, (least_costs, false), watch, Progress::advance),
        }
        assignment.solve(&options, (fewest_moves, true), watch, Progress::advance);
        ensure!(!console::is_interrupted(), "interrupted");
        let missed = assignment.compare_with_expectations(console::warn);
        if let Some(hint) = advice::explain_missed(&missed, &options, &Progress::hidden()) {
            console::remark(hint.render());
        }
        Ok(())
    }

    fn advise(&self, waiting: &mut [Waiting<'_>], command: Command) {
        advice::suggest_readings(waiting, command);
    }

    fn write_page(&self, out: &mut dyn Write, marks: &Marks<'_>) -> io::Result<()> {
        crate::html::write_marks(out, marks)
    }

    fn progress(&self, label: &str, total: usize) -> Box<dyn Fn() + Sync> {
        let progress = Progress::new(label, total);
        Box::new(move || progress.advance())
    }

    fn remark(&self, text: &str) {
        console::remark(escape_controls(text));
    }

    fn warn(&self, text: &str) {
        console::warn(text);
    }

    fn alert(&self, text: &str) {
        console::warn_always(text);
    }
}
