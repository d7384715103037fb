//! A table with a row for each entry and a column for each student.

use std::collections::HashSet;

use super::Class;
use super::hand_in::Place;
use super::header::MAX_TITLE_ROWS;
use super::ids::Ids;
use crate::input::{Row, Table, header_name};
use crate::judge::detail::quote;

/// A heading with one of these words is about an answer, and so is no student's name.
const ABOUT_AN_ANSWER: &[&str] = &[
    "answer", "board", "comment", "cost", "costs", "expect", "expected", "goal", "key", "length",
    "moves", "nodes", "note", "notes", "path", "points", "solution", "start", "status", "steps",
    "tiles", "time", "total",
];

pub struct ByStudent {
    /// The header's position among the table's rows. Its first cell stands above the ids.
    row: usize,
    students: Vec<usize>,
}

impl ByStudent {
    /// One student's path and cost may also have headings that mean nothing to us. What tells
    /// students from those is that their columns often end in the same cost.
    pub fn find(table: &Table, ids: &Ids<'_>) -> Option<Self> {
        let rows: Vec<Row<'_>> = table.rows().take(2 * MAX_TITLE_ROWS).collect();
        let has_id = |row: &Row<'_>| ids.find(row.get(0)).is_some();
        let row = rows.iter().position(has_id)?.checked_sub(1)?;
        let (titles, below) = (rows[row], &rows[row + 1..]);
        let students: Vec<usize> = (1..titles.width())
            .filter(|&column| is_name(titles.get(column)))
            .collect();
        let agrees = |row: &&Row<'_>| {
            let mut seen = HashSet::new();
            let mut costs = students.iter().filter_map(|&at| last_number(row.get(at)));
            has_id(row) && costs.any(|cost| !seen.insert(cost))
        };
        (3 * below.iter().filter(agrees).count() > below.len()).then_some(Self { row, students })
    }
}

fn is_name(title: &str) -> bool {
    let mut words = title.split(|c: char| !c.is_alphanumeric());
    !title.is_empty() && !words.any(|word| ABOUT_AN_ANSWER.contains(&&*header_name(word)))
}

/// Not the `-1` that stands for both the path and the cost of an unsolvable board.
fn last_number(cell: &str) -> Option<&str> {
    let number = cell.rsplit([' ', '$', '=', ':']).next()?;
    (!number.is_empty() && number.chars().all(|c| c.is_ascii_hexdigit())).then_some(number)
}

impl Class<'_> {
    pub(super) fn read_by_student(&mut self, table: &Table, layout: &ByStudent, file: u32) {
        let (mut rows, name) = (table.rows().skip(layout.row), table.name());
        let Some(titles) = rows.next() else { return };
        let at = |row: Row<'_>| format!("{name}:{}", row.line());
        self.warnings.push(format!(
            "{}: each column was read as one student's answers; if they are all one student's, head them id, path and cost",
            at(titles)
        ));
        for column in (1..titles.width()).filter(|column| !layout.students.contains(column)) {
            let (place, title) = (at(titles), quote(titles.get(column)));
            self.warnings.push(format!(
                "{place}: the column {title} names no student, so it was left out"
            ));
        }
        let enrol = |&column: &usize| (column, self.enrol(titles.get(column)));
        let students: Vec<_> = layout.students.iter().map(enrol).collect();
        for row in rows.filter(|row| !row.cells().eq(titles.cells())) {
            let Some(entry) = self.ids.find(row.get(0)) else {
                let unknown = self.ids.unknown(&at(row), row.get(0));
                self.warnings.push(unknown.for_instructor);
                continue;
            };
            if row.width() > titles.width() {
                self.warnings.push(format!(
                    "{}: the row has more cells than the header, so answers may be under the wrong students; put quotes around any that holds a separator",
                    at(row)
                ));
            }
            let line = row.line() as u32;
            for &(column, student) in &students {
                self.hand_ins[student].add_named(
                    entry,
                    row.get(column).into(),
                    Place { file, line },
                );
            }
        }
    }
}
