//! A file as a run of words, without its comments and its prose.

use tiles::notation::{Width, check_goal, price_model, read_board, splits_cells};

use crate::Source;
use crate::sets::entry::names_unsolvable;
use crate::source::has_extension;

pub struct Words<'a> {
    lines: std::str::Lines<'a>,
    /// What is left of the current line.
    rest: &'a str,
    /// What splits words besides white space: in a spreadsheet's file, the ends of its cells.
    gaps: &'static [char],
    /// The blank's symbol, or nothing.
    blank: &'a str,
    /// How many lines of prose were passed over, and the first.
    pub prose: (usize, Option<&'a str>),
}

impl<'a> Words<'a> {
    pub fn new(source: &'a Source, blank: &'a str, decimal_comma: bool) -> Self {
        let has_cells = source.is_sheet() || has_extension(&source.name, &["csv"]);
        Self {
            lines: source.text.lines(),
            rest: "",
            gaps: match (has_cells, decimal_comma && !source.is_sheet()) {
                (false, _) => &[],
                (true, false) => &[',', ';', '"'],
                (true, true) => &[';', '"'],
            },
            blank,
            prose: (0, None),
        }
    }

    /// The next word. A new line may start with as many `names`, which are then no prose.
    pub fn peek(&mut self, names: usize) -> Option<&'a str> {
        loop {
            if let Some(word) = self.peek_in_line() {
                return Some(word);
            }
            let line = self.lines.find(|line| !line.is_empty())?;
            let is_comment = |&at: &usize| at == 0 || line[..at].ends_with(char::is_whitespace);
            let comment = line.match_indices('#').map(|(at, _)| at).find(is_comment);
            let line = &line[..comment.filter(|_| self.blank != "#").unwrap_or(line.len())];
            let is_rule = line
                .chars()
                .all(|c| c.is_whitespace() || "+-=|".contains(c));
            if is_prose(line, self.blank, names) {
                self.prose = (self.prose.0 + 1, self.prose.1.or(Some(line)));
            } else if !is_rule || !self.blank.is_empty() && line.trim() == self.blank {
                self.rest = line;
            }
        }
    }

    pub fn next(&mut self, names: usize) -> Option<&'a str> {
        let word = self.peek(names)?;
        self.rest = &self.rest[word.len()..];
        Some(word)
    }

    pub fn is_at_line_end(&mut self) -> bool {
        self.peek_in_line().is_none()
    }

    fn peek_in_line(&mut self) -> Option<&'a str> {
        let is_gap = |c: char| c.is_whitespace() || self.gaps.contains(&c);
        loop {
            self.rest = self.rest.trim_start_matches(is_gap);
            let word = self
                .rest
                .split(is_gap)
                .next()
                .filter(|word| !word.is_empty())?;
            if !word.chars().all(splits_cells) {
                return Some(word);
            }
            self.rest = &self.rest[word.len()..];
        }
    }
}

/// Whether a line holds no board, and its words outnumber its values, or lead and equal them. A line
/// that has no more words than the `names` that are due is data.
pub fn is_prose(line: &str, blank: &str, names: usize) -> bool {
    if !line.contains(char::is_alphabetic) {
        return false;
    }
    let is_word = |part: &&str| {
        let (letters, digits) = (
            part.matches(char::is_alphabetic).count(),
            part.matches(char::is_numeric).count(),
        );
        let is_hex = digits > 0
            && part
                .chars()
                .all(|c| c.is_ascii_hexdigit() || c == '_' || blank.contains(c));
        let is_value = || {
            *part == blank
                || names_unsolvable(part)
                || digits == 0
                    && (check_goal(part).is_ok() || matches!(price_model(part), Ok(Some(_))))
        };
        // One Chinese character is a word.
        let is_long = letters > digits.max(1) || digits == 0 && letters > 0 && *part >= "\u{2e80}";
        is_long && !is_hex && !is_value()
    };
    let parts = || {
        (line.split(|c: char| c.is_whitespace() || splits_cells(c))).filter(|part| !part.is_empty())
    };
    let words = parts().filter(is_word).count();
    let values = parts().count() - words;
    let is_board = |part: &str| {
        let part = if blank.is_empty() {
            part.into()
        } else {
            part.replace(blank, "_")
        };
        read_board(&part, Width::Unknown).is_ok()
    };
    words > names
        && (words > values
            || words == values && parts().next().is_some_and(|first| is_word(&first)))
        && !parts().any(is_board)
}
