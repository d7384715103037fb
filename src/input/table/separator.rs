//! Finds out what separates a table's cells.

use super::header_name;
use super::split::cells_of;
use crate::input::entry::Key;

/// Rarest in ordinary text first, which settles ties.
const SEPARATORS: [u8; 4] = *b"\t;|,";
const SAMPLE_LINES: usize = 200;
const SAMPLE_LINE_BYTES: usize = 1 << 16;

/// Headers of the tables that are not sets: answers, keys and rosters.
const OTHER_HEADERS: [&str; 9] = [
    "student", "studentid", "answer", "path", "email", "login", "username", "status", "section",
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Dialect {
    pub separator: Option<u8>,
    /// The number of cells in the header, or in most rows.
    pub width: usize,
    /// Where the rows start, after any `sep=` line.
    pub body: usize,
}

/// Boards and lists of costs hold separators too, so the header decides if there is one.
pub(super) fn detect(text: &str) -> Dialect {
    let (declared, body) = declared(text).map_or((None, 0), |(found, body)| (Some(found), body));
    let lines: Vec<&str> = text[body..]
        .lines()
        .filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with("# "))
        .map(|line| &line[..line.floor_char_boundary(SAMPLE_LINE_BYTES)])
        .take(SAMPLE_LINES)
        .collect();
    let candidates = declared.as_ref().map_or(&SEPARATORS[..], std::slice::from_ref);
    let evidence = candidates.iter().rev().map(|&separator| {
        let rows: Vec<_> = (lines.iter().map(|line| cells_of(line, Some(separator)))).collect();
        (weigh(&rows), separator)
    });
    let best = evidence.max_by_key(|(evidence, _)| (evidence.headers, evidence.agreeing_rows));
    let is_one_column = |evidence: &Evidence| {
        let is_lone_header = |line: &&str| is_header(line) && line.trim().len() < 20;
        declared.is_none()
            && evidence.headers == 0
            && (evidence.agreeing_rows == 0 || lines.iter().any(is_lone_header))
    };
    let (separator, width) = match best {
        Some((evidence, separator)) if !is_one_column(&evidence) => {
            (Some(separator), evidence.width)
        }
        _ => (None, 1),
    };
    Dialect {
        separator,
        width,
        body,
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

struct Evidence {
    /// The most headers that one row of several cells has.
    headers: usize,
    /// How many rows have `width` cells.
    agreeing_rows: usize,
    width: usize,
}

fn weigh(rows: &[Vec<&str>]) -> Evidence {
    let wide = || rows.iter().rev().filter(|row| row.len() > 1);
    let headers = |row: &Vec<&str>| row.iter().filter(|cell| is_header(cell)).count();
    let agreeing = |width: usize| wide().filter(|row| row.len() == width).count();
    let model = wide().max_by_key(|row| (headers(row), agreeing(row.len())));
    let width = model.map_or(1, Vec::len);
    Evidence {
        headers: model.map_or(0, headers),
        agreeing_rows: agreeing(width),
        width,
    }
}

fn is_header(cell: &str) -> bool {
    if cell.len() > 40 || cell.bytes().any(|byte| SEPARATORS.contains(&byte)) {
        return false;
    }
    let name = header_name(cell);
    Key::from_header(&name).is_some() || OTHER_HEADERS.contains(&name.as_str())
}
