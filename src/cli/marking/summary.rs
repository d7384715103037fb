//! What the terminal shows once the marks are written.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};
use std::path::Path;

use bytesize::ByteSize;
use grading::judge::Verdict;
use grading::marks::{Mark, Marks, Spread, Student, rounded};
use grading::pipeline::{Command, Outcome};
use tiles::diagnostic::counted;

use crate::cli::console::{self, BAD, BOLD, DOUBTFUL, GOOD, escape_controls};

const LISTED_FAULTS: usize = 10;
const LISTED_ALERTS: usize = 20;
const LISTED_GROUPS: usize = 20;
const LISTED_ENTRIES: usize = 5;
const BAR_WIDTH: usize = 30;

pub fn summarise(outcome: &Outcome<'_>) {
    let marks = &outcome.marks;
    if console::is_quiet() {
        return marks.alerts.iter().for_each(console::warn_always);
    }
    console::summary(Summary {
        marks,
        spread: Spread::of(marks),
        folder: &outcome.setup.folder,
    });
}

struct Summary<'a> {
    marks: &'a Marks<'a>,
    spread: Spread,
    folder: &'a Path,
}

impl Summary<'_> {
    /// `test` has a solver, and no students.
    fn has_class(&self) -> bool {
        self.marks.command != Command::Test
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
        for (part, sum) in self.marks.by_part(student) {
            writeln!(f, "  {part}: {} of {}", sum.points, sum.max_points)?;
        }
        let mut faults = self.marks.of(student).filter(|mark| {
            mark.judgement.verdict.is_fault() || mark.judgement.verdict == Verdict::Review
        });
        for mark in faults.by_ref().take(LISTED_FAULTS) {
            let (id, judgement) = (escape_controls(&mark.question.id), mark.judgement);
            writeln!(
                f,
                "  {id}: {BAD}{}{BAD:#}: {}",
                judgement.verdict,
                escape_controls(&judgement.detail)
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
        let id = |at: usize| escape_controls(&self.marks.questions()[at].id);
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
                .map(|question| escape_controls(&question.id))
        };
        let times = ids()
            .zip(&student.timings)
            .filter_map(|(id, it)| Some((id, it.as_ref()?.cpu_seconds?)));
        let (times, runs): (Vec<_>, _) = (times.collect(), student.timings.iter().flatten());
        let peak = ByteSize(
            runs.clone()
                .filter_map(|it| it.peak_bytes)
                .max()
                .unwrap_or(0),
        );
        match times.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
            _ if runs.count() > times.len() => writeln!(
                f,
                "CPU time: not known for each entry, since one run took many"
            )?,
            Some((slowest, worst)) => {
                let total: f64 = times.iter().map(|(_, seconds)| seconds).sum();
                writeln!(
                    f,
                    "CPU time: total {total:.3} s, worst {worst:.3} s ({slowest}); peak memory {peak}"
                )?;
            }
            None => return Ok(()),
        }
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
            writeln!(
                f,
                "{DOUBTFUL}Attention{DOUBTFUL:#}: {}",
                escape_controls(&alert)
            )?;
        }
        if let more @ 1.. = alerts.count() {
            writeln!(
                f,
                "{DOUBTFUL}Attention{DOUBTFUL:#}: {more} more in report.html"
            )?;
        }
        let has_doubts = Verdict::ALL
            .iter()
            .any(|&it| it.is_pending() && self.spread.overall.of(it) > 0);
        let marks = self
            .marks
            .students
            .iter()
            .filter(|_| has_doubts)
            .flat_map(|student| self.marks.of(student).enumerate());
        let waiting: Vec<(usize, Mark<'_>)> = marks.filter(|(_, mark)| mark.is_waiting).collect();
        for verdict in [Verdict::Review, Verdict::Unproven] {
            let rows: Vec<_> = waiting
                .iter()
                .filter(|(_, mark)| mark.judgement.verdict == verdict)
                .collect();
            if rows.is_empty() {
                continue;
            }
            let (count, ids) = (
                counted(rows.len(), "row", "rows"),
                self.ids(rows.iter().map(|it| it.0).collect()),
            );
            let pending = rounded(rows.iter().map(|(_, mark)| mark.pending).sum());
            write!(
                f,
                "{DOUBTFUL}{verdict}{DOUBTFUL:#}: {count} ({ids}). Points pending: {pending}. "
            )?;
            match verdict {
                Verdict::Review => self.groups(f, rows.iter().map(|(_, mark)| mark))?,
                _ => writeln!(
                    f,
                    "Solve with a higher --time-limit or --memory-limit to settle them."
                )?,
            }
        }
        Ok(())
    }

    /// How to settle the answers that wait for review, with a line for each reason.
    fn groups<'m>(
        &self,
        f: &mut Formatter<'_>,
        waiting: impl Iterator<Item = &'m Mark<'m>>,
    ) -> fmt::Result {
        if self.has_class() {
            let review = self.folder.join("review.csv");
            write!(
                f,
                "Settle them in report.html or {}, and give that as --overrides with --update. ",
                escape_controls(&review.to_string_lossy())
            )?;
        }
        writeln!(
            f,
            "A task's [output], given with --task, declares how answers are written."
        )?;
        let mut groups: BTreeMap<&str, BTreeMap<&str, usize>> = BTreeMap::new();
        for mark in waiting {
            let declaration = mark.judgement.suggestion().map_or("", |it| &it.declaration);
            *groups
                .entry(mark.group())
                .or_default()
                .entry(declaration)
                .or_default() += 1;
        }
        let mut groups: Vec<_> = groups
            .into_iter()
            .map(|(why, readings)| (readings.values().sum::<usize>(), why, readings))
            .collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.0));
        for (count, why, readings) in groups.iter().take(LISTED_GROUPS) {
            write!(f, "  {count}: {}", escape_controls(why))?;
            match readings
                .iter()
                .filter(|(declaration, _)| !declaration.is_empty())
                .max_by_key(|(_, count)| **count)
            {
                Some((flags, read)) if flags.starts_with("--") => {
                    writeln!(f, ". {read} would be read with {flags}")?;
                }
                Some((lines, read)) => {
                    writeln!(
                        f,
                        ". {read} would be read with these lines in the file that --task names:"
                    )?;
                    lines
                        .lines()
                        .try_for_each(|line| writeln!(f, "      {}", escape_controls(line)))?;
                }
                None => writeln!(f)?,
            }
        }
        if (groups.iter().flat_map(|it| it.2.keys())).any(|declaration| !declaration.is_empty()) {
            writeln!(
                f,
                "  Where others wrote in another form, declare it with --update and only these students' work."
            )?;
        }
        match groups.len().saturating_sub(LISTED_GROUPS) {
            0 => Ok(()),
            more => writeln!(f, "  and {more} more reasons in review.csv"),
        }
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
            .map(|at| escape_controls(&self.marks.questions()[at].id))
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
            escape_controls(marks.title.unwrap_or(marks.set)),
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
            escape_controls(&self.folder.display().to_string())
        )
    }
}
