//! Text with names in braces, such as `{board}`. Any other brace is text, and so is `${NAME}`.

use tiles::diagnostic::did_you_mean;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    Name(&'a str),
}

pub fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let found = text.match_indices('{').find_map(|(at, _)| {
            let name = name_at_start(&text[at + 1..])?;
            (!text[..at].ends_with('$')).then_some((at, name))
        });
        let (piece, length) = match found {
            Some((0, name)) => (Piece::Name(name), name.len() + 2),
            Some((at, _)) => (Piece::Text(&text[..at]), at),
            None => (Piece::Text(text), text.len()),
        };
        text = &text[length..];
        (length > 0).then_some(piece)
    })
}

fn name_at_start(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || "_-.".contains(c));
    let is_name = rest.starts_with('}') && text.starts_with(|c: char| c.is_ascii_alphabetic());
    is_name.then(|| &text[..text.len() - rest.len()])
}

pub fn names(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter_map(|piece| match piece {
        Piece::Name(name) => Some(name),
        Piece::Text(_) => None,
    })
}

/// Puts in each name's value, which is not looked at again. A name with no value stays as it is.
pub fn fill(text: &str, mut value: impl FnMut(&str) -> Option<String>) -> String {
    let mut filled = String::new();
    for piece in pieces(text) {
        match piece {
            Piece::Text(text) => filled += text,
            Piece::Name(name) => filled += &value(name).unwrap_or_else(|| format!("{{{name}}}")),
        }
    }
    filled
}

/// Fails, with the cause and the fix, on a name that is not among those `known`.
pub fn check(text: &str, known: &[&str]) -> Result<(), String> {
    let Some(name) = names(text).find(|name| !known.contains(name)) else {
        return Ok(());
    };
    let fix = did_you_mean(name, known.iter().copied())
        .unwrap_or_else(|| format!("use {{{}}}", known.join("}, {")));
    Err(format!("`{{{name}}}` is not a placeholder here; {fix}"))
}

/// Fails on a `\n` that TOML's single quotes have kept as two characters.
pub fn check_line_ends(text: &str) -> Result<(), String> {
    if text.contains("\\n") && !text.contains('\n') {
        let message = "in single quotes `\\n` is not a line end; put this text in double quotes";
        return Err(message.to_owned());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_in_braces_is_filled_and_its_value_is_left_alone() {
        let value = |name: &str| (name == "a").then(|| "{a}!".to_owned());
        assert_eq!(
            fill(r#"{"k": {{a}}} ${a} {b} {} {a"#, value),
            r#"{"k": {{a}!}} ${a} {b} {} {a"#
        );
    }
}
