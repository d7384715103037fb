//! The form in which a task asks for its answers.

use std::num::NonZeroUsize;
use std::ops::Range;

use regex::Regex;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Where an answer is, how it is written, and which answers are right.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "marking", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct AnswerForm {
    /// The file that the program writes its answer to. By default, standard output.
    pub from: Option<String>,
    /// The lines for each entry, empty ones included. By default all the text is one answer.
    pub lines: Option<NonZeroUsize>,
    /// How the path is written. By default the last answer line counts, in any notation.
    pub path: Option<Notation>,
    /// The first groups of all its matches, in order, are the path. By default the whole text is.
    pub path_pattern: Option<Pattern>,
    /// The first group of its last match is the number of moves, which must be there and true.
    pub length_pattern: Option<Pattern>,
    /// The first group of its last match is the path's cost, which must be there and true.
    pub cost_pattern: Option<Pattern>,
    /// Matches the claim that the board is unsolvable. By default the usual English phrases do.
    pub unsolvable_pattern: Option<Pattern>,
    /// With no `path`: the answer needs both a path and its cost, as in `856 = $21`.
    pub require_cost: bool,
    /// Which paths to the goal are right.
    pub accept: Accept,
    /// The most moves that a right path may have.
    pub max_moves: Option<usize>,
}

/// A way to write a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "marking", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Notation {
    /// The tiles that slide: `8 5 6`.
    Tiles,
    /// The ways that the blank goes: `RDL` or `right, down, left`.
    BlankMoves,
    /// The ways that the tiles go.
    TileMoves,
    /// Each tile, and the way that it goes: `8L 5U` or `8 left`.
    TileAndDirection,
    /// Every board from the start to the goal.
    Boards,
    /// The cells that the blank goes to, from 0, row by row.
    BlankCells,
}

/// Which paths to the goal are right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "marking", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Accept {
    /// Those of the least cost.
    #[default]
    Cheapest,
    /// Of those of the least cost, the ones with the fewest moves.
    CheapestThenShortest,
    /// All of them.
    Any,
}

impl Notation {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Tiles => "tiles",
            Self::BlankMoves => "directions of the blank",
            Self::TileMoves => "directions of the tiles",
            Self::TileAndDirection => "tiles and their directions",
            Self::Boards => "boards",
            Self::BlankCells => "cells of the blank",
        }
    }
}

impl AnswerForm {
    /// The text of each entry in turn. Lines end in `\n`.
    pub fn split<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let Some(lines) = self.lines else {
            return vec![text];
        };
        let (mut pieces, mut rest) = (Vec::new(), text);
        while !rest.is_empty() {
            let end = rest.match_indices('\n').nth(lines.get() - 1);
            let (piece, after) = rest.split_at(end.map_or(rest.len(), |(at, _)| at + 1));
            pieces.push(piece);
            rest = after;
        }
        pieces
    }

    /// Whether a cost or a length is asked for.
    pub fn asks_for_figures(&self) -> bool {
        self.require_cost || self.cost_pattern.is_some() || self.length_pattern.is_some()
    }
}

/// A regular expression, in the syntax of Rust's `regex` crate.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "marking", derive(schemars::JsonSchema))]
pub struct Pattern(#[cfg_attr(feature = "marking", schemars(with = "String"))] Regex);

impl Pattern {
    /// For each match, the first group that took part in it, or else all of it.
    pub(super) fn find(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        self.0.captures_iter(text).map(|found| {
            let whole = found.get_match().range();
            match found.iter().skip(1).flatten().next() {
                Some(group) => group.range(),
                None if found.len() > 1 => whole.end..whole.end,
                None => whole,
            }
        })
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let regex = Regex::new(&String::deserialize(deserializer)?).map_err(|error| {
            // The lines before the last draw the pattern, which the task's own error does too.
            let message = error.to_string();
            let cause = message.lines().last().unwrap_or_default();
            let cause = cause.trim_start_matches("error: ");
            de::Error::custom(format!("this is not a regular expression: {cause}"))
        })?;
        Ok(Self(regex))
    }
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.as_str())
    }
}
