//! Splits separated text into cells.
//!
//! The `csv` crate writes our tables, and the tests hold this reader to it. It cannot do the
//! reading: it hides where a cell stood and whether it was quoted, which decides whether a space is
//! a board's blank, and it takes the rest of a file as one cell after a quote that is never closed.

use tiles::Diagnostic;
use tiles::notation::is_spreadsheet_error;

use super::cells::{cells_of, scan_cell};
use super::grid::Grid;
use super::separator::Dialect;
use crate::{Source, limits};

pub(super) fn split(
    source: &Source,
    dialect: Dialect,
    most_cells: usize,
) -> Result<Grid, Diagnostic> {
    let text = source.text.as_str();
    let mut grid = Grid::default();
    let mut line = source.text[..dialect.body].matches('\n').count() + 1;
    let mut at = dialect.body;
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
            limits::check(grid.cells.len(), most_cells, "cells", &source.name)?;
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
        grid.end_row(text, first, first_line);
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
