//! Finds the stated cost in an answer.

/// What may stand between a path and its cost.
fn is_filler(c: char) -> bool {
    matches!(
        c,
        ' ' | '=' | '$' | ':' | ',' | ';' | '(' | ')' | '|' | '>' | '.'
    )
}

/// A whole number as people and spreadsheets write it: `1130`, `1,130`, `1 130`, `1130.00`.
pub fn number(text: &str) -> Option<u64> {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    if is_digits(text) {
        return text.parse().ok();
    }
    if text.contains("E+") || text.contains("e+") {
        // A spreadsheet shows six digits this way, so anything larger has lost some.
        let number = text.parse::<f64>().ok();
        return number
            .filter(|n| n.fract() == 0.0 && (0.0..1e6).contains(n))
            .map(|n| n as u64);
    }
    let whole = match text.rsplit_once(['.', ',']) {
        // Three zeros are thousands.
        Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|b| b == b'0') => whole,
        _ => text,
    };
    let mut groups = whole.split([',', '.', '\'', ' ']);
    let first = groups.next().filter(|first| is_digits(first))?;
    if first.len() > 3 && first.len() < whole.len() {
        return None;
    }
    groups.try_fold(first.parse().ok()?, |number: u64, group| {
        let group = Some(group).filter(|group| group.len() == 3 && is_digits(group))?;
        number.checked_mul(1000)?.checked_add(group.parse().ok()?)
    })
}

/// The rest of the text, and the cost that `$` or `=` marks at either end of it.
pub fn split_marked(text: &str) -> Option<(&str, u64)> {
    let (path, cost) = marked_last(text).or_else(|| marked_first(text))?;
    let path = path.trim_end_matches(|c| is_filler(c) || c == '-');
    Some((path.trim_start_matches(is_filler), cost))
}

fn marked_last(text: &str) -> Option<(&str, u64)> {
    let text = text.trim_end_matches([')', ' ']);
    if let Some(text) = text.strip_suffix('$') {
        let text = text.trim_end();
        let (path, cost) = text.rsplit_once([' ', '=', '(', '$']).unwrap_or(("", text));
        return Some((path, number(cost)?));
    }
    let (path, cost) = text.rsplit_once(['$', '='])?;
    Some((path, number(cost.trim_matches(is_filler))?))
}

fn marked_first(text: &str) -> Option<(&str, u64)> {
    let text = text.trim_start_matches(['(', ' ']).strip_prefix('$')?;
    let (cost, path) = text
        .trim_start_matches(is_filler)
        .split_once([' ', ':', ';', '='])?;
    Some((path, number(cost.trim_end_matches(is_filler))?))
}

/// The ways to take the last or the first word for the cost, each with the rest of the text.
pub fn split_unmarked(text: &str) -> impl Iterator<Item = (&str, u64)> {
    const BREAKS: [char; 6] = [' ', ',', ';', ':', '(', '='];
    let first = text.split_once(BREAKS).map(|(cost, path)| (path, cost));
    [text.rsplit_once(BREAKS), first]
        .into_iter()
        .flatten()
        .filter_map(|(path, cost)| {
            let path = path.trim_matches(|c| is_filler(c) || c == '-');
            Some((path, number(cost.trim_matches(is_filler))?))
        })
}
