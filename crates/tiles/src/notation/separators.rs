//! What stands between the cells of a board, and between prices.

pub fn is_row_break(c: char) -> bool {
    matches!(c, '/' | ';' | '|' | '\n')
}

fn is_bracket(c: char) -> bool {
    matches!(c, '[' | ']' | '(' | ')' | '{' | '}')
}

/// Whether a character stands between the cells of a board, or the prices of a list.
pub fn splits_cells(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\r' | ',') || is_row_break(c) || is_bracket(c)
}

/// How many cells or prices the text holds.
pub fn numbers_in(word: &str) -> usize {
    if word.bytes().all(|byte| byte.is_ascii_digit()) {
        return usize::from(!word.is_empty());
    }
    let is_number = |part: &&str| !part.is_empty() && *part != "$";
    word.split(splits_cells).filter(is_number).count()
}
