//! Finds the entry that a student's text names.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::entries::Entries;
use crate::judge::quote;

/// Longer than any id that is written loosely, or inside a question.
const MAX_LOOSE_LENGTH: usize = 400;

/// The places of a set's ids. The sets of all students have the same.
#[derive(Default)]
pub struct Index {
    exact: FxHashMap<String, usize>,
    /// `None` where several ids are alike.
    loose: FxHashMap<String, Option<usize>>,
    has_hidden: bool,
    /// Whether a number may be an id, so that it cannot be taken for a position.
    pub has_numbers: bool,
    /// The same, for a number after a `Q`.
    pub has_q_numbers: bool,
}

impl Index {
    pub fn of(entries: &Entries<'_>) -> Self {
        let mut index = Self::default();
        // An entry that repeats an id is invalid, and must not take the valid one's answers.
        for is_valid in [true, false] {
            for (entry, asked) in entries.all.iter().enumerate() {
                if asked.puzzle.is_some() == is_valid && !index.exact.contains_key(asked.id) {
                    index.exact.insert(asked.id.to_owned(), entry);
                    let alike = index.loose.entry(loosen(asked.id));
                    alike
                        .and_modify(|alike| *alike = None)
                        .or_insert(Some(entry));
                }
            }
        }
        index.loose.remove("");
        let is_number = |id: &str| id.parse::<usize>().is_ok();
        index.has_hidden = entries
            .problem_set
            .questions
            .iter()
            .any(|question| question.hidden);
        index.has_numbers = index.exact.keys().any(|id| is_number(id));
        index.has_q_numbers =
            (index.loose.keys()).any(|id| id.strip_prefix('q').is_some_and(is_number));
        index
    }
}

pub struct Ids<'a> {
    pub entries: &'a Entries<'a>,
    pub index: &'a Index,
}

impl Ids<'_> {
    /// The entry with this id, or the only one whose id differs just in case, spacing or zeros.
    pub fn find(&self, text: &str) -> Option<usize> {
        match self.index.exact.get(text) {
            Some(&entry) => Some(entry),
            None if text.len() > MAX_LOOSE_LENGTH => None,
            None => *self.index.loose.get(&loosen(text))?,
        }
    }

    /// As [`Self::find`], and quicker if the entry is the `likely` one.
    pub fn find_expecting(&self, text: &str, likely: usize) -> Option<usize> {
        match self.entries.all.get(likely) {
            Some(asked) if asked.id == text && asked.puzzle.is_some() => Some(likely),
            _ => self.find(text),
        }
    }

    /// The entry that a form's question names, as in `48211: Your answer to p3 (2 points)`: that of the
    /// first part of it that names just one.
    pub fn find_within(&self, question: &str) -> Option<usize> {
        let question = &question[..question.floor_char_boundary(MAX_LOOSE_LENGTH)];
        // Chinese and Japanese put no spaces around an id.
        let is_break =
            |c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_' | '.') || c >= '\u{2e80}';
        let named_in = |part: &str, is_plain: bool| {
            let words = part
                .split(is_break)
                .map(|word| word.trim_matches(['.', '-']));
            let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            // `a` and `2` are ordinary words too, so those that are announced come first.
            let is_marked = |at: usize| {
                words[at].len() > 1 && words[at].parse::<u64>().is_err()
                    || at > 0 && announces(words[at - 1])
                    || !is_plain
                        && (at == 0
                            || at + 1 == words.len()
                            || words.len() > 4 && words[at].parse::<u64>().is_ok())
            };
            let find = |word: &str| {
                self.find(word)
                    .or_else(|| self.find(word.strip_prefix(['q', 'Q'])?))
            };
            let mut entries = (0..words.len())
                .filter(|&at| is_marked(at))
                .filter_map(|at| find(words[at]));
            entries
                .next()
                .filter(|&first| entries.all(|entry| entry == first))
        };
        let parts = || {
            question
                .split(['(', ')', '[', ']', ':', ',', '\n'])
                .map(str::trim)
        };
        // A quiz puts its own number for a question first.
        let is_number = |part: &str| part.parse::<u64>().is_ok();
        (self.find(question))
            .or_else(|| {
                parts().find_map(|part| {
                    self.find(part)
                        .filter(|_| !is_number(part))
                        .or_else(|| named_in(part, true))
                })
            })
            .or_else(|| parts().find_map(|part| named_in(part, false)))
    }

    /// Tells of an answer under an id that no entry has.
    pub fn unknown(&self, file: &str, line: u32, id: &str) -> String {
        // With its cells out of place, a row has an answer or a board where its id should be.
        let could_be_secret =
            self.index.has_hidden && (id.contains([' ', '$', '=']) || could_be_answer(id));
        match id {
            "" => format!("{file}:{line}: this answer has no id"),
            _ if could_be_secret => format!("{file}:{line}: the set has no entry with this id"),
            _ => format!("{file}:{line}: the set has no entry {}", quote(id)),
        }
    }
}

/// Whether a word is one that people put before an id.
pub fn announces(word: &str) -> bool {
    let words = [
        "puzzle", "question", "problem", "entry", "board", "answer", "response", "case", "test",
        "task", "id", "for", "to",
    ];
    words.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// Whether a text has no letters but those of tiles and directions.
pub fn could_be_answer(text: &str) -> bool {
    text.chars()
        .all(|c| !c.is_alphabetic() || c.is_ascii_hexdigit() || "ulrULR".contains(c))
}

/// An id as it may come back from a student or a spreadsheet: `Week_3` as `week 3`, `007` as `7.0`.
fn loosen(id: &str) -> String {
    let id: String = id.nfkc().flat_map(char::to_lowercase).collect();
    let id = id
        .strip_suffix(".0")
        .unwrap_or(&id)
        .trim_end_matches(['.', ':']);
    let mut loose = String::with_capacity(id.len());
    for word in id
        .split([' ', '_', '-', '#'])
        .filter(|word| !word.is_empty())
    {
        let is_digit = |c: char| c.is_ascii_digit();
        if loose.ends_with(is_digit) && word.starts_with(is_digit) {
            loose.push('-');
        }
        match word.parse::<u64>() {
            Ok(number) => loose.push_str(&number.to_string()),
            Err(_) => loose.push_str(word),
        }
    }
    loose
}
