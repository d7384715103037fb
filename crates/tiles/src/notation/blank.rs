//! A blank that is written in a way that the user declares.

use super::board::{Width, read_board};
use super::separators::splits_cells;
use super::typed::{plain, unquoted};
use crate::diagnostic::quoted;
use crate::{BLANK, Board, Diagnostic, Tile};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Blank {
    Symbol(String),
    /// The blank is not written, and belongs in the first cell.
    First,
    Last,
}

impl Blank {
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        match text {
            "first" => Ok(Self::First),
            "last" => Ok(Self::Last),
            " " => Ok(Self::Symbol("_".to_owned())),
            _ if text.is_empty() || text.contains(splits_cells) => {
                let cause = format!("--blank {} is empty or a separator", quoted(text));
                Err(Diagnostic::error(cause).with_fix("give a symbol such as G, or first or last"))
            }
            _ => Ok(Self::Symbol(plain(text).into_owned())),
        }
    }

    /// Reads a board that has this blank. `None` if the text lacks its symbol.
    pub fn read(&self, text: &str, width: Width) -> Option<Result<Board, Diagnostic>> {
        let text = plain(text);
        let cells = unquoted(&text).trim_matches(splits_cells);
        let gap = &" "[..cells.contains([' ', ',', '\t']).into()];
        let symbol = match self {
            Self::First => return Some(read_board(&format!("_{gap}{cells}"), width)),
            Self::Last => return Some(read_board(&format!("{cells}{gap}_"), width)),
            Self::Symbol(symbol) => Some(symbol).filter(|symbol| cells.contains(*symbol))?,
        };
        if let Some(board) = numbered_from_zero(cells, symbol, width) {
            return Some(Ok(board));
        }
        let words = || cells.split_inclusive(splits_cells);
        let is_blank = |word: &str| word.trim_matches(|c| splits_cells(c) || c == '"') == symbol;
        // A symbol that is a word of its own is not replaced within others: 9 is no part of tile 19.
        let is_word = words().any(is_blank);
        let replace = |word: &str| {
            word.replace(
                symbol,
                if is_word && !is_blank(word) {
                    symbol
                } else {
                    "_"
                },
            )
        };
        Some(read_board(&words().map(replace).collect::<String>(), width))
    }
}

/// Where another number is the blank, 0 is a tile, and the tiles below that number move up by one.
fn numbered_from_zero(text: &str, symbol: &str, width: Width) -> Option<Board> {
    let blank: Tile = symbol.parse().ok()?;
    let is_zero = |word: &str| word.parse() == Ok(0) || word.len() > 2 && word.contains('0');
    let board = read_board(text, width)
        .ok()
        .filter(|_| text.split(splits_cells).any(is_zero))?;
    let renumber = |&tile: &Tile| {
        if tile == blank {
            BLANK
        } else {
            tile + Tile::from(tile < blank)
        }
    };
    Board::new(board.shape(), board.cells().iter().map(renumber).collect()).ok()
}
