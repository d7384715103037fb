//! Finds a table's header, and the table's layout.

use formats::{Row, Table};

use super::column::{Columns, Unsettled};
use super::long::Long;
use super::students::Students;
use super::time::Order;
use super::wide::Wide;
use crate::answers::ids::Ids;

const MAX_TITLE_ROWS: usize = 30;
/// How far under a title that looks like a header the real one may be.
const MAX_RIVAL_ROWS: usize = 5;
/// How many rows under the header tell what the columns are.
const TOP_ROWS: usize = 200;

pub struct Header {
    /// Its position among the table's rows.
    pub(super) row: usize,
    pub(super) layout: Layout,
    pub(super) students: Students,
    pub(super) order: Order,
}

pub enum Layout {
    /// A row for each answer.
    Long(Long),
    /// A row for each student.
    Wide(Wide),
    /// A row for each entry, with its id in this column, and a column for each student.
    Turned(usize),
}

impl Header {
    /// `None` if no row is like a header. Of several, the one with the most columns is.
    pub fn find(
        table: &Table,
        ids: &Ids<'_>,
        declared: &[(String, String)],
    ) -> Option<Result<Self, Unsettled>> {
        let rows: Vec<Row<'_>> = table.rows().take(MAX_TITLE_ROWS + TOP_ROWS).collect();
        let is_json = formats::table::json::is_json(table.source());
        let mut candidates: Vec<usize> =
            (0..rows.len().min(if is_json { 1 } else { MAX_TITLE_ROWS })).collect();
        // No header stands under an answer.
        let is_answer = |row: &Row<'_>| {
            row.cells().any(|cell| {
                cell.contains(" = $") && cell.len() < 200 && !cell.contains(char::is_lowercase)
            })
        };
        candidates.truncate(rows.iter().position(is_answer).unwrap_or(usize::MAX));
        let mut first = None;
        let headers = candidates.into_iter().filter_map(|at| {
            if rows[at].width() < 2 && !is_json && declared.is_empty()
                || first.is_some_and(|first| at > first + MAX_RIVAL_ROWS)
            {
                return None;
            }
            let columns = Columns::new(rows[at], &rows[at + 1..], ids, declared);
            let header = Self::read(at, &columns, is_json)?;
            first.get_or_insert(at);
            Some((
                header
                    .as_ref()
                    .map_or(1, |header| 2 * header.used_columns()),
                header,
            ))
        });
        headers
            .min_by_key(|(used, _)| std::cmp::Reverse(*used))
            .map(|(_, header)| header)
    }

    fn used_columns(&self) -> usize {
        self.students.columns().count() + self.layout.columns().len()
    }

    fn read(row: usize, columns: &Columns<'_>, is_json: bool) -> Option<Result<Self, Unsettled>> {
        let layout = if columns.are_students() && !columns.below.is_empty() {
            let declared = columns.declared("id").first().copied();
            let id =
                declared.or_else(|| columns.all().find(|&column| columns.holds_ids(column)))?;
            if columns.ids.find(columns.titles.get(id)).is_some()
                || columns.ids.find(columns.below[0].get(id)).is_none()
            {
                return None;
            }
            Ok(Layout::Turned(id))
        } else if let Some(wide) = Wide::read(columns).filter(|_| !Long::is_named(columns)) {
            wide.map(Layout::Wide)
        } else {
            Long::read(columns, is_json)?.map(Layout::Long)
        };
        Some(layout.and_then(|layout| {
            let (taken, id) = (layout.columns(), layout.id());
            let mut students = match &layout {
                Layout::Turned(_) => Students::default(),
                Layout::Wide(_) => Students::of_form(columns, &taken)?,
                Layout::Long(_) => Students::of_long_table(columns, &taken, id)?,
            };
            let taken: Vec<usize> = taken.into_iter().chain(students.columns()).collect();
            let key: Vec<usize> = students.columns().chain(id).collect();
            let order = Order::of(columns.titles, columns.below, &taken, &key);
            students.rivals.retain(|&column| !order.uses(column));
            Ok(Self {
                row,
                layout,
                students,
                order,
            })
        }))
    }
}

impl Layout {
    pub fn id(&self) -> Option<usize> {
        match self {
            Self::Long(long) => long.id,
            Self::Wide(_) => None,
            Self::Turned(id) => Some(*id),
        }
    }

    fn columns(&self) -> Vec<usize> {
        match self {
            Self::Long(long) => [long.id, long.answer, long.path, long.cost, long.status]
                .into_iter()
                .flatten()
                .collect(),
            Self::Wide(wide) => wide.taken.clone(),
            Self::Turned(id) => vec![*id],
        }
    }
}
