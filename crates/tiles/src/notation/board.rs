//! Boards, in the compact notation and as numbers.

use super::damage::spreadsheet_damage;
use super::number::without_zero_fraction;
use super::separators::{is_row_break, splits_cells};
use super::typed::{plain, unquoted};
use crate::diagnostic::{counted, quoted};
use crate::{BLANK, Board, BoardError, Diagnostic, Shape, ShapeError, Tile};

const MOST_CELLS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE;
const MOST_COMPACT_CELLS: usize = 16;

/// What is known of a board's width before it is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Width {
    /// Without row breaks the board is square.
    #[default]
    Unknown,
    /// A default, which row breaks override.
    Usual(usize),
    /// Stated for this board, so row breaks must agree.
    Stated(usize),
}

/// Reads a board in any notation. Without row breaks or a `width`, it is square.
///
/// # Errors
/// If the text is not a board, or its rows are not `width` cells long.
pub fn parse_board(text: &str, width: Option<usize>) -> Result<Board, Diagnostic> {
    read_board(text, width.map_or(Width::Unknown, Width::Stated))
}

/// Reads `4x3` as four columns and three rows, and `4` as `4x4`.
pub fn parse_size(text: &str) -> Result<Shape, Diagnostic> {
    let size = plain(text);
    let (width, height) = size.split_once(['x', 'X']).unwrap_or((&size, &size));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width), Ok(height)) => Shape::new(width, height).map_err(Diagnostic::error),
        _ => Err(Diagnostic::error(format!("{} is not a size", quoted(text)))
            .with_fix("write columns and then rows, such as 4x3")),
    }
}

pub fn read_board(text: &str, width: Width) -> Result<Board, Diagnostic> {
    if let Some(board) = as_printed(text)
        .filter(|board| !matches!(width, Width::Stated(width) if width != board.width()))
    {
        return Ok(board);
    }
    let text = plain(text);
    let mut text = unquoted(&text);
    // A program that took the board for a number may have written `741836205.0`.
    if text.ends_with(".0") && text.bytes().filter(|byte| !byte.is_ascii_digit()).count() == 1 {
        text = without_zero_fraction(text);
    }
    let board = match text.matches('-').nth(1) {
        Some(_) => read_plain(&without_dashes(text), width),
        None => read_plain(text, width),
    };
    board.map_err(|error| spreadsheet_damage(text, "board").unwrap_or(error))
}

/// A dash straight after a cell is a separator, and any other is the sign of `-1`.
fn without_dashes(text: &str) -> String {
    let before = std::iter::once(' ').chain(text.chars());
    let splits = |c, before: char| c == '-' && before != '-' && !splits_cells(before);
    let pairs = text.chars().zip(before);
    pairs
        .map(|(c, before)| if splits(c, before) { ' ' } else { c })
        .collect()
}

/// The quick way through a valid board that is written as the outputs write it.
fn as_printed(text: &str) -> Option<Board> {
    let bytes = text.as_bytes();
    let count = 1 + bytes
        .iter()
        .filter(|&&byte| byte == b' ' || byte == b'/')
        .count();
    let mut cells = Vec::with_capacity(count.min(MOST_CELLS));
    let (mut width, mut height) = (0, 0);
    for row in bytes.split(|&byte| byte == b'/') {
        for word in row.split(|&byte| byte == b' ').take(Shape::MAX_SIDE + 1) {
            cells.push(match *word {
                [b'_'] => BLANK,
                [ones @ b'0'..=b'9'] => Tile::from(ones - b'0'),
                [tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => {
                    Tile::from(10 * (tens - b'0') + (ones - b'0'))
                }
                _ => return None,
            });
        }
        height += 1;
        if height == 1 {
            width = cells.len();
        }
        if cells.len() != width * height || height > Shape::MAX_SIDE {
            return None;
        }
    }
    Board::new(Shape::new(width, height).ok()?, cells).ok()
}

fn read_plain(text: &str, width: Width) -> Result<Board, Diagnostic> {
    let layout = Layout::of(text)?;
    let words = &layout.words;
    if words.is_empty() {
        return Err(Diagnostic::error("the board is empty"));
    }
    let gaps = words.len() - layout.rows.len();
    if gaps == 0 && words.iter().filter(|word| word.len() == 1).count() > 1 {
        let (width, height) = (1, words.len());
        return Err(Diagnostic::error(ShapeError::TooSmall { width, height })
            .with_fix("split cells with spaces or commas, and rows with /"));
    }
    let has_long_words = words.len() <= 8 && words.iter().any(|word| is_compact_row(word));
    if (gaps < 2 && !text.contains(',')) || has_long_words {
        compact(text, &layout, width)
    } else {
        numbers(&layout, width)
    }
}

fn is_compact_row(word: &str) -> bool {
    word.len() >= 3 && without_zero_fraction(word).len() >= 3
}

/// A board's words, and how many stand in each row.
struct Layout<'a> {
    words: Vec<&'a str>,
    rows: Vec<usize>,
}

impl<'a> Layout<'a> {
    fn of(text: &'a str) -> Result<Self, Diagnostic> {
        let mut words = Vec::with_capacity(MOST_COMPACT_CELLS);
        let (mut rows, mut bracketed) = (Rows::default(), Rows::default());
        let mut start = 0;
        for (at, c) in text.bytes().map(char::from).chain([' ']).enumerate() {
            if c.is_ascii_digit() || !splits_cells(c) {
                continue;
            }
            if start < at {
                words.push(&text[start..at]);
            }
            start = at + 1;
            if is_row_break(c) {
                rows.end_at(words.len());
            } else if matches!(c, ']' | ')' | '}') {
                bracketed.end_at(words.len());
            }
            if words.len() > MOST_CELLS {
                let side = Shape::MAX_SIDE;
                return Err(Diagnostic::error(format!(
                    "the board has more cells than the limit of {side}x{side}"
                )));
            }
        }
        rows.end_at(words.len());
        // Nested lists, as a program prints them, give the rows.
        let is_nested = rows.lengths.len() == 1
            && bracketed.ended == words.len()
            && (bracketed.lengths.iter())
                .all(|&length| length > 1 && length == bracketed.lengths[0]);
        let rows = if is_nested { bracketed } else { rows }.lengths;
        Ok(Self { words, rows })
    }
}

#[derive(Default)]
struct Rows {
    lengths: Vec<usize>,
    ended: usize,
}

impl Rows {
    fn end_at(&mut self, count: usize) {
        if count > self.ended {
            self.lengths.push(count - self.ended);
            self.ended = count;
        }
    }
}

fn numbers(layout: &Layout, width: Width) -> Result<Board, Diagnostic> {
    let mut cells = Vec::with_capacity(layout.words.len());
    for &word in &layout.words {
        let word = word.trim_matches(['"', '\'']);
        cells.push(match word.as_bytes() {
            &[digit @ b'0'..=b'9'] => Tile::from(digit - b'0'),
            _ => match without_zero_fraction(word) {
                "_" | "__" | "-1" | "." | "x" | "X" | "*" => BLANK,
                signed if signed.starts_with('+') => return Err(not_a_tile(word)),
                digits => digits.parse().map_err(|_| not_a_tile(word))?,
            },
        });
    }
    if !cells.contains(&BLANK) {
        if is_one_short(&cells, &layout.rows, width) {
            return Err(Diagnostic::error(
                "the board is one cell short: it has every tile, but no blank",
            )
            .with_fix("write _ where the blank is"));
        }
        let count = cells.len();
        if let Some(cell) = cells.iter_mut().find(|cell| usize::from(**cell) == count) {
            *cell = BLANK;
        }
    }
    let shape = shape_of(&layout.rows, width)?;
    Board::new(shape, cells).map_err(|error| explain(&error, |tile| tile.to_string()))
}

fn compact(text: &str, layout: &Layout, width: Width) -> Result<Board, Diagnostic> {
    let words = &layout.words;
    let is_blank = |c: char| matches!(c, '_' | '0' | '.' | 'x' | 'X' | '*');
    let has_blank = words.iter().any(|word| word.contains(is_blank));
    let is_even = words.iter().all(|word| word.len() == words[0].len());
    let rows: Vec<&str> = if has_blank && is_even {
        words.clone()
    } else {
        let rows = text
            .split(is_row_break)
            .filter(|row| !row.trim().is_empty());
        let rows = rows.map(|row| row.trim_matches(|c| c != ' ' && splits_cells(c)));
        let edge_spaces = |row: &str| row.len() - row.trim_matches(' ').len();
        // A space at an edge is the blank only if nothing else can be.
        let keeps_edge = !has_blank
            && words.len() == layout.rows.len()
            && rows.clone().map(edge_spaces).sum::<usize>() == 1;
        rows.map(|row| {
            if keeps_edge {
                row
            } else {
                row.trim_matches(splits_cells)
            }
        })
        .collect()
    };
    let mut cells = Vec::with_capacity(rows.iter().map(|row| row.len()).sum());
    for c in rows.iter().flat_map(|row| row.chars()) {
        cells.push(match c.to_digit(16) {
            Some(tile) => tile as Tile,
            None if c == ' ' || is_blank(c) => BLANK,
            None => return Err(not_a_tile(c.encode_utf8(&mut [0; 4]))),
        });
    }
    let lengths: Vec<usize> = rows.iter().map(|row| row.len()).collect();
    if cells.len() > MOST_COMPACT_CELLS {
        return Err(Diagnostic::error(format!(
            "a board with one character a cell has at most {MOST_COMPACT_CELLS} cells, but this one has {}",
            cells.len()
        ))
        .with_fix("write larger boards as numbers split by spaces"));
    }
    if is_one_short(&cells, &lengths, width) {
        return Err(lost_blank(text));
    }
    let shape = shape_of(&lengths, width)?;
    Board::new(shape, cells).map_err(|error| explain(&error, |tile| format!("{tile:X}")))
}

/// Whether the cells are all the tiles of a board, without its blank.
fn is_one_short(cells: &[Tile], rows: &[usize], width: Width) -> bool {
    if cells.contains(&BLANK) || shape_of(rows, width).is_ok() {
        return false;
    }
    let (mut sorted, mut rows) = (cells.to_vec(), rows.to_vec());
    sorted.sort_unstable();
    if let Some(shortest) = rows.iter_mut().min() {
        *shortest += 1;
    }
    sorted.into_iter().eq(1..=cells.len() as Tile) && shape_of(&rows, width).is_ok()
}

fn lost_blank(text: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "{} is one cell short: its blank was lost, as when a space at the edge is trimmed or a spreadsheet drops a leading zero",
        quoted(text.trim())
    ))
    .with_fix("write _ where the blank is")
}

fn not_a_tile(word: &str) -> Diagnostic {
    Diagnostic::error(format!("{} is not a tile", quoted(word)))
        .with_fix("write tiles as numbers from 1, and the blank as _")
        .blaming(word)
}

fn shape_of(rows: &[usize], width: Width) -> Result<Shape, Diagnostic> {
    let (columns, height) = match (rows, width) {
        (&[cells], Width::Unknown) if cells.isqrt().pow(2) == cells => {
            (cells.isqrt(), cells.isqrt())
        }
        (&[cells], Width::Unknown) => {
            let cause = format!(
                "{} cannot make a square board",
                counted(cells, "cell", "cells")
            );
            return Err(Diagnostic::error(cause).with_fix(
                "look for a missing or extra tile, or split the rows with /, or give a width",
            ));
        }
        (&[cells], Width::Usual(width) | Width::Stated(width)) => {
            if !cells.is_multiple_of(width) {
                let cells = counted(cells, "cell", "cells");
                return Err(Diagnostic::error(format!(
                    "{cells} cannot fill rows of {width}"
                )));
            }
            (width, cells / width)
        }
        _ => (common_length(rows)?, rows.len()),
    };
    match width {
        Width::Stated(width) if width != columns => Err(Diagnostic::error(format!(
            "the width is given as {width}, but the board has rows of {columns}"
        ))),
        _ => Shape::new(columns, height).map_err(Diagnostic::error),
    }
}

fn common_length(rows: &[usize]) -> Result<usize, Diagnostic> {
    let first = rows.first().copied().unwrap_or(0);
    match rows.iter().position(|&length| length != first) {
        None => Ok(first),
        Some(odd) => Err(Diagnostic::error(format!(
            "the rows differ in length: row 1 has {}, and row {} has {}",
            counted(first, "cell", "cells"),
            odd + 1,
            rows[odd]
        ))),
    }
}

fn explain(error: &BoardError, written: impl Fn(Tile) -> String) -> Diagnostic {
    let diagnostic = Diagnostic::error(error);
    match *error {
        BoardError::Repeated { tile, .. } | BoardError::NoSuchTile { tile, .. } => {
            diagnostic.blaming(&written(tile))
        }
        BoardError::NoBlank => diagnostic.with_fix("write _ where the blank is"),
        _ => diagnostic,
    }
}
