//! A game's output as lines, words and numbers.

/// Lines, with their ends. Nothing echoes on a pipe, so a prompt ends a line too.
pub fn lines<'t>(text: &'t str, prompt: &str, is_strict: bool) -> impl Iterator<Item = &'t str> {
    text.split_inclusive('\n')
        .flat_map(move |mut line| {
            std::iter::from_fn(move || {
                let (first, rest) = line.split_at(prompt_end(line, prompt).unwrap_or(line.len()));
                line = rest;
                (!first.is_empty()).then_some(first)
            })
        })
        .filter(move |line| is_strict || words(line).next().is_some())
}

/// Where the prompt's last line ends if it starts this line, however it is spaced.
fn prompt_end(line: &str, prompt: &str) -> Option<usize> {
    let mut rest = line;
    for word in words(prompt.rsplit('\n').next()?) {
        rest = rest.trim_ascii_start();
        rest = match word.split_once('{') {
            // A count of moves, say, and what follows it in the same word.
            Some((before, name)) => (rest.strip_prefix(before)?)
                .trim_start_matches(|c: char| c.is_ascii_digit())
                .strip_prefix(name.split_once('}')?.1)?,
            None => rest.strip_prefix(word)?,
        };
    }
    let end = line.len() - rest.len();
    (end > 0).then(|| end + usize::from(rest.starts_with(' ')))
}

/// A colon ends a word, and a bar between two cells is a word of its own.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    (line.split_ascii_whitespace())
        .flat_map(|word| word.split_inclusive([':', '|']))
        .flat_map(|word| <[&str; 2]>::from(word.split_at(word.find('|').unwrap_or(0))))
        .filter(|word| !word.is_empty())
}

/// The numbers in a text, with 0 for a blank, whether that is drawn as `blank`, `_`, `0` or `-1`.
pub fn numbers<'t>(text: &'t str, blank: &'t str) -> impl Iterator<Item = u32> {
    let is_gap = |c: char| !(c.is_ascii_alphanumeric() || "_-".contains(c) || blank.contains(c));
    let words = text.split(move |c: char| c.is_whitespace() || is_gap(c));
    words.filter_map(move |word| match word {
        "" => None,
        "_" | "__" | "-1" => Some(0),
        _ if word == blank.trim() => Some(0),
        _ => word.trim_start_matches(char::is_alphabetic).parse().ok(),
    })
}

/// Each number with the letters that stand before it, and last the letters after them all.
pub fn passages(text: &str, blank: &str) -> Vec<(String, Option<u32>)> {
    let (mut passages, mut letters) = (Vec::new(), String::new());
    for word in text.split_inclusive(|c: char| c.is_whitespace() || c == ':') {
        letters.extend(
            word.chars()
                .filter(|c| c.is_alphabetic() && !blank.contains(*c)),
        );
        passages.extend(
            numbers(word, blank).map(|number| (std::mem::take(&mut letters), Some(number))),
        );
    }
    passages.push((letters, None));
    passages
}
