//! Rows of cells, from separated text, JSON or a workbook.

mod cells;
mod grid;
pub mod json;
#[cfg(feature = "workbooks")]
mod ods_layout;
mod separator;
#[cfg(feature = "workbooks")]
mod sheet_text;
mod split;
mod words;
#[cfg(feature = "workbooks")]
mod workbook;
#[cfg(feature = "workbooks")]
mod workbook_errors;

use std::ops::Range;

pub use cells::cells_of;
pub use grid::trim;
pub use separator::{Dialect, Heading, SEPARATORS};
pub use words::{column_flag, names_figures, shell_word};

use grid::{Cell, Grid, REWRITTEN};
use tiles::Diagnostic;
use tiles::characters::header_name;

use super::Source;
use super::csv::unguarded;
use super::limits::LIMITS;

/// How many rows may stand above a table's header.
pub const TITLE_ROWS: usize = 200;

/// The text of a file or, if it is a workbook, of one of its sheets.
pub fn load(
    name: &str,
    bytes: Vec<u8>,
    #[cfg_attr(not(feature = "workbooks"), expect(unused_variables))] sheet: Option<&str>,
    encoding: Option<&'static encoding_rs::Encoding>,
) -> Result<Source, Diagnostic> {
    #[cfg(feature = "workbooks")]
    if workbook::is_workbook(&bytes) {
        return workbook::read_sheet(name, &bytes, sheet).map_err(|error| error.in_file(name));
    }
    Source::decode_as(name, bytes, encoding)
}

/// The rows of a table, without empty rows, comment lines and the empty cells that end a row.
#[derive(Debug)]
pub struct Table {
    source: Source,
    grid: Grid,
}

impl Table {
    pub fn split(source: Source, dialect: Dialect) -> Result<Self, Diagnostic> {
        Self::split_within(source, Some(dialect), LIMITS.cells)
    }

    /// A row for each object of a JSON list or of JSON Lines, under a header of their keys.
    pub fn from_json(source: Source) -> Result<Self, Diagnostic> {
        Self::split_within(source, None, LIMITS.cells)
    }

    /// Splits separated text, or JSON if there is no dialect.
    pub(crate) fn split_within(
        source: Source,
        dialect: Option<Dialect>,
        most_cells: usize,
    ) -> Result<Self, Diagnostic> {
        let grid = match dialect {
            Some(dialect) => split::split(&source, dialect, most_cells)?,
            None => json::split(&source, &json::objects(&source)?.0, most_cells)?,
        };
        Ok(Self { source, grid })
    }

    /// The file's name without its folder, or `stdin`.
    pub fn name(&self) -> &str {
        &self.source.name
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        (0..self.grid.rows.len()).map(|index| self.row(index))
    }

    fn row(&self, index: usize) -> Row<'_> {
        let Grid { cells, rows, .. } = &self.grid;
        let end = rows
            .get(index + 1)
            .map_or(cells.len(), |next| next.cell as usize);
        Row {
            table: self,
            cells: &cells[rows[index].cell as usize..end],
            line: rows[index].line as usize,
        }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }
}

/// A row with at least one filled cell.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    table: &'a Table,
    cells: &'a [Cell],
    line: usize,
}

impl<'a> Row<'a> {
    /// The line on which the row starts, or its number in the sheet, from 1.
    pub fn line(self) -> usize {
        self.line
    }

    /// The number of cells, up to the last filled one.
    pub fn width(self) -> usize {
        self.cells.len()
    }

    /// A cell without the spaces around it. Past the row's end, cells are empty.
    #[inline]
    pub fn get(self, column: usize) -> &'a str {
        trim(self.raw(column))
    }

    /// A cell with the spaces around it, but without the `'` that guards a formula.
    #[inline]
    pub fn raw(self, column: usize) -> &'a str {
        let Some(&cell) = self.cells.get(column) else {
            return "";
        };
        unguarded(self.table.grid.text(&self.table.source.text, cell))
    }

    /// Every cell, as [`Self::get`] gives it.
    pub fn cells(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        (0..self.width()).map(move |column| self.get(column))
    }

    /// Where each of these columns is, if this row is a header that has them all.
    pub fn find_columns<const N: usize>(self, names: [&str; N]) -> Option<[usize; N]> {
        let headers: Vec<String> = self.cells().map(header_name).collect();
        let find = |name| {
            headers
                .iter()
                .position(|header| *header == header_name(name))
        };
        let found: Option<Vec<usize>> = names.into_iter().map(find).collect();
        found?.try_into().ok()
    }

    /// Gives a diagnostic the file's name, the row's line and a caret under a cell.
    pub fn locate(self, column: usize, diagnostic: Diagnostic) -> Diagnostic {
        self.table.source.locate(self.span(column), diagnostic)
    }

    pub fn is_quoted(self, column: usize) -> bool {
        column < self.width() && self.table.source.text[..self.span(column).start].ends_with('"')
    }

    /// Where a cell is written. Past the row's end, that is the end of the row.
    pub fn span(self, column: usize) -> Range<usize> {
        let Some(cell) = self.cells.get(column) else {
            let end = self.span(self.width() - 1).end;
            return end..end;
        };
        let span = match cell.end {
            REWRITTEN => self.table.grid.rewritten[cell.start as usize].1.clone(),
            end => cell.start..end,
        };
        span.start as usize..span.end as usize
    }
}
