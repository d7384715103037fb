//! What an answer is held to, and the verdict that follows.

use tiles::{Amount, Path, Puzzle, Solution};

use super::question::Question;
use super::verdict::Verdict;
use crate::answer::{Accept, AnswerForm, Attempt, Mover, Notation, Reader, Stated};

/// On boards of up to this many cells, the solver's path has the fewest moves at its cost.
const SHORTEST_UP_TO_CELLS: usize = 9;

/// What the instructor chooses about judging.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// What letters such as `R2DLU` move, if that is declared.
    pub mover: Option<Mover>,
    /// Whether a cost with no path is refused.
    pub require_path: bool,
    /// A legal path is correct if it costs at most this many times the least.
    pub within: Option<f64>,
}

impl Rules {
    pub fn reader<'a>(&self, puzzle: &'a Puzzle) -> Reader<'a> {
        Reader {
            puzzle,
            mover: self.mover,
            notation: None,
            needs_path: self.require_path,
            is_output: false,
        }
    }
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
    pub cost: Amount,
    /// The cost that no path should be below.
    pub least: Amount,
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

/// An entry that can be judged, with all that its answers are held to.
#[derive(Clone, Copy)]
pub struct Standard<'a> {
    pub question: &'a Question,
    pub puzzle: &'a Puzzle,
    pub is_solvable: bool,
    /// `None` if the board is unsolvable, or was not solved because any path will do.
    pub least: Option<Least>,
    pub rules: &'a Rules,
    pub form: Option<&'a AnswerForm>,
}

impl<'a> Standard<'a> {
    /// `None` if the entry is invalid, or was not solved and needs to be.
    pub fn new(
        question: &'a Question,
        rules: &'a Rules,
        form: Option<&'a AnswerForm>,
    ) -> Option<Self> {
        let puzzle = question.puzzle.as_ref().ok()?;
        let bounds = |lower_bound, best_known| {
            Some(Least {
                lower_bound,
                best_known,
            })
        };
        let (is_solvable, least) = match (&question.solution, question.trusted_cost) {
            (Some(solution @ (Solution::Optimal(path) | Solution::Bounded { path, .. })), _) => (
                true,
                bounds(solution.least_units().unwrap_or_default(), path.units()),
            ),
            (Some(Solution::Unsolvable), _) => (false, None),
            (None, Some(cost)) => (true, bounds(cost, cost)),
            (None, None) if !form?.needs_least_cost() => (puzzle.is_solvable(), None),
            (None, None) => return None,
        };
        Some(Self {
            question,
            puzzle,
            is_solvable,
            least,
            rules,
            form,
        })
    }

    pub fn best_path(&self) -> Option<&'a Path> {
        self.question.solution.as_ref()?.path()
    }

    pub fn accept(&self) -> Accept {
        self.form.map_or(Accept::Cheapest, |form| form.accept)
    }

    pub fn needs_path(&self) -> bool {
        let declares_one = |form: &AnswerForm| {
            form.require_cost
                || form.path.is_some_and(|path| path != Notation::None)
                || form.accept != Accept::Cheapest
                || form.max_moves.is_some()
        };
        self.rules.require_path || self.form.is_some_and(declares_one)
    }

    /// The bound on a path's moves that this one breaks.
    pub fn broken_move_limit(&self, attempt: &Attempt) -> Option<usize> {
        (self.form?.max_moves).filter(|&most| attempt.moves.count() > most)
    }

    /// The stated number of moves, if the task asks for it and it is false.
    pub fn false_length(&self, attempt: &Attempt) -> Option<Stated> {
        self.form?.length_pattern.as_ref()?;
        (attempt.stated_length).filter(|length| !length.counts(attempt.moves.count()))
    }

    pub fn false_cost(&self, attempt: &Attempt) -> Option<Stated> {
        (attempt.stated_cost).filter(|&cost| !attempt.costs(self.puzzle, cost))
    }

    pub fn verdict_on_cost(&self, stated: Stated) -> Verdict {
        let costs = self.puzzle.costs();
        // With no path at hand, the Manhattan distance stands in for its length.
        let moves = || {
            self.best_path().map_or_else(
                || 2 * self.puzzle.manhattan_distance(),
                |path| path.tiles().len(),
            )
        };
        match self.least {
            _ if !self.is_solvable => Verdict::MissedUnsolvable,
            Some(least) if !self.needs_path() => {
                if least.is_proved() && stated.is(costs, least.best_known, moves()) {
                    Verdict::Correct
                } else if let Some(units) = stated.units(costs) {
                    let is_loose = self.rules.within.is_some()
                        && self
                            .form
                            .is_some_and(|form| form.path == Some(Notation::None));
                    match units {
                        _ if units < least.lower_bound => Verdict::WrongCost,
                        _ if is_loose && self.allows(units, least.lower_bound) => Verdict::Correct,
                        _ if is_loose && !self.allows(units, least.best_known) => {
                            Verdict::Suboptimal
                        }
                        _ if is_loose || units <= least.best_known => Verdict::Unproven,
                        _ => Verdict::WrongCost,
                    }
                } else {
                    Verdict::WrongCost
                }
            }
            _ => Verdict::Review,
        }
    }

    pub fn verdict_on_path(&self, attempt: &Attempt) -> Result<Verdict, CheaperThanLeast> {
        if !self.is_solvable {
            return Ok(Verdict::MissedUnsolvable);
        } else if !attempt.is_legal {
            return Ok(Verdict::IllegalMove);
        } else if !attempt.reaches_goal {
            return Ok(Verdict::NotAtGoal);
        }
        let (cost, moves) = (attempt.replay.cost, attempt.moves.count() as u64);
        // A trusted cost may come from unrounded prices.
        let (lowest, highest) = match self.best_path() {
            Some(_) => (cost, cost),
            None => (self
                .puzzle
                .costs()
                .within_rounding(cost, attempt.moves.count()))
            .into_inner(),
        };
        if let Some(least) = self.least.filter(|least| highest < least.lower_bound) {
            return Err(CheaperThanLeast {
                id: self.question.id.clone(),
                cost: self.puzzle.costs().amount(cost),
                least: self.puzzle.costs().amount(least.lower_bound),
            });
        }
        let allows = |least: u64| self.allows(lowest, least);
        let is_as_cheap = |best: &Path| {
            self.puzzle
                .costs()
                .is_as_cheap(attempt.tiles(), best.tiles())
        };
        Ok(match self.least {
            _ if self
                .false_cost(attempt)
                .or(self.false_length(attempt))
                .is_some() =>
            {
                Verdict::WrongCost
            }
            _ if self.broken_move_limit(attempt).is_some() => Verdict::Suboptimal,
            _ if self.accept() == Accept::Shortest => match self.fewest_moves() {
                Some(fewest) if !self.allows(moves, fewest.best_known) => Verdict::Suboptimal,
                Some(fewest) if self.allows(moves, fewest.lower_bound) => Verdict::Correct,
                _ => Verdict::Unproven,
            },
            Some(least) if self.form.is_none_or(AnswerForm::needs_least_cost) => {
                if !allows(least.best_known) && !self.best_path().is_some_and(is_as_cheap) {
                    Verdict::Suboptimal
                } else if least.is_proved() || allows(least.lower_bound) {
                    self.verdict_on_length(attempt)
                } else {
                    Verdict::Unproven
                }
            }
            _ => Verdict::Correct,
        })
    }

    fn allows(&self, cost: u64, least: u64) -> bool {
        match self.rules.within {
            // The margin keeps a factor such as 1.15 from falling short in binary.
            Some(factor) => cost as f64 <= factor * least as f64 * (1.0 + 1e-14),
            None => cost <= least,
        }
    }

    pub fn fewest_moves(&self) -> Option<Least> {
        let shortest = self.question.shortest.as_ref()?;
        Some(Least {
            lower_bound: shortest.least_units()?,
            best_known: shortest.path()?.units(),
        })
    }

    /// For a path that is cheap enough.
    fn verdict_on_length(&self, attempt: &Attempt) -> Verdict {
        if self.accept() != Accept::CheapestThenShortest || self.rules.within.is_some() {
            return Verdict::Correct;
        }
        let (moves, prices) = (attempt.moves.count(), self.puzzle.costs().by_tile());
        let best = self
            .best_path()
            .filter(|best| best.units() <= attempt.replay.cost);
        let is_proved = best.is_some() && self.puzzle.shape().cells() <= SHORTEST_UP_TO_CELLS
            || prices.iter().all(|&price| price > 0 && price == prices[0])
            || moves == self.puzzle.manhattan_distance();
        match best {
            Some(best) if moves > best.tiles().len() => Verdict::Suboptimal,
            _ if is_proved => Verdict::Correct,
            _ => Verdict::Unproven,
        }
    }
}
