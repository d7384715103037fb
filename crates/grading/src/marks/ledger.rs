//! From freshly judged students to the folder's marks: updates, penalties, absences and overrides.

use std::collections::HashSet;
use std::path::Path;

use tiles::diagnostic::counted;

use super::earlier::Earlier;
use super::merge::{RowsOf, forget_absences, locate, merge};
use super::overrides::{OverridesFile, audit};
use super::{Marks, Settings, Student};
use crate::Assignment;
use crate::judge::{Credit, Judgement, Question, Verdict};
use crate::roster::{Identity, Match, Roster};

/// What a folder's marks are to be made from, beside the verdicts. It is read before the long work.
pub struct Ledger {
    pub settings: Settings,
    /// Those of the command alone.
    given: Settings,
    is_update: bool,
    earlier: Earlier,
    overrides: Option<OverridesFile>,
}

/// How the marks differ from those in the folder.
pub struct Changes {
    /// The positions of the students who are as they were.
    pub unchanged: HashSet<usize>,
    /// Why some of the folder's marks are in the new ones no more.
    pub dropped: Option<String>,
}

impl Ledger {
    pub fn open(
        folder: &Path,
        command: &str,
        assignment: &Assignment,
        given: Settings,
        is_update: bool,
        overrides: Option<&Path>,
    ) -> anyhow::Result<Self> {
        let read = |path| OverridesFile::read(path, &assignment.all()[0].questions);
        let overrides = overrides.map(read).transpose()?;
        let (settings, earlier) = if is_update {
            let earlier = Earlier::to_update(folder, command, assignment)?;
            (earlier.continue_with(given.clone())?, earlier)
        } else {
            (
                given.clone(),
                Earlier::to_replace(folder, assignment, overrides.is_some()),
            )
        };
        Ok(Self {
            settings,
            given,
            is_update,
            earlier,
            overrides,
        })
    }

    /// The flags for course sites that the marks to be updated were made with.
    pub fn earlier_sites(&self) -> &serde_json::Value {
        &self.earlier.settings.sites
    }

    /// `absent` says who on the class list is not among the marks.
    pub fn enter<'a>(
        &mut self,
        marks: &mut Marks<'a>,
        assignment: &'a Assignment,
        rows_of: RowsOf,
        absent: impl FnOnce(&Marks<'_>) -> Vec<Identity>,
    ) -> anyhow::Result<Changes> {
        let shares: Vec<_> = self.settings.credit.clone().into_iter().collect();
        marks.credit = Credit::new(&shares);
        for student in marks.students.iter_mut().filter(|student| student.is_late) {
            student.late_penalty = self.settings.late_penalty.unwrap_or(0.0);
        }
        let has_work = marks.students.iter().any(|student| !student.is_absent);
        let mut before = self.earlier.take_students(assignment);
        let mut marked = HashSet::new();
        if self.is_update {
            if let Some(judging) = self.given.judging.as_ref().filter(|_| has_work) {
                marks.alerts.extend(self.earlier.admit(judging)?);
            }
            forget_absences(&mut before, &marks.students, rows_of);
            marked = merge(marks, before.clone(), rows_of)?;
        }
        if let Some(penalty) = self.given.late_penalty {
            penalise_kept(marks, penalty, has_work);
        }
        for identity in absent(marks) {
            marks.students.push(absentee(identity, marks, assignment));
        }

        let roster = Roster::new(before.iter().map(|student| student.identity.clone()));
        let find = |(at, student): (usize, &Student<'_>)| {
            if self.is_update {
                return before.get(at);
            }
            match locate(&roster, &student.identity) {
                Match::One(at) => Some(&before[at]),
                Match::Doubtful(_) | Match::None => None,
            }
        };
        let earlier: Vec<_> = marks.students.iter().enumerate().map(find).collect();
        if let Some(overrides) = &self.overrides {
            overrides.apply(marks, &earlier)?;
        }
        audit(marks);

        let is_unchanged = |at: &usize| {
            let now = &marks.students[*at];
            let is_same = |it: &Student<'_>| {
                (&it.overrides, it.late_penalty) == (&now.overrides, now.late_penalty)
            };
            self.is_update && !marked.contains(at) && earlier[*at].is_some_and(is_same)
        };
        Ok(Changes {
            unchanged: (0..earlier.len()).filter(is_unchanged).collect(),
            dropped: self.dropped(marks, &earlier, &before),
        })
    }

    fn dropped(
        &self,
        marks: &Marks<'_>,
        earlier: &[Option<&Student<'_>>],
        before: &[Student<'_>],
    ) -> Option<String> {
        let present = marks.students.iter().filter(|student| !student.is_absent);
        let present = Roster::new(present.map(|student| student.identity.clone()));
        let is_gone = |it: &&Identity| !matches!(locate(&present, it), Match::One(_));
        let gone: Vec<_> = self.earlier.present.iter().filter(is_gone).collect();
        if let Some(first) = gone.first().filter(|_| !self.is_update) {
            let others = match gone.len() - 1 {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            return Some(format!(
                "the folder had marks for {first}{others}, which this run has not; --update keeps them"
            ));
        }
        let given: usize = before.iter().map(|it| it.overrides.iter().count()).sum();
        let lasting = marks.students.iter().zip(earlier).map(|(now, before)| {
            let overrides = before.iter().flat_map(|before| before.overrides.iter());
            overrides
                .filter(|&(entry, _)| now.overrides.get(entry).is_some())
                .count()
        });
        (self.earlier.has_overrides && lasting.sum::<usize>() < given.max(1)).then(|| {
            "the folder had overrides, which this run has not; --update keeps them".to_owned()
        })
    }
}

/// A penalty that comes with no work is for the marks that are kept. One that misses late work is named.
fn penalise_kept(marks: &mut Marks<'_>, penalty: f64, has_work: bool) {
    let late = marks.students.iter_mut().filter(|student| student.is_late);
    let mut late: Vec<&mut Student<'_>> = late.collect();
    if late.is_empty() && penalty > 0.0 {
        marks.alerts.push("--late-penalty changed nothing: no work is marked as late, which only Canvas does in its downloads".to_owned());
    }
    late.retain(|student| student.late_penalty.total_cmp(&penalty).is_ne());
    if !has_work {
        for student in late {
            student.late_penalty = penalty;
        }
    } else if !late.is_empty() {
        let students = counted(late.len(), "late student keeps", "late students keep");
        marks.alerts.push(format!(
            "{students} another penalty, or none; --update with --late-penalty and no work gives it to all"
        ));
    }
}

fn absentee<'a>(identity: Identity, marks: &Marks<'_>, assignment: &'a Assignment) -> Student<'a> {
    let problem_set = assignment.of_student(&identity);
    // What a task cannot express is skipped for everyone with the set.
    let classmate = (marks.students.iter()).find(|it| std::ptr::eq(it.problem_set, problem_set));
    let judge = |(at, question): (usize, &Question)| {
        let theirs = classmate.map(|it| &it.judgements[at]);
        (question.skipped())
            .or_else(|| theirs.filter(|it| it.verdict == Verdict::Skipped).cloned())
            .unwrap_or_else(|| Judgement::new(Verdict::Missing, "nothing was handed in"))
    };
    let judgements = problem_set
        .questions
        .iter()
        .enumerate()
        .map(judge)
        .collect();
    Student {
        is_absent: true,
        ..Student::new(identity, problem_set, judgements)
    }
}
