//! From freshly judged students to the folder's marks: updates, penalties, absences and overrides.

use std::collections::HashSet;
use std::path::Path;

use super::earlier::{Earlier, locate, merge};
use super::overrides::{OverridesFile, audit};
use super::{Marks, Settings, Student};
use crate::judge::{Credit, Judgement, Question, Verdict};
use crate::marking::Assignment;
use crate::marking::roster::{Identity, Match, Roster};

/// What a folder's marks are to be made from, beside the verdicts. It is read before the long work.
pub struct Ledger {
    pub settings: Settings,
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
        settings: Settings,
        is_update: bool,
        overrides: Option<&Path>,
    ) -> anyhow::Result<Self> {
        let read = |path| OverridesFile::read(path, &assignment.all()[0].questions);
        let overrides = overrides.map(read).transpose()?;
        let (settings, earlier) = if is_update {
            let earlier = Earlier::to_update(folder, command, assignment)?;
            (earlier.continue_with(settings)?, earlier)
        } else {
            (
                settings,
                Earlier::to_replace(folder, assignment, overrides.is_some()),
            )
        };
        Ok(Self {
            settings,
            is_update,
            earlier,
            overrides,
        })
    }

    /// The flags for course sites that the marks to be updated were made with.
    pub fn earlier_sites(&self) -> &serde_json::Value {
        &self.earlier.settings.sites
    }

    /// `absent` says who on the `class` list is not among the marks.
    pub fn enter<'a>(
        &mut self,
        marks: &mut Marks<'a>,
        assignment: &'a Assignment,
        class: &[Identity],
        absent: impl FnOnce(&Marks<'_>) -> Vec<Identity>,
    ) -> anyhow::Result<Changes> {
        let shares: Vec<_> = self.settings.credit.clone().into_iter().collect();
        marks.credit = Credit::new(&shares);
        for student in marks.students.iter_mut().filter(|student| student.is_late) {
            student.late_penalty = self.settings.late_penalty.unwrap_or(0.0);
        }
        let before = self.earlier.take_students(assignment);
        let mut marked = HashSet::new();
        if self.is_update {
            marked = merge(marks, before.clone(), class)?;
        }
        for identity in absent(marks) {
            marks.students.push(absentee(identity, marks, assignment));
        }

        let roster = Roster::new(before.iter().map(|student| student.identity.clone()));
        let find = |student: &Student<'_>| match locate(&roster, &student.identity) {
            Match::One(at) => Some(&before[at]),
            Match::Doubtful(_) | Match::None => None,
        };
        let earlier: Vec<_> = marks.students.iter().map(find).collect();
        if let Some(overrides) = &self.overrides {
            overrides.apply(marks, &earlier)?;
        }
        audit(marks);

        let is_unchanged = |at: &usize| {
            self.is_update
                && !marked.contains(at)
                && earlier[*at].is_some_and(|it| it.overrides == marks.students[*at].overrides)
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
