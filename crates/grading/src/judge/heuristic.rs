//! Holds a heuristic's values against the true costs of many boards.

use std::collections::HashMap;

use tiles::{Board, Estimate, Flood, Puzzle, Solution};

use super::value::agree;
use super::{Judgement, Question, Verdict};
use crate::answer::{AnswerForm, Heuristic, Quantity};

/// Up to this many cells, every solvable board is tried.
const ALL_UP_TO_CELLS: usize = 9;
/// Above that, this many boards near the goal are.
const NEAR_THE_GOAL: usize = 20_000;

/// The boards that a heuristic is tried on, for one size, goal and prices. The nearest the goal come first.
pub struct Trial {
    /// Its start is the goal.
    pub puzzle: Puzzle,
    pub boards: Vec<Board>,
    /// What each board can be solved for.
    costs: Vec<f64>,
    /// The estimate that the heuristic must not be below, for each board.
    floors: Vec<f64>,
    /// Two boards, and the price of the move between them. Empty unless consistency is asked for.
    moves: Vec<(usize, usize, f64)>,
}

/// Whether trials on this puzzle use its cheapest path.
pub fn needs_path(puzzle: &Puzzle) -> bool {
    puzzle.shape().cells() > ALL_UP_TO_CELLS
}

/// All of an entry that its trial depends on.
pub fn basis(entry: &Question) -> Option<Puzzle> {
    let puzzle = entry.puzzle.as_ref().ok()?;
    let start = if needs_path(puzzle) {
        puzzle.start()
    } else {
        puzzle.goal()
    };
    Some(Puzzle::new(
        start.clone(),
        puzzle.goal().clone(),
        puzzle.costs().clone(),
    ))
}

/// A trial for each size, goal and prices that the entries have.
pub fn trials<'a>(entries: impl Iterator<Item = &'a Question>, form: &AnswerForm) -> Vec<Trial> {
    let mut groups: Vec<(Puzzle, Vec<(Board, u64)>)> = Vec::new();
    for entry in entries {
        let Ok(puzzle) = &entry.puzzle else { continue };
        let solved = Puzzle::new(
            puzzle.goal().clone(),
            puzzle.goal().clone(),
            puzzle.costs().clone(),
        );
        let at = groups
            .iter()
            .position(|group| group.0 == solved)
            .unwrap_or_else(|| {
                groups.push((solved, Vec::new()));
                groups.len() - 1
            });
        let (mut board, mut cost) = (puzzle.goal().clone(), 0);
        let path = entry.solution.as_ref().and_then(Solution::path);
        for &tile in path.iter().flat_map(|path| path.tiles()).rev() {
            board.slide(tile);
            cost += u64::from(puzzle.costs().of(tile));
            groups[at].1.push((board.clone(), cost));
        }
    }
    (groups
        .into_iter()
        .map(|(puzzle, on_paths)| Trial::new(puzzle, on_paths, form)))
    .collect()
}

impl Trial {
    fn new(puzzle: Puzzle, on_paths: Vec<(Board, u64)>, form: &AnswerForm) -> Self {
        let most = if needs_path(&puzzle) {
            NEAR_THE_GOAL
        } else {
            usize::MAX
        };
        let near = Flood::new(&puzzle, Estimate::Zero).take(most);
        let mut known: Vec<(Board, u64)> = near.map(|it| (it.board, it.cost)).collect();
        known.extend(on_paths.into_iter().filter(|_| needs_path(&puzzle)));
        known.sort_by_key(|&(_, cost)| cost);
        let (costs, homes) = (puzzle.costs(), puzzle.goal().places());
        let amount = |units| costs.amount(units).to_f64();
        let floor = form.at_least.map_or(Estimate::Zero, Quantity::estimate);
        let mut moves = Vec::new();
        if form.heuristic == Some(Heuristic::Consistent) {
            let places: HashMap<&Board, usize> = known.iter().map(|it| &it.0).zip(0..).collect();
            for (at, (board, _)) in known.iter().enumerate() {
                moves.extend(board.neighbours().filter_map(|(_, tile, next)| {
                    Some((at, *places.get(&next)?, amount(costs.of(tile).into())))
                }));
            }
        }
        Self {
            floors: (known
                .iter()
                .map(|(board, _)| amount(floor.of(board, &homes, costs))))
            .collect(),
            costs: known.iter().map(|&(_, cost)| amount(cost)).collect(),
            boards: known.into_iter().map(|(board, _)| board).collect(),
            moves,
            puzzle,
        }
    }

    /// The counterexample nearest the goal, if the heuristic has one among its `values`.
    pub fn fault(&self, values: &[f64], form: &AnswerForm) -> Option<Judgement> {
        let exceeds = |one: f64, other: f64| one > other && !agree(one, other);
        let gives = |at: usize| {
            format!(
                "on `{}` your heuristic gives {}",
                self.boards[at], values[at]
            )
        };
        let all = || 0..self.boards.len();
        if let Some(at) = all().find(|&at| exceeds(values[at], self.costs[at])) {
            let detail = format!(
                "{}, but the board can be solved for {}",
                gives(at),
                self.costs[at]
            );
            let mut judgement = Judgement::new(Verdict::Inadmissible, detail);
            if let Some(cause) = self.likely_cause(values) {
                judgement.remark(&format!("likely cause: {cause}"));
                judgement.response_mut().cause = cause.into();
            }
            return Some(judgement);
        }
        if let Some(&(at, next, price)) = (self.moves.iter())
            .find(|&&(at, next, price)| exceeds(values[at], values[next] + price))
        {
            let detail = format!(
                "{}, and {}, but the move between them costs {price}",
                gives(at),
                gives(next)
            );
            return Some(Judgement::new(Verdict::Inconsistent, detail));
        }
        let at =
            all().find(|&at| form.at_least.is_some() && exceeds(self.floors[at], values[at]))?;
        let floor = match form.at_least {
            Some(Quantity::Misplaced) => "the misplaced tiles come to",
            _ => "the Manhattan distance is",
        };
        Some(Judgement::new(
            Verdict::TooWeak,
            format!("{}, but {floor} {}", gives(at), self.floors[at]),
        ))
    }

    /// The mistake that the boards one move from the goal show.
    fn likely_cause(&self, values: &[f64]) -> Option<&'static str> {
        let goal = self.puzzle.goal();
        let is_beside_goal = |&at: &usize| {
            goal.neighbours()
                .any(|(_, _, board)| board == self.boards[at])
        };
        let beside: Vec<usize> = (0..values.len().min(NEAR_THE_GOAL))
            .filter(is_beside_goal)
            .collect();
        if values[0] > 0.0 {
            Some("it aims at another goal, or takes the blank for a tile that is out of place")
        } else if beside
            .iter()
            .all(|&at| agree(values[at], self.costs[at] + 1.0))
        {
            Some("the blank is counted")
        } else if beside
            .iter()
            .all(|&at| agree(values[at], 2.0 * self.costs[at]))
        {
            Some("each move is counted twice")
        } else {
            None
        }
    }

    /// Each value as a share of its board's cost.
    pub fn strengths(&self, values: &[f64]) -> impl Iterator<Item = f64> {
        let pairs = values.iter().zip(&self.costs);
        pairs
            .filter(|(_, cost)| **cost > 0.0)
            .map(|(value, cost)| value / cost)
    }
}
