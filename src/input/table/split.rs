//! Splits separated text into cells.
//!
//! The `csv` crate writes our tables, and the tests hold this reader to it. It cannot do the
//! reading: it hides where a cell stood and whether it was quoted, which decides whether a space is
//! a board's blank, and it takes the rest of a file as one cell after a quote that is never closed.

use std::ops::Range;

use super::separator::Dialect;
use super::{Diagnostic, Grid, Source};
use crate::input::notation::is_spreadsheet_error;

pub(super) fn split(source: &Source, dialect: Dialect) -> Result<Grid, Diagnostic> {
    let text = source.text.as_str();
    let mut grid = Grid::default();
    let mut line = source.text[..dialect.body].matches('\n').count() + 1;
    let mut at = dialect.body;
    let in_file = |error: Diagnostic| error.in_file(&source.name);
    while at < text.len() {
        let (first, first_line) = (grid.cells.len(), line);
        if is_comment(&text[at..], dialect) && dialect.header != Some(at) {
            at = text[at..].find('\n').map_or(text.len(), |end| at + end + 1);
            line += 1;
            continue;
        }
        loop {
            let cell = scan_cell(text, at, dialect.separator)
                .map_err(|quote| source.locate(quote..quote + 1, unclosed_quote()))?;
            let mut unescaped = None;
            if cell.is_quoted {
                let written = &text[cell.span.clone()];
                line += written.matches('\n').count();
                unescaped = written.contains('"').then(|| written.replace("\"\"", "\""));
            }
            grid.push(cell.span, unescaped);
            grid.check_size().map_err(in_file)?;
            at = cell.end + 1;
            if text
                .as_bytes()
                .get(cell.end)
                .is_none_or(|&end| end == b'\n')
            {
                break;
            }
        }
        // A spreadsheet puts quotes around a comment that holds the separator.
        if grid.text(text, grid.cells[first]).starts_with("# ")
            && (grid.cells[first + 1..].iter()).all(|&cell| grid.text(text, cell).is_empty())
        {
            grid.cells.truncate(first);
        }
        grid.end_row(text, first, first_line).map_err(in_file)?;
        line += 1;
    }
    Ok(grid)
}

fn unclosed_quote() -> Diagnostic {
    Diagnostic::error("this quote is not closed at the end of its cell, so the rows after it cannot be told apart")
        .with_fix("close the quote, or remove it")
}

/// `#1,…` and `#,start` are kept if they fit the table: they may be an id or a header.
fn is_comment(rest: &str, dialect: Dialect) -> bool {
    let rest = rest.trim_start_matches(' ');
    if !rest.starts_with('#') || is_spreadsheet_error(rest) {
        return false;
    }
    let cells = cells_of(rest.lines().next().unwrap_or(rest), dialect.separator);
    let first = cells[0].trim_end();
    let fits =
        cells.len() == dialect.width || (cells.len() < dialect.width && !first.contains(' '));
    first.starts_with("# ") || !fits || cells[1..].iter().all(|cell| cell.trim().is_empty())
}

struct Scanned {
    span: Range<usize>,
    is_quoted: bool,
    /// The separator or line end after the cell, or the end of the text.
    end: usize,
}

/// Scans the cell that starts at `start`. The error is the place of a quote that is not closed.
#[inline]
fn scan_cell(text: &str, start: usize, separator: Option<u8>) -> Result<Scanned, usize> {
    let (bytes, separator) = (text.as_bytes(), separator.unwrap_or(b'\n'));
    let ends_cell = |byte: u8| byte == separator || byte == b'\n';
    let skip_spaces = |at: usize| at + bytes[at..].iter().take_while(|&&b| b == b' ').count();
    let open = skip_spaces(start);
    if bytes.get(open) == Some(&b'"') {
        let mut close = open + 1;
        loop {
            close += text[close..].find('"').ok_or(open)?;
            if bytes.get(close + 1) != Some(&b'"') {
                break;
            }
            close += 2;
        }
        let end = skip_spaces(close + 1);
        if bytes.get(end).is_none_or(|&byte| ends_cell(byte)) {
            return Ok(Scanned {
                span: open + 1..close,
                is_quoted: true,
                end,
            });
        }
        if text[open..close].contains('\n') {
            return Err(open);
        }
        // As in `"Easy" one`, the quotes are part of the text.
    }
    let length = bytes[start..].iter().position(|&byte| ends_cell(byte));
    let end = length.map_or(bytes.len(), |length| start + length);
    Ok(Scanned {
        span: start..end,
        is_quoted: false,
        end,
    })
}

/// The cells of one line, up to a quote that the line leaves open.
pub fn cells_of(line: &str, separator: Option<u8>) -> Vec<&str> {
    let (mut cells, mut at) = (Vec::new(), 0);
    while at <= line.len() {
        let Ok(cell) = scan_cell(line, at, separator) else {
            cells.push(&line[at..]);
            break;
        };
        cells.push(&line[cell.span]);
        at = cell.end + 1;
    }
    cells
}
