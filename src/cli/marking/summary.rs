//! What the terminal shows once the marks are written.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use crate::cli::console::{BAD, BOLD, DOUBTFUL, GOOD, harmless};
use crate::files::diagnostic::counted;
use crate::judge::Verdict;
use crate::marking::marks::{Marks, Spread, Student};

const LISTED_FAULTS: usize = 10;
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
            .map(styled)
            .collect();
        writeln!(f, "Verdicts: {}", given.join(", "))
    }

    /// One student, or one solver: a spread would say nothing, and the faults say it all.
    fn faults(&self, f: &mut Formatter<'_>, student: &Student<'_>) -> fmt::Result {
        let total = self.marks.total(student);
        writeln!(f, "Points: {} of {}", total.points, total.max_points)?;
        let faults = self
            .marks
            .of(student)
            .filter(|mark| mark.judgement.verdict.is_fault());
        for mark in faults.take(LISTED_FAULTS) {
            let (id, judgement) = (harmless(&mark.question.id), mark.judgement);
            writeln!(
                f,
                "  {id}: {BAD}{}{BAD:#}: {}",
                judgement.verdict,
                harmless(&judgement.detail)
            )?;
        }
        match self.spread.overall.faults().saturating_sub(LISTED_FAULTS) {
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

    /// Rows that need the instructor's attention, not the student's.
    fn call_out(
        &self,
        f: &mut Formatter<'_>,
        verdict: Verdict,
        advice: impl Display,
    ) -> fmt::Result {
        let entries = self.marks.questions().iter().zip(&self.spread.by_entry);
        let mut ids: Vec<_> = entries
            .filter(|(_, tally)| tally.of(verdict) > 0)
            .map(|(question, _)| harmless(&question.id))
            .collect();
        if ids.is_empty() {
            return Ok(());
        }
        if ids.len() > LISTED_ENTRIES {
            let more = ids.split_off(LISTED_ENTRIES).len();
            ids.push(format!("{more} more").into());
        }
        let rows = counted(self.spread.overall.of(verdict), "row", "rows");
        writeln!(
            f,
            "{DOUBTFUL}{verdict}{DOUBTFUL:#}: {rows} ({}). {advice}",
            ids.join(", ")
        )
    }
}

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let marks = self.marks;
        writeln!(
            f,
            "{BOLD}{}{BOLD:#}: {}, {}",
            harmless(marks.title.unwrap_or(marks.set)),
            counted(marks.students.len(), "student", "students"),
            counted(marks.questions().len(), "entry", "entries"),
        )?;
        self.verdicts(f)?;
        if let [student] = &marks.students[..] {
            self.faults(f, student)?;
        } else {
            self.spread(f)?;
            self.most_failed(f)?;
        }
        writeln!(f)?;
        let pending = self.spread.pending;
        let advice = format_args!(
            "Points pending: {pending}. Solve with a higher --time-limit or --memory-limit to settle them."
        );
        self.call_out(f, Verdict::Unproven, advice)?;
        self.call_out(
            f,
            Verdict::Skipped,
            "They count for nothing, and verdicts.csv says why.",
        )?;
        write!(
            f,
            "Marks and feedback are in {}",
            harmless(&self.folder.display().to_string())
        )
    }
}
