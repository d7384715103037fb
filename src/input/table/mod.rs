//! Rows of cells, from separated text or a workbook.

mod ods_layout;
mod separator;
mod sheet_text;
mod split;
mod workbook;

use std::ops::Range;
use std::path::Path;

pub(super) use separator::{Dialect, SEPARATORS};
pub(super) use split::cells_of;

use super::source::{file_name, read_bytes};
use super::{Diagnostic, Source, limits};

/// Reads a table, or standard input for `-`. Of a workbook it reads `sheet`, which is a name or a
/// number, or else the only sheet that is filled.
pub fn read_table(path: &Path, sheet: Option<&str>) -> Result<Table, Diagnostic> {
    Table::from_text(load(&file_name(path), read_bytes(path)?, sheet)?)
}

/// The text of a file or, if it is a workbook, of one of its sheets.
pub(super) fn load(name: &str, bytes: Vec<u8>, sheet: Option<&str>) -> Result<Source, Diagnostic> {
    if workbook::is_workbook(&bytes) {
        workbook::read_sheet(name, &bytes, sheet).map_err(|error| error.in_file(name))
    } else {
        Source::decode(name, bytes)
    }
}

/// A header without its case, spaces and punctuation: `Tile Costs` and `tile_costs` are `tilecosts`.
pub fn header_name(cell: &str) -> String {
    cell.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// What a spreadsheet calls a row of figures. `Max`, `Min` and `Sum` are people's names too.
const FIGURES: &[&str] = &[
    "total",
    "totals",
    "grandtotal",
    "average",
    "averages",
    "classaverage",
    "avg",
    "median",
    "stddev",
    "stdev",
    "standarddeviation",
    "count",
    "maximum",
    "minimum",
    "points",
    "maxpoints",
    "pointspossible",
];

/// Whether a row with this label sums up the others, and so is no student's.
pub fn names_figures(label: &str) -> bool {
    FIGURES.contains(&&*header_name(label))
}

/// The rows of a table, without empty rows, comment lines and the empty cells that end a row.
#[derive(Debug)]
pub struct Table {
    source: Source,
    grid: Grid,
}

/// Where the cells are. Most are slices of the source's text, which is never copied.
#[derive(Debug, Default)]
struct Grid {
    cells: Vec<Cell>,
    rows: Vec<RowStart>,
    /// The text of the cells that differs from how they are written, and where they are written.
    rewritten: Vec<(Box<str>, Range<u32>)>,
}

/// Bytes of the source or, if `end` is `REWRITTEN`, an index into `Grid::rewritten`.
#[derive(Clone, Copy, Debug)]
struct Cell {
    start: u32,
    end: u32,
}

const REWRITTEN: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct RowStart {
    cell: u32,
    line: u32,
}

impl Grid {
    fn push(&mut self, written: Range<usize>, text: Option<String>) {
        let (start, end) = (written.start as u32, written.end as u32);
        self.cells.push(match text {
            None => Cell { start, end },
            Some(text) => {
                self.rewritten.push((text.into(), start..end));
                Cell {
                    start: self.rewritten.len() as u32 - 1,
                    end: REWRITTEN,
                }
            }
        });
    }

    fn text<'a>(&'a self, source: &'a str, cell: Cell) -> &'a str {
        match cell.end {
            REWRITTEN => &self.rewritten[cell.start as usize].0,
            end => &source[cell.start as usize..end as usize],
        }
    }

    /// Makes a row of the cells from `first` on, unless all are empty.
    fn end_row(&mut self, source: &str, first: usize, line: usize) -> Result<(), Diagnostic> {
        let filled = self.cells[first..]
            .iter()
            .rposition(|&cell| !trim(self.text(source, cell)).is_empty());
        self.cells
            .truncate(first + filled.map_or(0, |last| last + 1));
        if filled.is_some() {
            self.rows.push(RowStart {
                cell: first as u32,
                line: line as u32,
            });
        }
        self.check_size()
    }

    fn check_size(&self) -> Result<(), Diagnostic> {
        if self.cells.len() <= limits::TABLE_CELLS {
            return Ok(());
        }
        let limit = limits::TABLE_CELLS;
        Err(Diagnostic::error(format!(
            "the table has more than the limit of {limit} cells"
        ))
        .with_fix("split it into smaller files"))
    }
}

impl Table {
    /// Splits text at the separator that it names in a `sep=` line, or else seems to use.
    pub fn from_text(source: Source) -> Result<Self, Diagnostic> {
        let dialect = Dialect::of(&source);
        Self::split(source, dialect)
    }

    pub(super) fn split(source: Source, dialect: Dialect) -> Result<Self, Diagnostic> {
        let grid = split::split(&source, dialect)?;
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

    pub(super) fn source(&self) -> &Source {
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
        let text = self.table.grid.text(&self.table.source.text, cell);
        if text.as_bytes().first() == Some(&b'\'') {
            unguarded(text)
        } else {
            text
        }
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

    pub(super) fn is_quoted(self, column: usize) -> bool {
        column < self.width() && self.table.source.text[..self.span(column).start].ends_with('"')
    }

    /// Where a cell is written. Past the row's end, that is the end of the row.
    pub(super) fn span(self, column: usize) -> Range<usize> {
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

/// What starts a formula in a spreadsheet.
const FORMULA: [char; 4] = ['=', '+', '-', '@'];

/// A cell that starts with `'`, without it if a formula follows.
#[cold]
fn unguarded(text: &str) -> &str {
    let visible = text[1..].trim_start_matches(|c: char| is_padding(c) || c.is_control());
    if visible.starts_with(FORMULA) {
        &text[1..]
    } else {
        text
    }
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{200e}' | '\u{200f}')
}

#[inline]
fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [] => text,
        _ => text.trim_matches(is_padding),
    }
}
