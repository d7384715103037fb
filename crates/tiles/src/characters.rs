//! The characters that cannot be seen, and those that would steer whatever shows them.

use std::borrow::Cow;

/// Takes no room, so that whoever typed or pasted it does not know that it is there.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2065}' | '\u{feff}')
        || reorders_text(c)
}

/// Drives a terminal, or changes the order in which text is shown.
pub fn is_steering(c: char) -> bool {
    c.is_control() || reorders_text(c)
}

fn reorders_text(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with some characters spelled out, as in `\u{1b}`.
pub fn escape(text: &str, needs_escape: impl Fn(char) -> bool) -> Cow<'_, str> {
    let is_plain = |plain, byte| plain & matches!(byte, b' '..=b'~');
    if text.bytes().fold(true, is_plain) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if needs_escape(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped.into()
}

/// A user's text on one line, with nothing in it that drives a terminal or that XML forbids.
pub fn printable(text: &str) -> Cow<'_, str> {
    escape(text, |c| {
        is_steering(c) && c != '\t' || matches!(c, '\u{fffe}' | '\u{ffff}')
    })
}

/// A header without its case, spaces and punctuation: `Tile Costs` and `tile_costs` are `tilecosts`.
pub fn header_name(cell: &str) -> String {
    cell.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
