//! Finds a table's header, and reads the answers in its rows.

use std::borrow::Cow;
use std::collections::HashMap;

use formats::table::TITLE_ROWS;
use formats::{Row, Table, names_figures, push_cell};
use tiles::characters::header_name;

use super::columns::{Columns, Declared, Unsettled};
use super::layout::{ANSWER, COST, ID, Layout, Long, PATH};
use super::students::{NAME, Students};
use super::time::Order;
use crate::answer::{is_claim, is_placeholder};
use crate::answers::entries::Entries;
use crate::answers::file::EXCERPT;
use crate::answers::order;
use crate::answers::sheet::{Given, Sheet};
use crate::roster::{Identity, tidy};
use crate::submissions::text_of_page;

pub struct AnswerTable<'a> {
    file: &'a str,
    columns: Columns<'a>,
    layout: Layout,
    students: Students,
    order: Order,
}

/// One student's share of a table.
pub struct Share<'a> {
    /// `None` if the table names nobody.
    pub student: Option<Identity>,
    rows: Vec<Row<'a>>,
    /// If each student has a column.
    column: Option<usize>,
}

impl<'a> AnswerTable<'a> {
    /// `None` if the table has no header, and is only a list: of answers, or of ids and answers.
    pub fn of(
        table: &'a Table,
        entries: &'a Entries<'a>,
        declared: Declared<'a>,
    ) -> Result<Option<Self>, Unsettled> {
        let Some((at, titles)) = header(table, entries, declared) else {
            return Ok(None);
        };
        let first = titles.get(0);
        let below = table
            .rows()
            .skip(at + 1)
            .filter(|row| row.get(0) != first || !row.cells().eq(titles.cells()));
        let columns = Columns {
            titles,
            below: below.collect(),
            names: titles.cells().map(header_name).collect(),
            entries,
            declared,
        };
        let layout = Layout::of(&columns)?;
        let mut taken = layout.taken(&columns);
        let order = Order::of(&columns, &taken, layout.first_answer());
        taken.extend(
            [order.attempt, order.date]
                .into_iter()
                .flatten()
                .chain(columns.named("state")),
        );
        let students = Students::of(&columns, &layout, &taken)?;
        Ok(Some(Self {
            file: table.name(),
            columns,
            layout,
            students,
            order,
        }))
    }

    /// Each title, as [`header_name`] spells it.
    pub fn headings(&self) -> &[String] {
        &self.columns.names
    }

    pub fn shares(&self, alerts: &mut Vec<String>) -> Vec<Share<'a>> {
        let (columns, file) = (&self.columns, self.file);
        if let Layout::ByColumn(id) = self.layout {
            let share = |column| Share {
                student: Some(Identity::named(tidy(columns.titles.get(column)))),
                rows: columns.below.clone(),
                column: Some(column),
            };
            return columns
                .all()
                .filter(|&it| it != id && !columns.titles.get(it).is_empty())
                .map(share)
                .collect();
        }
        if let Layout::Wide(asked) = &self.layout
            && asked.len() < columns.entries.count()
            && columns.entries.are_all_marked
        {
            let lacking = columns.entries.count() - asked.len();
            alerts.push(format!("{file}: no column is named after {lacking} of the entries; name any that there is with --column answer=HEADER"));
        }
        let sorted =
            self.students
                .sort(columns, &self.layout, &formats::source::stem(file), alerts);
        sorted
            .into_iter()
            .map(|(student, rows)| Share {
                student,
                rows,
                column: None,
            })
            .collect()
    }

    /// The header and one student's rows, as CSV.
    pub fn excerpt(&self, share: &Share<'_>) -> Vec<u8> {
        let mut bytes = EXCERPT.as_bytes().to_vec();
        let columns = share
            .column
            .zip(self.layout.id())
            .map(|(own, id)| [id, own]);
        for row in [&self.columns.titles].into_iter().chain(&share.rows) {
            for at in 0..columns.map_or(row.width(), |columns| columns.len()) {
                bytes.extend((at > 0).then_some(b','));
                push_cell(&mut bytes, row.get(columns.map_or(at, |it| it[at])));
            }
            bytes.push(b'\n');
        }
        bytes
    }

    pub fn read(&self, share: &Share<'a>) -> Sheet<'a> {
        let (mut sheet, entries) = (Sheet::default(), self.columns.entries);
        let (state, mut first_rows) =
            (self.columns.named("state").first().copied(), HashMap::new());
        let is_run = !self.columns.named("lowerbound").is_empty();
        sheet.answers.reserve(share.rows.len());
        for &row in &share.rows {
            let start = sheet.answers.len();
            let id = self.layout.id().map(|id| row.get(id));
            let given = match &self.layout {
                Layout::Long(long)
                    if is_run && long.status.is_some_and(|it| row.get(it) == "invalid") =>
                {
                    continue;
                }
                Layout::Long(long) => Some(self.answer_in(row, long)),
                Layout::ByColumn(_) => share
                    .column
                    .map(|column| Given::new(0, cell(row, column), row.line())),
                Layout::Wide(asked) => {
                    sheet.answers.extend(asked.iter().map(|it| Given {
                        cost: it.cost.map_or("", |column| row.get(column)),
                        ..Given::new(it.entry, cell(row, it.answer), row.line())
                    }));
                    None
                }
            };
            match (given, id.map(|id| (id, entries.ids.find(id)))) {
                (Some(given), Some((_, Some(entry)))) => {
                    sheet.answers.push(Given { entry, ..given });
                }
                (Some(given), Some((id, None)))
                    if !given.answer().is_blank() && !names_figures(id) =>
                {
                    sheet.add_unplaced(
                        self.file,
                        row.line(),
                        id,
                        format!("{id}: {}", given.written()),
                    );
                }
                (given, None) => sheet.answers.extend(given),
                _ => {}
            }
            // Moodle lists attempts that were never handed in.
            let is_unfinished = state.is_some_and(|it| {
                matches!(
                    &*header_name(row.get(it)),
                    "inprogress" | "neversubmitted" | "overdue"
                )
            });
            let time = if is_unfinished {
                Some([i64::MIN; 2])
            } else {
                self.order.time_of(row).or(state.map(|_| [0; 2]))
            };
            let is_overfull = row.width() > self.columns.titles.width() && !self.ends_in_answer();
            let is_keyed =
                id.is_some() || matches!(self.layout, Layout::Wide(_)) || entries.count() == 1;
            let first = (is_keyed && self.students.has_unknown())
                .then(|| *first_rows.entry(id).or_insert(row));
            let namesakes =
                first.and_then(|first| self.students.doubt_namesakes(&self.columns, first, row));
            let doubt = (namesakes.map(Cow::from))
                .or(is_overfull.then_some(
                    "its row has more cells than the header, so they may be in the wrong columns"
                        .into(),
                ))
                .or(is_unfinished.then_some("the attempt was not handed in".into()));
            for given in &mut sheet.answers[start..] {
                (given.time, given.doubt) = (time, doubt.clone());
            }
        }
        match self.layout {
            // With one entry, the rows of a named student are tries at it.
            Layout::Long(Long { id: None, .. })
                if entries.count() > 1 || self.students.columns().next().is_none() =>
            {
                order::of_rows(sheet.answers, entries)
            }
            _ => sheet,
        }
    }

    /// The commas of an answer in the last column may have had no quotes.
    fn ends_in_answer(&self) -> bool {
        let last = Some(self.columns.titles.width() - 1);
        matches!(&self.layout, Layout::Long(long) if long.answer == last || long.path == last)
    }

    fn answer_in(&self, row: Row<'a>, long: &Long) -> Given<'a> {
        let last = self.columns.titles.width() - 1;
        let whole = |column: Option<usize>| match column {
            Some(column) if column == last && row.width() > last + 1 => {
                row.cells().skip(last).collect::<Vec<_>>().join(",").into()
            }
            _ => column.map(|column| cell(row, column)).unwrap_or_default(),
        };
        let mut given = Given {
            path: whole(long.path),
            cost: long.cost.map_or("", |column| row.get(column)),
            ..Given::new(0, whole(long.answer), row.line())
        };
        if let Some(status) = long
            .status
            .filter(|&it| given.answer().text.is_empty() && is_claim(row.get(it)))
        {
            given.text = row.get(status).into();
        }
        given
    }
}

/// The row with the most known headings, and its place.
fn header<'t>(
    table: &'t Table,
    entries: &Entries<'_>,
    declared: Declared<'_>,
) -> Option<(usize, Row<'t>)> {
    let top: Vec<Row<'_>> = table.rows().take(TITLE_ROWS).collect();
    let is_id = |row: Option<&Row<'_>>, column| {
        row.is_some_and(|row| entries.ids.find(row.get(column)).is_some())
    };
    let known: Vec<String> = declared
        .columns
        .iter()
        .map(|(_, header)| header_name(header))
        .collect();
    let is_known = |name: &str| {
        [NAME, ID, ANSWER, PATH, COST]
            .iter()
            .flat_map(|names| names.split(' '))
            .chain(known.iter().map(String::as_str))
            .any(|it| it == name && !name.is_empty())
    };
    let headings = |at: usize| {
        // In a column of ids, an id heads nothing.
        let heads_entry = |column: usize, cell: &str| {
            top[at].width() > 1
                && at + 1 < top.len()
                && entries.ids.named_in(cell).is_some()
                && !is_id(top.get(at + 1), column)
                && !is_id(top.get(at.wrapping_sub(1)), column)
                && !entries.is_solved_by(cell.into(), 0)
        };
        top[at]
            .cells()
            .enumerate()
            .filter(|&(column, cell)| {
                cell.len() < 2000 && (is_known(&header_name(cell)) || heads_entry(column, cell))
            })
            .count()
    };
    let candidates = if declared.is_excerpt || formats::table::json::is_json(table.source()) {
        top.len().min(1)
    } else {
        top.len()
    };
    let (count, at) = (0..candidates)
        .rev()
        .map(|at| (headings(at), at))
        .max_by_key(|it| it.0)?;
    let is_list =
        table.rows().all(|row| row.width() == 1) || table.rows().all(|row| is_id(Some(&row), 0));
    if is_list
        && !declared.is_excerpt
        && (count == 0
            || is_id(top.first(), 0)
                && top[0]
                    .cells()
                    .filter(|it| is_known(&header_name(it)))
                    .count()
                    < 2)
        && !formats::table::json::is_json(table.source())
    {
        return None;
    }
    let widest = || {
        (0..top.len())
            .rev()
            .max_by_key(|&at| top[at].width())
            .unwrap_or(0)
    };
    let at = if count == 0 && candidates > 1 {
        widest()
    } else {
        at
    };
    let titles = top[at];
    // A title with a comma in it heads no columns.
    let rest = || table.rows().skip(at + 1);
    if count == 1
        && titles.width() > 1
        && rest().len() > 0
        && rest().all(|row| row.width() == 1)
        && !declared.is_excerpt
    {
        return None;
    }
    // Files that were joined end to end repeat their header.
    Some((at, titles))
}

/// A quiz may keep an answer as a web page, and has its own mark for none.
fn cell(row: Row<'_>, column: usize) -> Cow<'_, str> {
    match row.get(column) {
        page if page.starts_with('<') && page.ends_with('>') => {
            text_of_page(page).trim().to_owned().into()
        }
        text if is_placeholder(text) => "".into(),
        text => text.into(),
    }
}
