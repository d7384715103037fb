//! Warnings about separated text that may mean something else than it is read as.

use tiles::Diagnostic;
use tiles::diagnostic::{counted, quoted};
use tiles::notation::{Width, read_amount, read_board};

use super::columns::Columns;
use crate::Row;
use crate::sets::entry::Key;
use crate::table::{Dialect, cells_of};

/// A quoted cell that runs over lines which hold boards where the start's column is.
pub fn stray_quote(row: Row, columns: &Columns, dialect: Dialect) -> Option<Diagnostic> {
    let start = columns.span(Key::Start)?;
    let is_row = |line: &&str| {
        let cells = cells_of(line, dialect.separator);
        let board = cells.get(start.clone()).map(|cells| cells.join(" "));
        board.is_some_and(|board| read_board(&board, Width::Unknown).is_ok())
    };
    let mut quoted = (0..row.width()).filter(|&column| row.is_quoted(column));
    quoted.find_map(|column| {
        let mut lines = row.raw(column).lines().skip(1);
        let rows = lines.clone().count();
        lines.any(|line| is_row(&line)).then(|| {
            let rows = counted(rows, "row", "rows");
            let cause = format!(
                "the quote that opens this cell swallows the next {rows}, whose boards are not read"
            );
            row.locate(
                column,
                Diagnostic::warning(cause).with_fix("if it is a stray quote, remove it"),
            )
        })
    })
}

/// A cost such as `1,250` in a table that has decimal commas, or the semicolons that go with them.
pub fn thousands_or_decimals<'a>(
    mut body: impl Iterator<Item = Row<'a>> + Clone,
    columns: &Columns,
    dialect: Dialect,
) -> Option<Diagnostic> {
    let numbers = |cell: &'a str| {
        let words = cell
            .contains(',')
            .then(|| cell.split([' ', ';']))
            .into_iter()
            .flatten();
        let words = words.filter(|word| word.matches(',').count() == 1);
        words.filter_map(|word| Some((word, read_amount(word, "cost").ok()?)))
    };
    let costs: Vec<usize> = [Key::Costs, Key::TileCosts, Key::Expect]
        .into_iter()
        .flat_map(|key| columns.all_of(key))
        .collect();
    let (row, column, word, amount) = body.clone().find_map(|row| {
        costs.iter().find_map(|&column| {
            let (word, amount) = numbers(row.get(column)).find(|(word, amount)| {
                word.len() > 4 && amount.to_whole().is_some_and(|whole| whole >= 1000)
            })?;
            Some((row, column, word, amount))
        })
    })?;
    let has_decimals =
        |row: Row<'a>| (row.cells().flat_map(numbers)).any(|(_, amount)| amount.decimals() > 0);
    (dialect.separator == Some(b';') || body.any(has_decimals)).then(|| {
        let cause = format!(
            "{} is read as {amount}, but the table seems to use decimal commas",
            quoted(word)
        );
        let warning =
            Diagnostic::warning(cause).with_fix("if its comma is one too, use --decimal-comma");
        row.locate(column, warning.blaming(word))
    })
}
