//! One machine's share of a set.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use formats::sets::Entry;
use tiles::{BLANK, Puzzle};

/// Share `index` of `count`, counted from 1. Displays and parses as `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    /// The positions of this shard's entries, in order. Entries are dealt out hardest first, back and
    /// forth across the shards, so shares differ by at most one entry and are alike in difficulty.
    pub fn positions(self, entries: &[Entry]) -> Vec<usize> {
        let mut by_difficulty: Vec<usize> = (0..entries.len()).collect();
        by_difficulty.sort_by_cached_key(|&at| {
            Reverse(entries[at].puzzle.as_ref().ok().and_then(difficulty))
        });
        let deals = by_difficulty.chunks(self.count).enumerate();
        let mut positions: Vec<usize> = deals
            .filter_map(|(round, deal)| match round % 2 {
                0 => deal.get(self.index - 1),
                _ => deal.get(self.count - self.index),
            })
            .copied()
            .collect();
        positions.sort_unstable();
        positions
    }
}

/// A guess that needs no search: the board's size, then how far its tiles are from home.
fn difficulty(puzzle: &Puzzle) -> Option<(usize, usize)> {
    let (shape, homes) = (puzzle.shape(), puzzle.goal().places());
    let cells = puzzle.start().cells().iter().enumerate();
    let distances = cells
        .filter(|&(_, &tile)| tile != BLANK)
        .map(|(cell, &tile)| shape.distance(cell, homes[usize::from(tile)]));
    puzzle
        .is_solvable()
        .then(|| (shape.cells(), distances.sum()))
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse::<usize>().ok();
        let parts = text.split_once('/');
        match parts.and_then(|(index, count)| number(index).zip(number(count))) {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            Some((_, count @ 1..)) => Err(format!(
                "shards are counted from 1, so these are 1/{count} to {count}/{count}"
            )),
            _ => Err("give the shard and the number of shards, such as 2/8".to_owned()),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
