//! A set as it is put to a student, with what is known of each entry's answer.

use std::sync::OnceLock;

use tiles::{Puzzle, Solution, UNSOLVABLE};

use super::mistaken::Mistaken;
use super::verdict::{Judgement, Verdict};

/// One entry of a set.
#[derive(Debug)]
pub struct Question {
    /// Unique among a problem set's valid entries.
    pub id: String,
    /// The puzzle, or why there is none.
    pub puzzle: Result<Puzzle, String>,
    /// `None` if the entry is invalid, or was not solved because no verdict depends on it.
    pub solution: Option<Solution>,
    /// The least cost in units, where it is taken on trust and there is no solution.
    pub trusted_cost: Option<u64>,
    pub script: Option<Vec<String>>,
    pub points: f64,
    pub extra_credit: bool,
    pub hidden: bool,
    pub mistaken: Mistaken,
    /// Kept by [`Self::right_answer`].
    pub answer_line: OnceLock<Option<String>>,
}

impl Question {
    /// A visible entry that is worth one point, and is not solved yet.
    pub fn new(id: String, puzzle: Result<Puzzle, String>) -> Self {
        Self {
            id,
            puzzle,
            solution: None,
            trusted_cost: None,
            script: None,
            points: 1.0,
            extra_credit: false,
            hidden: false,
            mistaken: Mistaken::default(),
            answer_line: OnceLock::new(),
        }
    }

    /// The solution's answer line, if it is proved right.
    pub fn right_answer(&self) -> Option<&str> {
        let solution = self.solution.as_ref()?;
        let line = self.answer_line.get_or_init(|| match solution {
            Solution::Optimal(path) => Some(path.answer_line()),
            Solution::Unsolvable => Some(UNSOLVABLE.to_owned()),
            Solution::Bounded { .. } => None,
        });
        line.as_deref()
    }

    /// The least cost in units, if it is proved or trusted.
    pub fn least_cost(&self) -> Option<u64> {
        match &self.solution {
            Some(Solution::Optimal(path)) => Some(path.units()),
            Some(_) => None,
            None => self.trusted_cost,
        }
    }

    /// What every student gets if there is no puzzle.
    pub fn skipped(&self) -> Option<Judgement> {
        let why = self.puzzle.as_ref().err()?;
        Some(Judgement::new(Verdict::Skipped, why.clone()))
    }
}

/// The entries of one set: the whole class's, or one student's own.
#[derive(Debug)]
pub struct ProblemSet {
    /// The stem of the set's file.
    pub name: String,
    pub questions: Vec<Question>,
}
