//! The form in which a task asks for its answers.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::OnceLock;

use regex::Regex;
use serde::{Deserialize, Deserializer, Serialize, de};

/// Where an answer is, how it is written, and which answers are right.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "marking", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct AnswerForm {
    /// The file that the program writes its answer to, or several that are joined. By default, standard output.
    pub from: Several,
    /// In a file of answers, each match starts an entry's answer. Its first group is the id.
    pub id_pattern: Option<Pattern>,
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
    /// The whole output must match this, or else a right answer is wrong-format.
    pub format: Option<Pattern>,
    /// The output is this value, and no path.
    pub equals: Option<Quantity>,
    /// A folder with your own solution, whose words and numbers the output must have.
    pub same_as: Option<PathBuf>,
    /// The call is a heuristic, which must have this property on every board that is tried.
    pub heuristic: Option<Heuristic>,
    /// The heuristic is nowhere below this one.
    pub at_least: Option<Quantity>,
    /// Names, each with a pattern whose first group is a number. They become columns of timings.csv.
    pub counters: BTreeMap<String, Pattern>,
    /// The search whose count the counter `expanded` must be.
    pub search: Option<SearchKind>,
    /// The last whole answer before the time limit counts.
    pub anytime: bool,
    /// A right output for handouts, with {moves}, {letters}, {length}, {cost} and {expanded}. A line with {move} is repeated for each move.
    pub example: Option<String>,
}

/// One text, or a list of them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "OneOrMore")]
#[cfg_attr(feature = "marking", derive(schemars::JsonSchema))]
pub struct Several(pub Vec<String>);

#[derive(Deserialize)]
#[cfg_attr(feature = "marking", derive(schemars::JsonSchema))]
#[serde(
    untagged,
    expecting = "this is neither a text nor a list of texts; write it in quotes"
)]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

impl From<OneOrMore> for Several {
    fn from(written: OneOrMore) -> Self {
        match written {
            OneOrMore::One(text) => Self(vec![text]),
            OneOrMore::More(texts) => Self(texts),
        }
    }
}

/// A value that follows from a board. The first two leave the blank out, and count each tile at its price.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "marking", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Quantity {
    Misplaced,
    Manhattan,
    Solvable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "marking", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Heuristic {
    Admissible,
    Consistent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "marking", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum SearchKind {
    Bfs,
    Dijkstra,
    AstarMisplaced,
    AstarManhattan,
}

/// A way to write a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// Every board, with its cells listed column by column.
    BoardsByColumn,
    /// No path: the answer is a cost alone.
    None,
}

/// Which paths to the goal are right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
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
    /// Those of the fewest moves, whatever the prices.
    Shortest,
    /// A list of every path of the fewest moves, once each, in any order.
    AllShortest,
}

/// The name that a task gives it.
impl std::fmt::Display for Notation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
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
            Self::BoardsByColumn => "boards by column",
            Self::None => "a cost alone",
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
        self.require_cost
            || self.cost_pattern.is_some()
            || self.length_pattern.is_some()
            || self.path == Some(Notation::None)
    }

    pub fn draws_boards(&self) -> bool {
        matches!(self.path, Some(Notation::Boards | Notation::BoardsByColumn))
    }

    /// Whether the output is a path or its cost, and not some other value.
    pub fn is_about_paths(&self) -> bool {
        self.equals.is_none() && self.same_as.is_none() && self.heuristic.is_none()
    }

    /// Whether a verdict depends on the least cost.
    pub fn needs_least_cost(&self) -> bool {
        self.is_about_paths()
            && matches!(self.accept, Accept::Cheapest | Accept::CheapestThenShortest)
    }

    /// The number that each counter finds in a text, if it finds one.
    pub fn counts(&self, text: &str) -> BTreeMap<String, f64> {
        let count = |(name, pattern): (&String, &Pattern)| {
            let number = text[pattern.find(text).last()?].replace([',', '_'], "");
            Some((
                name.clone(),
                number
                    .trim()
                    .parse()
                    .ok()
                    .filter(|it: &f64| it.is_finite())?,
            ))
        };
        self.counters.iter().filter_map(count).collect()
    }
}

/// A regular expression, in the syntax of Rust's `regex` crate.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "marking",
    derive(schemars::JsonSchema),
    schemars(with = "String")
)]
pub struct Pattern(Regex, OnceLock<Option<Regex>>);

impl Pattern {
    pub fn regex(&self) -> &Regex {
        &self.0
    }

    /// Whether it matches all of a text, with or without the line end.
    pub fn matches_whole(&self, text: &str) -> bool {
        let anchored = || Regex::new(&format!(r"\A(?:{})\n?\z", self.0)).ok();
        let whole = self.1.get_or_init(anchored).as_ref();
        whole.unwrap_or(&self.0).is_match(text)
    }

    /// For each match, the first group that took part in it, or else all of it.
    pub fn find(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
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
        Ok(regex.into())
    }
}

impl From<Regex> for Pattern {
    fn from(regex: Regex) -> Self {
        Self(regex, OnceLock::new())
    }
}
