//! A board and then its costs as a run of words, on a command line or a line of text.

use super::board::{Width, read_board};
use super::goal::parse_goal;
use super::prices::{Order, parse_tile_costs, read_costs};
use super::separators::{numbers_in, splits_cells};
use crate::diagnostic::counted;
use crate::{Board, Costs, Diagnostic, Puzzle};

/// Reads a board, with the width and the blank that the caller knows.
pub type ReadBoard<'a> = &'a dyn Fn(&str) -> Result<Board, Diagnostic>;

/// Reads the arguments of `solve`. The shell may have split the board at its spaces.
pub fn parse_command_line(
    words: &[String],
    width: Option<usize>,
    goal: Option<&str>,
    tile_costs: Option<&str>,
) -> Result<Puzzle, Diagnostic> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let read = |text: &str| read_board(text, width.map_or(Width::Unknown, Width::Stated));
    let mut readings = readings(&words, &read);
    if let [one, other, ..] = &readings[..] {
        let error = two_readings(&one.describe(), &other.describe());
        return Err(error.with_fix("put the board in quotes"));
    }
    let Reading { start, costs } = readings.pop().ok_or_else(|| fault(&words, &read))?;
    let shape = start.shape();
    let costs = match (costs, tile_costs) {
        (Some(_), Some(_)) => {
            let error = Diagnostic::error("there are costs after the board, and --tile-costs too");
            return Err(error.with_fix("give one or the other"));
        }
        (Some(text), None) => read_costs(&text, Order::Appearance, &start)?,
        (None, Some(text)) => {
            parse_tile_costs(text, shape).map_err(|e| e.within("--tile-costs"))?
        }
        (None, None) => Costs::unit(shape),
    };
    let goal = parse_goal(goal.unwrap_or("blank-last"), shape)?;
    Ok(Puzzle::new(start, goal, costs))
}

/// One way to take some words as a board and its costs.
#[derive(Clone, Debug)]
pub struct Reading {
    pub start: Board,
    /// As they are written.
    pub costs: Option<String>,
}

impl Reading {
    pub fn describe(&self) -> String {
        let shape = self.start.shape();
        let costs = counted(shape.tiles(), "cost", "costs");
        match self.costs {
            Some(_) => format!("a {shape} board and {costs}"),
            None => format!("a {shape} board"),
        }
    }
}

pub fn two_readings(one: &str, other: &str) -> Diagnostic {
    let cause = format!("this can be read in two ways: as {one}, or as {other}");
    Diagnostic::error(cause).with_fix("split the board's rows with /")
}

/// Every valid way to split the words into a board and its costs.
pub fn readings(words: &[&str], read: ReadBoard) -> Vec<Reading> {
    let split = |end: usize| {
        let start = read(&words[..end].join(" ")).ok()?;
        let costs = (end < words.len()).then(|| words[end..].join(" "));
        let fits = |costs: &str| parse_tile_costs(costs, start.shape()).is_ok();
        let is_valid = costs.as_deref().is_none_or(fits) && !is_cut_short(words, &start);
        is_valid.then_some(Reading { start, costs })
    };
    // A failed reading is slow, so counting rules out most splits first.
    let may_fit = |&end: &usize| {
        let (board, costs) = words.split_at(end);
        let characters = board
            .iter()
            .flat_map(|word| word.split(splits_cells))
            .map(str::len);
        let is_plain = |word: &&str| word.is_ascii() && !word.contains([',', '"', '-']);
        costs.len() < 2
            || !words.iter().all(is_plain)
            || [numbers(board), characters.sum()]
                .iter()
                .any(|cells| cells.abs_diff(numbers(costs)) < 2)
    };
    board_ends(words)
        .into_iter()
        .filter(may_fit)
        .filter_map(split)
        .collect()
}

fn numbers(words: &[&str]) -> usize {
    words.iter().map(|word| numbers_in(word)).sum()
}

/// `1 2 3 0 4 5 6` may be a 3x3 board that lacks two tiles, as well as a 2x2 board and its costs.
fn is_cut_short(words: &[&str], start: &Board) -> bool {
    let is_other_tile = |(at, word): (usize, &&str)| {
        matches!(word.as_bytes(), [b'0' | b'4'..=b'9']) && !words[..at].contains(word)
    };
    start.cells().len() == 4
        && words.len() == 7
        && words.iter().enumerate().skip(4).all(is_other_tile)
}

/// After how many words the board may end: a compact board has at most four, a board of numbers has
/// half of them, and the costs may be one word or none.
fn board_ends(words: &[&str]) -> Vec<usize> {
    let (total, mut cells) = (numbers(words), 0);
    let is_compact = words.iter().take(2).any(|word| word.len() > 1);
    let may_end = |&end: &usize| {
        cells += numbers_in(words[end - 1]);
        end <= if is_compact { 4 } else { 1 }
            || 2 * cells == total + 1 && numbers_in(words[end - 1]) > 0
            || end == words.len()
            || end + 1 == words.len() && words[end].len() > 3
    };
    (1..=words.len()).filter(may_end).collect()
}

/// What is wrong with words that have no reading: the costs after the longest board, or else the board.
pub fn fault(words: &[&str], read: ReadBoard) -> Diagnostic {
    let board = |end: usize| read(&words[..end].join(" "));
    let has_break = |word: &&str| word.contains(['/', ';', '|']);
    let breaks = words
        .iter()
        .position(has_break)
        .zip(words.iter().rposition(has_break));
    // Numbers that hold nearly every tile of a board of their size are all meant as its cells.
    let lacks = |tile: &usize| !words.contains(&&*tile.to_string());
    let is_one_board = (1..words.len().min(50)).filter(lacks).count() <= 1;
    let length = |at: usize| words.get(at).map_or(0, |word| word.chars().count());
    let likeliest = match breaks {
        Some((first, last)) => first + last + 1,
        None if [9, 16].contains(&(length(0) + 1 + length(1))) && length(1) > 0 => 2,
        None if length(0) > 2 && numbers_in(words[0]) != 2 => 1,
        None if [17, 31].contains(&words.len()) && !is_one_board => words.len().div_ceil(2),
        None => words.len(),
    };
    let mut ends = board_ends(words);
    ends.extend(
        [9, 16, 25]
            .into_iter()
            .filter(|_| !is_one_board)
            .chain([likeliest]),
    );
    ends.sort_unstable();
    let of_costs = |&end: &usize| {
        let costs = words.get(end..)?.join(" ");
        parse_tile_costs(&costs, board(end).ok()?.shape()).err()
    };
    let is_cut_short = words.len() == 7 && board(4).is_ok_and(|start| is_cut_short(words, &start));
    let of_board = || {
        board(likeliest.min(words.len()))
            .err()
            .filter(|_| !is_cut_short)
    };
    ends.iter()
        .rev()
        .find_map(of_costs)
        .or_else(of_board)
        .unwrap_or_else(|| {
            Diagnostic::error("this could be a 2x2 board and its costs, or part of a larger board")
                .with_fix("split the board's rows with /")
        })
}
