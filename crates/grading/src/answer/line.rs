//! The grammar of a line: a label, then moves with or without a cost, or a cost, or a claim, then a
//! remark. A line that does not fit it in full is passed over.

use super::attempt::Attempt;
use super::moves::is_separator;
use super::reader::Reader;
use super::stated::Stated;
use super::text::is_comment;
use super::words::{before_cost_words, is_claim, is_no_moves, labels_a_path, labels_an_answer};

/// Hardly any count of nodes is by chance a path of this many moves to the goal.
const TELLING_MOVES: usize = 4;

pub enum Line<'t> {
    Blank,
    /// A label with its answer on the next line.
    Label,
    PassedOver,
    Unsolvable,
    /// A number with a `$`, an `=` or a word for cost.
    Cost(Stated),
    /// A number that is no path to the goal, with its text and the tiles that it could be.
    Number(Stated, &'t str, Option<Attempt>),
    Moves {
        label: &'t str,
        text: &'t str,
        attempt: Attempt,
        /// Whether the cost is a bare number after the moves.
        is_cost_bare: bool,
    },
}

impl Reader<'_> {
    /// `line` is a [`plain_line`](super::text::plain_line).
    pub(super) fn line(self, line: &str) -> Line<'_> {
        if is_comment(line) || !line.contains(char::is_alphanumeric) && !is_no_moves(line) {
            return Line::Blank;
        }
        (self.without_remark(line))
            .or_else(|| self.with_remark(line))
            .unwrap_or(Line::PassedOver)
    }

    fn with_remark(self, line: &str) -> Option<Line<'_>> {
        let rest = before_remark(line)?;
        let said = self.without_remark(rest)?;
        // A cost with moves in brackets is not a cost alone.
        let has_moves = || {
            (self.path(line[rest.len()..].trim_matches(|c| is_separator(c) || c == '#')))
                .is_some_and(|it| it.replay.legal_moves > 2)
        };
        (!(matches!(said, Line::Cost(_) | Line::Number(..)) && has_moves())).then_some(said)
    }

    fn without_remark(self, line: &str) -> Option<Line<'_>> {
        let (rest, cost) = marked_cost(line).map_or((line, None), |(rest, it)| (rest, Some(it)));
        let (label, text) = split_label(rest)?;
        let moves = |attempt: Attempt| Line::Moves {
            label,
            text,
            is_cost_bare: attempt.stated_cost.is_some(),
            attempt: attempt.stating(cost),
        };
        if text.is_empty() {
            let is_known = labels_an_answer(label) || labels_a_path(label);
            return is_known.then(|| cost.map_or(Line::Label, Line::Cost));
        }
        // A dash separates moves, but before a number it is a sign.
        let is_signed = |word: &str| word.len() > 1 && word.starts_with('-') && word != "->";
        if text.split(' ').any(is_signed) {
            return None;
        }
        if is_no_moves(text) {
            return Some(moves(Attempt::no_moves(self.puzzle)));
        }
        if cost.is_some() {
            return self.path(text).map(moves);
        }
        let Some(number) = Stated::read(text) else {
            let claim = || is_claim(text).then_some(Line::Unsolvable);
            return self.path_and_cost(text).map(moves).or_else(claim);
        };
        let may_be_cost = labels_an_answer(label);
        match self.path_or_any_tiles(text) {
            Some(path) if labels_a_path(label) => Some(moves(path)),
            Some(path)
                if path.reaches_goal && (may_be_cost || path.moves.count() >= TELLING_MOVES) =>
            {
                Some(moves(path))
            }
            // A spreadsheet may have written a path as `45,236` or `45236.0`.
            _ if text.contains(['.', ','])
                && self
                    .path(&text.trim_end_matches(".0").replace(['.', ','], ""))
                    .is_some_and(|it| it.reaches_goal && it.moves.count() >= TELLING_MOVES) =>
            {
                None
            }
            // `5,6` is a list, unless a path can cost that.
            _ if text.contains(',') && number.units(self.puzzle.costs()).is_none() => {
                self.path(text).map(moves)
            }
            tiles => may_be_cost.then_some(Line::Number(number, text, tiles)),
        }
    }
}

/// The cost that ends a line, and what stands before it.
fn marked_cost(line: &str) -> Option<(&str, Stated)> {
    let body = line.trim_end_matches([')', ' ', '$']);
    let before = body.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
    let rest = before.trim_end_matches([' ', '$', '=', '>', ':']);
    let is_marked = before[rest.len()..].contains(['$', '=']) || line[body.len()..].contains('$');
    let rest = before_cost_words(rest).or(is_marked.then_some(rest))?;
    let cost = Stated::read(&body[before.len()..])?;
    // The colon of a label stays, as in `answer: $53`.
    let is_label = !rest.is_empty() && before[rest.len()..].trim_start().starts_with(':');
    let end = if is_label {
        before.rfind(':')? + 1
    } else {
        rest.len()
    };
    Some((
        line[..end].trim_end_matches([' ', ',', ';', '(', '-']),
        cost,
    ))
}

/// The words before the last colon, or the number of a step, and the rest.
fn split_label(line: &str) -> Option<(&str, &str)> {
    let numbered = || {
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let text = rest.strip_prefix(". ").or(rest.strip_prefix(") "))?;
        Some((&line[..line.len() - rest.len()], text))
    };
    let (label, text) = (line.rsplit_once(':').or_else(numbered)).unwrap_or(("", line));
    // A colon inside a remark ends no label.
    let is_in_remark = label.rfind('(') > label.rfind(')');
    (!is_in_remark).then_some((label, text.trim().trim_start_matches(['"', '\''])))
}

fn before_remark(line: &str) -> Option<&str> {
    let bracket = match line.chars().next_back()? {
        ')' => line.rfind('('),
        ']' => line.rfind('['),
        _ => None,
    };
    let start = line.find(" # ").or(line.find(" // ")).or(bracket)?;
    Some(line[..start].trim_end_matches([' ', '.', ',', ';'])).filter(|rest| !rest.is_empty())
}
