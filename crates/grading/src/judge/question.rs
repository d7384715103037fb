//! A set as it is put to a student, with what is known of each entry's answer.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use formats::sets::Expect;
use tiles::{Puzzle, Solution, UNSOLVABLE};

use super::mistaken::Mistaken;
use super::verdict::{Judgement, Verdict};

/// One item to mark: an entry of a set or, where the task has parts, a part on an entry.
#[derive(Clone, Debug)]
pub struct Question {
    /// Unique among a problem set's valid items.
    pub id: String,
    /// The puzzle, or why there is none.
    pub puzzle: Result<Puzzle, String>,
    /// `None` if the entry is invalid, or was not solved because no verdict depends on it.
    pub solution: Option<Solution>,
    /// A solution with every price 1, where a verdict depends on the fewest moves.
    pub shortest: Option<Solution>,
    /// The least cost in units, where it is taken on trust and there is no solution.
    pub trusted_cost: Option<u64>,
    pub expect: Option<Expect>,
    pub script: Option<Vec<String>>,
    pub points: f64,
    pub extra_credit: bool,
    pub hidden: bool,
    /// The position of its part among the task's.
    pub part: usize,
    /// The id of its entry.
    pub entry: String,
    /// If a whole part is this one item: the entries that it is tried on.
    pub covers: Vec<Question>,
    pub worked_out: WorkedOut,
}

/// What is worked out at most once for a class, and only if some answer calls for it.
#[derive(Clone, Debug, Default)]
pub struct WorkedOut {
    answer_line: OnceLock<Option<String>>,
    pub(super) mistaken: Mistaken,
    /// For each kind of search.
    pub(super) expansions: [OnceLock<Option<RangeInclusive<u64>>>; 4],
    /// The fewest moves, and how many paths have that many.
    pub(super) shortest_paths: OnceLock<Option<(usize, u64)>>,
}

impl Question {
    /// A visible entry that is worth one point, and is not solved yet.
    pub fn new(id: String, puzzle: Result<Puzzle, String>) -> Self {
        Self {
            entry: id.clone(),
            id,
            puzzle,
            solution: None,
            shortest: None,
            trusted_cost: None,
            expect: None,
            script: None,
            points: 1.0,
            extra_credit: false,
            hidden: false,
            part: 0,
            covers: Vec::new(),
            worked_out: WorkedOut::default(),
        }
    }

    /// The solution's answer line, if it is proved right.
    pub fn right_answer(&self) -> Option<&str> {
        let solution = self.solution.as_ref()?;
        let line = self.worked_out.answer_line.get_or_init(|| match solution {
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
    /// The entries that `--only` left out, each with its place among all. They keep their places in files.
    pub left_out: Vec<(usize, Question)>,
}
