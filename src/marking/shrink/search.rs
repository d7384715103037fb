//! Tries smaller cases in a fixed order, and keeps each that fails as the first did.

use std::collections::{HashMap, HashSet};

use super::{Case, positions, prices};
use crate::judge::{Judgement, Question, Verdict};
use crate::puzzle::{Board, Costs, Puzzle};
use crate::solve::Solution;

/// Scrambles that are drawn for each goal, and how many of them are run.
const SCRAMBLES: (u64, usize) = (4000, 30);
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
}

/// `judgement` is how the program failed on `case`, the entry `id`.
pub fn shrink(
    program: &dyn Program,
    id: &str,
    case: Case,
    judgement: Judgement,
    most_runs: usize,
) -> anyhow::Result<Shrunk> {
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
    };
    let passes = [
        Search::nearest,
        Search::smaller_boards,
        Search::shorter,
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
            return Ok(search.best);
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
        for goal in self.smaller_goals()? {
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

    /// Fresh boards, for a fault that no part of the failing one shows.
    fn scrambles(&mut self) -> anyhow::Result<bool> {
        if self.best.case.solution.path().is_none() {
            return Ok(false);
        }
        let mut goals = self.smaller_goals()?;
        goals.push(self.best.case.puzzle.goal().clone());
        for goal in goals {
            let case = &self.best.case;
            let is_same_size = goal == *case.puzzle.goal();
            let moves = if is_same_size {
                case.moves().min(LONGEST_SCRAMBLE)
            } else {
                LONGEST_SCRAMBLE
            };
            let is_priced = *case.puzzle.costs() != Costs::unit(case.puzzle.shape());
            let is_about_prices = is_priced && self.best.judgement.verdict == Verdict::Suboptimal;
            let count = if is_about_prices && goal.shape().cells() <= 9 {
                SCRAMBLES.0
            } else {
                SCRAMBLES.0 / 20
            };
            let drawn = positions::scrambled(&goal, moves, if is_priced { 9 } else { 1 }, count);
            let mut cases = self.solved(drawn)?;
            cases.retain(|it| it.size() < case.size());
            if is_about_prices {
                cases = self.where_short_is_dear(cases)?;
                cases.sort_by_cached_key(Case::size);
            }
            for case in cases.into_iter().take(SCRAMBLES.1) {
                if self.attempt(case)? {
                    return Ok(true);
                }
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

    /// Near the goal nearly every shortest path is also a cheapest, and shows no fault with prices.
    fn where_short_is_dear(&self, cases: Vec<Case>) -> anyhow::Result<Vec<Case>> {
        let unit = |it: &Case| {
            Puzzle::new(
                it.puzzle.start().clone(),
                it.puzzle.goal().clone(),
                Costs::unit(it.puzzle.shape()),
            )
        };
        let shortest = self.solved(cases.iter().map(unit).collect())?;
        let both = cases.into_iter().zip(shortest);
        Ok(both
            .filter(|(case, shortest)| shortest.moves() < case.moves())
            .map(|pair| pair.0)
            .collect())
    }

    /// A program that was not written for a size fails there for another reason, so it must first
    /// get a board of that size right.
    fn smaller_goals(&mut self) -> anyhow::Result<Vec<Board>> {
        let mut goals = positions::smaller_goals(self.best.case.puzzle.goal());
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

/// The same verdict and, for a crash, the same signal or exit code, with which its detail starts.
fn fails_alike(one: &Judgement, other: &Judgement) -> bool {
    let [ending, other_ending] = [one, other].map(|it| it.detail.split(';').next());
    one.verdict == other.verdict && (one.verdict != Verdict::Crashed || ending == other_ending)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::{Rules, judge_answer};
    use crate::notation::parse_puzzle;
    use crate::solve::{Options, solve_each};

    /// A solver that is given the right answer to what it takes the puzzle for.
    struct Faulty(fn(&Puzzle) -> Puzzle);

    impl Program for Faulty {
        fn takes(&self, _: &Question) -> bool {
            true
        }

        fn judge(&self, question: &Question) -> anyhow::Result<Judgement> {
            let solution = self
                .solve(&[&self.0(question.puzzle.as_ref().unwrap())])?
                .remove(0);
            let tiles = solution.path().map(|path| format!("[{path}]"));
            let answer = tiles.as_deref().unwrap_or("Unsolvable.");
            Ok(judge_answer(question, answer.into(), &Rules::default())?)
        }

        fn solve(&self, puzzles: &[&Puzzle]) -> anyhow::Result<Vec<Solution>> {
            Ok(solve_each(puzzles, &Options::default(), &()).unwrap())
        }
    }

    fn shrunk(program: &Faulty, start: &str, prices: &str, most_runs: usize) -> Shrunk {
        let puzzle = parse_puzzle(start, "blank-last", prices).unwrap();
        let solution = program.solve(&[&puzzle]).unwrap().remove(0);
        let case = Case {
            puzzle,
            solution,
            script: None,
        };
        let judgement = program.judge(&case.question("1")).unwrap();
        let verdict = judgement.verdict;
        assert!(verdict.is_fault());
        let shrunk = shrink(program, "1", case, judgement, most_runs).unwrap();
        assert_eq!(
            program.judge(&shrunk.case.question("1")).unwrap().verdict,
            verdict
        );
        assert!(shrunk.runs <= most_runs);
        shrunk
    }

    #[test]
    fn a_solver_that_ignores_prices_is_shown_up_on_a_small_board_with_two() {
        let program = Faulty(|it| {
            Puzzle::new(
                it.start().clone(),
                it.goal().clone(),
                Costs::unit(it.shape()),
            )
        });
        let case = shrunk(&program, "1 2 3/4 5 _/6 7 8", "2 3 2 4 1 3 90 1", 300).case;
        assert_eq!(case.puzzle.shape().cells(), 6, "{case}");
        assert_eq!(
            prices::distinct(case.puzzle.costs().by_tile()).len(),
            2,
            "{case}"
        );
    }

    #[test]
    fn a_size_that_the_solver_never_gets_right_is_not_tried() {
        let program = Faulty(|it| match it.start().cells() {
            [1, _, _, _, _, _, _, _, _] => it.clone(),
            _ => parse_puzzle("21/3_", "blank-last", "unit").unwrap(),
        });
        let case = shrunk(&program, "7418362_5", "heavy", 300).case;
        assert_eq!(case.to_string(), "3x3, 4 moves, 1 price up to 1");
        assert_eq!(shrunk(&program, "7418362_5", "heavy", 5).runs, 5);
    }
}
