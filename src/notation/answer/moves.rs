//! Reads a path: tiles, game commands or letters.

use crate::puzzle::{Direction, Shape, Tile};

/// Counts multiply a text's length, so they need a limit of their own.
const MAX_STEPS: usize = 4 << 20;

/// What a direction in an answer moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mover {
    /// R moves the blank to the right, as the game's commands do
    #[default]
    Blank,
    /// R slides a tile to the right, into the blank
    Tile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// One character a tile.
    Compact,
    /// One word a tile.
    Decimal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moves {
    Tiles(Vec<Tile>, Notation),
    /// The directions as they were written.
    Steps(Vec<Direction>, Mover),
}

fn is_separator(c: char) -> bool {
    matches!(
        c,
        ' ' | ',' | ';' | '-' | '>' | '/' | '|' | '[' | ']' | '(' | ')' | '{' | '}' | '\'' | '"'
    )
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Every path that `text` can stand for. With `is_decimal`, a number that names a tile is that tile.
pub fn read(text: &str, shape: Shape, mover: Mover, is_decimal: bool) -> Vec<Moves> {
    // A leading dash is a minus sign.
    if text.starts_with('-') || words(text).next().is_none() {
        return Vec::new();
    }
    let exist = |tiles: &[Tile]| {
        tiles
            .iter()
            .all(|&t| (1..=shape.tiles()).contains(&t.into()))
    };
    // The usual case: digits too many for one tile, with no room for another reading.
    if shape.is_compact() && text.len() > 2 && text.bytes().all(|byte| byte.is_ascii_digit()) {
        let tiles = text.bytes().map(|digit| Tile::from(digit - b'0'));
        return vec![Moves::Tiles(tiles.collect(), Notation::Compact)];
    }
    let mut found = Vec::new();
    match (decimal(text, shape), compact(text, shape)) {
        (Some(listed), Some(packed)) if exist(&listed) => {
            let is_one_word = listed.len() == 1 && packed.len() > 1;
            found.push(Moves::Tiles(listed, Notation::Decimal));
            if is_one_word && !is_decimal && exist(&packed) {
                found.push(Moves::Tiles(packed, Notation::Compact));
            }
        }
        (Some(listed), Some(packed)) if listed.len() > 1 => {
            // Either a list with a stray number in it, or hex digits in groups.
            let is_list = listed.iter().all(|&tile| tile < 100);
            if is_list {
                found.push(Moves::Tiles(listed, Notation::Decimal));
            }
            if !is_list || exist(&packed) {
                found.push(Moves::Tiles(packed, Notation::Compact));
            }
        }
        (_, Some(packed)) => {
            // Words such as `bad` are made of hex digits too.
            if exist(&packed) || text.contains(|c: char| c.is_ascii_digit()) {
                found.push(Moves::Tiles(packed, Notation::Compact));
            }
        }
        (Some(listed), None) => found.push(Moves::Tiles(listed, Notation::Decimal)),
        (None, None) => {}
    }
    if let Some((steps, has_commands)) = directions(text) {
        if has_commands && mover == Mover::Tile {
            found.push(Moves::Steps(steps.clone(), Mover::Blank));
        }
        found.retain(|moves| !matches!(moves, Moves::Tiles(tiles, _) if !exist(tiles)));
        found.push(Moves::Steps(steps, mover));
    }
    found
}

fn decimal(text: &str, shape: Shape) -> Option<Vec<Tile>> {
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

fn compact(text: &str, shape: Shape) -> Option<Vec<Tile>> {
    if !shape.is_compact() {
        return None;
    }
    let mut tiles = Vec::with_capacity(text.len());
    for byte in text.bytes() {
        match hex(byte) {
            Some(tile) => tiles.push(tile),
            None if is_separator(byte.into()) => {}
            None => return None,
        }
    }
    Some(tiles)
}

fn hex(byte: u8) -> Option<Tile> {
    char::from(byte).to_digit(16).map(|digit| digit as Tile)
}

/// The steps, and whether any was a whole word, as the game's commands are.
fn directions(text: &str) -> Option<(Vec<Direction>, bool)> {
    let (mut steps, mut has_commands) = (Vec::new(), false);
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        if !steps.is_empty() && rest.eq_ignore_ascii_case("exit") {
            break;
        }
        let (direction, length) = leading_direction(rest)?;
        has_commands |= length > 1;
        rest = rest[length..].trim_ascii_start();
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let count = match digits {
            0 => 1,
            _ => rest[..digits].parse().ok().filter(|&count| count > 0)?,
        };
        // Any longer run leaves the board just as surely.
        steps.extend(std::iter::repeat_n(direction, Shape::MAX_SIDE.min(count)));
        if steps.len() > MAX_STEPS {
            return None;
        }
        rest = rest[digits..].trim_start_matches(is_separator);
    }
    Some((steps, has_commands))
}

/// The direction that `text` starts with, and the length of its word or letter.
fn leading_direction(text: &str) -> Option<(Direction, usize)> {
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
    Some((direction, if is_word { word.len() } else { 1 }))
}
