//! Puzzles and solutions as both kinds of page take them.

use serde::Serialize;
use tiles::{Amount, Puzzle, Solution, Tile};

/// A longer path or script is not played, so that a few cannot take the whole page.
pub const MAX_MOVES: usize = 20_000;

#[derive(Serialize)]
pub struct PuzzleView<'a> {
    width: usize,
    start: &'a [Tile],
    goal: &'a [Tile],
    prices: Vec<Amount>,
}

impl<'a> PuzzleView<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            width: puzzle.start().width(),
            start: puzzle.start().cells(),
            goal: puzzle.goal().cells(),
            prices: puzzle.costs().amounts().collect(),
        }
    }
}

/// The cheapest path known.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BestView<'a> {
    cost: Amount,
    length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<&'a [Tile]>,
    /// Only where the path is not proved optimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Amount>,
}

impl<'a> BestView<'a> {
    pub fn new(solution: &'a Solution) -> Option<Self> {
        let path = solution.path()?;
        Some(Self {
            cost: path.cost(),
            length: path.tiles().len(),
            tiles: playable(path.tiles()),
            lower_bound: match solution {
                Solution::Bounded { lower_bound, .. } => Some(*lower_bound),
                Solution::Optimal(_) | Solution::Unsolvable => None,
            },
        })
    }
}

pub fn playable<Move>(moves: &[Move]) -> Option<&[Move]> {
    (moves.len() <= MAX_MOVES).then_some(moves)
}
