//! Just enough reading of source code to find what it defines.

/// The words and punctuation of code in a C-like language, without comments, literals and `#` lines.
pub fn tokens(mut code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = code.chars().next() {
        let is_word_part = |c: char| c.is_alphanumeric() || c == '_';
        let line = || code.split_inclusive('\n').next().unwrap_or(code);
        let through = |start: usize, end: &str| {
            (code[start..].find(end)).map_or(code.len(), |at| start + at + end.len())
        };
        let length = if code.starts_with("/*") {
            through(2, "*/")
        } else if first == '#' && line()[1..].split_whitespace().take(2).eq(["if", "0"]) {
            through(1, "#else").min(through(1, "#endif"))
        } else if code.starts_with("//") {
            line().len()
        } else if first == '#' {
            // A comment that starts on the line may go on past it.
            line().find("/*").unwrap_or(line().len())
        } else if first == '"' || first == '\'' {
            literal_length(code, first)
        } else {
            let word = code.len() - code.trim_start_matches(is_word_part).len();
            let token = &code[..word.max(first.len_utf8())];
            tokens.extend((!first.is_whitespace()).then_some(token));
            token.len()
        };
        code = &code[length..];
    }
    tokens
}

/// A quote that its line never closes, as in a Rust lifetime, is no literal.
fn literal_length(code: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (index, c) in code.char_indices().skip(1) {
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '\n' => break,
            _ if c == quote => return index + 1,
            _ => {}
        }
    }
    1
}
