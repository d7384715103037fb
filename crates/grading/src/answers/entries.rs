//! The entries that a student was asked, in their order, and the ids that name them.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::answer::{Answer, AnswerForm, Reader, Statement};
use crate::judge::{ProblemSet, Question, Rules};

/// Longer than any id that is written loosely, or inside a heading.
const MAX_LOOSE_LENGTH: usize = 400;

/// The places of a set's ids. The sets of all students have the same.
#[derive(Default)]
pub struct Ids {
    exact: FxHashMap<String, usize>,
    /// `None` where several ids are alike.
    loose: FxHashMap<String, Option<usize>>,
    /// Whether a number may be an id, so that it cannot be taken for a position.
    pub has_numbers: bool,
}

pub struct Entries<'a> {
    /// Each with whether it is marked. One that `--only` left out still has its place in a file.
    pub all: Vec<(&'a Question, bool)>,
    pub are_all_marked: bool,
    pub ids: &'a Ids,
    pub rules: &'a Rules,
    pub form: Option<&'a AnswerForm>,
}

fn in_order(set: &ProblemSet) -> Vec<(&Question, bool)> {
    let mut marked = set.questions.iter().map(|question| (question, true));
    let mut all = Vec::with_capacity(marked.len() + set.left_out.len());
    for (place, question) in &set.left_out {
        all.extend(marked.by_ref().take(place.saturating_sub(all.len())));
        all.push((question, false));
    }
    all.extend(marked);
    all
}

impl Ids {
    pub fn of(set: &ProblemSet) -> Self {
        let (mut ids, all) = (Self::default(), in_order(set));
        // An entry that repeats an id is invalid, and must not take the valid one's answers.
        for is_valid in [true, false] {
            for (entry, (question, _)) in all.iter().enumerate() {
                if question.puzzle.is_ok() == is_valid && !ids.exact.contains_key(&question.id) {
                    ids.exact.insert(question.id.clone(), entry);
                    let alike = ids.loose.entry(loosen(&question.id));
                    alike
                        .and_modify(|alike| *alike = None)
                        .or_insert(Some(entry));
                }
            }
        }
        ids.loose.remove("");
        ids.has_numbers = ids.exact.keys().any(|id| is_number(id));
        ids
    }

    /// The entry with this id, or the only one whose id differs just in case, spacing or zeros.
    pub fn find(&self, text: &str) -> Option<usize> {
        match self.exact.get(text) {
            Some(&entry) => Some(entry),
            None if text.len() > MAX_LOOSE_LENGTH => None,
            None => *self.loose.get(&loosen(text))?,
        }
    }

    /// The one entry that a heading names, as `48211: Your answer to p3 (2 points)` does. An id that
    /// is a number, or one letter, must follow a word such as `puzzle`.
    pub fn named_in(&self, heading: &str) -> Option<usize> {
        let heading = &heading[..heading.floor_char_boundary(MAX_LOOSE_LENGTH)];
        // Chinese and Japanese put no spaces around an id.
        let is_break = |c: char| !c.is_alphanumeric() && !"-_.".contains(c) || c >= '\u{2e80}';
        let words = heading
            .split(is_break)
            .map(|word| word.trim_matches(['.', '-']));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let mut named = words.iter().enumerate().filter_map(|(at, word)| {
            let is_announced = at > 0 && announces(words[at - 1]);
            let is_plain = word.len() > 1 && !is_number(word);
            let numbered = || self.find(word.strip_prefix(['q', 'Q']).filter(|it| is_number(it))?);
            self.find(word)
                .filter(|_| is_plain || is_announced)
                .or_else(numbered)
        });
        let only = || {
            named
                .next()
                .filter(|&first| named.all(|entry| entry == first))
        };
        self.find(heading).or_else(only)
    }
}

impl<'a> Entries<'a> {
    pub fn new(
        set: &'a ProblemSet,
        ids: &'a Ids,
        rules: &'a Rules,
        form: Option<&'a AnswerForm>,
    ) -> Self {
        Self {
            all: in_order(set),
            are_all_marked: set.left_out.is_empty(),
            ids,
            rules,
            form,
        }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The reader for this entry or, if that is invalid, for the nearest valid one.
    pub fn reader(&self, entry: usize) -> Option<Reader<'a>> {
        let (before, after) = self.all.split_at(entry.min(self.all.len()));
        let mut nearest = after.iter().chain(before.iter().rev());
        let puzzle = nearest.find_map(|(question, _)| question.puzzle.as_ref().ok())?;
        Some(self.rules.reader(puzzle))
    }

    /// Whether a line fits the grammar.
    pub fn fits(&self, line: &str, entry: usize) -> bool {
        self.reader(entry).is_some_and(|reader| reader.fits(line))
    }

    pub fn read(&self, answer: Answer<'_>, entry: usize) -> Statement {
        match (&self.all[entry].0.puzzle, self.form) {
            (Ok(puzzle), Some(form)) if answer.cost.is_empty() => {
                self.rules.reader(puzzle).read_in(answer.text, form)
            }
            (Ok(puzzle), _) => self.rules.reader(puzzle).read(answer),
            (Err(_), _) => Statement::Nothing,
        }
    }

    /// Whether an answer is a path of one move or more from this entry's start to its goal.
    pub fn is_solved_by(&self, answer: Answer<'_>, entry: usize) -> bool {
        matches!(self.read(answer, entry), Statement::Path(path) if path.reaches_goal && path.moves.count() > 0)
    }
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a word is one that people put before an id.
pub fn announces(word: &str) -> bool {
    let words = "puzzle question problem entry board answer response case test task id solve";
    words
        .split(' ')
        .any(|known| word.eq_ignore_ascii_case(known))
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
