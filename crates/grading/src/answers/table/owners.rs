//! Tells whose each row of a table is.

use std::collections::{HashMap, HashSet};

use formats::{Row, names_figures};

use super::header::{Header, Layout};
use super::long::Long;
use crate::judge::quote;
use crate::roster::{Identity, group};

/// The students, where `None` is the file's owner, and for each row its student's place among them.
pub fn owners<'t>(
    file: &str,
    header: &Header,
    rows: impl Iterator<Item = Row<'t>> + Clone,
    warnings: &mut Vec<String>,
    alerts: &mut Vec<String>,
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
    let (mut known, mut place) = (HashMap::new(), 0);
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
            warnings.push(format!("{file}:{}: {why}, so it was left out", row.line()));
            places.push(None);
            continue;
        }
        if !above.is_some_and(is_as_above) {
            above = Some(row);
            let student = header.students.of(row).or_else(|| {
                let own = is_form && !is_only_row;
                let name = if own {
                    format!("{stem} line {}", row.line())
                } else {
                    stem.to_owned()
                };
                alerts.push(format!(
                    "{file}:{}: the row names no student, and is marked as {}",
                    row.line(),
                    quote(&name)
                ));
                own.then(|| Identity::named(name))
            });
            place = *known.entry(student).or_insert_with_key(|student| {
                records.push(student.clone());
                records.len() as u32 - 1
            });
        }
        places.push(Some(place));
    }
    if fills_down {
        alerts.push(format!("{file}: each name is written once, so rows that name no student went to the name above them"));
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
        Layout::Wide(wide)
            if is_nameless
                && wide
                    .questions
                    .iter()
                    .all(|question| row.get(question.answer).is_empty()) =>
        {
            true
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
