//! Text that a program meant for a terminal, made fit to compare or to show.

/// More than any right line has.
const MOST_CHARACTERS_SHOWN: usize = 120;

/// One line in which every character can be seen: spaces at either end are `·`, and all that is not
/// printable ASCII is escaped, as a look-alike letter may be the whole difference.
pub fn visible(line: &str) -> String {
    let is_edge = [' ', '\n', '\r', '\t'];
    let inside =
        line.len() - line.trim_start_matches(is_edge).len()..line.trim_end_matches(is_edge).len();
    let mut shown = String::new();
    for (count, (index, c)) in line.char_indices().enumerate() {
        match c {
            _ if count == MOST_CHARACTERS_SHOWN => return shown + "…",
            ' ' if !inside.contains(&index) => shown.push('·'),
            ' '..='~' => shown.push(c),
            '\0' => shown.push_str("\\0"),
            '\x1b' => shown.push_str("\\e"),
            _ => shown.extend(c.escape_default()),
        }
    }
    shown
}
