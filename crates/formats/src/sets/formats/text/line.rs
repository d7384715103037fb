//! One line as one entry: a board, perhaps with an index before it and costs after it.

use std::ops::Range;

use tiles::Diagnostic;
use tiles::diagnostic::quoted;
use tiles::notation::{
    Reading, Width, fault, numbers_in, read_board, readings, splits_cells, two_readings,
};

use super::command::{self, words_of};
use crate::Source;
use crate::sets::entry::{Draft, Key};
use crate::sets::formats::edge_blank::{EdgeBlanks, is_padded};
use crate::table::{SEPARATORS, cells_of};

/// The fewest cells of a board that could also be a smaller board and its costs: 7x7, or 5x5 and 24.
const AMBIGUOUS_CELLS: usize = 49;
/// A longer run of digits is a board, or what is left of one.
const INDEX_DIGITS: usize = 6;

pub struct LineReader<'a> {
    source: &'a Source,
    /// Every line of the file, to tell whether it pads its cells.
    lines: &'a [&'a str],
    /// The separator to go by when explaining a bad line of a table.
    separator: Option<u8>,
    edge_blanks: EdgeBlanks,
    /// How many lines have an index and how many have none, and the first of each.
    indexed: [(usize, Option<Range<usize>>); 2],
}

/// One valid way to read a line.
struct Parse<'a> {
    label: Option<&'a str>,
    reading: Reading,
}

impl Parse<'_> {
    fn describe(&self) -> String {
        match self.label {
            Some(label) => format!(
                "the index {} and {}",
                quoted(label),
                self.reading.describe()
            ),
            None => self.reading.describe(),
        }
    }
}

impl<'a> LineReader<'a> {
    pub fn new(source: &'a Source, lines: &'a [&'a str], separator: Option<u8>) -> Self {
        Self {
            source,
            lines,
            separator,
            edge_blanks: EdgeBlanks::default(),
            indexed: Default::default(),
        }
    }

    pub fn draft(&mut self, line: &'a str, width: Width) -> Draft<'a> {
        let span = self.source.span_of(line.trim());
        let mut draft = Draft::at(span.clone());
        draft.set(Key::Start, line.trim(), span.clone());
        let parse = match command::arguments(line) {
            Some(arguments) => {
                command::read(&arguments, self.source, &mut draft).and_then(|(words, width)| {
                    only(unlabelled(&words, width)).ok_or_else(|| fault(&words, width))?
                })
            }
            None => self.parse(line, width).map_err(|(label, error)| {
                label.inspect(|label| draft.set(Key::Id, *label, span.clone()));
                error
            }),
        };
        match parse {
            Ok(Parse { label, reading }) => {
                label.inspect(|label| draft.set(Key::Id, *label, self.source.span_of(label)));
                draft.parsed = Some(reading);
            }
            Err(error) => draft.refuse(self.source.locate(span, error)),
        }
        draft
    }

    /// An error comes with the line's index, if it seems to have one.
    fn parse(
        &mut self,
        line: &'a str,
        width: Width,
    ) -> Result<Parse<'a>, (Option<&'a str>, Diagnostic)> {
        let mut found = parses(line, width, str::trim);
        if found.is_empty() {
            found = self.parses_with_edge_blank(line, width);
        }
        let parse = only(found).ok_or_else(|| self.explain(line, width))?;
        let parse = parse.map_err(|error| (None, error))?;
        if let Some(other) = board_and_stray_number(line, &parse.reading) {
            return Err((
                None,
                two_readings(&parse.describe(), &other).with_fix("split the board's rows with /"),
            ));
        }
        // Only a bare number before other numbers could be a cell too many.
        let is_bare = |label: &str| {
            let after = &line[self.source.span_of(label).end - self.source.span_of(line).start..];
            label.bytes().all(|byte| byte.is_ascii_digit())
                && !after.starts_with([':', '.', ')', ']'])
        };
        if parse.label.is_none_or(is_bare) && numbers_in(line) >= parse.reading.start.cells().len()
        {
            let (count, first) = &mut self.indexed[usize::from(parse.label.is_some())];
            *count += 1;
            first.get_or_insert_with(|| self.source.span_of(line));
        }
        Ok(parse)
    }

    fn parses_with_edge_blank(&mut self, line: &'a str, width: Width) -> Vec<Parse<'a>> {
        let cells = |line: &'a str| {
            line.split(|c| u8::try_from(c).is_ok_and(|byte| SEPARATORS.contains(&byte)))
        };
        let lines = self.lines;
        let file_is_padded = || {
            lines
                .iter()
                .flat_map(|line| cells(line))
                .any(|cell| is_padded(cell, width))
        };
        let takes = |cell: &str| {
            self.edge_blanks
                .takes(cell, width, self.source.span_of(cell), file_is_padded)
        };
        if cells(line).any(takes) {
            parses(line, width, |cell| cell)
        } else {
            Vec::new()
        }
    }

    fn explain(&self, line: &'a str, width: Width) -> (Option<&'a str>, Diagnostic) {
        let words = match self.separator {
            Some(separator) if line.contains(char::from(separator)) => {
                cells(line, separator, str::trim)
            }
            _ => words_of(line),
        };
        let is_square = |count: usize| count.isqrt().pow(2) == count;
        let label = split_label(&words).filter(|&(label, rest)| {
            let is_bare = label == words[0]
                && label
                    .chars()
                    .all(|c| c.is_ascii_hexdigit() || "_xX".contains(c));
            let is_usual = self.indexed[1].0 > self.indexed[0].0;
            !is_bare
                || is_usual
                || (rest.len() > 8 && is_square(rest.len()))
                || (label.len() < 3 && rest[0].len() > 7)
        });
        match label {
            Some((label, rest)) => (Some(label), fault(rest, width)),
            None => (None, fault(&words, width)),
        }
    }

    pub fn warnings(self) -> impl Iterator<Item = Diagnostic> {
        let mixed = match self.indexed {
            [(without, Some(plain)), (with, Some(indexed))] => Some(if with <= without {
                (
                    indexed,
                    "the first number of this line is read as an index, though other lines have none",
                )
            } else {
                (
                    plain,
                    "this line is read without an index, though other lines have one",
                )
            }),
            _ => None,
        };
        let mixed = mixed.map(|(span, cause)| {
            let warning =
                Diagnostic::warning(cause).with_fix("check it for a missing or extra tile");
            self.source.locate(span, warning)
        });
        mixed
            .into_iter()
            .chain(self.edge_blanks.warning(self.source))
    }
}

/// The number of cells of the board on a line, if it holds one.
pub fn cells_on(line: &str) -> Option<usize> {
    let found = match command::arguments(line) {
        Some(words) => unlabelled(&words, Width::Unknown),
        None => parses(line, Width::Unknown, str::trim),
    };
    found.first().map(|parse| parse.reading.start.cells().len())
}

/// A 4x4 board near its goal, with its length after it, also passes for a 3x3 board and its costs.
fn board_and_stray_number(line: &str, reading: &Reading) -> Option<String> {
    reading.costs.as_ref().filter(|_| !line.contains('/'))?;
    let (board, _) = line
        .trim_end_matches(splits_cells)
        .rsplit_once(splits_cells)?;
    let shape = read_board(board, Width::Unknown).ok()?.shape();
    Some(format!("a {shape} board and a number too many"))
}

/// `None` if there is no reading, and an error if there are two.
fn only(mut parses: Vec<Parse>) -> Option<Result<Parse, Diagnostic>> {
    if let [one, other, ..] = &parses[..] {
        let error = two_readings(&one.describe(), &other.describe());
        return Some(Err(error.with_fix("split the board's rows with /")));
    }
    parses.pop().map(Ok)
}

/// Tries the line as a board, as words, and as the cells of a table, in that order.
fn parses(line: &str, width: Width, trim: fn(&str) -> &str) -> Vec<Parse<'_>> {
    if let Ok(start) = read_board(trim(line), width)
        && (start.cells().len() < AMBIGUOUS_CELLS || line.contains(['/', ';', '|']))
    {
        let (label, costs) = (None, None);
        return vec![Parse {
            label,
            reading: Reading { start, costs },
        }];
    }
    let separators = SEPARATORS
        .into_iter()
        .filter(|&separator| line.contains(char::from(separator)));
    let splits = std::iter::once(words_of(line))
        .chain(separators.map(|separator| cells(line, separator, trim)));
    let mut found = splits.map(|words| {
        let mut found = unlabelled(&words, width);
        if let Some((label, rest)) = split_label(&words) {
            let label = Some(label);
            found.extend(
                readings(rest, width)
                    .into_iter()
                    .map(|reading| Parse { label, reading }),
            );
        }
        found
    });
    found.find(|found| !found.is_empty()).unwrap_or_default()
}

fn unlabelled<'a>(words: &[&str], width: Width) -> Vec<Parse<'a>> {
    let readings = readings(words, width).into_iter();
    readings
        .map(|reading| Parse {
            label: None,
            reading,
        })
        .collect()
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
    let is_board_like = label.len() > INDEX_DIGITS
        && label
            .chars()
            .all(|c| c.is_ascii_hexdigit() || " _.xX*+-".contains(c));
    let is_label = label.starts_with(char::is_alphanumeric)
        && (word.ends_with(':') || !is_board_like)
        && !label.contains([',', ';', '|', '/'])
        && (label.contains(char::is_alphabetic) || numbers_in(label) == 1);
    (is_label && !rest.is_empty()).then_some((label, rest))
}
