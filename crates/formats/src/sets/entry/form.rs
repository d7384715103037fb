//! The user's declarations, checked, and what the entries have made of them.

use std::cell::Cell;

use encoding_rs::Encoding;
use tiles::characters::header_name;
use tiles::diagnostic::{did_you_mean, quoted};
use tiles::notation::{self, Blank, Width};
use tiles::{Board, Diagnostic, Shape};

use super::draft::Draft;
use super::key::Key;
use crate::limits::{LIMITS, Limits};
use crate::sets::ReadOptions;

/// The keys of `--column` that no entry has.
const OTHER_KEYS: [&str; 3] = ["skip", "student", "answer"];

#[derive(Clone, Debug)]
pub struct Form {
    pub options: ReadOptions,
    pub size: Option<Shape>,
    pub blank: Option<Blank>,
    pub encoding: Option<&'static Encoding>,
    pub limits: Limits,
    /// Whether an invalid entry is an error.
    pub is_strict: bool,
    pub seen: Seen,
}

/// What the entries so far have shown, over all the files of a set.
#[derive(Clone, Debug, Default)]
pub struct Seen {
    pub entries: Cell<usize>,
    pub commands: Cell<usize>,
    pub states_goal: Cell<bool>,
    pub uses_goal_flag: Cell<bool>,
    pub uses_costs_flag: Cell<bool>,
    pub uses_blank_flag: Cell<bool>,
}

impl Form {
    pub fn of(options: &ReadOptions) -> Result<Self, Diagnostic> {
        let keys = || Key::ALL.map(Key::name).into_iter().chain(OTHER_KEYS);
        let is_unknown = |(key, _): &&(String, String)| !keys().any(|known| known == key);
        if let Some((key, _)) = options.columns.iter().find(is_unknown) {
            let all = || format!("the keys are {}", keys().collect::<Vec<_>>().join(", "));
            let error = Diagnostic::error(format!("--column has no key {}", quoted(key)));
            return Err(error.with_fix(did_you_mean(key, keys()).unwrap_or_else(all)));
        }
        let encoding = |name: &str| {
            Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
                Diagnostic::error(format!("--encoding {} is not known", quoted(name)))
                    .with_fix("use a name such as utf-8, utf-16le, windows-1251, gbk or shift_jis")
            })
        };
        let size = |text| notation::parse_size(text).map_err(|error| error.within("--size"));
        Ok(Self {
            options: options.clone(),
            size: options.size.as_deref().map(size).transpose()?,
            blank: options.blank.as_deref().map(Blank::parse).transpose()?,
            encoding: options.encoding.as_deref().map(encoding).transpose()?,
            limits: LIMITS,
            is_strict: false,
            seen: Seen::default(),
        })
    }

    pub fn strict(mut self) -> Self {
        self.is_strict = true;
        self
    }

    /// The key that `--column` gives a header, which may be `skip`.
    pub fn declared(&self, header: &str) -> Option<&str> {
        let is_named = |(_, named): &&(String, String)| {
            named == header
                || header_name(named) == header_name(header)
                    && named.contains(char::is_alphanumeric)
        };
        let mut own = self
            .options
            .columns
            .iter()
            .filter(|(key, _)| !OTHER_KEYS[1..].contains(&&**key));
        own.find(is_named).map(|(key, _)| &**key)
    }

    /// The width of a board that says nothing of its own.
    pub fn width(&self) -> Width {
        self.size
            .map_or(Width::Unknown, |size| Width::Usual(size.width()))
    }

    /// Reads a board with the declared blank, or else with a usual one.
    pub fn board(&self, text: &str, width: Width) -> Result<Board, Diagnostic> {
        match self
            .blank
            .as_ref()
            .and_then(|blank| blank.read(text, width))
        {
            Some(Ok(board)) => {
                self.seen.uses_blank_flag.set(true);
                Ok(board)
            }
            Some(Err(error)) => notation::read_board(text, width).map_err(|_| error),
            None => notation::read_board(text, width),
        }
    }

    pub fn is_board(&self, text: &str) -> bool {
        self.board(text, self.width()).is_ok()
    }

    pub fn goal(&self, text: &str, shape: Shape) -> Result<Board, Diagnostic> {
        let board = self
            .blank
            .as_ref()
            .and_then(|_| self.board(text, Width::Usual(shape.width())).ok());
        notation::parse_goal(
            board
                .map(|board| board.to_string())
                .as_deref()
                .unwrap_or(text),
            shape,
        )
    }

    /// Whether the spaces around a cell are no blank, since it is a board without them.
    pub fn is_padded_board(&self, cell: &str) -> bool {
        cell.trim().len() < cell.len() && self.is_board(cell.trim())
    }

    /// Drops the goal or prices that `--column skip=` names, and gives the numbers decimal points. Where
    /// `points_group`, `1.250` is then 1250.
    pub fn rewrite(&self, draft: &mut Draft, points_group: bool) {
        for key in [Key::Costs, Key::TileCosts, Key::Expect, Key::Points] {
            if let Some(field) = draft.get(key).filter(|_| self.options.decimal_comma) {
                let text = notation::with_decimal_points(&field.text, points_group);
                draft.set(key, text, field.span.clone());
            }
        }
        let has_column = |name: &str| self.options.columns.iter().any(|(key, _)| key == name);
        for (_, name) in self.options.columns.iter().filter(|(key, _)| key == "skip") {
            if let Some(key) =
                Key::named(name).filter(|key| key.may_be_skipped() && !has_column(name))
            {
                draft.remove(key);
            }
        }
    }
}
