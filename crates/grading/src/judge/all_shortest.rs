//! Judges a list that must hold every path of the fewest moves, once each.

use std::collections::{HashMap, HashSet};

use tiles::{Board, Costs, Estimate, Flood, Puzzle};

use super::expansions::MOST_BOARDS;
use super::output::one_answer;
use super::standard::{CheaperThanLeast, Standard};
use super::{Evidence, Judgement, Verdict, review, showing};
use crate::answer::AnswerForm;

/// The text is a JSON list of paths, or has a path on each line.
pub fn judge(
    standard: &Standard<'_>,
    form: &AnswerForm,
    text: &str,
) -> Result<Judgement, CheaperThanLeast> {
    let last = text.trim_end().lines().last().unwrap_or_default();
    let json = |text| serde_json::from_str::<Vec<serde_json::Value>>(text).ok();
    let paths: Vec<String> = match json(text)
        .or_else(|| json(last).filter(|items| items.iter().all(serde_json::Value::is_array)))
    {
        Some(items) if items.iter().all(|it| it.is_array() || it.is_string()) => {
            items.iter().map(ToString::to_string).collect()
        }
        _ => (text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(str::to_owned))
        .collect(),
    };
    if !standard.is_solvable {
        return match paths.first() {
            Some(first) => one_answer(standard, form, first, true),
            None => Ok(showing(text, Verdict::Correct, String::new())),
        };
    }
    let (question, puzzle) = (standard.question, standard.puzzle);
    let Some((fewest, count)) = *question
        .worked_out
        .shortest_paths
        .get_or_init(|| count(puzzle))
    else {
        return Ok(review(
            question,
            text,
            "the entry is too hard to count its shortest paths",
        ));
    };
    let mut seen = HashSet::new();
    for (path, number) in paths.iter().zip(1_usize..) {
        let mut judgement = one_answer(standard, form, path, true)?;
        let (verdict, detail) = match &judgement.evidence {
            _ if judgement.verdict != Verdict::Correct => {
                judgement.detail = format!("path {number}: {}", judgement.detail).into();
                return Ok(judgement);
            }
            Evidence::Path { tiles, .. } if tiles.len() == fewest && seen.insert(tiles.clone()) => {
                continue;
            }
            Evidence::Path { tiles, .. } if tiles.len() == fewest => (
                Verdict::WrongValue,
                format!("path {number} was given before"),
            ),
            _ => (
                Verdict::Suboptimal,
                format!("path {number} has more than the fewest moves, which are {fewest}"),
            ),
        };
        return Ok(showing(text, verdict, detail));
    }
    Ok(match seen.len() as u64 {
        given if given == count => showing(text, Verdict::Correct, String::new()),
        given => showing(
            text,
            Verdict::WrongValue,
            format!("it gives {given} of the {count} paths that have {fewest} moves"),
        ),
    })
}

/// The fewest moves, and the number of paths that have that many.
fn count(puzzle: &Puzzle) -> Option<(usize, u64)> {
    let unit = Puzzle::new(
        puzzle.start().clone(),
        puzzle.goal().clone(),
        Costs::unit(puzzle.shape()),
    );
    let (mut flood, mut fewest) = (Flood::new(&unit, Estimate::Manhattan), None);
    for (reached, seen) in flood.by_ref().zip(0..) {
        if fewest.is_some_and(|fewest| reached.rank > fewest) {
            break;
        } else if seen > MOST_BOARDS {
            return None;
        }
        fewest = fewest.or((reached.board == *puzzle.goal()).then_some(reached.cost));
    }
    let mut layer = HashMap::from([(puzzle.goal().clone(), 1_u64)]);
    for depth in (0..fewest?).rev() {
        let mut before: HashMap<Board, u64> = HashMap::new();
        for (board, paths) in &layer {
            for (_, _, other) in board
                .neighbours()
                .filter(|it| flood.cost_of(&it.2) == Some(depth))
            {
                *before.entry(other).or_default() += paths;
            }
        }
        layer = before;
    }
    Some((fewest? as usize, layer.into_values().sum()))
}
