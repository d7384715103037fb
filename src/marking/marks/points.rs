//! Verdicts to points.

use std::borrow::Cow;

use crate::judge::{Credit, Evidence, Judgement, ProblemSet, Question, Verdict};
use crate::marking::roster::Identity;

#[derive(Debug)]
pub struct Marks<'a> {
    /// `check` or `grade`.
    pub command: &'static str,
    /// The stem of the set's file, or the name of the folder of sets.
    pub set: &'a str,
    pub title: Option<&'a str>,
    pub credit: Credit,
    pub students: Vec<Student<'a>>,
    /// What the instructor must know that concerns no one student. The summary leads with it.
    pub alerts: Vec<String>,
}

#[derive(Debug)]
pub struct Student<'a> {
    pub identity: Identity,
    /// Whether the course site marks their work as late.
    pub is_late: bool,
    /// Students share one problem set, unless each has a set of their own. Then the ids are the same.
    pub problem_set: &'a ProblemSet,
    /// One for each of the problem set's questions, in order.
    pub judgements: Vec<Judgement>,
    /// What the student should read first, such as a compiler's message. Feedback shows notes as
    /// they are, so they must say nothing about a hidden entry.
    pub notes: Vec<String>,
    /// What the instructor must know before using this student's marks. The summary shows it.
    pub alerts: Vec<String>,
    /// One for each question if a program was run, and otherwise none.
    pub timings: Vec<Option<Timing>>,
}

impl<'a> Student<'a> {
    pub fn new(
        identity: Identity,
        problem_set: &'a ProblemSet,
        judgements: Vec<Judgement>,
    ) -> Self {
        Self {
            identity,
            is_late: false,
            problem_set,
            judgements,
            notes: Vec::new(),
            alerts: Vec::new(),
            timings: Vec::new(),
        }
    }
}

/// What a program used for one entry.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Timing {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_bytes: u64,
}

/// One student's result on one entry.
#[derive(Clone, Copy, Debug)]
pub struct Mark<'a> {
    pub question: &'a Question,
    pub judgement: &'a Judgement,
    pub points: f64,
    /// What proving the least cost may still add.
    pub pending: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Total {
    pub points: f64,
    pub max_points: f64,
    pub pending: f64,
}

/// As much of a mark as the student may see.
#[derive(Clone, Copy, Debug)]
pub struct Disclosed<'a> {
    pub verdict: &'static str,
    pub detail: &'a str,
    pub evidence: &'a Evidence,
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
        judged.map(|(question, judgement)| {
            let points = question.points * self.credit.share(judgement.verdict);
            let is_pending = judgement.verdict.is_pending();
            Mark {
                question,
                judgement,
                points: rounded(points),
                pending: if is_pending {
                    rounded(question.points - points)
                } else {
                    0.0
                },
            }
        })
    }

    pub fn total(&self, student: &Student<'_>) -> Total {
        let mut total = Total::default();
        for mark in self.of(student) {
            total.points += mark.points;
            total.max_points += mark.max_points();
            total.pending += mark.pending;
        }
        Total {
            points: rounded(total.points),
            max_points: rounded(total.max_points),
            pending: rounded(total.pending),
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
