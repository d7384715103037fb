//! A student's text, and what it says.

use super::attempt::Attempt;
use super::stated::Stated;

/// What a student wrote for one entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Answer<'a> {
    pub text: &'a str,
    /// The cell of a `cost` column, or nothing.
    pub cost: &'a str,
    /// Whether `text` is from a `path` column, where a number is a path and never a cost.
    pub is_path: bool,
}

impl<'a> From<&'a str> for Answer<'a> {
    fn from(text: &'a str) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

impl Answer<'_> {
    pub fn is_blank(&self) -> bool {
        let is_blank = |text: &str| text.chars().all(char::is_whitespace);
        is_blank(self.text) && is_blank(self.cost)
    }
}

/// What an answer says.
#[derive(Clone, Debug)]
pub enum Statement {
    /// The text has no letter or digit.
    Nothing,
    /// The rules do not settle it. Holds the reason, which all answers that wait for it share.
    Unclear(&'static str),
    Unsolvable,
    /// A cost and nothing else. A bare number also comes as the tiles that it could be.
    Cost(Stated, Option<Attempt>),
    Path(Attempt),
}
