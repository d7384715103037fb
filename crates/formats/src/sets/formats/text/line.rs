//! One line as one entry: a board, perhaps with a label before it and costs after it.

use tiles::Diagnostic;
use tiles::diagnostic::quoted;
use tiles::notation::{ReadBoard, Reading, fault, numbers_in, readings, two_readings};

use super::command::words_of;
use crate::table::{SEPARATORS, cells_of};

/// The fewest cells of a board that could also be a smaller board and its costs: 7x7, or 5x5 and 24.
const AMBIGUOUS_CELLS: usize = 49;
/// A longer run of digits is a board, or what is left of one.
const LABEL_DIGITS: usize = 6;

/// A line's label, and its one valid reading or what is wrong with it.
pub type Parsed<'a> = (Option<&'a str>, Result<Reading, Diagnostic>);

/// Reads a line as a board, as words, or as the cells of a table. In a file that `is_numbered`, the first
/// number is the label. `keeps_edges` says whether a space at the edge of a cell may be its blank.
pub fn parse<'a>(
    line: &'a str,
    read: ReadBoard,
    is_numbered: bool,
    keeps_edges: &dyn Fn() -> bool,
) -> Parsed<'a> {
    let mut found = all_readings(line, read, str::trim);
    if found.is_empty() && keeps_edges() {
        found = all_readings(line, read, |cell| cell);
    }
    if is_numbered && found.len() > 1 {
        found.retain(|(label, _)| label.is_some());
    }
    only(found).unwrap_or_else(|| {
        let cells = SEPARATORS.map(|separator| cells(line, separator, str::trim));
        let words = cells
            .into_iter()
            .find(|cells| (2..=3).contains(&cells.len()))
            .unwrap_or_else(|| words_of(line));
        // A bare number may be the board's first cell.
        let is_label = |&(label, rest): &(&str, &[&str])| {
            label != words[0]
                || label.contains(|c: char| !c.is_ascii_hexdigit() && c.is_alphabetic())
                || [9, 16, 25].contains(&rest.len())
                || label.len() < 3 && rest[0].len() > 7
        };
        match split_label(&words).filter(is_label) {
            Some((label, rest)) => (Some(label), Err(fault(rest, read))),
            None => (None, Err(fault(&words, read))),
        }
    })
}

/// Reads the arguments of a command, which have no label.
pub fn parse_arguments<'a>(words: &[&str], read: ReadBoard) -> Parsed<'a> {
    let found = readings(words, read)
        .into_iter()
        .map(|reading| (None, reading));
    only(found.collect()).unwrap_or_else(|| (None, Err(fault(words, read))))
}

/// `None` if there is no reading, and an error if there are two.
fn only(mut found: Vec<(Option<&str>, Reading)>) -> Option<Parsed<'_>> {
    let describe = |(label, reading): &(Option<&str>, Reading)| match label {
        Some(label) => format!("the index {} and {}", quoted(label), reading.describe()),
        None => reading.describe(),
    };
    if let [one, other, ..] = &found[..] {
        return Some((None, Err(two_readings(&describe(one), &describe(other)))));
    }
    found.pop().map(|(label, reading)| (label, Ok(reading)))
}

fn all_readings<'a>(
    line: &'a str,
    read: ReadBoard,
    trim: fn(&str) -> &str,
) -> Vec<(Option<&'a str>, Reading)> {
    if let Ok(start) = read(trim(line))
        && (start.cells().len() < AMBIGUOUS_CELLS || line.contains(['/', ';', '|']))
    {
        return vec![(None, Reading { start, costs: None })];
    }
    let separators = SEPARATORS
        .into_iter()
        .filter(|&separator| line.contains(char::from(separator)));
    let splits = std::iter::once(words_of(line))
        .chain(separators.map(|separator| cells(line, separator, trim)));
    let mut found = splits.map(|words| {
        let mut found: Vec<_> = readings(&words, read)
            .into_iter()
            .map(|reading| (None, reading))
            .collect();
        if let Some((label, rest)) = split_label(&words) {
            found.extend(
                readings(rest, read)
                    .into_iter()
                    .map(|reading| (Some(label), reading)),
            );
        }
        found
    });
    found.find(|found| !found.is_empty()).unwrap_or_default()
}

/// The filled cells of a line. Quoted ones keep the spaces at their edges.
fn cells(line: &str, separator: u8, trim: fn(&str) -> &str) -> Vec<&str> {
    let is_quoted = |cell: &str| line[..cell.as_ptr().addr() - line.as_ptr().addr()].ends_with('"');
    let filled = cells_of(line, Some(separator))
        .into_iter()
        .filter(|cell| !cell.trim().is_empty());
    filled
        .map(|cell| if is_quoted(cell) { cell } else { trim(cell) })
        .collect()
}

/// The first word as an index or a name, such as `7`, `7.`, `(7)` or `easy:`, and the other words.
fn split_label<'a, 'w>(words: &'w [&'a str]) -> Option<(&'a str, &'w [&'a str])> {
    let (word, rest) = match words {
        [kind, word, rest @ ..] if kind.chars().all(char::is_alphabetic) && word.ends_with(':') => {
            (word, rest)
        }
        [word, rest @ ..] => (word, rest),
        [] => return None,
    };
    let label = word
        .trim()
        .trim_start_matches(['(', '['])
        .trim_end_matches([':', '.', ')', ']', ',']);
    let is_board_like = label.len() > LABEL_DIGITS
        && label
            .chars()
            .all(|c| c.is_ascii_hexdigit() || " _.xX*+-".contains(c));
    let is_label = label.starts_with(char::is_alphanumeric)
        && (word.ends_with(':') || !is_board_like)
        && !label.contains([',', ';', '|', '/', '(', '['])
        && (label.contains(char::is_alphabetic) || numbers_in(label) == 1);
    (is_label && !rest.is_empty()).then_some((label, rest))
}
