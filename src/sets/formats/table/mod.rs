//! Sets in tables that have a header.

mod columns;

use std::collections::BTreeSet;

use super::edge_blank::{EdgeBlanks, is_padded};
use crate::files::diagnostic::nearest;
use crate::files::table::{Dialect, cells_of, is_spreadsheet_error};
use crate::files::{Diagnostic, Row, Source, Table, header_name};
use crate::notation::{Width, is_whole_either_way, numbers_in, read_board, read_price, read_width};
use crate::sets::Set;
use crate::sets::entry::{Builder, Defaults, Draft, Key, check_totals};
use columns::Columns;

/// Whether a line names the column of boards, or is so like a header that it should.
pub fn has_header(source: &Source, dialect: Dialect) -> bool {
    let line = dialect
        .header
        .and_then(|at| source.text[at..].lines().next());
    let cells = cells_of(line.unwrap_or_default(), dialect.separator);
    let names: Vec<String> = cells.into_iter().map(header_name).collect();
    let keys: Vec<Key> = names
        .iter()
        .filter_map(|name| Key::from_header(name))
        .collect();
    // In `puzzle,7418362 5` the word is an entry's name.
    let holds_board = || {
        line.is_some_and(|line| {
            let cells = cells_of(line, dialect.separator);
            cells
                .iter()
                .any(|cell| read_board(cell, Width::Unknown).is_ok())
        })
    };
    let is_slip = |name: &String| nearest(name, ["start", "board"]).is_some();
    (keys.contains(&Key::Start)
        || keys.iter().any(|&key| key != Key::Id) && keys.len() > 1
        || names.iter().any(is_slip))
        && !holds_board()
}

pub fn read(source: Source, dialect: Dialect, defaults: &Defaults) -> Result<Set, Diagnostic> {
    let table = Table::split(source, dialect)?;
    let source = table.source();
    let header_start = dialect.header.unwrap_or_default();
    let titles = table
        .rows()
        .take_while(|row| row.span(row.width() - 1).end <= header_start);
    let mut body = table.rows().skip(titles.clone().count());
    let Some(header) = body.next() else {
        return Ok(Set::default());
    };
    check_totals(body.len(), 0).map_err(|error| error.in_file(table.name()))?;
    let mut columns = Columns::of(header, &body)?;
    let mut warnings: Vec<Diagnostic> = titles.filter_map(board_above_header).collect();
    warnings.append(&mut columns.warnings);
    let mut reader = RowReader {
        table: &table,
        header,
        width: if source.is_sheet() {
            usize::MAX
        } else {
            dialect.width
        },
        ids_have_hashes: columns.column(Key::Id) == Some(0)
            && body.clone().all(|row| row.get(0).starts_with('#')),
        columns: &columns,
        edge_blanks: EdgeBlanks::default(),
        unnamed: BTreeSet::new(),
        warnings,
    };
    let mut builder = Builder::new(source, defaults);
    for row in body {
        if reader.is_entry(row) && !reader.repeats_header(row)? {
            builder.add(reader.draft(row))?;
        }
    }
    reader.warnings.extend(reader.edge_blanks.warning(source));
    let format = if source.is_sheet() {
        "a workbook".to_owned()
    } else {
        dialect.describe()
    };
    Ok(Set {
        entries: builder.finish(),
        warnings: reader.warnings,
        reading: vec![
            ("format", format),
            ("header", format!("line {}", header.line())),
            ("columns", columns.describe(header)),
        ],
        ..Set::default()
    })
}

fn board_above_header(row: Row) -> Option<Diagnostic> {
    let column = row
        .cells()
        .position(|cell| read_board(cell, Width::Unknown).is_ok())?;
    let warning = Diagnostic::warning("this board is not read, as it stands above the header");
    Some(row.locate(
        column,
        warning.with_fix("move it into a column, below the header"),
    ))
}

struct RowReader<'a> {
    table: &'a Table,
    header: Row<'a>,
    /// The header's cells, with the empty ones at its end.
    width: usize,
    /// Whether the ids are `#1`, `#2` and so on, and so no comments.
    ids_have_hashes: bool,
    columns: &'a Columns,
    edge_blanks: EdgeBlanks,
    /// The filled columns without a header that have had their warning.
    unnamed: BTreeSet<usize>,
    warnings: Vec<Diagnostic>,
}

impl<'a> RowReader<'a> {
    /// Comments and a Markdown table's rule are not.
    fn is_entry(&mut self, row: Row) -> bool {
        let first = row.get(0);
        if first.starts_with('#')
            && !row.is_quoted(0)
            && !self.ids_have_hashes
            && !is_spreadsheet_error(first)
        {
            if self.columns.column(Key::Id) == Some(0) && row.width() > 1 {
                let warning = Diagnostic::warning("this row is skipped as a comment")
                    .with_fix("put a space after the #, or put the id in quotes if it is an entry");
                self.warnings.push(row.locate(0, warning));
            }
            return false;
        }
        let is_rule = |cell: &str| {
            cell.bytes()
                .all(|byte| matches!(byte, b'-' | b':' | b'=' | b'+' | b'#'))
        };
        !(row.cells().all(is_rule) && row.cells().any(|cell| cell.len() > 2))
    }

    /// Another header is an error, since the rows under it would be read by the first.
    fn repeats_header(&self, row: Row) -> Result<bool, Diagnostic> {
        let start = self
            .columns
            .column(Key::Start)
            .map_or("", |column| row.get(column));
        if start.contains(|c: char| c.is_ascii_digit()) {
            return Ok(false);
        }
        let names = || row.cells().map(header_name);
        if names().eq(self.header.cells().map(header_name)) {
            return Ok(true);
        }
        let keys: Vec<Key> = names().filter_map(|name| Key::from_header(&name)).collect();
        if keys.len() > 1 && keys.contains(&Key::Start) {
            return Err(row.locate(0, second_header(self.header)));
        }
        Ok(false)
    }

    fn draft(&mut self, row: Row<'a>) -> Draft<'a> {
        let mut draft = Draft::at(row.span(0).start..row.span(row.width()).end);
        let mut spilled = Vec::new();
        for &(key, column) in &self.columns.named {
            let spill = self.spill(row, key, column);
            if spill > 0 {
                let cells: Vec<&str> = (column..=column + spill)
                    .map(|column| row.get(column))
                    .collect();
                draft.set(
                    key,
                    cells.join(" "),
                    row.span(column).start..row.span(column + spill).end,
                );
                spilled.push(column..=column + spill);
            } else if !row.get(column).is_empty() {
                let text = match key {
                    Key::Start | Key::Goal => self.board_text(row, column),
                    _ => row.get(column),
                };
                draft.set(key, text, row.span(column));
            }
        }
        for (key, columns) in &self.columns.spread {
            if let Err(fault) = gather(row, *key, columns, &mut draft) {
                draft.refuse(fault);
            }
        }
        for column in 0..row.width() {
            let is_stray = self.header.get(column).is_empty() && !row.get(column).is_empty();
            if is_stray && !spilled.iter().any(|columns| columns.contains(&column)) {
                if row.get(column).starts_with("# ") || draft.fault.is_some() {
                    break;
                }
                self.stray(row, column, &mut draft);
            }
        }
        draft
    }

    /// How many cells without a header carry on a list that starts with one number in `column`.
    fn spill(&self, row: Row, key: Key, column: usize) -> usize {
        let is_list = matches!(key, Key::Start | Key::Goal | Key::Costs | Key::TileCosts);
        let is_item = |column: usize| {
            let cell = row.get(column);
            numbers_in(cell) == 1 && (cell.len() == 1 || !cell.contains(char::is_alphabetic))
        };
        let carries_on = |&next: &usize| self.header.get(next).is_empty() && is_item(next);
        if !is_list {
            return 0;
        }
        let spill = (column + 1..row.width()).take_while(carries_on).count();
        if spill > 1 && is_item(column) {
            spill
        } else {
            0
        }
    }

    /// A cell past the header's end means that a separator within a cell has shifted the others.
    fn stray(&mut self, row: Row, column: usize, draft: &mut Draft) {
        if column >= self.width {
            let cause = format!(
                "the row has {} cells, but the header has {}",
                row.width(),
                self.width
            );
            let fix =
                "put quotes around a cell that holds the separator, or give the column a header";
            draft.refuse(row.locate(column, Diagnostic::error(cause).with_fix(fix)));
        } else if self.unnamed.insert(column) {
            let cause = format!("column {} is not used, as it has no header", column + 1);
            self.warnings
                .push(row.locate(column, Diagnostic::warning(cause)));
        }
    }

    /// A board's cell, with the space at its edge if that is the blank.
    fn board_text(&mut self, row: Row<'a>, column: usize) -> &'a str {
        let (raw, trimmed) = (row.raw(column), row.get(column));
        if raw.len() == trimmed.len() || row.is_quoted(column) {
            return raw;
        }
        let (table, header, columns) = (self.table, self.header, self.columns);
        let file_is_padded = || {
            let mut rows = table.rows().filter(|row| row.line() >= header.line());
            rows.any(|row| {
                let width = width_of(row, columns);
                (0..row.width())
                    .any(|column| is_padded(row.raw(column), width) && !row.is_quoted(column))
            })
        };
        let is_blank = self.edge_blanks.takes(
            raw,
            width_of(row, columns),
            row.span(column),
            file_is_padded,
        );
        if is_blank { raw } else { trimmed }
    }
}

fn width_of(row: Row, columns: &Columns) -> Width {
    let width = columns
        .column(Key::Width)
        .and_then(|column| read_width(row.get(column)).ok());
    width.map_or(Width::Unknown, Width::Usual)
}

/// Joins the prices that have a column each. A smaller board leaves the last columns empty.
fn gather(row: Row, key: Key, columns: &[usize], draft: &mut Draft) -> Result<(), Diagnostic> {
    let Some(last) = columns
        .iter()
        .rposition(|&column| !row.get(column).is_empty())
    else {
        return Ok(());
    };
    if draft.get(key).is_some() {
        let error =
            Diagnostic::error("the costs are given twice: in one cell, and in a column each");
        return Err(row.locate(columns[0], error.with_fix("keep one of the two")));
    }
    let mut prices = Vec::with_capacity(last + 1);
    for &column in &columns[..=last] {
        let price = match row.get(column) {
            "" => Err(
                Diagnostic::error(format!("cost {} is empty", prices.len() + 1))
                    .with_fix("write 0 for a free tile"),
            ),
            cell => read_price(cell),
        };
        let price = price.map_err(|error| row.locate(column, error))?;
        // Only the whole list can tell what `1.000` is.
        prices.push(match row.get(column) {
            cell if is_whole_either_way(cell) => cell.to_owned(),
            _ => price.to_string(),
        });
    }
    draft.set(
        key,
        prices.join(" "),
        row.span(columns[0]).start..row.span(columns[last]).end,
    );
    Ok(())
}

fn second_header(first: Row) -> Diagnostic {
    Diagnostic::error(format!(
        "this header differs from the one on line {}",
        first.line()
    ))
    .with_fix("give the table one header, or put each table in a file of its own")
}
