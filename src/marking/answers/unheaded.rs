//! Notices a table whose headings mean nothing to us, and which is therefore read as lines of text.
//!
//! It only warns. `Nr,Lösung,Kosten` looks just like `id,Ann,Bo`, and a wrong guess would make up students.

use super::header::MAX_TITLE_ROWS;
use super::ids::Ids;
use crate::files::{Row, Table};

/// For a table without a known header: a warning if it has several titled columns beside its ids.
pub fn warning(table: &Table, ids: &Ids<'_>) -> Option<String> {
    let rows: Vec<Row<'_>> = table.rows().take(MAX_TITLE_ROWS).collect();
    let first = rows.iter().position(|row| ids.find(row.get(0)).is_some())?;
    let titles = rows[first.checked_sub(1)?];
    let words = titles
        .cells()
        .skip(1)
        .filter(|cell| cell.contains(char::is_alphabetic));
    (words.count() > 1 && rows[first].width() > 2).then(|| {
        format!(
            "{}:{}: none of these headings is known, so all the cells after an id were read as one answer; head the columns `id` and `answer`, or if they are several students', give each student a row",
            table.name(),
            titles.line()
        )
    })
}
