//! What the terminal shows once the marks are written.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};
use std::path::Path;

use bytesize::ByteSize;
use grading::judge::Verdict;
use grading::marks::{Marks, Spread, Student, rounded};
use tiles::diagnostic::counted;

use crate::cli::console::{BAD, BOLD, DOUBTFUL, GOOD, harmless};

const LISTED_FAULTS: usize = 10;
const LISTED_ALERTS: usize = 20;
const LISTED_ENTRIES: usize = 5;
const BAR_WIDTH: usize = 30;

pub struct Summary<'a> {
    marks: &'a Marks<'a>,
    spread: Spread,
    folder: &'a Path,
}

impl<'a> Summary<'a> {
    pub fn new(marks: &'a Marks<'a>, folder: &'a Path) -> Self {
        Self {
            marks,
            spread: Spread::of(marks),
            folder,
        }
    }

    /// `test` has a solver, and no students.
    fn has_class(&self) -> bool {
        self.marks.command != "test"
    }

    fn verdicts(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let styled = |(verdict, times): (Verdict, usize)| {
            let style = match verdict {
                Verdict::Correct => GOOD,
                _ if verdict.is_fault() => BAD,
                _ => DOUBTFUL,
            };
            format!("{times} {style}{verdict}{style:#}")
        };
        let given: Vec<String> = self
            .spread
            .overall
            .given()
            .into_iter()
            // For a class, a skipped entry is named once below.
            .filter(|&(verdict, _)| verdict != Verdict::Skipped || self.marks.students.len() == 1)
            .map(styled)
            .collect();
        writeln!(f, "Verdicts: {}", given.join(", "))
    }

    /// One student, or one solver: a spread would say nothing, and the faults say it all.
    fn faults(&self, f: &mut Formatter<'_>, student: &Student<'_>) -> fmt::Result {
        let total = self.marks.total(student);
        if self.has_class() {
            writeln!(f, "Points: {} of {}", total.points, total.max_points)?;
        }
        let mut faults = self.marks.of(student).filter(|mark| {
            mark.judgement.verdict.is_fault() || mark.judgement.verdict == Verdict::Review
        });
        for mark in faults.by_ref().take(LISTED_FAULTS) {
            let (id, judgement) = (harmless(&mark.question.id), mark.judgement);
            writeln!(
                f,
                "  {id}: {BAD}{}{BAD:#}: {}",
                judgement.verdict,
                harmless(&judgement.detail)
            )?;
        }
        match faults.count() {
            0 => Ok(()),
            more => writeln!(f, "  and {more} more in verdicts.csv"),
        }
    }

    fn spread(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(figures) = self.spread.figures() else {
            return Ok(());
        };
        let [lowest, median, mean, highest] =
            figures.map(|points| (points * 100.0).round() / 100.0);
        let max = self.spread.max_points;
        writeln!(
            f,
            "\n{BOLD}Points out of {max}{BOLD:#}: lowest {lowest}, median {median}, mean {mean}, highest {highest}"
        )?;
        let tallest = self.spread.fifths.into_iter().fold(BAR_WIDTH, usize::max);
        let bands = ["0-19%", "20-39%", "40-59%", "60-79%", "80-100%"];
        for (band, students) in bands.into_iter().zip(self.spread.fifths).rev() {
            let bar = "#".repeat((students * BAR_WIDTH).div_ceil(tallest));
            writeln!(
                f,
                "{}",
                format!("  {band:>7} {students:>5} {bar}").trim_end()
            )?;
        }
        Ok(())
    }

    fn most_failed(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut failed = self.spread.most_failed();
        failed.truncate(LISTED_ENTRIES);
        let id = |at: usize| harmless(&self.marks.questions()[at].id);
        let Some(width) = failed
            .iter()
            .map(|&at| id(at).chars().count().min(30))
            .max()
        else {
            return Ok(());
        };
        writeln!(f, "\n{BOLD}Most often failed{BOLD:#}")?;
        for at in failed {
            let tally = &self.spread.by_entry[at];
            let faults = tally
                .given()
                .into_iter()
                .filter(|(verdict, _)| verdict.is_fault());
            let commonest: Vec<String> = faults
                .take(3)
                .map(|(verdict, times)| format!("{times} {verdict}"))
                .collect();
            let judged = tally.judged();
            writeln!(
                f,
                "  {:width$}  {} of {judged} ({})",
                id(at),
                tally.faults(),
                commonest.join(", ")
            )?;
        }
        Ok(())
    }

    /// Times, and how the costs of the paths compare with the least.
    fn performance(&self, f: &mut Formatter<'_>, student: &Student<'_>) -> fmt::Result {
        let ids = || {
            student
                .problem_set
                .questions
                .iter()
                .map(|question| harmless(&question.id))
        };
        let runs: Vec<_> = ids()
            .zip(&student.timings)
            .filter_map(|(id, it)| Some((id, (*it)?)))
            .collect();
        let Some((slowest, worst)) = runs
            .iter()
            .max_by(|a, b| a.1.cpu_seconds.total_cmp(&b.1.cpu_seconds))
        else {
            return Ok(());
        };
        let total: f64 = runs.iter().map(|(_, timing)| timing.cpu_seconds).sum();
        let peak = ByteSize(
            runs.iter()
                .map(|(_, timing)| timing.peak_bytes)
                .max()
                .unwrap_or(0),
        );
        writeln!(
            f,
            "CPU time: total {total:.3} s, worst {:.3} s ({slowest}); peak memory {peak}",
            worst.cpu_seconds
        )?;
        let ratios: Vec<_> = ids()
            .zip(self.marks.of(student))
            .filter_map(|(id, mark)| Some((id, mark.ratio()?)))
            .collect();
        let Some((dearest, worst)) = ratios.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return Ok(());
        };
        let mean = ratios.iter().map(|(_, ratio)| ratio).sum::<f64>() / ratios.len() as f64;
        writeln!(
            f,
            "Ratio to the least cost: mean {mean:.3}, worst {worst:.3} ({dearest})"
        )
    }

    /// What needs the instructor's attention, and not a student's.
    fn waiting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let students = self.marks.students.iter();
        let theirs = students.flat_map(|it| {
            (it.alerts.iter()).map(|alert| format!("{}: {alert}", it.identity.name))
        });
        let mut alerts = self.marks.alerts.iter().cloned().chain(theirs);
        for alert in alerts.by_ref().take(LISTED_ALERTS) {
            writeln!(f, "{DOUBTFUL}Attention{DOUBTFUL:#}: {}", harmless(&alert))?;
        }
        if let more @ 1.. = alerts.count() {
            writeln!(
                f,
                "{DOUBTFUL}Attention{DOUBTFUL:#}: {more} more in report.html"
            )?;
        }
        let review = self.folder.join("review.csv");
        let fill_in = format!(
            "Fill in the points in {}, and give it as --overrides.",
            harmless(&review.to_string_lossy())
        );
        let solve = "Solve with a higher --time-limit or --memory-limit to settle them.";
        for (verdict, advice) in [(Verdict::Review, &*fill_in), (Verdict::Unproven, solve)] {
            let students = self
                .marks
                .students
                .iter()
                .filter(|_| self.spread.overall.of(verdict) > 0);
            let marks = students.flat_map(|student| self.marks.of(student).enumerate());
            let waiting: Vec<_> = marks
                .filter(|(_, it)| it.is_waiting && it.judgement.verdict == verdict)
                .collect();
            if !waiting.is_empty() {
                let (rows, ids) = (
                    counted(waiting.len(), "row", "rows"),
                    self.ids(waiting.iter().map(|it| it.0).collect()),
                );
                let pending = rounded(waiting.iter().map(|(_, mark)| mark.pending).sum());
                writeln!(
                    f,
                    "{DOUBTFUL}{verdict}{DOUBTFUL:#}: {rows} ({ids}). Points pending: {pending}. {advice}"
                )?;
            }
        }
        Ok(())
    }

    fn skipped(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let tallies = self.spread.by_entry.iter().enumerate();
        let skipped = tallies.filter(|(_, tally)| tally.of(Verdict::Skipped) > 0);
        let entries: BTreeSet<usize> = skipped.map(|(at, _)| at).collect();
        if entries.is_empty() {
            return Ok(());
        }
        let (count, ids) = (
            counted(entries.len(), "entry", "entries"),
            self.ids(entries),
        );
        writeln!(
            f,
            "{DOUBTFUL}skipped{DOUBTFUL:#}: {count} ({ids}). They count for nothing, and verdicts.csv says why."
        )
    }

    fn ids(&self, entries: BTreeSet<usize>) -> String {
        let mut entries = entries.into_iter();
        let first = entries.by_ref().take(LISTED_ENTRIES);
        let mut ids: Vec<_> = first
            .map(|at| harmless(&self.marks.questions()[at].id))
            .collect();
        if let more @ 1.. = entries.count() {
            ids.push(format!("{more} more").into());
        }
        ids.join(", ")
    }
}

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let marks = self.marks;
        writeln!(
            f,
            "{BOLD}{}{BOLD:#}: {}{}",
            harmless(marks.title.unwrap_or(marks.set)),
            if self.has_class() {
                counted(marks.students.len(), "student, ", "students, ")
            } else {
                String::new()
            },
            counted(marks.questions().len(), "entry", "entries"),
        )?;
        self.waiting(f)?;
        self.verdicts(f)?;
        if let [student] = &marks.students[..] {
            self.faults(f, student)?;
            self.performance(f, student)?;
        } else {
            self.spread(f)?;
            self.most_failed(f)?;
        }
        writeln!(f)?;
        self.skipped(f)?;
        write!(
            f,
            "{} are in {}",
            if self.has_class() {
                "Marks and feedback"
            } else {
                "Verdicts and timings"
            },
            harmless(&self.folder.display().to_string())
        )
    }
}
