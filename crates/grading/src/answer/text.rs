//! The marks that terminals, word processors and Markdown put in and around an answer.

use std::borrow::Cow;

use formats::without_terminal_codes;
use tiles::notation::plain;

/// The text as a task's patterns see it: with no terminal codes, and `\n` for every line end.
pub fn tidy(text: &str) -> Cow<'_, str> {
    let is_plain = |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\n');
    if text.bytes().fold(true, is_plain) {
        return text.into();
    }
    let text = without_terminal_codes(text).replace("\r\n", "\n");
    text.replace('\r', "\n").replace('\u{feff}', "").into()
}

/// One line in plain characters, with letters for arrows and `$` for any currency.
pub fn plain_line(line: &str) -> String {
    // Between tiles, or words, an arrow to the right only separates them.
    let are_arrows_moves =
        line.contains(['↑', '↓', '←']) || !line.contains(|c: char| c.is_ascii_alphanumeric());
    let plain = plain(line);
    let characters = plain.chars().map(|c| match c {
        '↑' => 'U',
        '↓' => 'D',
        '←' => 'L',
        '→' if are_arrows_moves => 'R',
        '→' => '>',
        '€' | '£' | '¥' => '$',
        '。' => '.',
        '、' => ',',
        '*' | '`' | '_' | '\\' => ' ',
        _ if c.is_whitespace() || c.is_control() => ' ',
        _ => c,
    });
    let mut line = String::with_capacity(line.len());
    for c in characters {
        // Chinese and Japanese put no space between their words and a move.
        let meets = |one: char, other: char| one.is_ascii_alphanumeric() && other >= '\u{2e80}';
        if line.ends_with(|last| meets(last, c) || meets(c, last)) {
            line.push(' ');
        }
        line.push(c);
    }
    let line = line.trim_start_matches([' ', '"', '\'']);
    line.trim_end_matches([' ', '"', '\'', '.', '!', ',', ';'])
        .to_owned()
}

/// A line without the bullet of a list.
pub fn without_bullet(line: &str) -> &str {
    let line = line.trim();
    line.strip_prefix(['-', '–', '•', '*'])
        .filter(|rest| rest.starts_with(char::is_whitespace))
        .map_or(line, str::trim_start)
}

/// Whether a cell holds what people write in place of leaving it empty.
pub fn is_placeholder(text: &str) -> bool {
    ["", "-", "--", "?", "n/a", "#n/a", "na", "nan", "null"]
        .iter()
        .any(|nothing| text.trim().eq_ignore_ascii_case(nothing))
}

/// A regular expression that is compiled when it is first used.
macro_rules! pattern {
    ($name:ident, $($text:tt)+) => {
        static $name: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(&format!($($text)+)).expect("the pattern is valid")
        });
    };
}
pub(super) use pattern;
