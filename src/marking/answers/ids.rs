//! Finds the entry that a student's text names.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::submission::Remark;
use crate::judge::ProblemSet;
use crate::judge::quote;

/// Longer than any id that is written loosely, or inside a question.
const MAX_LOOSE_LENGTH: usize = 400;

pub struct Ids<'a> {
    problem_set: &'a ProblemSet,
    exact: FxHashMap<&'a str, usize>,
    /// `None` where several ids are alike.
    loose: FxHashMap<String, Option<usize>>,
    has_hidden: bool,
    /// Whether a number may be an id, so that it cannot be taken for a position.
    pub has_numbers: bool,
    /// The same, for a number after a `Q`.
    pub has_q_numbers: bool,
}

impl<'a> Ids<'a> {
    pub fn of(problem_set: &'a ProblemSet) -> Self {
        let (mut exact, mut loose) = (FxHashMap::default(), FxHashMap::default());
        // An entry that repeats an id is invalid, and must not take the valid one's answers.
        for is_valid in [true, false] {
            for (entry, question) in problem_set.questions.iter().enumerate() {
                if question.puzzle.is_ok() == is_valid && !exact.contains_key(question.id.as_str())
                {
                    exact.insert(question.id.as_str(), entry);
                    let alike = loose.entry(loosen(&question.id));
                    alike
                        .and_modify(|alike| *alike = None)
                        .or_insert(Some(entry));
                }
            }
        }
        loose.remove("");
        Self {
            has_hidden: problem_set.questions.iter().any(|question| question.hidden),
            has_numbers: exact.keys().any(|id| id.parse::<usize>().is_ok()),
            has_q_numbers: loose.keys().any(|id| {
                id.strip_prefix('q')
                    .is_some_and(|number| number.parse::<usize>().is_ok())
            }),
            problem_set,
            exact,
            loose,
        }
    }

    pub fn entries(&self) -> usize {
        self.problem_set.questions.len()
    }

    pub fn id(&self, entry: usize) -> &'a str {
        &self.problem_set.questions[entry].id
    }

    /// The entry with this id, or the only one whose id differs just in case, spacing or zeros.
    pub fn find(&self, text: &str) -> Option<usize> {
        match self.exact.get(text) {
            Some(&entry) => Some(entry),
            None if text.len() > MAX_LOOSE_LENGTH => None,
            None => *self.loose.get(&loosen(text))?,
        }
    }

    /// As [`Self::find`], and quicker if the entry is the `likely` one.
    pub fn find_expecting(&self, text: &str, likely: usize) -> Option<usize> {
        match self.problem_set.questions.get(likely) {
            Some(question) if question.id == text && question.puzzle.is_ok() => Some(likely),
            _ => self.find(text),
        }
    }

    /// The only entry that a form's question names, as in `Your answer to p3 (2 points)`.
    pub fn find_within(&self, question: &str) -> Option<usize> {
        let question = &question[..question.floor_char_boundary(MAX_LOOSE_LENGTH)];
        let is_break = |c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_' | '.');
        let named = |text: &str| -> Vec<usize> {
            let words = text
                .split(is_break)
                .map(|word| word.trim_matches(['.', '-']));
            // `a` and `2` are ordinary words too, so they count only where they open the question,
            // or follow a word that announces them.
            let mut before = "puzzle";
            let mut entries = Vec::new();
            for word in words.filter(|word| !word.is_empty()) {
                let is_ordinary = word.len() == 1 || word.parse::<u64>().is_ok();
                if !is_ordinary || announces(before) {
                    entries.extend(
                        self.find(word)
                            .or_else(|| self.find(word.strip_prefix(['q', 'Q'])?)),
                    );
                }
                before = word;
            }
            entries.sort_unstable();
            entries.dedup();
            entries
        };
        let mut parts = question
            .split(['(', ')', '[', ']', ':', '\n'])
            .map(str::trim);
        let head = parts.clone().next().unwrap_or_default();
        let only = |entries: Vec<usize>| (entries.len() == 1).then(|| entries[0]);
        (self.find(head).or_else(|| only(named(head))))
            .or_else(|| parts.find_map(|part| self.find(part)))
            .or_else(|| only(named(question)))
    }

    /// Reports an id that no entry has.
    pub fn unknown(&self, place: &str, id: &str) -> Remark {
        let remark =
            |id: &str| format!("{place}: the set has no entry {id}, so this answer was left out");
        if id.is_empty() {
            return format!("{place}: this answer has no id, so it was left out").into();
        }
        // With its cells out of place, a row has an answer or a board where its id should be.
        let could_be_secret =
            self.has_hidden && (id.contains([' ', '$', '=']) || could_be_answer(id));
        Remark {
            for_instructor: remark(&quote(id)),
            for_student: Some(if could_be_secret {
                remark("with this id")
            } else {
                remark(&quote(id))
            }),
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
