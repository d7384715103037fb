//! A blank that is written in a way that the user declares.

use std::borrow::Cow;

use super::board::{Width, read_board};
use super::separators::splits_cells;
use super::typed::{plain, unquoted};
use crate::Diagnostic;
use crate::diagnostic::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Blank {
    Symbol(String),
    /// It is not written, and belongs in the first cell.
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
                let cause = format!(
                    "--blank {} could not be told from a separator",
                    quoted(text)
                );
                Err(Diagnostic::error(cause).with_fix("give a symbol such as G, or first or last"))
            }
            _ => Ok(Self::Symbol(plain(text).into_owned())),
        }
    }

    /// A board's text with `_` for this blank.
    pub fn rewrite<'t>(&self, text: &'t str, width: Width) -> Cow<'t, str> {
        let plain = plain(text);
        let cells = unquoted(&plain).trim_matches(splits_cells);
        let gap = if cells.contains([' ', ',', '\t']) {
            " "
        } else {
            ""
        };
        let rewritten = match self {
            Self::First => format!("_{gap}{cells}"),
            Self::Last => format!("{cells}{gap}_"),
            Self::Symbol(symbol) => {
                let words = || cells.split_inclusive(splits_cells);
                let is_blank = |word: &str| {
                    word.trim_matches(|c| splits_cells(c) || c == '"' || c == '\'') == symbol
                };
                // As a word of its own, so that the blank 1 leaves tile 12 alone.
                if words().any(is_blank) {
                    let word = |word: &str| {
                        word.replace(symbol, if is_blank(word) { "_" } else { symbol })
                    };
                    words().map(word).collect()
                } else {
                    cells.replace(symbol, "_")
                }
            }
        };
        // A goal may be written in the usual way where the starts are not.
        if read_board(&rewritten, width).is_err() && read_board(text, width).is_ok() {
            return text.into();
        }
        rewritten.into()
    }
}
