//! Verdicts to points.

use std::borrow::Cow;

use super::{Award, Override, Overrides, Student};
use crate::judge::{Credit, Evidence, Judgement, Question, Response, Verdict};
use crate::pipeline::Command;

#[derive(Debug)]
pub struct Marks<'a> {
    pub command: Command,
    /// The stem of the set's file, or the name of the folder of sets.
    pub set: &'a str,
    pub title: Option<&'a str>,
    pub credit: Credit,
    pub parts: Vec<Part>,
    pub students: Vec<Student<'a>>,
    /// The overrides for the student `*`.
    pub everyone: Overrides,
    /// What the instructor must know that concerns no one student. The summary leads with it.
    pub alerts: Vec<String>,
}

#[derive(Debug)]
pub struct Part {
    pub name: String,
    pub all_or_nothing: bool,
}

/// One student's result on one entry.
#[derive(Clone, Copy, Debug)]
pub struct Mark<'a> {
    pub question: &'a Question,
    pub judgement: &'a Judgement,
    pub points: f64,
    /// What a review, or proving the least cost, may still add.
    pub pending: f64,
    /// Whether the instructor has yet to settle it.
    pub is_waiting: bool,
    /// Whether its part earns all or nothing, and has an entry that is not correct.
    pub is_withheld: bool,
    /// The student's own override, and the one for everyone.
    pub own: Option<&'a Override>,
    pub shared: Option<&'a Override>,
    /// The points before they are rounded, so that thirds add up.
    exact: f64,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    serde::Serialize,
    serde::Deserialize,
    schemars::JsonSchema,
)]
pub struct Total {
    /// The points earned, with extra credit, overrides and any late penalty.
    pub points: f64,
    /// The points possible. Extra credit and skipped entries add nothing to it.
    pub max_points: f64,
    /// The points that `review` and `unproven` answers may still earn.
    pub pending: f64,
}

/// As much of a mark as the student may see.
#[derive(Clone, Copy, Debug)]
pub struct Disclosed<'a> {
    pub verdict: &'static str,
    pub detail: &'a str,
    pub evidence: &'a Evidence,
    pub response: Option<&'a Response>,
}

impl Total {
    /// The points out of `most`, to the four decimals that course sites keep.
    pub fn scaled_to(self, most: f64) -> f64 {
        if self.max_points > 0.0 {
            (self.points * most / self.max_points * 1e4).round() / 1e4
        } else {
            self.points
        }
    }
}

impl<'a> Marks<'a> {
    /// The entries of the first student's problem set. Every problem set has the same ids in the same order.
    pub fn questions(&self) -> &'a [Question] {
        self.students
            .first()
            .map_or(&[], |student| &student.problem_set.questions)
    }

    /// A student's marks, in the set's order.
    pub fn of<'s>(&'s self, student: &'s Student<'_>) -> impl Iterator<Item = Mark<'s>> {
        let count = student.problem_set.questions.len();
        self.among(student, 0..count.min(student.judgements.len()))
    }

    /// A student's marks on the entries at these positions.
    pub fn among<'s>(
        &'s self,
        student: &'s Student<'_>,
        positions: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = Mark<'s>> {
        let is_total_set = matches!(self.award_on_total(student), Award::Points(_));
        // For each part that falls short of all: whether it may still earn its points.
        let shortfall = |(at, part): (usize, &Part)| {
            let judged = student
                .problem_set
                .questions
                .iter()
                .zip(&student.judgements);
            (part.all_or_nothing.then_some(judged)?)
                .filter(|(question, _)| question.part == at)
                .map(|(question, judgement)| self.unpriced(student, question, judgement))
                .filter(|mark| mark.counts() && !mark.is_settled_in_full())
                .map(|mark| mark.is_open())
                .reduce(|one, other| one && other)
        };
        let shortfalls: Vec<Option<bool>> = self.parts.iter().enumerate().map(shortfall).collect();
        positions.map(
            // Each writer goes through a million marks, and reads only some of their fields.
            #[inline(always)]
            move |at| {
                let question = &student.problem_set.questions[at];
                let mark = self.unpriced(student, question, &student.judgements[at]);
                self.priced(mark, shortfalls[question.part], is_total_set)
            },
        )
    }

    #[inline(always)]
    fn unpriced<'s>(
        &'s self,
        student: &'s Student<'_>,
        question: &'s Question,
        judgement: &'s Judgement,
    ) -> Mark<'s> {
        let given = |overrides: &'s Overrides| {
            let entries = Some(&overrides.entries).filter(|it| !it.is_empty())?;
            entries.get(&question.id)
        };
        Mark {
            question,
            judgement,
            points: 0.0,
            pending: 0.0,
            is_waiting: false,
            is_withheld: false,
            own: given(&student.overrides),
            shared: given(&self.everyone),
            exact: 0.0,
        }
    }

    #[inline(always)]
    fn priced<'s>(
        &self,
        mut mark: Mark<'s>,
        shortfall: Option<bool>,
        is_total_set: bool,
    ) -> Mark<'s> {
        let worth = mark.question.points;
        let judged = if shortfall.is_some() {
            0.0
        } else {
            worth * self.credit.share(mark.judgement.verdict)
        };
        // Full points for everyone excuse an entry, and do not pay for a part that fails elsewhere.
        let is_excused = shortfall.is_some()
            && mark.own.and_then(Override::points).is_none()
            && mark.is_settled_in_full();
        let award = match mark.award() {
            Award::Points(_) if is_excused => Award::AsJudged,
            award => award,
        };
        let points = match award {
            Award::Drop => return mark,
            Award::Points(points) => points,
            _ => judged,
        };
        let is_undecided = award == Award::AsJudged && mark.counts();
        let may_earn = is_undecided && !is_total_set && shortfall.unwrap_or(mark.is_open());
        mark.exact = (points + mark.adjustment()).max(0.0);
        mark.points = rounded(mark.exact);
        mark.pending = if may_earn {
            rounded(worth - judged)
        } else {
            0.0
        };
        mark.is_waiting = may_earn && mark.is_open() || mark.own.is_some_and(|it| it.is_outdated);
        mark.is_withheld = is_undecided && shortfall.is_some();
        mark
    }

    /// What the answer would earn if it were read as advice suggests.
    pub fn suggested_points(&self, mark: &Mark<'_>) -> Option<f64> {
        let verdict = Some(mark.judgement.suggestion()?.verdict).filter(|it| !it.is_pending())?;
        Some(rounded(mark.question.points * self.credit.share(verdict)))
    }

    /// The sum of a student's marks, before any late penalty or override of the total.
    pub fn earned(&self, student: &Student<'_>) -> Total {
        sum(self.of(student))
    }

    /// The name and the sum of each part, if there are several.
    pub fn by_part(&self, student: &Student<'_>) -> Vec<(&str, Total)> {
        let of_part = |at| sum(self.of(student).filter(|mark| mark.question.part == at));
        let parts = self
            .parts
            .iter()
            .enumerate()
            .filter(|_| self.parts.len() > 1);
        parts
            .map(|(at, part)| (part.name.as_str(), of_part(at)))
            .collect()
    }

    /// The overrides of a student's total: their own, and the one for everyone.
    pub fn on_total<'s>(
        &'s self,
        student: &'s Student<'_>,
    ) -> impl Iterator<Item = &'s Override> + Clone {
        student.overrides.total.iter().chain(&self.everyone.total)
    }

    pub fn award_on_total(&self, student: &Student<'_>) -> Award {
        award(self.on_total(student))
    }

    /// A student's final mark.
    pub fn total(&self, student: &Student<'_>) -> Total {
        let earned = self.earned(student);
        let (points, kept) = match self.award_on_total(student) {
            Award::Points(points) => (points, 1.0),
            Award::Extension => (earned.points, 1.0),
            _ => (earned.points, 1.0 - student.late_penalty),
        };
        let adjustment: f64 = self.on_total(student).map(|it| it.adjust).sum();
        Total {
            points: rounded((points * kept + adjustment).max(0.0)),
            pending: rounded(earned.pending * kept),
            ..earned
        }
    }
}

/// A student's own award holds before the one for everyone, but a dropped entry is dropped.
#[inline]
fn award<'a>(given: impl Iterator<Item = &'a Override>) -> Award {
    given.fold(Award::AsJudged, |first, it| {
        if first == Award::AsJudged || it.award == Award::Drop {
            it.award
        } else {
            first
        }
    })
}

fn sum<'a>(marks: impl Iterator<Item = Mark<'a>>) -> Total {
    let mut sums = [0.0; 3];
    for mark in marks {
        sums[0] += mark.exact;
        sums[1] += mark.worth();
        sums[2] += mark.pending;
    }
    let [points, max_points, pending] = sums.map(rounded);
    Total {
        points,
        max_points,
        pending,
    }
}

impl<'a> Mark<'a> {
    /// The student's own override, and then the one for everyone.
    pub fn overrides(&self) -> impl Iterator<Item = &'a Override> + use<'a> {
        self.own.into_iter().chain(self.shared)
    }

    #[inline]
    pub fn award(&self) -> Award {
        award(self.overrides())
    }

    #[inline]
    pub fn adjustment(&self) -> f64 {
        self.overrides().fold(0.0, |sum, it| sum + it.adjust)
    }

    /// Whether it is neither skipped nor dropped.
    #[inline]
    pub fn counts(&self) -> bool {
        self.judgement.verdict != Verdict::Skipped && self.award() != Award::Drop
    }

    #[inline]
    fn is_open(&self) -> bool {
        self.judgement.verdict.is_pending() && self.award() == Award::AsJudged
    }

    #[inline]
    fn worth(&self) -> f64 {
        if self.counts() && !self.question.extra_credit {
            self.question.points
        } else {
            0.0
        }
    }

    /// What the entry adds to the student's maximum.
    pub fn max_points(&self) -> f64 {
        rounded(self.worth())
    }

    /// Whether it is correct, or the instructor has given it all its points or dropped it.
    pub fn is_settled_in_full(&self) -> bool {
        match self.award() {
            Award::Points(points) => points + 1e-4 > self.question.points,
            Award::Drop => true,
            _ => self.judgement.verdict == Verdict::Correct,
        }
    }

    /// The reason that it shares with others that wait, or have waited, for the instructor.
    pub fn group(&self) -> &'a str {
        match self.own {
            Some(given) if given.is_outdated => "the answer has changed since its points were set",
            _ if self.judgement.verdict.is_pending() => self.judgement.group(),
            _ => "",
        }
    }

    /// Why the points are not simply those of the verdict.
    pub fn reasons(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        let award = match self.award() {
            _ if self.is_withheld => Some("this part earns points only if every entry is correct"),
            Award::Points(_) => Some("the instructor set the points"),
            Award::Drop => Some("the instructor dropped this entry"),
            _ => None,
        };
        let adjusted = Some(self.adjustment()).filter(|&by| by != 0.0);
        let adjusted =
            adjusted.map(|by| format!("the instructor adjusted the points by {:+}", rounded(by)));
        award
            .map(Cow::from)
            .into_iter()
            .chain(adjusted.map(Cow::from))
    }

    /// For the instructor: the judgement's detail, and any override.
    pub fn detail(&self) -> Cow<'a, str> {
        if self.is_as_judged() {
            return Cow::Borrowed(&self.judgement.detail);
        }
        let outdated = self
            .own
            .filter(|it| it.is_outdated)
            .map(|_| "the answer has changed since".into());
        let notes = self.overrides().map(|it| Cow::from(&it.note));
        let clauses = [Cow::from(&*self.judgement.detail)]
            .into_iter()
            .chain(self.reasons())
            .chain(outdated)
            .chain(notes);
        clauses
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join("; ")
            .into()
    }

    fn is_as_judged(&self) -> bool {
        self.own.is_none() && self.shared.is_none() && !self.is_withheld
    }

    /// The cost and the length of the student's answer, as far as they are known.
    pub fn cost_and_length(&self) -> (Option<u64>, Option<u32>) {
        let solvers = || self.question.solution.as_ref()?.path();
        match (&self.judgement.response, self.judgement.verdict) {
            (Some(response), _) => (response.cost, response.length),
            (None, Verdict::Correct) => solvers()
                .map(|path| (path.units(), path.tiles().len() as u32))
                .unzip(),
            (None, _) => (None, None),
        }
    }

    /// What the student's path costs, as a multiple of the least cost. It is infinite if that alone is 0.
    pub fn ratio(&self) -> Option<f64> {
        let ((Some(cost), Some(_)), Some(least)) =
            (self.cost_and_length(), self.question.least_cost())
        else {
            return None;
        };
        Some(if cost == least {
            1.0
        } else {
            cost as f64 / least as f64
        })
    }

    /// Whether there is nothing to say but `correct`. Such a mark is the same for every student of
    /// a problem set, so a writer can prepare its text once.
    pub fn is_plainly_correct(&self) -> bool {
        let Judgement {
            verdict,
            detail,
            evidence,
            ..
        } = self.judgement;
        *verdict == Verdict::Correct
            && detail.is_empty()
            && self.is_as_judged()
            && matches!(evidence, Evidence::None | Evidence::Path { .. })
    }

    /// The one way to a student's eyes. For a hidden entry it gives fixed words alone, so that no
    /// detail, however it was made, can give the entry away.
    pub fn disclosed(&self) -> Disclosed<'a> {
        let Judgement {
            verdict,
            detail,
            evidence,
            ..
        } = self.judgement;
        if *verdict == Verdict::Review && !self.is_waiting {
            let response = self
                .judgement
                .response
                .as_deref()
                .filter(|_| !self.question.hidden);
            return Disclosed {
                verdict: "reviewed",
                detail: "",
                evidence: &Evidence::None,
                response,
            };
        }
        if !self.question.hidden {
            return Disclosed {
                verdict: verdict.name(),
                detail,
                evidence,
                response: self.judgement.response.as_deref(),
            };
        }
        let (verdict, detail) = match verdict {
            // The names of these two tell whether the board can be solved, which is its answer.
            Verdict::FalseUnsolvable | Verdict::MissedUnsolvable => {
                ("incorrect", "the answer is wrong")
            }
            _ => (verdict.name(), verdict.meaning()),
        };
        Disclosed {
            verdict,
            detail,
            evidence: &Evidence::None,
            response: None,
        }
    }
}

/// To six decimal places, so that 0.1 + 0.2 displays as 0.3.
#[inline]
pub fn rounded(points: f64) -> f64 {
    if whole(points).is_some() {
        points
    } else {
        (points * 1e6).round() / 1e6
    }
}

/// Most points are whole, and those are much quicker to round and to write.
fn whole(points: f64) -> Option<u32> {
    Some(points as u32).filter(|&whole| f64::from(whole).to_bits() == points.to_bits())
}

/// Points as they are written.
pub fn written(points: f64) -> Cow<'static, str> {
    match whole(points).map(|whole| whole as usize) {
        Some(digit @ ..10) => "0123456789"[digit..=digit].into(),
        _ => points.to_string().into(),
    }
}
