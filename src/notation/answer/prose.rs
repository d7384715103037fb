//! The words and marks that people put in and around an answer.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::{Reading, no_moves};

/// Ways to say that a board cannot be solved, with all but the letters and single spaces gone.
const UNSOLVABLE: &[&str] = &[
    "unsolvable",
    "unsolveable",
    "unsolvible",
    "unsolvabel",
    "un solvable",
    "insolvable",
    "insoluble",
    "nonsolvable",
    "non solvable",
    "not solvable",
    "not solveable",
    "isnt solvable",
    "impossible",
    "not possible",
    "infeasible",
    "unreachable",
    "not reachable",
    "no solution",
    "no solutions",
    "nosolution",
    "no possible solution",
    "no valid solution",
    "no path",
    "cannot be solved",
    "can not be solved",
    "cant be solved",
    "cannot solve",
    "cannot be reached",
    "cant be reached",
    "no way to solve",
    "no way to reach",
    "not have a solution",
    "doesnt have a solution",
    "solution does not exist",
];

/// Words that take such a claim back, or show that a search merely gave up.
const DOUBTS: &[&str] = &[
    "or", "if", "whether", "maybe", "not", "isnt", "false", "than", "time", "timeout", "limit",
    "memory",
];

const NO_MOVES: &[&str] = &[
    "already solved",
    "solved already",
    "no moves",
    "no moves needed",
    "empty",
    "solved",
];

const COST_LABELS: &[&str] = &[
    "cost", "costs", "costing", "total", "price", "dollars", "usd",
];

const OTHER_LABELS: &[&str] = &[
    "answer", "ans", "solution", "result", "path", "move", "moves", "steps", "tile", "tiles",
    "sequence", "optimal", "best", "least", "lowest", "cheapest", "min", "minimum", "minimal",
    "the", "my", "is", "of", "for", "with", "and", "then", "in", "solvable",
];

/// The text with plain characters for fancy ones, and no quotes or full stop around it.
pub fn tidy(text: &str) -> Cow<'_, str> {
    fn trim(text: &str) -> &str {
        text.trim_start_matches([' ', '"', '\'', '`', '*'])
            .trim_end_matches([' ', '"', '\'', '`', '*', '.', '!', ',', ';'])
    }
    if text
        .bytes()
        .fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'))
    {
        return trim(text).into();
    }
    let uncoloured = anstream::adapter::strip_str(text).to_string();
    let plain: String = uncoloured
        .nfkc()
        .filter_map(|c| match c {
            '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'
            | '\u{feff}' => None,
            '‘' | '’' => Some('\''),
            '“' | '”' | '„' => Some('"'),
            '‐'..='―' | '−' => Some('-'),
            '€' | '£' => Some('$'),
            '↑' => Some('U'),
            '↓' => Some('D'),
            '←' => Some('L'),
            // Between numbers this arrow only separates them.
            '→' if text.contains(['↑', '↓', '←']) || !text.contains(char::is_alphanumeric) => {
                Some('R')
            }
            '→' => Some('>'),
            _ if c.is_whitespace() => Some(' '),
            _ => Some(c),
        })
        .collect();
    trim(&plain).to_owned().into()
}

/// Whether there are letters that are neither tiles nor directions.
pub fn has_words(text: &str) -> bool {
    text.bytes()
        .any(|byte| matches!(byte | 0x20, b'g'..=b'k' | b'm'..=b'q' | b's' | b't' | b'v'..=b'z'))
}

/// Whether a cell holds what people write in place of leaving it empty.
pub fn is_placeholder(text: &str) -> bool {
    ["-", "--", "?", "n/a", "#n/a", "na", "nan", "null"]
        .iter()
        .any(|nothing| text.eq_ignore_ascii_case(nothing))
}

/// The words in lower case, split by single spaces.
fn letters(text: &str) -> String {
    let text = text.to_lowercase().replace('\'', "");
    let words: Vec<&str> = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    words.join(" ")
}

/// What comes before a comment or before closing words in brackets, and that remark.
pub fn split_remark(text: &str) -> Option<(&str, &str)> {
    let comment = [" #", "\t#", " //", "\t//"]
        .into_iter()
        .filter_map(|mark| text.find(mark));
    let aside = text
        .rfind('(')
        .filter(|&at| text.trim_end_matches([' ', '.']).ends_with(')') && has_words(&text[at..]));
    let (answer, remark) = text.split_at(comment.min().or(aside)?);
    let hedges = |word: &str| matches!(word, "or" | "unsolvable");
    (!letters(remark).split(' ').any(hedges)).then_some((answer, remark))
}

/// Whether the text says "unsolvable" and nothing more.
pub fn is_unsolvable_alone(text: &str) -> bool {
    text.len() < 40 && !text.contains('?') && UNSOLVABLE.contains(&letters(text).as_str())
}

/// The readings of a text that is a claim in words, and no path or cost.
pub fn read_phrase(text: &str) -> Option<Vec<Reading>> {
    if text.len() > 400 {
        return None;
    }
    let words = letters(text);
    if text == "-1" || matches!(words.as_str(), "inf" | "infinity" | "infinite") {
        return Some(vec![Reading::Unsolvable]);
    }
    if words == "none" {
        return Some(vec![Reading::Unsolvable, no_moves(None)]);
    }
    if NO_MOVES.contains(&words.as_str()) {
        return Some(vec![no_moves(None)]);
    }
    let before_zero = words.strip_suffix(" cost 0").or(words.strip_suffix(" 0"));
    if before_zero.is_some_and(|words| words == "none" || NO_MOVES.contains(&words)) {
        return Some(vec![no_moves(Some(0))]);
    }
    let words = format!(" {words} ");
    let (before, after) = UNSOLVABLE.iter().find_map(|phrase| {
        let (before, after) = words.split_once(phrase)?;
        (before.ends_with(' ') && after.starts_with(' ')).then_some((before, after))
    })?;
    // A reason may follow the claim, and may well hold a `not`.
    let after = after
        .split(' ')
        .filter(|word| !matches!(*word, "not" | "isnt"));
    let is_doubted = before
        .split(' ')
        .chain(after)
        .any(|word| DOUBTS.contains(&word));
    (!is_doubted).then(|| vec![Reading::Unsolvable])
}

/// Turns `Path: 5 6 (2 moves), total cost: 9` into `5 6 (), $ $: 9`.
pub fn without_labels(text: &str) -> String {
    let is_one_of =
        |labels: &[&str], word: &str| labels.iter().any(|label| word.eq_ignore_ascii_case(label));
    let states_cost = text.contains(['$', '='])
        || text
            .split(|c: char| !c.is_ascii_alphabetic())
            .any(|word| is_one_of(COST_LABELS, word));
    let mut kept = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_alphabetic()) {
        kept.push_str(&rest[..start]);
        let length = rest[start..]
            .bytes()
            .take_while(u8::is_ascii_alphabetic)
            .count();
        let word = &rest[start..start + length];
        rest = &rest[start + length..];
        if is_one_of(COST_LABELS, word) {
            // In `with a cost of`, the `a` is no tile.
            if kept.ends_with("  a ") {
                kept.truncate(kept.len() - 2);
            }
            kept.push('$');
        } else if is_one_of(OTHER_LABELS, word) {
            let after_label = rest.trim_start().strip_prefix([':', '=']);
            if after_label.is_none() && is_one_of(&["moves", "steps"], word) {
                drop_count(&mut kept, states_cost);
            }
            kept.push(' ');
            rest = after_label.unwrap_or(rest);
        } else {
            kept.push_str(word);
        }
    }
    kept.push_str(rest);
    kept.replace("( )", "")
}

/// Takes the `19` of `19 moves` off the end, unless it is all that the answer says.
fn drop_count(kept: &mut String, states_cost: bool) {
    let before = kept
        .trim_end()
        .trim_end_matches(|c: char| c.is_ascii_digit());
    let is_short = kept.len() - before.len() <= 5;
    if is_short
        && (before.ends_with('(') || states_cost && !before.trim_end().ends_with(['$', '=']))
    {
        kept.truncate(before.len());
    }
}
