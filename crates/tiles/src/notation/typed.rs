//! Undoes what word processors and PDFs do to typed text.

use std::borrow::Cow;

use crate::characters::is_invisible;

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// The text with plain spaces, dashes, quotes and digits, and without invisible characters.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let plain = |c: char| match c {
        _ if is_invisible(c) => None,
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '‘' | '’' | '‚' => Some('\''),
        '“' | '”' | '„' | '«' | '»' => Some('"'),
        '×' => Some('x'),
        '∗' => Some('*'),
        // The full-width forms of ASCII.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(plain).collect()
}

/// What stands inside a pair of quotes, or inside the `="…"` or after the `'` with which people
/// make a spreadsheet keep text as it is.
pub fn unquoted(text: &str) -> &str {
    let trimmed = text.trim_ascii();
    let formula = trimmed.strip_prefix('=').unwrap_or(trimmed);
    match formula.strip_prefix(QUOTES) {
        None => text,
        Some(rest) => match rest.strip_suffix(QUOTES) {
            Some(inside) => inside,
            None => text.strip_prefix('\'').unwrap_or(text),
        },
    }
}
