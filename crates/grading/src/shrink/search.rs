//! Tries smaller cases in a fixed order, and keeps each that fails as the first did.

use std::collections::{HashMap, HashSet};

use tiles::{Board, Costs, Puzzle, Solution};

use super::{Case, positions, prices};
use crate::judge::{Judgement, Question, Verdict};

/// How many are drawn for each goal.
const SCRAMBLES: u64 = 200;
const TRIED_OF_A_KIND: usize = 30;
/// Longer ones would not be traced by hand, and take long to solve.
const LONGEST_SCRAMBLE: usize = 16;

/// What is being tested, and what it is tested against.
pub trait Program {
    /// Whether the task can put this entry to the program.
    fn takes(&self, question: &Question) -> bool;
    fn judge(&self, question: &Question) -> anyhow::Result<Judgement>;
    /// The true solutions, in order.
    fn solve(&self, puzzles: &[&Puzzle]) -> anyhow::Result<Vec<Solution>>;
}

pub struct Shrunk {
    pub case: Case,
    pub judgement: Judgement,
    pub runs: usize,
}

struct Search<'a> {
    program: &'a dyn Program,
    id: &'a str,
    best: Shrunk,
    most_runs: usize,
    tried: HashSet<(Puzzle, Option<Vec<String>>)>,
    /// Whether the program is any good on each smaller board.
    handles: HashMap<Board, bool>,
    /// That of the entry that failed.
    goal: Board,
    has_tried_detours: bool,
}

/// `judgement` is how the program failed on `case`, the entry `id`. `None` if it gets that right
/// when it is run again, on its own.
pub fn shrink(
    program: &dyn Program,
    id: &str,
    case: Case,
    judgement: Judgement,
    most_runs: usize,
) -> anyhow::Result<Option<Shrunk>> {
    let first = case.clone();
    let best = Shrunk {
        case,
        judgement,
        runs: 0,
    };
    let mut search = Search {
        program,
        id,
        best,
        most_runs,
        tried: HashSet::new(),
        handles: HashMap::new(),
        goal: first.puzzle.goal().clone(),
        has_tried_detours: false,
    };
    match search.run(&first)? {
        Some(again) if again.verdict == Verdict::Correct => return Ok(None),
        Some(again) if again.verdict.is_fault() => search.best.judgement = again,
        _ => {}
    }
    let passes = [
        Search::nearest,
        Search::smaller_boards,
        Search::shorter,
        Search::detours,
        Search::scrambles,
        Search::simpler_prices,
        Search::shorter_script,
    ];
    loop {
        let before = search.best.case.size();
        for pass in passes {
            while search.best.runs < most_runs && pass(&mut search)? {}
        }
        if search.best.case.size() == before {
            return Ok(Some(search.best));
        }
    }
}

/// Each pass says whether it found a smaller case.
impl Search<'_> {
    fn nearest(&mut self) -> anyhow::Result<bool> {
        let case = &self.best.case;
        self.first_to_fail(positions::nearest(case, case.puzzle.goal(), 3))
    }

    fn shorter(&mut self) -> anyhow::Result<bool> {
        let case = &self.best.case;
        self.first_to_fail(positions::shortened(case, case.puzzle.goal(), 1))
    }

    fn simpler_prices(&mut self) -> anyhow::Result<bool> {
        self.first_to_fail(prices::simpler(&self.best.case.puzzle))
    }

    fn smaller_boards(&mut self) -> anyhow::Result<bool> {
        for goal in self.smaller_goals(&self.best.case.puzzle.goal().clone())? {
            let case = &self.best.case;
            let candidates = [
                positions::nearest(case, &goal, 2),
                positions::shortened(case, &goal, case.moves() / 2),
            ];
            if self.first_to_fail(candidates.concat())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Fresh boards that are smaller than the best case, of each size up to the entry's.
    fn drawn(&mut self, count: impl Fn(&Board) -> u64) -> anyhow::Result<Vec<Vec<Case>>> {
        let mut goals = self.smaller_goals(&self.goal.clone())?;
        goals.push(self.goal.clone());
        let case = &self.best.case;
        let moves = case.moves().min(LONGEST_SCRAMBLE);
        let dear = if case.is_priced() { prices::DEAR } else { 1 };
        let draw = |goal: &Board| {
            let mut cases = self.solved(positions::scrambled(goal, moves, dear, count(goal)))?;
            cases.retain(|it| it.size() < case.size());
            Ok(cases)
        };
        goals.iter().map(draw).collect()
    }

    /// For a fault that no part of the failing board shows.
    fn scrambles(&mut self) -> anyhow::Result<bool> {
        if self.best.case.solution.path().is_none() {
            return Ok(false);
        }
        let drawn = self.drawn(|_| SCRAMBLES)?;
        self.first_of_each_to_fail(drawn)
    }

    /// Near the goal nearly every shortest path is also a cheapest, and shows no fault with prices.
    /// So this tries the boards with two shortest paths, and then those with a cheaper, longer one.
    fn detours(&mut self) -> anyhow::Result<bool> {
        if !self.best.case.is_priced()
            || self.best.judgement.verdict != Verdict::Suboptimal
            || std::mem::replace(&mut self.has_tried_detours, true)
        {
            return Ok(false);
        }
        let is_quick = |goal: &Board| goal.shape().cells() <= 9;
        let cases = self
            .drawn(|goal| SCRAMBLES * if is_quick(goal) { 20 } else { 1 })?
            .concat();
        let unit = |Case { puzzle, .. }: &Case| {
            Puzzle::new(
                puzzle.start().clone(),
                puzzle.goal().clone(),
                Costs::unit(puzzle.shape()),
            )
        };
        let shortest = self.solved(cases.iter().map(unit).collect())?;
        let (mut ties, mut longer) = (Vec::new(), Vec::new());
        for (case, shortest) in cases.into_iter().zip(shortest) {
            if shortest.moves() < case.moves() {
                longer.push(case);
            } else if let Some((one, other)) = case.solution.path().zip(shortest.solution.path()) {
                ties.extend(prices::telling_apart(
                    &case.puzzle,
                    one.tiles(),
                    other.tiles(),
                ));
            }
        }
        let mut seen = HashSet::new();
        ties.retain(|puzzle| seen.insert(puzzle.clone()));
        let mut kinds = vec![self.solved(ties)?, longer];
        for cases in &mut kinds {
            cases.sort_by_cached_key(Case::size);
        }
        self.first_of_each_to_fail(kinds)
    }

    fn first_of_each_to_fail(&mut self, kinds: Vec<Vec<Case>>) -> anyhow::Result<bool> {
        for case in kinds
            .into_iter()
            .flat_map(|cases| cases.into_iter().take(TRIED_OF_A_KIND))
        {
            if self.attempt(case)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn shorter_script(&mut self) -> anyhow::Result<bool> {
        let script = self.best.case.script.clone().unwrap_or_default();
        let scripts = [None]
            .into_iter()
            .chain(positions::without_parts(&script, 1).map(Some));
        for script in scripts {
            if self.attempt(Case {
                script,
                ..self.best.case.clone()
            })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A program that was not written for a size fails there for another reason, so it must first
    /// get a board of that size right.
    fn smaller_goals(&mut self, than: &Board) -> anyhow::Result<Vec<Board>> {
        let mut goals = positions::smaller_goals(than);
        for goal in &goals {
            if !self.handles.contains_key(goal) {
                let mut handles = false;
                for control in self.solved(positions::scrambled(goal, 2, 1, 3))? {
                    handles = handles
                        || self
                            .run(&control)?
                            .is_some_and(|it| it.verdict == Verdict::Correct);
                }
                self.handles.insert(goal.clone(), handles);
            }
        }
        goals.retain(|goal| self.handles[goal]);
        Ok(goals)
    }

    fn solved(&self, puzzles: Vec<Puzzle>) -> anyhow::Result<Vec<Case>> {
        let solutions = self.program.solve(&puzzles.iter().collect::<Vec<_>>())?;
        let case = |(puzzle, solution)| Case {
            puzzle,
            solution,
            script: self.best.case.script.clone(),
        };
        Ok(puzzles.into_iter().zip(solutions).map(case).collect())
    }

    fn first_to_fail(&mut self, puzzles: Vec<Puzzle>) -> anyhow::Result<bool> {
        for puzzle in puzzles {
            let key = (puzzle, self.best.case.script.clone());
            if self.best.runs < self.most_runs
                && !self.tried.contains(&key)
                && let Some(case) = self.solved(vec![key.0])?.pop()
                && self.attempt(case)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn attempt(&mut self, case: Case) -> anyhow::Result<bool> {
        let is_new = self
            .tried
            .insert((case.puzzle.clone(), case.script.clone()));
        if !is_new
            || matches!(case.solution, Solution::Bounded { .. })
            || case.size() >= self.best.case.size()
        {
            return Ok(false);
        }
        let Some(judgement) = self
            .run(&case)?
            .filter(|it| fails_alike(it, &self.best.judgement))
        else {
            return Ok(false);
        };
        (self.best.case, self.best.judgement) = (case, judgement);
        Ok(true)
    }

    fn run(&mut self, case: &Case) -> anyhow::Result<Option<Judgement>> {
        let question = case.question(self.id);
        if self.best.runs >= self.most_runs || !self.program.takes(&question) {
            return Ok(None);
        }
        self.best.runs += 1;
        self.program.judge(&question).map(Some)
    }
}

/// The same verdict and, for a crash, the same exception and the same signal or exit code, with which
/// its detail starts.
pub(super) fn fails_alike(one: &Judgement, other: &Judgement) -> bool {
    let is_exception = |word: &&str| word.ends_with("Error") || word.ends_with("Exception");
    let [ending, other_ending] = [one, other].map(|it| {
        // Java says "Exception in thread" before the name.
        let name = it
            .detail
            .split([' ', ':'])
            .filter(|&word| word != "Exception")
            .find(is_exception);
        (it.detail.split(';').next(), name)
    });
    one.verdict == other.verdict && (one.verdict != Verdict::Crashed || ending == other_ending)
}
