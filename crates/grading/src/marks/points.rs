//! Verdicts to points.

use std::borrow::Cow;

use super::{Award, Override, Student};
use crate::judge::{Credit, Evidence, Judgement, Question, Response, Verdict};

#[derive(Debug)]
pub struct Marks<'a> {
    /// `check`, `grade` or `test`.
    pub command: &'static str,
    /// The stem of the set's file, or the name of the folder of sets.
    pub set: &'a str,
    pub title: Option<&'a str>,
    pub credit: Credit,
    pub students: Vec<Student<'a>>,
    /// What the instructor must know that concerns no one student. The summary leads with it.
    pub alerts: Vec<String>,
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
    pub overridden: Option<&'a Override>,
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
        let judged = student
            .problem_set
            .questions
            .iter()
            .zip(&student.judgements);
        let is_total_set =
            (student.overrides.total.as_ref()).is_some_and(|it| it.points().is_some());
        judged.enumerate().map(move |(at, (question, judgement))| {
            let overridden = student.overrides.entries.get(&at);
            let given = overridden.and_then(Override::points);
            let points = given.unwrap_or(question.points * self.credit.share(judgement.verdict));
            let is_pending = judgement.verdict.is_pending() && given.is_none() && !is_total_set;
            Mark {
                question,
                judgement,
                points: rounded(points),
                pending: if is_pending {
                    rounded(question.points - points)
                } else {
                    0.0
                },
                is_waiting: is_pending || overridden.is_some_and(|it| it.is_outdated),
                overridden,
            }
        })
    }

    /// The sum of a student's marks, before any late penalty or override of the total.
    pub fn earned(&self, student: &Student<'_>) -> Total {
        let mut sum = Total::default();
        for mark in self.of(student) {
            sum.points += mark.points;
            sum.max_points += mark.max_points();
            sum.pending += mark.pending;
        }
        Total {
            points: rounded(sum.points),
            max_points: rounded(sum.max_points),
            pending: rounded(sum.pending),
        }
    }

    /// A student's final mark.
    pub fn total(&self, student: &Student<'_>) -> Total {
        let earned = self.earned(student);
        let kept = match student.overrides.total.as_ref().map(|total| total.award) {
            Some(Award::Points(points)) => return Total { points, ..earned },
            Some(Award::Extension) => 1.0,
            Some(Award::AsJudged) | None => 1.0 - student.late_penalty,
        };
        Total {
            points: rounded(earned.points * kept),
            pending: rounded(earned.pending * kept),
            ..earned
        }
    }
}

impl<'a> Mark<'a> {
    /// What the entry adds to the student's maximum.
    pub fn max_points(&self) -> f64 {
        if self.question.extra_credit || self.judgement.verdict == Verdict::Skipped {
            0.0
        } else {
            rounded(self.question.points)
        }
    }

    /// Whether it is correct, or the instructor has given it all its points.
    pub fn is_settled_in_full(&self) -> bool {
        match self.overridden.and_then(Override::points) {
            Some(points) => points >= self.question.points,
            None => self.judgement.verdict == Verdict::Correct,
        }
    }

    /// For the instructor: the judgement's detail, and any override.
    pub fn detail(&self) -> Cow<'a, str> {
        let Some(given) = self.overridden else {
            return Cow::Borrowed(&self.judgement.detail);
        };
        let clauses = [
            &*self.judgement.detail,
            given
                .points()
                .map_or("", |_| "the instructor set the points"),
            if given.is_outdated {
                "the answer has changed since"
            } else {
                ""
            },
            &given.note,
        ];
        let clauses: Vec<&str> = clauses.into_iter().filter(|it| !it.is_empty()).collect();
        clauses.join("; ").into()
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

    /// What the student's path costs, as a multiple of the least cost.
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
        .filter(|it| it.is_finite())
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
            && self.overridden.is_none()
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
