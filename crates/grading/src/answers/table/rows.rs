//! Reads the answers in a table's rows.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use formats::table::column_flag;
use formats::{Row, Table, names_figures};
use tiles::characters::header_name;

use super::header::{Header, Layout};
use super::long::Long;
use super::owners::owners;
use super::wide::Wide;
use crate::answer::{Answer, is_claim};
use crate::answers::ids::Ids;
use crate::answers::submission::Submission;
use crate::judge::quote;
use crate::roster::{Identity, NameKey, tidy};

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
        Layout::Turned(id) => return read_columns(file, titles, &rows, *id, ids),
        Layout::Wide(wide) => remark_on_columns(file, titles, wide, ids, remarks),
        Layout::Long(long) => remarks.alerts.extend(long.rival.map(|column| {
            format!(
                "{file}: the column {} was left out; if it holds the answers to mark, add {}",
                quote(titles.get(column)),
                column_flag("answer", titles.get(column))
            )
        })),
    }
    let (people, owners) = owners(
        file,
        header,
        rows.clone(),
        &mut remarks.warnings,
        &mut remarks.alerts,
    );
    let of = |student| Submission {
        student,
        ..Submission::of_file(file)
    };
    let mut submissions: Vec<Submission> = people.into_iter().map(of).collect();
    doubt_namesakes(
        titles,
        header,
        rows.clone().zip(owners.iter().copied()),
        &mut submissions,
    );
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

/// Two rows that answer one entry under one name are a second try, unless another column may name two people.
fn doubt_namesakes<'t>(
    titles: Row<'_>,
    header: &Header,
    rows: impl Iterator<Item = (Row<'t>, Option<u32>)>,
    submissions: &mut [Submission],
) {
    let (students, mut tries) = (&header.students, HashMap::new());
    if students.rivals.is_empty() {
        return;
    }
    let flag = |column: usize| column_flag("student", titles.get(column));
    for (row, owner) in rows.filter_map(|(row, owner)| Some((row, owner? as usize))) {
        let id = header.layout.id().map(|id| row.get(id));
        let first = *tries.entry((owner, id)).or_insert(row);
        let differs = |&&column: &&usize| {
            let [one, other] = [first, row].map(|row| NameKey::new(row.get(column)));
            one != other
        };
        if let Some(&rival) = students.rivals.iter().find(differs) {
            let named: Vec<String> = students.columns().map(flag).collect();
            let (named, title) = (named.join(" "), quote(titles.get(rival)));
            let if_one = if named.is_empty() {
                "remove the column"
            } else {
                &named
            };
            submissions[owner].doubt = Some(format!(
                "lines {} and {} differ under {title}, so they may be two students' (if so: {}; if not: {if_one})",
                first.line(),
                row.line(),
                format!("{named} {}", flag(rival)).trim_start()
            ));
        }
    }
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
    rows: &(impl Iterator<Item = Row<'t>> + Clone),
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
