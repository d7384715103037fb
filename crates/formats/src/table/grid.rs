//! Where a table's cells stand in its text.

use std::ops::Range;

use tiles::characters::is_invisible;

/// Where the cells are. Most are slices of the source's text, which is never copied.
#[derive(Debug, Default)]
pub struct Grid {
    pub cells: Vec<Cell>,
    pub rows: Vec<RowStart>,
    /// The text of the cells that differs from how they are written, and where they are written.
    pub rewritten: Vec<(Box<str>, Range<u32>)>,
}

/// Bytes of the source or, if `end` is `REWRITTEN`, an index into `Grid::rewritten`.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub start: u32,
    pub end: u32,
}

pub const REWRITTEN: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub struct RowStart {
    pub cell: u32,
    pub line: u32,
}

impl Grid {
    pub fn push(&mut self, written: Range<usize>, text: Option<String>) {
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

    pub fn text<'a>(&'a self, source: &'a str, cell: Cell) -> &'a str {
        match cell.end {
            REWRITTEN => &self.rewritten[cell.start as usize].0,
            end => &source[cell.start as usize..end as usize],
        }
    }

    /// Makes a row of the cells from `first` on, unless all are empty.
    pub fn end_row(&mut self, source: &str, first: usize, line: usize) {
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
    }
}

#[inline]
pub fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [] => text,
        _ => text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c)),
    }
}
