//! Sets in tables that have a header.

mod columns;
mod doubts;
mod header;
mod numbered;

use std::collections::BTreeSet;

use columns::Columns;
use tiles::Diagnostic;
use tiles::characters::header_name;
use tiles::notation::{Width, is_spreadsheet_error, numbers_in, read_board, read_width};

use super::edge_blank::{EdgeBlanks, is_padded};
use crate::sets::Set;
use crate::sets::entry::{Builder, Defaults, Draft, Form, Key, check_totals};
use crate::table::Dialect;
use crate::{Row, Table};
pub use header::{has_header, with_numbered_header};

/// `dialect` is `None` for JSON.
pub fn read(
    table: &Table,
    dialect: Option<Dialect>,
    defaults: &Defaults,
) -> Result<Set, Diagnostic> {
    let (source, form) = (table.source(), &defaults.form);
    let header_start = dialect.and_then(|it| it.header).unwrap_or_default();
    let titles = table
        .rows()
        .take_while(|row| row.span(row.width() - 1).end <= header_start);
    let mut body = table.rows().skip(titles.clone().count());
    let Some(header) = body.next() else {
        return Ok(Set::default());
    };
    check_totals(body.len(), 0).map_err(|error| error.in_file(table.name()))?;
    let mut columns = Columns::of(header, &body, form)?;
    let mut warnings: Vec<Diagnostic> = titles.filter_map(board_above_header).collect();
    warnings.append(&mut columns.warnings);
    let separated = dialect.filter(|_| !source.is_sheet());
    let mut reader = RowReader {
        table,
        header,
        width: separated.map_or(usize::MAX, |dialect| dialect.width),
        ids_have_hashes: columns.column(Key::Id) == Some(0)
            && body.clone().all(|row| row.get(0).starts_with('#')),
        columns: &columns,
        form,
        edge_blanks: EdgeBlanks::default(),
        unnamed: BTreeSet::new(),
        warnings,
    };
    let mut builder = Builder::new(source, defaults);
    if dialect.is_none() {
        builder = builder.with_typed_numbers();
    }
    for row in body.clone() {
        if dialect.is_none() || reader.is_entry(row) && !reader.repeats_header(row)? {
            builder.add(reader.draft(row))?;
        }
        (reader.warnings).extend(separated.and_then(|it| doubts::stray_quote(row, &columns, it)));
    }
    reader.warnings.extend(reader.edge_blanks.warning(source));
    if let Some(dialect) = dialect.filter(|_| !form.declared.decimal_comma) {
        (reader.warnings).extend(doubts::thousands_or_decimals(body, &columns, dialect));
    }
    let mut set = builder.finish(match dialect {
        None => "JSON".to_owned(),
        Some(_) if source.is_sheet() => "a workbook".to_owned(),
        Some(dialect) => dialect.describe(),
    });
    set.warnings.splice(..0, reader.warnings);
    (set.reading).extend(dialect.map(|_| ("header", format!("line {}", header.line()))));
    set.reading.push(("columns", columns.describe(header)));
    Ok(set)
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
    form: &'a Form,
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
        let first = self.columns.span(Key::Start).map_or(0, |it| *it.start());
        let start = row.get(first);
        if start.contains(|c: char| c.is_ascii_digit()) && start != self.header.get(first) {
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
            let width = match width_of(row, self.columns) {
                Width::Unknown => self.form.width(),
                width => width,
            };
            let reading = (width, self.form.declared.decimal_comma);
            if let Err(fault) = numbered::gather(row, (*key, columns), reading, &mut draft) {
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
        let is_item = |column: usize| {
            let cell = row.get(column);
            numbers_in(cell) == 1 && (cell.len() == 1 || !cell.contains(char::is_alphabetic))
        };
        let carries_on = |&next: &usize| self.header.get(next).is_empty() && is_item(next);
        if !key.is_list() {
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

fn second_header(first: Row) -> Diagnostic {
    Diagnostic::error(format!(
        "this header differs from the one on line {}",
        first.line()
    ))
    .with_fix("give the table one header, or put each table in a file of its own")
}
