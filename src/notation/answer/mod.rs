//! Every way in which an answer's text can be meant.

mod cost;
mod moves;
mod prose;

pub use moves::{Mover, Moves, Notation};
pub use prose::{is_unsolvable_alone, tidy};

use crate::puzzle::Shape;

/// Longer than the longest path that the solver writes for the largest board.
const MAX_LENGTH: usize = 8 << 20;

/// What a student wrote for one entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Answer<'a> {
    pub text: &'a str,
    /// The cell of a `cost` column, or nothing.
    pub cost: &'a str,
    /// Whether `text` is from a `path` column, where `12` is tile 12 and nothing else.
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    Unsolvable,
    Cost(u64),
    Path {
        moves: Moves,
        stated: Option<u64>,
        /// Nothing sets the cost apart from the moves, as in `5 6 3 130`, so it may be a move.
        is_cost_unmarked: bool,
    },
}

/// What reading an answer depends on.
#[derive(Clone, Copy)]
pub struct Reader {
    pub shape: Shape,
    pub mover: Mover,
    /// A bare number above this is a row of tiles, if it can be one, and not a cost.
    pub dearest_cost: u64,
}

impl Reader {
    /// The readings of an answer, the likeliest first; none if it is unreadable.
    pub fn read(&self, answer: Answer<'_>) -> Vec<Reading> {
        if answer.text.len() + answer.cost.len() > MAX_LENGTH {
            return Vec::new();
        }
        let text = tidy(answer.text);
        let cost = if answer.cost.is_empty() {
            "".into()
        } else {
            tidy(answer.cost)
        };
        if cost.is_empty() || prose::is_placeholder(&cost) {
            return self.read_text(&text, answer.is_path);
        }
        let mut costs = self.read_text(&cost, false);
        costs.extend(cost::number(&cost).map(Reading::Cost));
        let stated = costs.iter().find_map(|reading| match reading {
            Reading::Cost(cost) => Some(*cost),
            _ => None,
        });
        let is_unsolvable = costs.contains(&Reading::Unsolvable);
        let mut readings = if text.is_empty() || prose::is_placeholder(&text) {
            match stated {
                Some(stated) => alone(stated),
                None if is_unsolvable => vec![Reading::Unsolvable],
                None => Vec::new(),
            }
        } else {
            self.read_text(&text, answer.is_path)
        };
        readings.retain_mut(|reading| match reading {
            Reading::Unsolvable => true,
            Reading::Cost(cost) => Some(*cost) == stated,
            Reading::Path { stated: own, .. } => {
                *own = own.or(stated);
                stated.is_some()
            }
        });
        readings
    }

    /// As [`Self::read`], but a remark may follow the answer, as in `$130 (took 3 ms)`.
    pub fn read_past_remark(&self, answer: Answer<'_>) -> Vec<Reading> {
        let readings = self.read(answer);
        if !readings.is_empty() {
            return readings;
        }
        let Some((text, remark)) = prose::split_remark(answer.text) else {
            return readings;
        };
        let mut readings = self.read(Answer { text, ..answer });
        readings.retain(|reading| match reading {
            // A claim is read with its remark, which may take it back.
            Reading::Unsolvable => false,
            // The remark may hold a cost that the path does not have.
            Reading::Path { stated: None, .. } => !remark.contains(char::is_numeric),
            _ => true,
        });
        readings
    }

    fn read_text(&self, text: &str, is_path: bool) -> Vec<Reading> {
        if text.eq_ignore_ascii_case("unsolvable") {
            return vec![Reading::Unsolvable];
        }
        if text == "[]" {
            return vec![no_moves(None)];
        }
        let without_labels;
        let mut text = text;
        if prose::has_words(text) || text.starts_with('-') {
            if let Some(readings) = prose::read_phrase(text) {
                return readings;
            }
            without_labels = prose::without_labels(text);
            text = without_labels.trim();
        }
        match cost::split_marked(text) {
            Some(("[]", stated)) => vec![no_moves(Some(stated))],
            Some(("", stated)) => alone(stated),
            Some((path, stated)) => self.paths(path, Some(stated), is_path),
            None => self.read_unmarked(text, is_path),
        }
    }

    fn read_unmarked(&self, text: &str, is_path: bool) -> Vec<Reading> {
        let mut readings = self.paths(text, None, is_path);
        if let Some(cost) = cost::number(text).filter(|_| !is_path) {
            if cost <= self.dearest_cost || readings.is_empty() {
                readings.insert(0, Reading::Cost(cost));
            }
            if cost == 0 {
                readings.truncate(1);
                readings.push(no_moves(Some(0)));
            }
        }
        if !is_path {
            for (path, stated) in cost::split_unmarked(text) {
                if stated > self.dearest_cost {
                    continue;
                }
                // After a run of hex digits or of directions, a number on its own is no move.
                let is_set_apart =
                    path.len() > 3 && path.bytes().all(|b| b.is_ascii_alphanumeric());
                for moves in moves::read(path, self.shape, self.mover, false) {
                    readings.push(Reading::Path {
                        is_cost_unmarked: !is_set_apart && matches!(moves, Moves::Tiles(..)),
                        moves,
                        stated: Some(stated),
                    });
                }
            }
        }
        readings
    }

    fn paths(&self, text: &str, stated: Option<u64>, is_path: bool) -> Vec<Reading> {
        moves::read(text, self.shape, self.mover, is_path)
            .into_iter()
            .map(|moves| Reading::Path {
                moves,
                stated,
                is_cost_unmarked: false,
            })
            .collect()
    }
}

/// A number as people and spreadsheets write it.
pub fn whole_number(text: &str) -> Option<u64> {
    cost::number(&tidy(text))
}

/// A cost with nothing before it. ` = $0` is also the whole answer line of a solved board.
fn alone(cost: u64) -> Vec<Reading> {
    let mut readings = vec![Reading::Cost(cost)];
    if cost == 0 {
        readings.insert(0, no_moves(Some(0)));
    }
    readings
}

fn no_moves(stated: Option<u64>) -> Reading {
    Reading::Path {
        moves: Moves::Tiles(Vec::new(), Notation::Decimal),
        stated,
        is_cost_unmarked: false,
    }
}
