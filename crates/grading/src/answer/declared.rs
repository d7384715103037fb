//! Reads an answer in the form that a task declares.

use std::ops::Range;

use tiles::Direction;

use super::attempt::Attempt;
use super::boards::Drawn;
use super::claim;
use super::figures::Stated;
use super::form::{AnswerForm, Notation, Pattern};
use super::line::{Line, NO_CLAIM};
use super::moves::words;
use super::reader::Reader;
use super::statement::Statement;
use super::text::plain_line;

const MISFIT: &str =
    "it holds something like an answer, but not in the form that the task asks for";
const NO_COST: &str = "the task asks for the path's cost, and it is not there in the task's form";
const NO_LENGTH: &str =
    "the task asks for the number of moves, and it is not there in the task's form";

/// The number in a pattern's last match.
fn figure(pattern: Option<&Pattern>, text: &str) -> Option<Stated> {
    let found = pattern?.find(text).last()?;
    // A minus sign belongs to the number, whether or not the pattern takes it.
    let signed = text[..found.start].trim_end_matches('$').strip_suffix('-');
    let signed = signed.filter(|before| !before.ends_with(char::is_alphanumeric));
    Stated::read(&text[signed.map_or(found.start, str::len)..found.end])
}

impl Reader<'_> {
    /// `text` is tidy, and not blank. A program that has not `exited_cleanly` may be reporting its crash.
    pub fn read_in(self, text: &str, form: &AnswerForm, exited_cleanly: bool) -> Statement {
        let (cost, length) = (
            figure(form.cost_pattern.as_ref(), text),
            figure(form.length_pattern.as_ref(), text),
        );
        let groups: Option<Vec<Range<usize>>> =
            (form.path_pattern.as_ref()).map(|pattern| pattern.find(text).collect());
        let written = groups.as_ref().map(|groups| {
            let pieces: Vec<&str> = groups.iter().map(|group| &text[group.clone()]).collect();
            pieces.join("\n")
        });
        let written = written.as_deref().unwrap_or(text);
        // The path, and where it ends if it is a part of the text.
        let (said, end) = match form.path {
            _ if groups.as_ref().is_some_and(Vec::is_empty) => (Statement::Nothing, None),
            None if written.trim().is_empty() => {
                (Statement::Path(Attempt::no_moves(self.puzzle)), None)
            }
            None => (self.text(written), None),
            Some(Notation::Boards) => self.boards(written),
            Some(notation) => (self.moves(written, notation), None),
        };
        let matches = groups.as_ref().map(Vec::len);
        let end = (groups.and_then(|groups| groups.last().map(|group| group.end))).or(end);
        let has_moves = matches!(&said, Statement::Path(attempt) if attempt.moves.count() > 0 || attempt.reaches_goal && form.path == Some(Notation::Boards));
        let claim =
            (form.unsolvable_pattern.as_ref()).and_then(|pattern| pattern.find(text).last());
        if let Some(found) = claim
            && let line = line_around(text, found.clone())
            && !(has_moves && end.is_some_and(|end| end > line.end))
        {
            let is_beside_moves = if let Some(end) = end {
                has_moves && end > line.start
            } else {
                let around = [&text[..found.start], " ", &text[found.end..]].concat();
                let around = if form.path.is_some() {
                    &around
                } else {
                    &around[line.start.min(found.start)..]
                };
                matches!(self.text(around), Statement::Path(other) if other.moves.count() > 0)
            };
            return if is_beside_moves || claim::is_doubted(&text[line], exited_cleanly) {
                Statement::Unclear(NO_CLAIM)
            } else {
                Statement::Unsolvable
            };
        }
        let attempt = match said {
            Statement::Path(attempt) => attempt,
            Statement::Nothing => match self.text(text) {
                Statement::Unsolvable if form.unsolvable_pattern.is_none() => {
                    return Statement::Unsolvable;
                }
                // Two figures side by side, as in `0 0`, are no moves.
                Statement::Path(other)
                    if other.replay.legal_moves > 0 || other.moves.count() > 2 =>
                {
                    return Statement::Unclear(MISFIT);
                }
                // Figures with no moves answer a solved board, but boards include the start.
                _ if cost.or(length).is_some()
                    && form.path != Some(Notation::Boards)
                    && self.puzzle.start() == self.puzzle.goal() =>
                {
                    Attempt::no_moves(self.puzzle)
                }
                Statement::Nothing if cost.or(length).is_none() => return Statement::Nothing,
                _ => return Statement::Unclear(MISFIT),
            },
            other => return other,
        };
        let attempt = Attempt {
            stated_cost: cost.or(attempt.stated_cost),
            stated_length: length,
            ..attempt
        };
        // The pattern may have missed moves that are worded in another way.
        let has_unmatched_moves = |matches| {
            let paths = text
                .lines()
                .filter(|line| matches!(self.line(line), Line::Path(..)));
            paths.count() > matches
        };
        if !attempt.reaches_goal
            && length.is_some_and(|length| !length.counts(attempt.moves.count()))
            && matches.is_some_and(has_unmatched_moves)
        {
            return Statement::Unclear(MISFIT);
        }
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

    fn moves(self, text: &str, notation: Notation) -> Statement {
        let lines: Vec<String> = text.lines().map(plain_line).collect();
        let text = lines.join(" ");
        if text.trim_start().starts_with("-1") {
            return Statement::Nothing;
        }
        if words(&text).next().is_none() {
            return Statement::Path(Attempt::no_moves(self.puzzle));
        }
        // Among whole words, a lone letter may be no move, as in `u'Up'`.
        let has = |is_kind: fn(&str) -> bool| words(&text).any(is_kind);
        let is_mixed = || {
            has(|word| word.len() == 1 && word.starts_with(char::is_alphabetic))
                && has(|word| Direction::from_word(&word.to_lowercase()).is_some())
        };
        match Attempt::best(self.readings_as(&text, notation)) {
            Some(attempt) if !attempt.reaches_goal && is_mixed() => Statement::Unclear(MISFIT),
            attempt => attempt.map_or(Statement::Nothing, Statement::Path),
        }
    }

    fn boards(self, text: &str) -> (Statement, Option<usize>) {
        let drawn = Drawn::find(text, self.puzzle.shape());
        let (end, has_stray_rows) = (Some(drawn.end), drawn.has_stray_rows);
        if drawn.count() == 0 {
            return (Statement::Nothing, None);
        }
        let attempt = Attempt::new(self.puzzle, drawn.into_moves(self.puzzle));
        if has_stray_rows && !attempt.reaches_goal {
            return (
                Statement::Unclear("some of its rows make no whole board"),
                end,
            );
        }
        (Statement::Path(attempt), end)
    }
}

/// The whole lines that a match lies in.
fn line_around(text: &str, found: Range<usize>) -> Range<usize> {
    let matched = &text[found.clone()];
    let first = found.end - matched.trim_start().len();
    let last = first + matched.trim().len();
    let start = text[..first].rfind('\n').map_or(0, |at| at + 1);
    start..text[last..].find('\n').map_or(text.len(), |at| last + at)
}
