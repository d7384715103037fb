//! Writing HTML: templates, and users' text that stays text.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use tiles::characters::printable;

/// Displays a user's text so that it cannot become an element. It is not for attributes.
pub struct Text<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(self.0).chars().try_for_each(|c| match c {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            _ => f.write_char(c),
        })
    }
}

/// Only the template is searched for `{{slots}}`, never what is put in them.
pub fn write_template(
    out: &mut dyn Write,
    template: &str,
    mut write_slot: impl FnMut(&mut dyn Write, &str) -> io::Result<()>,
) -> io::Result<()> {
    let mut rest = template;
    while let Some((before, marked)) = rest.split_once("{{") {
        let (slot, after) = marked.split_once("}}").expect("each slot is closed");
        out.write_all(before.as_bytes())?;
        write_slot(out, slot)?;
        rest = after;
    }
    out.write_all(rest.as_bytes())
}

/// Writes a script without its indentation and its lines of comment. So no string
/// in one may span lines, and no line of code may start with `*` and a space.
pub fn write_source(out: &mut dyn Write, source: &str) -> io::Result<()> {
    code_in(source).try_for_each(|line| {
        let goes_on = line.ends_with(['{', '(', ',', ';']) && !line.contains("//");
        write!(
            out,
            "{}{}",
            tightened(line),
            if goes_on { "" } else { "\n" }
        )
    })
}

fn code_in(source: &str) -> impl Iterator<Item = &str> {
    let is_comment = |line: &str| {
        *line == *"*"
            || ["//", "/*", "* ", "*/"]
                .iter()
                .any(|mark| line.starts_with(mark))
    };
    let lines = source.lines().map(str::trim_start);
    lines.filter(move |line| !line.is_empty() && !is_comment(line))
}

/// Drops the spaces around punctuation, up to where a string or a pattern may start.
fn tightened(line: &str) -> String {
    let (code, rest) = line.split_at(line.find(['"', '\'', '`', '/']).unwrap_or(line.len()));
    let is_tight = |word: Option<char>| word.is_some_and(|c| ",=(){}:?&|;".contains(c));
    let kept = code.char_indices().filter(|&(at, c)| {
        c != ' '
            || !is_tight(code[..at].chars().next_back()) && !is_tight(code[at + 1..].chars().next())
    });
    kept.map(|(_, c)| c).chain(rest.chars()).collect()
}

/// Also drops the spaces after a style sheet's punctuation, so none of its strings may have those.
pub fn write_style(out: &mut dyn Write, style: &str) -> io::Result<()> {
    let words = style.split_inclusive(' ');
    let tight = words.map(|word| match word.as_bytes() {
        [.., b':' | b';' | b',' | b'{', b' '] => word.trim_end_matches(' '),
        _ => word,
    });
    code_in(&tight.collect::<String>()).try_for_each(|line| writeln!(out, "{line}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_loses_its_comments_and_keeps_its_code() {
        let mut out = Vec::new();
        let source = "// Why.\n\n/**\n * @param x\n */\nf(/** @type {T} */ (x));\n  let a = g(1, \"//, \");\n";
        write_source(&mut out, source).unwrap();
        assert_eq!(out, b"f(/** @type {T} */ (x));let a=g(1,\"//, \");\n");
    }

    #[test]
    fn a_style_sheet_keeps_the_spaces_that_matter() {
        let mut out = Vec::new();
        let style = "/* Why: so. */\na :is(b, c) { content: \" (\"; top: calc(1px + 2%); }\n";
        write_style(&mut out, style).unwrap();
        assert_eq!(out, b"a :is(b,c) {content:\" (\";top:calc(1px + 2%);}\n");
    }
}
