//! Command lines, such as `java Puzzle 7418362 5 3 5 2 3 7 19 12 4`.

use tiles::Diagnostic;
use tiles::diagnostic::quoted;
use tiles::notation::{Width, read_width, splits_cells};

use crate::Source;
use crate::sets::entry::{Draft, Key};
use crate::source::has_extension;

const PROMPTS: [&str; 3] = ["$", "%", ">"];
const PROGRAMS: &str = "java Puzzle puzzlebatch python python3 py node ruby cargo dotnet go time";
/// The flags of `solve` that take a value and leave the puzzle as it is.
const SEARCH_FLAGS: [&str; 3] = ["--algorithm", "--time-limit", "--memory-limit"];

/// Splits at spaces, except within straight or curly quotes.
pub fn words_of(line: &str) -> Vec<&str> {
    const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
    let (mut words, mut rest) = (Vec::new(), line.trim_start());
    while !rest.is_empty() {
        let closed = rest
            .strip_prefix(QUOTES)
            .and_then(|inside| inside.split_once(QUOTES));
        let (word, after) = closed
            .filter(|(_, after)| after.chars().next().is_none_or(char::is_whitespace))
            .or_else(|| rest.split_once(char::is_whitespace))
            .unwrap_or((rest, ""));
        words.push(word);
        rest = after.trim_start();
    }
    words
}

/// The words from the board or the first long flag on, if the line runs a program.
pub fn arguments(line: &str) -> Option<Vec<&str>> {
    let program = line
        .split_whitespace()
        .find(|word| !PROMPTS.contains(word))?;
    let is_path = program.starts_with(['.', '/', '~']) && program.contains(['/', '\\'])
        || program.starts_with("target/");
    let is_program = PROGRAMS.split(' ').any(|name| name == program)
        || (is_path
            && program.contains(|c: char| c.is_alphabetic() && !c.is_ascii_hexdigit() && c != 'x'))
        || has_extension(program, &["exe", "jar", "out", "py", "sh"]);
    if !is_program {
        return None;
    }
    let is_cell = |c: char| {
        c.is_ascii_hexdigit() || splits_cells(c) || c.is_whitespace() || "_xX*.-\\".contains(c)
    };
    let mut words = words_of(line);
    let starts_arguments = |at: usize| match words[at] {
        word if flag(word).is_some() => true,
        // A path of classes, as in `java -cp . Puzzle`.
        _ if at > 0 && ["-cp", "-classpath"].contains(&words[at - 1]) => false,
        word => word != "--" && word.chars().all(is_cell),
    };
    let first = (0..words.len()).find(|&at| starts_arguments(at))?;
    // `Puzzle 3: …` is a label.
    let is_label = words[..first].iter().any(|word| word.ends_with(':'));
    (!is_label).then(|| words.split_off(first))
}

/// A flag's name, and its value if an `=` joins them.
fn flag(word: &str) -> Option<(&str, Option<&str>)> {
    let (name, value) = word
        .split_once('=')
        .map_or((word, None), |(name, value)| (name, Some(value)));
    let is_flag = name.len() > 2 && name.starts_with("--") && name != "--release";
    is_flag.then_some((name, value))
}

/// Puts the flags that describe the puzzle into the draft, and returns the other words and the width.
pub fn read<'a>(
    arguments: &[&'a str],
    source: &Source,
    draft: &mut Draft<'a>,
) -> Result<(Vec<&'a str>, Width), Diagnostic> {
    let (mut words, mut width) = (Vec::new(), Width::Unknown);
    let mut arguments = arguments.iter().copied();
    while let Some(word) = arguments.next() {
        let Some((name, value)) = flag(word) else {
            // The shell's `7418362\ 5` is one word with a space.
            words.push(word.trim_end_matches('\\'));
            continue;
        };
        let refuse = |fault: &str| {
            Diagnostic::error(format!("the flag {} {fault}", quoted(name))).blaming(name)
        };
        let value = value
            .or_else(|| arguments.next())
            .ok_or_else(|| refuse("has no value"));
        match name {
            "--goal" | "--tile-costs" => {
                let key = Key::named(&name[2..].replace('-', "_")).expect("both are keys");
                let value = value?;
                draft.set(key, value, source.span_of(value));
            }
            "--width" => width = Width::Stated(read_width(value?)?),
            _ if SEARCH_FLAGS.contains(&name) => {}
            _ => return Err(refuse("is not known").with_fix("remove it")),
        }
    }
    Ok((words, width))
}
