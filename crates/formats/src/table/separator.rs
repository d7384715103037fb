//! Finds out what separates a table's cells.

use tiles::characters::header_name;

use super::cells_of;
use crate::Source;

/// Rarest in ordinary text first, which settles ties.
pub const SEPARATORS: [u8; 4] = *b"\t;|,";
/// More headings than a title row has.
const ESSENTIAL_WEIGHT: usize = 11;
pub const SAMPLE_LINES: usize = 200;
const SAMPLE_LINE_BYTES: usize = 1 << 16;

/// What a reader makes of a cell, given its [`header_name`], if it stands in a header.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Unknown,
    Known,
    /// The column that the table is about.
    Essential,
}

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// `None` if there is one column.
    pub separator: Option<u8>,
    /// The number of cells in the header, or in most rows.
    pub width: usize,
    /// Where the text starts, after any `sep=` line.
    pub body: usize,
    /// Where the line with the most known headers starts.
    pub header: Option<usize>,
}

/// How well a separator splits the first lines.
#[derive(Clone, Copy)]
struct Evidence {
    /// How much the likeliest line of several cells is like a header: 0 if it has no known one.
    headers: usize,
    /// How many lines have as many cells as that one.
    agreeing_lines: usize,
    dialect: Dialect,
}

impl Dialect {
    /// Boards and lists of costs hold separators too, so the header decides if there is one.
    pub fn of(source: &Source, heading: &dyn Fn(&str) -> Heading) -> Self {
        let declared = declared(&source.text).or(source.is_sheet().then_some((b',', 0)));
        let body = declared.map_or(0, |(_, body)| body);
        let candidates = declared.map_or(SEPARATORS.to_vec(), |(separator, _)| vec![separator]);
        let sample = |of_comments: bool| -> Vec<&str> {
            let lines = source.text[body..]
                .lines()
                .filter(|line| !line.trim().is_empty());
            lines
                .filter(|line| line.trim_start().starts_with("# ") == of_comments)
                .map(|line| &line[..line.floor_char_boundary(SAMPLE_LINE_BYTES)])
                .take(SAMPLE_LINES)
                .collect()
        };
        let best = |lines: &[&str]| {
            let weighed = candidates.iter().rev();
            weighed
                .filter_map(|&separator| weigh(source, lines, separator, body, heading))
                .max_by_key(|evidence| (evidence.headers, evidence.agreeing_lines))
        };
        let lines = sample(false);
        let found = best(&lines);
        if let Some(found) = found.filter(|found| found.headers > 0) {
            return found.dialect;
        }
        let lone_header = lines.iter().find(|line| is_header(line.trim(), heading));
        let one_column = Self {
            separator: declared.map(|(separator, _)| separator),
            width: 1,
            body,
            header: lone_header.map(|line| source.span_of(line).start),
        };
        if lone_header.is_some() {
            return one_column;
        }
        // NumPy, for one, writes the header as a comment.
        let commented = best(&sample(true)).filter(|comment| {
            comment.headers > 1
                && found.is_some_and(|rows| rows.dialect.separator == comment.dialect.separator)
        });
        commented
            .or(found)
            .map_or(one_column, |found| found.dialect)
    }

    pub fn describe(self) -> String {
        match self.separator {
            None => "a table of one column".to_owned(),
            Some(b',') => "a table split by commas".to_owned(),
            Some(b';') => "a table split by semicolons".to_owned(),
            Some(b'\t') => "a table split by tabs".to_owned(),
            Some(other) => format!("a table split by {}", char::from(other)),
        }
    }
}

/// The separator that Excel's `sep=;` line names, and the end of that line.
fn declared(text: &str) -> Option<(u8, usize)> {
    let line = text.split_inclusive('\n').next()?;
    let (key, value) = line.trim_start_matches('"').split_at_checked(4)?;
    let separator = match value.strip_prefix("\\t") {
        Some(_) => b'\t',
        None => *value.as_bytes().first()?,
    };
    let is_usable = separator == b'\t' || (separator.is_ascii_punctuation() && separator != b'"');
    (key.eq_ignore_ascii_case("sep=") && is_usable).then_some((separator, line.len()))
}

/// `None` if the separator splits none of the lines.
fn weigh(
    source: &Source,
    lines: &[&str],
    separator: u8,
    body: usize,
    heading: &dyn Fn(&str) -> Heading,
) -> Option<Evidence> {
    let split: Vec<(&str, Vec<&str>)> = lines
        .iter()
        .map(|&line| (line, cells_of(line, Some(separator))))
        .filter(|(_, cells)| cells.len() > 1)
        .collect();
    let evidence = split.iter().rev().map(|(line, cells)| {
        let known = cells.iter().filter(|cell| is_header(cell, heading)).count();
        // A title row such as `Name:,,Points:,,Section:` must not outweigh `id,start`.
        let is_essential = known > 1
            && cells
                .iter()
                .any(|cell| heading(&header_name(cell)) == Heading::Essential);
        let headers = if is_essential {
            known + ESSENTIAL_WEIGHT
        } else {
            known
        };
        let agreeing = split.iter().filter(|(_, other)| other.len() == cells.len());
        Evidence {
            headers,
            agreeing_lines: agreeing.count(),
            dialect: Dialect {
                separator: Some(separator),
                width: cells.len(),
                body,
                header: (headers > 0).then(|| source.span_of(line).start),
            },
        }
    });
    evidence.max_by_key(|evidence| (evidence.headers, evidence.agreeing_lines))
}

fn is_header(cell: &str, heading: &dyn Fn(&str) -> Heading) -> bool {
    let cell = cell.trim();
    let is_wordy = cell.len() <= 40 && cell.contains(char::is_alphabetic);
    if !is_wordy || cell.bytes().any(|byte| SEPARATORS.contains(&byte)) {
        return false;
    }
    heading(&header_name(cell)) != Heading::Unknown
}
