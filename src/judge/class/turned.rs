//! Notices a table that is turned round, with a row for each entry and a column for each student.
//!
//! It only warns. One student's `Nr,Lösung,Kosten` looks just the same, and marking that as two
//! students would be worse.

use super::header::MAX_TITLE_ROWS;
use super::ids::Ids;
use crate::input::{Row, Table};

const MAX_COLUMNS: usize = 100;

/// The warning for a table without a known header, if it has several titled columns of whole answers.
pub fn warning(table: &Table, ids: &Ids<'_>) -> Option<String> {
    let rows: Vec<Row<'_>> = table.rows().take(2 * MAX_TITLE_ROWS).collect();
    let has_id = |row: &Row<'_>| ids.find(row.get(0)).is_some();
    let header = rows.iter().position(has_id)?.checked_sub(1)?;
    let (titles, below) = (rows[header], &rows[header + 1..]);
    let is_titled = |&column: &usize| titles.get(column).contains(char::is_alphabetic);
    let columns: Vec<usize> = (1..titles.width())
        .filter(is_titled)
        .take(MAX_COLUMNS)
        .collect();
    // Students often agree on a cost, which a path and its cost do not. A single tile is no answer.
    let agrees = |row: &&Row<'_>| {
        let answers = columns.iter().map(|&column| row.get(column));
        let costs: Vec<_> = answers
            .filter(|text| text.len() > 2)
            .filter_map(last_number)
            .collect();
        has_id(row) && (1..costs.len()).any(|at| costs[..at].contains(&costs[at]))
    };
    (3 * below.iter().filter(agrees).count() > below.len()).then(|| {
        format!(
            "{}:{}: the columns may be those of several students, but the file was marked as one student's; give each student a row, under a header of `student` and the ids",
            table.name(),
            titles.line()
        )
    })
}

fn last_number(text: &str) -> Option<u64> {
    text.rsplit([' ', '$', '=', ':']).next()?.parse().ok()
}
