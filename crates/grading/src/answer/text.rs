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
pub fn plain_line(line: &str) -> Cow<'_, str> {
    fn trim(line: &str) -> &str {
        let line = line.trim_start_matches([' ', '"', '\'']);
        line.trim_end_matches([' ', '"', '\'', '.', '!', ',', ';'])
    }
    let line = without_bullet(line);
    let is_plain = |byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'*' | b'`' | b'_');
    if line.bytes().all(is_plain) {
        return trim(line).into();
    }
    // Between tiles, or words, an arrow to the right only separates them.
    let moves = line.rsplit(':').next().unwrap_or(line);
    let moves = moves.split(['=', '$']).next().unwrap_or(moves);
    let are_arrows_moves = line.contains(['↑', '↓', '←']) || !moves.contains(char::is_alphanumeric);
    // A narrow space stands only between the thousands of a number.
    let line = line.replace('\u{202f}', "");
    let plain = plain(&line);
    let characters = plain.chars().map(|c| match c {
        '↑' => 'U',
        '↓' => 'D',
        '←' => 'L',
        '→' if are_arrows_moves => 'R',
        '→' => '>',
        '€' | '£' | '¥' => '$',
        '。' => '.',
        '、' => ',',
        '*' | '`' | '_' => ' ',
        _ if c.is_whitespace() || c.is_control() => ' ',
        _ => c,
    });
    trim(&characters.collect::<String>()).to_owned().into()
}

/// `#3: 130` is an answer with its number, and no comment.
pub fn is_comment(line: &str) -> bool {
    line.starts_with("//")
        || (line.strip_prefix('#')).is_some_and(|rest| !rest.starts_with(char::is_numeric))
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
    let text = text.trim();
    let nothings = ["", "-", "--", "n/a", "#n/a", "na", "nan", "null"];
    text.len() < 5 && nothings.iter().any(|it| text.eq_ignore_ascii_case(it))
}

/// Whether a text is what a spreadsheet makes of a number of more than 15 digits.
pub fn is_rounded(text: &str) -> bool {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    text.len() > 15 && text.bytes().skip(15).all(|byte| byte == b'0') && is_digits(text)
        || text.get(1..2).is_some_and(|point| ".,".contains(point))
            && text.split_once("E+").is_some_and(|it| is_digits(it.1))
}
