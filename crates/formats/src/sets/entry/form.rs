//! How the user says that a file writes its boards, numbers and scripts.

use std::borrow::Cow;

use encoding_rs::Encoding;
use tiles::diagnostic::{did_you_mean, quoted};
use tiles::notation::{self, Blank, Width};
use tiles::{Board, Diagnostic, Shape};

use super::draft::Draft;
use super::key::Key;
use crate::sets::Declarations;

/// The keys of `--column` that only tables of answers have.
const ANSWER_KEYS: [&str; 3] = ["student", "answer", "skip"];

/// The declarations, checked.
#[derive(Clone, Debug, Default)]
pub struct Form {
    pub declared: Declarations,
    pub size: Option<Shape>,
    pub blank: Option<Blank>,
    pub encoding: Option<&'static Encoding>,
}

impl Form {
    pub fn of(declared: &Declarations) -> Result<Self, Diagnostic> {
        let keys = || Key::ALL.map(Key::name).into_iter().chain(ANSWER_KEYS);
        let is_unknown = |(key, _): &&(String, String)| !keys().any(|known| known == key);
        if let Some((key, _)) = declared.columns.iter().find(is_unknown) {
            let all = || format!("the keys are {}", keys().collect::<Vec<_>>().join(", "));
            return Err(
                Diagnostic::error(format!("--column has no key {}", quoted(key)))
                    .with_fix(did_you_mean(key, keys()).unwrap_or_else(all)),
            );
        }
        let encoding = |name: &str| {
            Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
                Diagnostic::error(format!("--encoding {} is not known", quoted(name)))
                    .with_fix("use a name such as utf-8, utf-16le, windows-1251, gbk or shift_jis")
            })
        };
        let size = |text| notation::parse_size(text).map_err(|error| error.within("--size"));
        Ok(Self {
            declared: declared.clone(),
            size: declared.size.as_deref().map(size).transpose()?,
            blank: declared.blank.as_deref().map(Blank::parse).transpose()?,
            encoding: declared.encoding.as_deref().map(encoding).transpose()?,
        })
    }

    /// The headers that `--column` gives a key.
    pub fn headers(&self, key: Key) -> impl Iterator<Item = &str> {
        let own = (self.declared.columns.iter()).filter(move |(name, _)| name == key.name());
        own.map(|(_, header)| header.as_str())
    }

    /// The width of a board that says nothing of its own.
    pub fn width(&self) -> Width {
        (self.size).map_or(Width::Unknown, |size| Width::Usual(size.width()))
    }

    /// A start or a goal with `_` for the declared blank.
    pub fn with_plain_blank<'t>(&self, text: &'t str, width: Width) -> Cow<'t, str> {
        match &self.blank {
            Some(blank) if text.contains(char::is_numeric) => blank.rewrite(text, width),
            _ => text.into(),
        }
    }

    /// Gives the draft's numbers decimal points. Where `points_group`, `1.250` is then 1250.
    pub fn rewrite_numbers(&self, draft: &mut Draft, points_group: bool) {
        for key in [Key::Costs, Key::TileCosts, Key::Expect, Key::Points] {
            if let Some(field) = draft.get(key).filter(|_| self.declared.decimal_comma) {
                let text = notation::with_decimal_points(&field.text, points_group);
                draft.set(key, text, field.span.clone());
            }
        }
    }

    /// Holds a board to `--size`.
    pub fn check_size(&self, board: &Board) -> Result<(), Diagnostic> {
        match self.size {
            Some(size) if size != board.shape() => Err(Diagnostic::error(format!(
                "the board is {}, but --size is {size}",
                board.shape()
            ))),
            _ => Ok(()),
        }
    }
}
