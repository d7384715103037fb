//! Answers as students write them.

mod counts;
mod damage;
mod doubts;
mod faults;
mod forms;
mod notations;

use Verdict::*;
use tiles::notation::parse_command_line;
use tiles::{Limit, Puzzle, Solution};

use super::*;
use crate::answer::{Answer, Mover};

const SAMPLE_PATH: &str = "5635287413528741256";

fn puzzle(start: &str, costs: &str) -> Puzzle {
    let words: Vec<String> = [start]
        .into_iter()
        .chain(costs.split_whitespace())
        .map(str::to_owned)
        .collect();
    parse_command_line(&words, None, None, None).unwrap()
}

/// An entry whose optimal path, in hex digits, was found elsewhere.
fn solved(start: &str, costs: &str, path: &str) -> Question {
    let puzzle = puzzle(start, costs);
    let tiles = path
        .chars()
        .map(|digit| digit.to_digit(36).unwrap() as u16)
        .collect();
    let solution = match puzzle.path(tiles) {
        Some(path) => Solution::Optimal(path),
        None if puzzle.is_solvable() => panic!("{path} does not solve {start}"),
        None => Solution::Unsolvable,
    };
    Question {
        solution: Some(solution),
        ..Question::new("p".to_owned(), Ok(puzzle))
    }
}

fn sample() -> Question {
    solved("7418362_5", "3 5 2 3 7 19 12 4", SAMPLE_PATH)
}

fn detour() -> Question {
    solved("12345_678", "1 1 1 1 1 1 9 1", "321467564123658")
}

fn unsolvable() -> Question {
    solved("21345678_", "", "")
}

fn fifteen() -> Question {
    solved("12345_7896ABDEFC", "", "6ABC")
}

/// As the `solver` task reads an output.
fn judge_output(question: &Question, text: &str) -> Result<Judgement, CheaperThanLeast> {
    let form = toml::from_str("require_cost = true").unwrap();
    output::judge_output(question, text, &form, &Rules::default(), true)
}

fn judged<'a>(question: &Question, answer: impl Into<Answer<'a>>) -> Judgement {
    judge_answer(question, answer.into(), &Rules::default()).unwrap()
}

#[track_caller]
fn all_are(verdict: Verdict, question: &Question, answers: &[&str]) {
    let judgements = answers
        .iter()
        .map(|&answer| (answer, judged(question, answer)));
    let others: Vec<_> = judgements
        .filter(|(_, judgement)| judgement.verdict != verdict)
        .map(|(answer, judgement)| (answer, judgement.verdict, judgement.detail))
        .collect();
    assert!(others.is_empty(), "not {verdict}: {others:#?}");
}

#[track_caller]
fn says(question: &Question, answer: &str, verdict: Verdict, parts: &[&str]) {
    let judgement = judged(question, answer);
    assert_eq!(judgement.verdict, verdict, "{judgement:?}");
    assert!(
        parts.iter().all(|part| judgement.detail.contains(part)),
        "{judgement:?}"
    );
}
