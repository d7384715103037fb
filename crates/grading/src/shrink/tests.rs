use solver::{Options, solve_each};
use tiles::notation::parse_puzzle;
use tiles::{Costs, Puzzle, Solution};

use super::{Case, Program, Shrunk, prices, shrink};
use crate::judge::{Judgement, Question, Rules, judge_answer};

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
    let shrunk = shrink(program, "1", case, judgement, most_runs)
        .unwrap()
        .unwrap();
    assert_eq!(
        program.judge(&shrunk.case.question("1")).unwrap().verdict,
        verdict
    );
    assert!(shrunk.runs <= most_runs);
    shrunk
}

#[test]
fn a_solver_that_ignores_prices_is_shown_up_in_fewer_moves_with_two() {
    let program = Faulty(|it| {
        Puzzle::new(
            it.start().clone(),
            it.goal().clone(),
            Costs::unit(it.shape()),
        )
    });
    let case = shrunk(&program, "1 2 3/4 5 _/6 7 8", "2 3 2 4 1 3 90 1", 300).case;
    assert!(case.moves() <= 11, "{case}");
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

#[test]
fn a_failure_that_does_not_come_again_is_not_shrunk() {
    let program = Faulty(Puzzle::clone);
    let puzzle = parse_puzzle("12/_3", "blank-last", "unit").unwrap();
    let solution = program.solve(&[&puzzle]).unwrap().remove(0);
    let case = Case {
        puzzle,
        solution,
        script: None,
    };
    let crash = Judgement::new(crate::judge::Verdict::Crashed, "");
    assert!(shrink(&program, "1", case, crash, 9).unwrap().is_none());
}

#[test]
fn another_exception_is_another_fault() {
    let [first, same, other] = ["KeyError: 1", "KeyError: 22", "IndexError: 1"].map(|error| {
        Judgement::new(
            crate::judge::Verdict::Crashed,
            format!("exited with code 1; {error}"),
        )
    });
    assert!(super::search::fails_alike(&first, &same));
    assert!(!super::search::fails_alike(&first, &other));
}
