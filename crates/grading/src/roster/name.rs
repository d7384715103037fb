//! The ways in which one name may be written.

use tiles::characters::is_invisible;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A longer text is no name, and is not tried in every order.
const MOST_WORDS: usize = 12;

/// Equal for names that differ only in case, Unicode form, the white space and commas between their
/// words, or in which end comes first. [`Roster`](super::Roster) also joins and splits words.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NameKey(String);

impl NameKey {
    pub fn new(name: &str) -> Self {
        let orders = orders(&fold(name), |words| words.join(" "));
        Self(orders.into_iter().min().unwrap_or_default())
    }
}

/// A name as it is shown: composed, with single spaces and nothing invisible.
pub fn tidy(name: &str) -> String {
    let visible = name.replace(is_invisible, "");
    let words: Vec<&str> = visible.split_whitespace().collect();
    words.join(" ").nfc().collect()
}

/// Text without its case, in one Unicode form.
pub(super) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.trim().to_ascii_lowercase();
    }
    let visible: String = text.nfkd().filter(|&c| !is_invisible(c)).collect();
    // By way of capitals, ß meets ss and ı meets i. İ leaves its dot behind.
    let lower = visible.trim().to_uppercase().to_lowercase();
    lower.replace('ς', "σ").replace("i\u{307}", "i")
}

/// The name with no spacing, starting from each of its words in turn.
pub(super) fn spellings(name: &str) -> Vec<String> {
    orders(&fold(name), |words| run_together(words.iter().copied()))
}

/// A spelling without its punctuation.
pub(super) fn letters(spelling: &str) -> String {
    run_together(spelling.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c)))
}

/// Only the accents of Latin, Greek and Cyrillic: other scripts' marks make other letters.
pub(super) fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}')
}

fn orders(folded: &str, join: impl Fn(&[&str]) -> String) -> Vec<String> {
    let words = folded.split(|c: char| c.is_whitespace() || matches!(c, ',' | '،' | '、'));
    let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let count = if words.len() > MOST_WORDS {
        1
    } else {
        words.len()
    };
    let next = |_| {
        let order = join(&words);
        words.rotate_left(1);
        order
    };
    (0..count).map(next).collect()
}

/// Numbers stay apart, since `1 12` is not `11 2`.
fn run_together<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut text = String::new();
    for word in words {
        if text.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            text.push(' ');
        }
        text.push_str(word);
    }
    text
}
