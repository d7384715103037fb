//! Reads the answers in a table's rows.

use std::borrow::Cow;
use std::collections::HashSet;

use super::header::{Header, Layout};
use super::long::Long;
use super::wide::Wide;
use crate::files::{Row, Table, header_name, names_figures};
use crate::judge::quote;
use crate::marking::answers::ids::Ids;
use crate::marking::answers::submission::Submission;
use crate::marking::roster::{Identity, group, tidy};
use crate::notation::answer::{Answer, is_claim};

/// What the instructor is told of the tables.
#[derive(Default)]
pub struct Remarks {
    pub warnings: Vec<String>,
    /// What may change a mark.
    pub alerts: Vec<String>,
    /// Every title that was seen, as [`header_name`] spells it.
    pub headers: HashSet<String>,
}

/// A submission for each student that the table names, and one for the rows that name nobody.
pub fn read_rows(
    table: &Table,
    header: &Header,
    ids: &Ids<'_>,
    remarks: &mut Remarks,
) -> Vec<Submission> {
    let (file, mut rows) = (table.name(), table.rows().skip(header.row));
    let Some(titles) = rows.next() else {
        return Vec::new();
    };
    remarks.headers.extend(titles.cells().map(header_name));
    // Files that were joined end to end repeat their header.
    let first_title = titles.get(0);
    let rows = rows.filter(|row| row.get(0) != first_title || !row.cells().eq(titles.cells()));
    match &header.layout {
        Layout::Turned(id) => return read_columns(file, titles, rows, *id, ids),
        Layout::Wide(wide) => remark_on_columns(file, titles, wide, ids, remarks),
        Layout::Long(_) => {}
    }
    let (people, owners) = owners(file, header, rows.clone(), remarks);
    let of = |student| Submission {
        student,
        ..Submission::of_file(file)
    };
    let mut submissions: Vec<Submission> = people.into_iter().map(of).collect();
    for (row, owner) in rows.zip(owners) {
        let Some(submission) = owner.map(|at| &mut submissions[at as usize]) else {
            continue;
        };
        let line = row.line() as u32;
        submission
            .times
            .extend(header.order.time_of(row).map(|time| (line, time)));
        match &header.layout {
            Layout::Long(long) => read_answer(row, long, titles.width(), ids, submission),
            Layout::Wide(wide) => {
                for question in &wide.questions {
                    let cost = question.cost.map_or("", |column| row.get(column));
                    submission.add(
                        Some(question.entry),
                        Answer {
                            cost,
                            ..row.get(question.answer).into()
                        },
                        line,
                    );
                }
                submission
                    .overfull_rows
                    .extend((row.width() > titles.width()).then_some(line));
            }
            Layout::Turned(_) => {}
        }
    }
    if submissions.is_empty() {
        submissions.push(of(None));
    }
    submissions
}

/// The students, where `None` is the file's owner, and for each row its student's place among them.
fn owners<'t>(
    file: &str,
    header: &Header,
    rows: impl Iterator<Item = Row<'t>> + Clone,
    remarks: &mut Remarks,
) -> (Vec<Option<Identity>>, Vec<Option<u32>>) {
    let columns: Vec<usize> = header.students.columns().collect();
    let (is_form, is_only_row) = (
        matches!(header.layout, Layout::Wide(_)),
        rows.clone().nth(1).is_none(),
    );
    if columns.is_empty() && (!is_form || is_only_row) {
        return (vec![None], rows.map(|_| Some(0)).collect());
    }
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let fills_down = are_names_written_once(header, &columns, rows.clone());
    let (mut records, mut places) = (Vec::new(), Vec::new());
    let mut above: Option<Row<'_>> = None;
    for row in rows {
        let is_nameless = columns.iter().all(|&column| row.get(column).is_empty());
        let is_as_above = |above: Row<'_>| {
            !is_form
                && (columns
                    .iter()
                    .all(|&column| row.get(column) == above.get(column))
                    || is_nameless && fills_down)
        };
        if let Some(why) = why_nobodys(header, row, is_nameless) {
            remarks
                .warnings
                .push(format!("{file}:{}: {why}, so it was left out", row.line()));
            places.push(None);
            continue;
        }
        if !above.is_some_and(is_as_above) {
            above = Some(row);
            let student = header.students.of(row);
            let unnamed = (is_form && !is_only_row)
                .then(|| Identity::named(format!("{stem} line {}", row.line())));
            if student.is_none() {
                let name = unnamed.as_ref().map_or(stem, |unnamed| &unnamed.name);
                remarks.alerts.push(format!(
                    "{file}:{}: the row names no student, and is marked as {}",
                    row.line(),
                    quote(name)
                ));
            }
            records.push(student.or(unnamed));
        }
        places.push(Some(records.len() as u32 - 1));
    }
    if fills_down {
        remarks.alerts.push(format!("{file}: each name is written once, so rows that name no student went to the name above them"));
    }
    let named: Vec<Identity> = records.iter().flatten().cloned().collect();
    let (people, grouped) = group(&named);
    let (owner, mut grouped) = (people.len(), grouped.into_iter());
    let person = |record: &Option<Identity>| {
        record
            .as_ref()
            .and_then(|_| grouped.next())
            .unwrap_or(owner) as u32
    };
    let persons: Vec<u32> = records.iter().map(person).collect();
    let mut people: Vec<Option<Identity>> = people.into_iter().map(Some).collect();
    people.extend(records.contains(&None).then_some(None));
    (
        people,
        places
            .into_iter()
            .map(|place| Some(persons[place? as usize]))
            .collect(),
    )
}

/// Whether some rows have no name, and each name stands once above its rows, as in merged cells.
fn are_names_written_once<'t>(
    header: &Header,
    columns: &[usize],
    mut rows: impl Iterator<Item = Row<'t>>,
) -> bool {
    let Layout::Long(Long { id: Some(id), .. }) = header.layout else {
        return false;
    };
    let (mut names, mut ids_under_name, mut has_gaps) = (HashSet::new(), HashSet::new(), false);
    let are_once = rows.all(|row| {
        let name: String = columns.iter().map(|&column| row.get(column)).collect();
        has_gaps |= name.is_empty();
        if !name.is_empty() {
            ids_under_name.clear();
        }
        // An id that comes again under one name starts the rows of someone else.
        row.get(id).is_empty()
            || ids_under_name.insert(row.get(id))
                && if name.is_empty() {
                    !names.is_empty()
                } else {
                    names.insert(name)
                }
    });
    are_once && has_gaps
}

/// A total, or a line of units, makes no student.
fn why_nobodys(header: &Header, row: Row<'_>, is_nameless: bool) -> Option<&'static str> {
    let is_label = || {
        let mut cells = header
            .students
            .columns()
            .map(|column| row.get(column))
            .filter(|cell| !cell.is_empty());
        names_figures(cells.next().unwrap_or(row.get(0))) && cells.next().is_none()
    };
    let is_figure = |cell: &str| {
        cell.starts_with('#')
            || cell
                .chars()
                .all(|c| c.is_ascii_digit() || ".,% ".contains(c))
    };
    let is_figures = match &header.layout {
        _ if row.width() == 1 && (is_nameless || !row.get(0).contains(char::is_alphanumeric)) => {
            return Some("the row has neither a name nor an answer");
        }
        Layout::Long(long) => {
            long.id.is_some_and(|id| row.get(id).is_empty())
                && (is_nameless || row.width() == 1 || is_label())
        }
        Layout::Wide(wide) => {
            is_label()
                && wide
                    .questions
                    .iter()
                    .all(|question| is_figure(row.get(question.answer)))
        }
        Layout::Turned(_) => false,
    };
    is_figures.then_some("the row is no student's answer")
}

fn remark_on_columns(
    file: &str,
    titles: Row<'_>,
    wide: &Wide,
    ids: &Ids<'_>,
    remarks: &mut Remarks,
) {
    for &column in &wide.unknown {
        let (line, title) = (titles.line(), quote(titles.get(column)));
        remarks.warnings.push(format!(
            "{file}:{line}: the column {title} names no entry of the set, so it was left out"
        ));
    }
    let answered: HashSet<usize> = wide
        .questions
        .iter()
        .map(|question| question.entry)
        .collect();
    let lacking = (ids.entries.all.iter().enumerate()).filter(|(entry, asked)| {
        asked.question.is_some() && asked.puzzle.is_some() && !answered.contains(entry)
    });
    let lacking: Vec<String> = lacking.map(|(_, asked)| quote(asked.id)).collect();
    if !lacking.is_empty() {
        let (count, first) = (lacking.len(), lacking[..lacking.len().min(5)].join(", "));
        remarks.alerts.push(format!("{file}: no column is named after {count} of the entries ({first}); name any that there is with --column answer=HEADER"));
    }
}

fn read_answer(
    row: Row<'_>,
    long: &Long,
    width: usize,
    ids: &Ids<'_>,
    submission: &mut Submission,
) {
    let line = row.line() as u32;
    let cell = |column: Option<usize>| column.map_or("", |column| row.get(column));
    if long.is_run && cell(long.status) == "invalid" {
        return;
    }
    // The commas of an answer in the last column may have had no quotes.
    let whole = |column: Option<usize>| match column {
        Some(column) if column + 1 == width && row.width() > width => row
            .cells()
            .skip(column)
            .collect::<Vec<_>>()
            .join(",")
            .into(),
        _ => Cow::from(cell(column)),
    };
    if row.width() > width
        && ![
            long.answer,
            long.path,
            long.cost.filter(|_| long.answer.or(long.path).is_none()),
        ]
        .contains(&Some(width - 1))
    {
        submission.overfull_rows.push(line);
    }
    let (text, path, cost) = (whole(long.answer), whole(long.path), whole(long.cost));
    let as_text = Answer {
        text: &text,
        cost: &cost,
        is_path: false,
    };
    let as_path = Answer {
        text: &path,
        is_path: true,
        ..as_text
    };
    let answer = match (text.is_empty(), path.is_empty()) {
        (false, _) => as_text,
        (true, true) if long.status.is_some() && is_claim(cell(long.status)) => {
            cell(long.status).into()
        }
        (true, _) => as_path,
    };
    if long.id.is_none() {
        return submission.add(None, answer, line);
    }
    match ids.find_expecting(cell(long.id), submission.next_entry()) {
        Some(entry) => {
            submission.add(Some(entry), answer, line);
            // Where a row has an answer and a path, both must hold.
            if !text.is_empty() && long.path.is_some() && (long.is_run || path.len() > 3) {
                submission.add(Some(entry), as_path, line);
            }
        }
        None => add_stray(submission, cell(long.id), answer, line, ids),
    }
}

fn add_stray(submission: &mut Submission, id: &str, answer: Answer<'_>, line: u32, ids: &Ids<'_>) {
    if !answer.is_blank() && !names_figures(id) {
        submission
            .notes
            .add(|| ids.unknown(&submission.file, line, id));
        submission
            .strays
            .push(format!("{id}: {} {}", answer.text, answer.cost));
    }
}

/// Each titled column but that of the ids is a student's.
fn read_columns<'t>(
    file: &str,
    titles: Row<'_>,
    rows: impl Iterator<Item = Row<'t>> + Clone,
    id: usize,
    ids: &Ids<'_>,
) -> Vec<Submission> {
    let read = |column: usize| {
        let student = Some(Identity::named(tidy(titles.get(column))));
        let mut submission = Submission {
            student,
            ..Submission::of_file(file)
        };
        for row in rows.clone() {
            let (answer, line) = (row.get(column).into(), row.line() as u32);
            submission
                .overfull_rows
                .extend((row.width() > titles.width()).then_some(line));
            match ids.find(row.get(id)) {
                Some(entry) => submission.add(Some(entry), answer, line),
                None => add_stray(&mut submission, row.get(id), answer, line, ids),
            }
        }
        submission
    };
    (0..titles.width())
        .filter(|&column| column != id && !titles.get(column).is_empty())
        .map(read)
        .collect()
}
