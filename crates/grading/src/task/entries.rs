//! A task's `[entries]`: the puzzles that its assignment covers.

use schemars::JsonSchema;
use serde::Deserialize;
use tiles::{Board, NamedGoal, Puzzle, Shape, notation};

/// What the assignment takes for granted. Any other entry is skipped, and counts for nothing.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Entries {
    /// The sizes of board, as columns by rows, such as `["3x3", "4x4"]`.
    #[schemars(with = "Vec<String>")]
    sizes: Vec<Size>,
    /// The fewest columns and rows.
    min_side: usize,
    /// blank-last, blank-first, snail, or a board.
    #[schemars(with = "Option<String>")]
    pub goal: Option<Goal>,
    /// unit, heavy, another model of prices, or the prices by tile number.
    #[schemars(with = "Option<String>")]
    pub prices: Option<Prices>,
    /// The start boards, for a program that sets up its own.
    #[schemars(with = "Vec<String>")]
    pub starts: Vec<Start>,
    /// false if the assignment lays down no answer for an unsolvable board.
    unsolvable: Option<bool>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Size(Shape);

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Goal(String);

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Prices(String);

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Start(Board);

impl TryFrom<String> for Size {
    type Error = tiles::Diagnostic;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        notation::parse_size(&text).map(Self)
    }
}

impl TryFrom<String> for Goal {
    type Error = tiles::Diagnostic;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.contains(char::is_numeric) {
            notation::parse_board(&text, None)?;
        }
        notation::check_goal(&text).map(|()| Self(text))
    }
}

impl TryFrom<String> for Prices {
    type Error = tiles::Diagnostic;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        notation::check_costs(&text).map(|()| Self(text))
    }
}

impl TryFrom<String> for Start {
    type Error = tiles::Diagnostic;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        notation::parse_board(&text, None).map(Self)
    }
}

impl Entries {
    /// Why the assignment does not cover a puzzle.
    pub fn excludes(&self, puzzle: &Puzzle, is_game: bool) -> Option<String> {
        let shape = puzzle.shape();
        if !self.sizes.is_empty() && !self.sizes.iter().any(|size| size.0 == shape) {
            let sizes: Vec<String> = self.sizes.iter().map(|size| size.0.to_string()).collect();
            let takes = if is_game {
                "the game is played on"
            } else {
                "the solver takes"
            };
            return Some(format!("{takes} {} boards", sizes.join(" and ")));
        }
        if shape.width().min(shape.height()) < self.min_side {
            return Some(format!(
                "the task's boards have a side of {} or more",
                self.min_side
            ));
        }
        if let Some(Goal(goal)) = &self.goal {
            // This is asked for each run, and a name as we write it needs no reading.
            let named = NamedGoal::ALL
                .into_iter()
                .find(|named| named.name() == goal);
            let board = (named.map(|named| named.board(shape)))
                .or_else(|| notation::parse_goal(goal, shape).ok());
            if board.as_ref() != Some(puzzle.goal()) {
                return Some(format!("the task's goal is {goal}"));
            }
        }
        if let Some(Prices(prices)) = &self.prices
            && !notation::parse_tile_costs(prices, shape)
                .is_ok_and(|costs| costs == *puzzle.costs())
        {
            return Some(format!("the task's prices are {prices}"));
        }
        if !self.starts.is_empty() && !self.starts.iter().any(|start| start.0 == *puzzle.start()) {
            return Some("the program sets up its own board, which is not this one".to_owned());
        }
        (self.unsolvable == Some(false) && !puzzle.is_solvable())
            .then(|| "the task has no answer for an unsolvable board".to_owned())
    }
}
