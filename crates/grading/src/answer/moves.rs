//! The notations of a path that fit on a line.

use serde::{Deserialize, Serialize};
use tiles::{Direction, Shape, Tile};

use super::form::Notation;
use super::words::is_joiner;

/// Counts multiply a text's length, so they need a limit of their own.
const MAX_STEPS: usize = 4 << 20;

/// What a direction in an answer moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mover {
    /// R moves the blank to the right, as the game's commands do
    #[default]
    Blank,
    /// R slides a tile to the right, into the blank
    Tile,
}

impl Mover {
    /// Turns this mover's direction into the blank's, and back.
    pub fn turn(self, direction: Direction) -> Direction {
        match self {
            Self::Blank => direction,
            Self::Tile => direction.opposite(),
        }
    }
}

/// A path as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moves {
    Tiles(Vec<Tile>),
    Directions(Vec<Direction>, Mover),
    /// Each tile, and the way that it goes.
    Slides(Vec<(Tile, Direction)>),
    /// The cells of each board, the start's first.
    Boards(Vec<Vec<Tile>>),
    BlankCells(Vec<u16>),
}

impl Moves {
    /// The ways to read `text` in a notation, the likeliest first. Boards are not read here.
    pub fn read(text: &str, notation: Notation, shape: Shape) -> impl Iterator<Item = Self> {
        let directed = |mover| directions(text).map(|ways| Self::Directions(ways, mover));
        let (first, second) = match notation {
            Notation::Tiles => {
                let listed = listed(text, shape);
                let packed = packed(text, shape).filter(|packed| listed.as_ref() != Some(packed));
                let listed = listed.filter(|tiles| packed.is_none() || exist(tiles, shape));
                (listed.map(Self::Tiles), packed.map(Self::Tiles))
            }
            Notation::BlankMoves => (directed(Mover::Blank), None),
            Notation::TileMoves => (directed(Mover::Tile), None),
            Notation::TileAndDirection => (slides(text).map(Self::Slides), None),
            Notation::BlankCells => (listed(text, shape).map(Self::BlankCells), None),
            Notation::Boards | Notation::BoardsByColumn | Notation::None => (None, None),
        };
        first.into_iter().chain(second)
    }

    pub fn notation(&self) -> Notation {
        match self {
            Self::Tiles(_) => Notation::Tiles,
            Self::Directions(_, Mover::Blank) => Notation::BlankMoves,
            Self::Directions(_, Mover::Tile) => Notation::TileMoves,
            Self::Slides(_) => Notation::TileAndDirection,
            Self::Boards(_) => Notation::Boards,
            Self::BlankCells(_) => Notation::BlankCells,
        }
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Tiles(numbers) | Self::BlankCells(numbers) => numbers.len(),
            Self::Directions(ways, _) => ways.len(),
            Self::Slides(slides) => slides.len(),
            Self::Boards(boards) => boards.len().saturating_sub(1),
        }
    }
}

/// Whether a board of this shape has all these tiles.
pub fn exist<'t>(tiles: impl IntoIterator<Item = &'t Tile>, shape: Shape) -> bool {
    (tiles.into_iter()).all(|&tile| (1..=shape.tiles()).contains(&tile.into()))
}

pub fn is_separator(c: char) -> bool {
    c.is_ascii_whitespace()
        || matches!(c, ',' | ';' | '-' | '>' | '/' | '|' | '\'' | '"')
        || matches!(c, '[' | ']' | '(' | ')' | '{' | '}')
}

/// The words of some moves, without such as `move` and `then`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    (text.split(is_separator)).filter(|word| !word.is_empty() && !is_joiner(word))
}

fn listed(text: &str, shape: Shape) -> Option<Vec<Tile>> {
    words(text)
        .map(|word| match word.as_bytes() {
            &[letter] if shape.is_compact() && letter.is_ascii_alphabetic() => hex(letter),
            [b'+', ..] => None,
            // Only a list is padded with zeros.
            [b'0', _, ..] if word == text => None,
            _ => word.parse().ok(),
        })
        .collect()
}

/// One word, with a character for each tile.
fn packed(text: &str, shape: Shape) -> Option<Vec<Tile>> {
    let word = text.trim_matches(is_separator);
    shape
        .is_compact()
        .then(|| word.bytes().map(hex).collect())?
}

fn hex(byte: u8) -> Option<Tile> {
    char::from(byte).to_digit(16).map(|digit| digit as Tile)
}

/// Letters or words, each perhaps with a count after it.
fn directions(text: &str) -> Option<Vec<Direction>> {
    let mut ways = Vec::with_capacity(text.len());
    for mut rest in words(text) {
        while !rest.is_empty() {
            let (way, after) = leading_direction(rest)?;
            let (digits, after) = leading_digits(after);
            let count = match digits {
                "" => 1,
                _ => digits.parse().ok().filter(|&count| count > 0)?,
            };
            // Any longer run leaves the board just as surely.
            ways.extend(std::iter::repeat_n(way, Shape::MAX_SIDE.min(count)));
            rest = Some(after).filter(|_| ways.len() <= MAX_STEPS)?;
        }
    }
    Some(ways)
}

fn slides(text: &str) -> Option<Vec<(Tile, Direction)>> {
    let (mut slides, mut words) = (Vec::new(), words(text));
    while let Some(mut rest) = words.next() {
        while !rest.is_empty() {
            let (digits, after) = leading_digits(rest);
            let after = Some(after.trim_start_matches(':')).filter(|after| !after.is_empty());
            let (way, after) = leading_direction(after.or_else(|| words.next())?)?;
            slides.push((digits.parse().ok()?, way));
            rest = after;
        }
    }
    Some(slides)
}

fn leading_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The direction that `text` starts with, and what follows its word or letter.
fn leading_direction(text: &str) -> Option<(Direction, &str)> {
    let direction = match text.as_bytes().first()? {
        b'u' | b'U' => Direction::Up,
        b'd' | b'D' => Direction::Down,
        b'l' | b'L' => Direction::Left,
        b'r' | b'R' => Direction::Right,
        _ => return None,
    };
    let word = direction.word();
    let is_word = text
        .get(..word.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(word));
    Some((direction, &text[if is_word { word.len() } else { 1 }..]))
}
