//! Reads an answer in the form that a task declares.

use std::ops::Range;

use super::attempt::Attempt;
use super::boards;
use super::form::{AnswerForm, Notation, Pattern};
use super::reader::Reader;
use super::stated::Stated;
use super::statement::Statement;
use super::text::plain_line;

const MISFIT: &str = "no answer is there in the form that the task asks for";
const NO_COST: &str = "the task asks for the path's cost, and it is not there in the task's form";
const NO_LENGTH: &str =
    "the task asks for the number of moves, and it is not there in the task's form";

/// The number in a pattern's last match.
fn figure(pattern: Option<&Pattern>, text: &str) -> Option<Stated> {
    let found = pattern?.find(text).last()?;
    // A minus sign belongs to the number, whether or not the pattern takes it.
    let signed = text[..found.start].trim_end_matches('$').strip_suffix('-');
    let signed = signed.filter(|before| !before.ends_with(char::is_alphanumeric));
    Stated::read_signed(&text[signed.map_or(found.start, str::len)..found.end])
}

impl Reader<'_> {
    /// `text` is tidy.
    pub fn read_in(mut self, text: &str, form: &AnswerForm) -> Statement {
        (self.notation, self.is_output) = (form.path, true);
        let claim = (form.unsolvable_pattern.as_ref()).and_then(|it| it.find(text).last());
        // The task's own pattern is final, but a path that follows the claim is the last answer.
        if let Some(claim) = claim {
            let rest = text[text[..claim.end].trim_end().len()..].split_once('\n');
            return match self.without_claim(rest.map_or("", |(_, rest)| rest), text, form) {
                Statement::Path(path) if path.moves.count() > 0 || form.draws_boards() => {
                    Statement::Path(path)
                }
                _ => Statement::Unsolvable,
            };
        }
        self.without_claim(text, text, form)
    }

    /// Reads the path in `text`, and its figures anywhere in the `whole`.
    fn without_claim(self, text: &str, whole: &str, form: &AnswerForm) -> Statement {
        let cost = figure(form.cost_pattern.as_ref(), whole);
        let length = figure(form.length_pattern.as_ref(), whole);
        let said = match (&form.path_pattern, cost.or(length)) {
            (_, Some(cost)) if form.path == Some(Notation::None) => {
                return Statement::Cost(cost, None);
            }
            (Some(pattern), _) => {
                let groups: Vec<Range<usize>> = pattern.find(text).collect();
                let pieces: Vec<&str> = groups.into_iter().map(|group| &text[group]).collect();
                (!pieces.is_empty()).then(|| self.declared_path(&pieces.join("\n")))
            }
            (None, _) => Some(self.declared_path(text)),
        };
        let attempt = match said {
            Some(Statement::Path(attempt)) => attempt,
            Some(said @ Statement::Cost(..)) if !self.needs_path => return said,
            Some(said @ (Statement::Unsolvable | Statement::Unclear(_))) if form.path.is_none() => {
                return said;
            }
            _ => match (Self {
                notation: None,
                ..self
            })
            .text(text)
            {
                Statement::Unsolvable if form.unsolvable_pattern.is_none() => {
                    return Statement::Unsolvable;
                }
                Statement::Path(other) if other.replay.legal_moves > 0 => {
                    return Statement::Unclear(MISFIT);
                }
                // Figures with no moves answer a solved board, but boards include the start.
                _ if cost.or(length).is_some()
                    && !form.draws_boards()
                    && self.puzzle.start() == self.puzzle.goal() =>
                {
                    Attempt::no_moves(self.puzzle)
                }
                Statement::Nothing => return Statement::Nothing,
                _ => return Statement::Unclear(MISFIT),
            },
        };
        let attempt = Attempt {
            stated_cost: cost.or(attempt.stated_cost),
            stated_length: length,
            ..attempt
        };
        // A wrong path is wrong whatever figures it lacks, once its notation is certain.
        let may_be_right = attempt.reaches_goal || form.path.is_none();
        let lacks_cost = form.cost_pattern.is_some() && cost.is_none()
            || form.require_cost && attempt.stated_cost.is_none();
        if may_be_right && lacks_cost {
            Statement::Unclear(NO_COST)
        } else if may_be_right && form.length_pattern.is_some() && length.is_none() {
            Statement::Unclear(NO_LENGTH)
        } else {
            Statement::Path(attempt)
        }
    }

    /// All of the text is the path if it can be. Otherwise its lines are read by the grammar.
    fn declared_path(self, text: &str) -> Statement {
        let whole = match self.notation {
            Some(Notation::Boards | Notation::BoardsByColumn) => return self.boards(text),
            Some(Notation::None) => None,
            _ if text.trim().is_empty() => Some(Attempt::no_moves(self.puzzle)),
            Some(notation) if !text.trim_start().starts_with("-1") => {
                let lines: Vec<_> = text.lines().map(plain_line).collect();
                self.path_as(&lines.join(" "), notation)
            }
            _ => None,
        };
        match whole {
            Some(whole) if whole.reaches_goal => Statement::Path(whole),
            Some(missed) => match self.text(text) {
                Statement::Path(priced) if priced.reaches_goal && priced.stated_cost.is_some() => {
                    Statement::Path(priced)
                }
                _ => Statement::Path(missed),
            },
            None => self.text(text),
        }
    }

    fn boards(self, text: &str) -> Statement {
        let (shape, lines) = (self.puzzle.shape(), text.lines().collect::<Vec<_>>());
        let drawn = || {
            boards::find(&lines, shape)
                .into_iter()
                .map(|it| it.cells)
                .collect()
        };
        let mut boards: Vec<_> = boards::all_cells(text, shape).unwrap_or_else(drawn);
        if self.notation == Some(Notation::BoardsByColumn) {
            boards = boards
                .iter()
                .map(|it| boards::transposed(it, shape))
                .collect();
        }
        if boards.is_empty() {
            return Statement::Nothing;
        }
        Statement::Path(Attempt::new(
            self.puzzle,
            boards::as_moves(boards, self.puzzle),
        ))
    }
}
