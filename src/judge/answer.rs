//! Gives each reading of an answer its verdict, and lets the best one stand.

use super::replay::Walk;
use super::{Credit, Judgement, Question, Verdict, detail};
use crate::notation::answer::{Answer, Mover, Reader, Reading};
use crate::puzzle::Puzzle;
use crate::solve::Solution;

/// What the instructor chooses about judging.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// What letters such as `R2DLU` move.
    pub mover: Mover,
    /// Whether a cost with no path is refused.
    pub require_path: bool,
    /// Decides which of several readings serves the student best.
    pub credit: Credit,
    /// A legal path is correct if it costs at most this many times the least.
    pub within: Option<f64>,
}

/// A legal path beat a cost that was held to be the least. No mark can be trusted after that.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a legal path for entry {id:?} costs {cost}, less than the least possible cost on record, {least}"
)]
pub struct CheaperThanLeast {
    /// The entry.
    pub id: String,
    /// What the answer's path costs.
    pub cost: u64,
    /// The cost that no path should be below.
    pub least: u64,
}

/// The least cost of a solvable puzzle lies between these two, which are equal once it is proved.
#[derive(Clone, Copy)]
pub struct Least {
    pub lower_bound: u64,
    pub best_known: u64,
}

impl Least {
    pub fn is_proved(self) -> bool {
        self.lower_bound == self.best_known
    }
}

/// An entry that can be judged.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub question: &'a Question,
    pub puzzle: &'a Puzzle,
    /// `None` for an unsolvable board.
    pub least: Option<Least>,
    pub rules: &'a Rules,
}

/// One reading, and the verdict on it.
pub struct Finding {
    pub verdict: Verdict,
    pub reading: Reading,
    pub walk: Option<Walk>,
    /// Whether the text has other readings.
    pub is_one_of_several: bool,
}

/// Judges an answer by replaying it.
pub fn judge_answer(
    question: &Question,
    answer: Answer<'_>,
    rules: &Rules,
) -> Result<Judgement, CheaperThanLeast> {
    // Much of a class gives the very line that the solver wrote, which was replayed when it was made.
    if answer.cost.is_empty() && question.right_answer() == Some(answer.text) {
        return Ok(Judgement::new(Verdict::Correct, ""));
    }
    let Some(case) = Case::new(question, rules) else {
        return Ok(skipped(question));
    };
    if answer.is_blank() {
        return Ok(Judgement::new(Verdict::Missing, Verdict::Missing.meaning()));
    }
    match case.best(case.readings(answer)) {
        Some(finding) => case.conclude(finding),
        None => Ok(detail::unreadable(answer)),
    }
}

pub(super) fn skipped(question: &Question) -> Judgement {
    let unsolved = || Judgement::new(Verdict::Skipped, "the entry was not solved");
    question.skipped().unwrap_or_else(unsolved)
}

impl<'a> Case<'a> {
    pub fn new(question: &'a Question, rules: &'a Rules) -> Option<Self> {
        let solution = question.solution.as_ref()?;
        let least = solution.path().map(|path| Least {
            lower_bound: match solution {
                Solution::Bounded { lower_bound, .. } => *lower_bound,
                _ => path.cost(),
            },
            best_known: path.cost(),
        });
        Some(Self {
            question,
            puzzle: question.puzzle.as_ref().ok()?,
            least,
            rules,
        })
    }

    pub fn readings(&self, answer: Answer<'_>) -> Vec<Reading> {
        self.reader().read_past_remark(answer)
    }

    pub fn reader(&self) -> Reader {
        let best_known = self.least.map_or(0, |least| least.best_known);
        Reader {
            shape: self.puzzle.shape(),
            mover: self.rules.mover,
            dearest_cost: best_known.saturating_mul(100).max(99_999),
        }
    }

    pub fn best(&self, readings: Vec<Reading>) -> Option<Finding> {
        let mut findings = readings
            .into_iter()
            .filter_map(|reading| self.weigh(reading));
        let first = findings.next()?;
        Some(findings.fold(first, |best, next| Finding {
            is_one_of_several: true,
            ..if self.merit(&next) > self.merit(&best) {
                next
            } else {
                best
            }
        }))
    }

    pub fn conclude(&self, finding: Finding) -> Result<Judgement, CheaperThanLeast> {
        if let (Some(walk), Some(least)) = (&finding.walk, self.least)
            && walk.replay.cost < least.lower_bound
            && walk.solves(self.puzzle)
        {
            return Err(CheaperThanLeast {
                id: self.question.id.clone(),
                cost: walk.replay.cost,
                least: least.lower_bound,
            });
        }
        Ok(detail::explain(self, finding))
    }

    /// Orders findings by the points they earn, then by their verdicts, then by how far they got.
    pub fn merit(&self, finding: &Finding) -> (f64, u8, usize) {
        let rank = match (finding.verdict, &finding.reading) {
            (Verdict::Correct, _) => 8,
            (Verdict::Unproven, _) => 7,
            (Verdict::Suboptimal, _) => 6,
            (Verdict::WrongCost, _) => 5,
            // The right cost, refused for want of a path, was hardly meant as a row of tiles.
            (Verdict::Unreadable, &Reading::Cost(cost))
                if self.weigh_cost(cost) == Verdict::Correct =>
            {
                4
            }
            (Verdict::NotAtGoal, _) => 3,
            (Verdict::IllegalMove, _) => 2,
            (Verdict::Unreadable, _) => 0,
            _ => 1,
        };
        let share = match finding.verdict {
            Verdict::Unproven => 1.0,
            verdict => self.rules.credit.share(verdict),
        };
        let reach = finding
            .walk
            .as_ref()
            .map_or(0, |walk| match walk.solves(self.puzzle) {
                true => usize::MAX,
                false if rank <= 3 => walk.replay.legal_moves,
                false => 0,
            });
        (share, rank, reach)
    }

    /// `None` if the replay shows that the text was not meant this way.
    fn weigh(&self, reading: Reading) -> Option<Finding> {
        let (verdict, walk) = match &reading {
            Reading::Unsolvable if self.least.is_none() => (Verdict::Correct, None),
            Reading::Unsolvable => (Verdict::FalseUnsolvable, None),
            Reading::Cost(_) if self.rules.require_path && self.least.is_some() => {
                (Verdict::Unreadable, None)
            }
            Reading::Cost(cost) => (self.weigh_cost(*cost), None),
            Reading::Path {
                moves,
                stated,
                is_cost_unmarked,
            } => {
                let walk = Walk::new(self.puzzle, moves);
                if *is_cost_unmarked {
                    let tiles = 1..=self.puzzle.shape().tiles() as u64;
                    let is_a_move = stated
                        .is_some_and(|cost| cost != walk.replay.cost && tiles.contains(&cost));
                    if is_a_move || !walk.solves(self.puzzle) {
                        return None;
                    }
                }
                (self.weigh_walk(&walk, *stated), Some(walk))
            }
        };
        Some(Finding {
            verdict,
            reading,
            walk,
            is_one_of_several: false,
        })
    }

    fn weigh_cost(&self, cost: u64) -> Verdict {
        match self.least {
            None => Verdict::MissedUnsolvable,
            Some(least) if !(least.lower_bound..=least.best_known).contains(&cost) => {
                Verdict::WrongCost
            }
            Some(least) if least.is_proved() => Verdict::Correct,
            Some(_) => Verdict::Unproven,
        }
    }

    fn weigh_walk(&self, walk: &Walk, stated: Option<u64>) -> Verdict {
        let cost = walk.replay.cost;
        match self.least {
            None => Verdict::MissedUnsolvable,
            Some(_) if !walk.is_legal() => Verdict::IllegalMove,
            Some(_) if !walk.solves(self.puzzle) => Verdict::NotAtGoal,
            Some(_) if stated.is_some_and(|stated| stated != cost) => Verdict::WrongCost,
            Some(least) if cost > least.best_known => Verdict::Suboptimal,
            // A path that meets the lower bound is its own proof.
            Some(least) if cost <= least.lower_bound => Verdict::Correct,
            Some(_) => Verdict::Unproven,
        }
    }
}
