//! Finds out what separates a table's cells.

use tiles::characters::header_name;

use super::{TITLE_ROWS, cells_of};
use crate::Source;

/// Rarest in ordinary text first, which settles ties.
pub const SEPARATORS: [u8; 4] = *b"\t;|,";
/// More headings than a title row has.
const ESSENTIAL_WEIGHT: usize = 11;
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

impl Dialect {
    /// The dialect whose header has the most headings that a reader knows.
    pub fn of(source: &Source, heading: &dyn Fn(&str) -> Heading) -> Self {
        let weight = |cell: &&str| {
            let is_wordy = cell.trim().len() <= 40 && cell.contains(char::is_alphabetic);
            let is_one_cell = !cell.trim().bytes().any(|byte| SEPARATORS.contains(&byte));
            (is_wordy && is_one_cell)
                .then(|| heading(&header_name(cell)))
                .filter(|&it| it != Heading::Unknown)
        };
        Self::find(source, &|cells| {
            let known: Vec<Heading> = cells.iter().filter_map(weight).collect();
            // A title row such as `Name:,,Points:,,Section:` must not outweigh `id,start`.
            let is_essential = known.len() > 1 && known.contains(&Heading::Essential);
            known.len() + usize::from(is_essential) * ESSENTIAL_WEIGHT
        })
    }

    /// The dialect whose header has the highest `score`, which is 0 for cells that are no header. Boards
    /// and lists of costs hold separators too, so the rows decide only where the header does not.
    pub fn find(source: &Source, score: &dyn Fn(&[&str]) -> usize) -> Self {
        let declared = declared(&source.text).or(source.is_sheet().then_some((b',', 0)));
        let body = declared.map_or(0, |(_, body)| body);
        let candidates = declared.map_or(SEPARATORS.to_vec(), |(separator, _)| vec![separator]);
        let (comments, lines): (Vec<&str>, Vec<&str>) = source.text[body..]
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(|line| &line[..line.floor_char_boundary(SAMPLE_LINE_BYTES)])
            .take(TITLE_ROWS + 1)
            .partition(|line| line.trim_start().starts_with("# "));
        let dialect = |separator, width, header: Option<&str>| Self {
            separator,
            width,
            body,
            header: header.map(|line| source.span_of(line).start),
        };
        // The score of the best line of several cells, and its dialect. The first of equals wins.
        let best = |lines: &[&str]| {
            let mut found = Vec::new();
            for &separator in &candidates {
                let split = lines
                    .iter()
                    .map(|&line| (line, cells_of(line, Some(separator))));
                let split: Vec<_> = split.filter(|(_, cells)| cells.len() > 1).collect();
                found.extend(split.iter().map(|(line, cells)| {
                    let alike = split.iter().filter(|(_, other)| other.len() == cells.len());
                    let score = score(cells);
                    let header = (score > 0).then_some(*line);
                    (
                        score,
                        alike.count(),
                        dialect(Some(separator), cells.len(), header),
                    )
                }));
            }
            let best = found
                .into_iter()
                .rev()
                .max_by_key(|&(score, alike, _)| (score, alike));
            best.map(|(score, _, dialect)| (score, dialect))
        };
        let found = best(&lines);
        let lone_header = lines.iter().copied().find(|line| score(&[line]) > 0);
        let one_column = dialect(declared.map(|(separator, _)| separator), 1, lone_header);
        match found {
            Some((1.., found)) => found,
            // NumPy, for one, writes the header as a comment.
            Some((_, rows)) if lone_header.is_none() => match best(&comments) {
                Some((2.., commented)) if commented.separator == rows.separator => commented,
                _ => rows,
            },
            _ => one_column,
        }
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
