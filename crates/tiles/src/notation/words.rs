//! A board and then its costs as a run of words, on a command line or a line of text.

use super::board::{MOST_COMPACT_CELLS, Width, read_board};
use super::goal::parse_goal;
use super::prices::{Order, parse_tile_costs, read_costs};
use super::separators::{numbers_in, splits_cells};
use crate::diagnostic::counted;
use crate::{Board, Costs, Diagnostic, NamedGoal, Puzzle};

/// A compact board is this many words at most: one for each row.
const COMPACT_WORDS: usize = 4;

/// Reads the arguments of `solve`. The shell may have split the board at its spaces.
pub fn parse_command_line(
    words: &[String],
    width: Option<usize>,
    goal: Option<&str>,
    tile_costs: Option<&str>,
) -> Result<Puzzle, Diagnostic> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let width = width.map_or(Width::Unknown, Width::Stated);
    let mut readings = readings(&words, width);
    if let [one, other, ..] = &readings[..] {
        return Err(
            two_readings(&one.describe(), &other.describe()).with_fix("put the board in quotes")
        );
    }
    let Reading { start, costs, .. } = readings.pop().ok_or_else(|| fault(&words, width))?;
    let shape = start.shape();
    let costs = match (costs, tile_costs) {
        (Some(_), Some(_)) => return Err(costs_given_twice()),
        (Some(costs), None) => costs,
        (None, Some(text)) => {
            parse_tile_costs(text, shape).map_err(|e| e.within("--tile-costs"))?
        }
        (None, None) => Costs::unit(shape),
    };
    let goal = match goal {
        Some(text) => parse_goal(text, shape)?,
        None => NamedGoal::default().board(shape),
    };
    Ok(Puzzle::new(start, goal, costs))
}

/// One way to take some words as a board and its costs.
#[derive(Clone, Debug)]
pub struct Reading {
    pub start: Board,
    pub costs: Option<Costs>,
}

impl Reading {
    pub fn describe(&self) -> String {
        let shape = self.start.shape();
        match self.costs {
            Some(_) => format!(
                "a {shape} board and {}",
                counted(shape.tiles(), "cost", "costs")
            ),
            None => format!("a {shape} board"),
        }
    }
}

pub fn costs_given_twice() -> Diagnostic {
    Diagnostic::error("there are costs after the board, and --tile-costs too")
        .with_fix("give one or the other")
}

pub fn two_readings(one: &str, other: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "this can be read in two ways: as {one}, or as {other}"
    ))
}

/// Every valid way to split the words into a board and its costs.
pub fn readings(words: &[&str], width: Width) -> Vec<Reading> {
    let ends = board_ends(words).into_iter();
    let possible = ends.filter(|&end| can_split(words, end, width));
    possible
        .filter_map(|end| read_split(words, end, width))
        .collect()
}

fn read_split(words: &[&str], end: usize, width: Width) -> Option<Reading> {
    let start = read_board(&words[..end].join(" "), width).ok()?;
    if end == words.len() {
        return Some(Reading { start, costs: None });
    }
    if width == Width::Unknown && is_larger_board_cut_short(words, &start) {
        return None;
    }
    let costs = read_costs(&words[end..].join(" "), Order::Appearance, &start).ok()?;
    let costs = Some(costs);
    Some(Reading { start, costs })
}

/// Rules out by counting most of the splits that cannot be read, as a failed reading is slow.
fn can_split(words: &[&str], end: usize, width: Width) -> bool {
    let (Some(board), Some(costs)) = (Tally::of(&words[..end]), Tally::of(&words[end..])) else {
        return true;
    };
    // A compact board has a character for each cell, or for all but its blank.
    let compact = [board.characters, board.characters + 1];
    if end < words.len() {
        let cells = costs.numbers + 1;
        return board.numbers == cells || compact.contains(&cells);
    }
    board.characters <= MOST_COMPACT_CELLS
        || match (board.breaks, width) {
            (0, Width::Unknown) => board.numbers.isqrt().pow(2) == board.numbers,
            _ => true,
        }
}

#[derive(Default)]
struct Tally {
    numbers: usize,
    characters: usize,
    breaks: usize,
}

impl Tally {
    /// `None` unless the words are made of digits, `_` and `/`.
    fn of(words: &[&str]) -> Option<Self> {
        let mut tally = Self::default();
        for word in words {
            let mut is_within = false;
            for byte in word.bytes() {
                match byte {
                    b'0'..=b'9' | b'_' => {
                        tally.characters += 1;
                        tally.numbers += usize::from(!is_within);
                    }
                    b'/' => tally.breaks += 1,
                    _ => return None,
                }
                is_within = byte != b'/';
            }
        }
        Some(tally)
    }
}

/// `1 2 3 0 4 5 6` is more likely a 3x3 board that lacks two tiles than a 2x2 board and its costs.
fn is_larger_board_cut_short(words: &[&str], start: &Board) -> bool {
    let is_other_tile = |(at, word): (usize, &&str)| {
        matches!(word.as_bytes(), [b'0' | b'4'..=b'9']) && !words[..at].contains(word)
    };
    start.cells().len() == 4
        && words.len() == 7
        && words.iter().enumerate().skip(4).all(is_other_tile)
}

/// After how many words the board may end.
fn board_ends(words: &[&str]) -> Vec<usize> {
    let mut ends = vec![1, words.len()];
    if words.iter().take(2).any(|word| word.len() > 1) {
        ends.extend(2..=COMPACT_WORDS);
    }
    ends.extend(middle(words));
    if words.last().is_some_and(|word| word.len() > 3) {
        ends.push(words.len() - 1);
    }
    ends.retain(|end| (1..=words.len()).contains(end));
    ends.sort_unstable();
    ends.dedup();
    ends
}

/// Where a board of numbers ends, if there is a cost for each tile after it.
fn middle(words: &[&str]) -> Option<usize> {
    let total: usize = words.iter().map(|word| numbers_in(word)).sum();
    let mut cells = 0;
    let last = words.iter().position(|word| {
        cells += numbers_in(word);
        2 * cells == total + 1
    })?;
    Some(last + 1)
}

/// What is wrong with words that have no reading.
pub fn fault(words: &[&str], width: Width) -> Diagnostic {
    let board = |end: usize| read_board(&words[..end].join(" "), width);
    // Costs are seldom just the numbers that a larger board would have next.
    let is_one_board = (1..words.len().min(50))
        .filter(|tile| !words.contains(&&*tile.to_string()))
        .count()
        <= 1;
    let sizes = [9, 16, 25]
        .into_iter()
        .filter(|&end| end < words.len() && !is_one_board);
    let mut ends: Vec<usize> = board_ends(words).into_iter().chain(sizes).collect();
    ends.extend(end_of_rows(words));
    ends.sort_unstable();
    for &end in ends.iter().rev() {
        if let Ok(start) = board(end)
            && let Err(error) = read_costs(&words[end..].join(" "), Order::Appearance, &start)
        {
            return error;
        }
    }
    match board(likely_board_end(words, width)) {
        Err(error) => error,
        Ok(_) => {
            Diagnostic::error("this could be a 2x2 board and its costs, or part of a larger board")
                .with_fix("split the board's rows with /")
        }
    }
}

/// Where a board of numbers with row breaks ends: one row after the last break.
fn end_of_rows(words: &[&str]) -> Option<usize> {
    let has_break = |word: &&str| word.contains(['/', ';', '|']);
    let (first, last) = (
        words.iter().position(has_break)?,
        words.iter().rposition(has_break)?,
    );
    Some((last + first + 1).min(words.len()))
}

fn likely_board_end(words: &[&str], width: Width) -> usize {
    let fits = |cells: usize| match width {
        Width::Unknown => cells >= 4 && cells.isqrt().pow(2) == cells,
        Width::Usual(width) | Width::Stated(width) => cells > width && cells.is_multiple_of(width),
    };
    let length = |at: usize| words.get(at).map_or(0, |word| word.chars().count());
    let is_split_board = fits(length(0) + 1 + length(1)) && length(0).max(length(1)) > 2;
    if words.len() < 2 {
        words.len()
    } else if is_split_board && !words[0].contains(splits_cells) {
        2
    } else if length(0) > 2 && numbers_in(words[0]) != 2 || words[0].contains(' ') {
        1
    } else if let Some(end) = end_of_rows(words) {
        end
    } else {
        let is_board = |&end: &usize| fits(end) && !fits(words.len());
        middle(words).filter(is_board).unwrap_or(words.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counting_rules_out_no_split_that_can_be_read() {
        let boards = [
            "1 2 0 3",
            "1 23",
            "12/ 3",
            "12 _3",
            "7418362 5",
            "123 456 78_",
            "1 2 3/4 5 6/7 _ 8",
            "1 2 / 3 4 / 5 6 / 0 7",
            "1 2 3 4 5 6",
            "01 02 03 04 05 06 07 00 08",
            "1 2 3 4 5 6 7 8 9 10 11 12 13 14 16 15",
        ];
        for board in boards {
            let mut readable = 0;
            for (costs, width) in (0..17)
                .flat_map(|costs| [Width::Unknown, Width::Usual(3)].map(|width| (costs, width)))
            {
                let line = board.to_owned() + &" 12".repeat(costs);
                let words: Vec<&str> = line.split(' ').collect();
                for end in (1..=words.len()).filter(|&end| read_split(&words, end, width).is_some())
                {
                    assert!(can_split(&words, end, width), "{line} at {end}");
                    readable += 1;
                }
            }
            assert!(readable > 0, "{board}");
        }
    }
}
