//! Reads the students' names: a list, or a table such as a course site exports.

use std::collections::HashMap;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::input::{Diagnostic, Row, Table, header_name, read_table, read_text};

/// How far down a header may be.
const TITLE_ROWS: usize = 20;

/// The columns that name a student, the best first, as [`header_name`] spells them.
const HEADERS: [&[&str]; 24] = [
    &["student"],
    &["studentname"],
    &["fullname"],
    &["firstname", "lastname"],
    &["firstname", "surname"],
    &["givenname", "familyname"],
    &["name"],
    &["students"],
    &["names"],
    &["githubusername"],
    &["username"],
    &["login"],
    &["loginid"],
    &["sisloginid"],
    &["netid"],
    &["userid"],
    &["studentid"],
    &["studentnumber"],
    &["idnumber"],
    &["identifier"],
    &["id"],
    &["email"],
    &["emailaddress"],
    &["studentemail"],
];

/// The names, in the file's order.
pub fn read_roster(path: &Path) -> Result<Vec<String>, Diagnostic> {
    let is_text = path
        .extension()
        .is_none_or(|end| end.eq_ignore_ascii_case("txt"));
    let (file, names) = if is_text {
        let source = read_text(path)?;
        let (file, list) = (source.name.clone(), lines(&source.text));
        let has_columns = source.text.contains(['\t', ';']);
        match Table::from_text(source) {
            Ok(table) if is_headed(&table, has_columns) => (file, from_table(&table)?),
            _ => (file, list),
        }
    } else {
        let table = read_table(path, None)?;
        (table.name().to_owned(), from_table(&table)?)
    };
    let fault = |cause: String, fix: &str| Diagnostic::error(cause).with_fix(fix).in_file(&file);
    let mut first_lines = HashMap::new();
    for (line, name) in &names {
        if let Some(first) = first_lines.insert(name.to_lowercase(), line) {
            let cause = format!("{name:?} is on line {first} too");
            let fix = "list each student once, and put names that differ, such as logins, in a column headed `student`";
            return Err(fault(cause, fix).at_line(*line));
        }
    }
    if names.is_empty() {
        let cause = "the roster names no student".to_owned();
        return Err(fault(cause, "write one name a line"));
    }
    Ok(names.into_iter().map(|(_, name)| name).collect())
}

/// A name picks its student's set, so it must not depend on how it was typed.
fn tidy(name: &str) -> String {
    let is_invisible = |c| matches!(c, '\u{200b}' | '\u{feff}');
    let visible = name.replace(is_invisible, "");
    let words: Vec<&str> = visible.split_whitespace().collect();
    words.join(" ").nfc().collect()
}

fn lines(text: &str) -> Vec<(usize, String)> {
    let unquoted = |line: &str| {
        let inner = line
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        tidy(inner.unwrap_or(line))
    };
    let names = (1..).zip(text.lines().map(str::trim).map(unquoted));
    let is_name = |name: &str| !name.is_empty() && !name.starts_with('#');
    names.filter(|(_, name)| is_name(name)).collect()
}

/// Whether text is a table. In a list, the comma of `Student, Test` is part of a name.
fn is_headed(table: &Table, has_columns: bool) -> bool {
    let row = header(table).and_then(|(at, _)| table.rows().nth(at));
    row.is_some_and(|row| {
        let is_known = |cell| HEADERS.concat().contains(&header_name(cell).as_str());
        let is_like_a_name = row.width() == 2 && row.raw(1).starts_with(' ');
        has_columns || !is_like_a_name || row.cells().all(is_known)
    })
}

/// The header's place among the rows, and the columns that make up a name.
fn header(table: &Table) -> Option<(usize, Vec<usize>)> {
    let mut rows = table.rows().take(TITLE_ROWS).enumerate();
    // A title such as `Students` can look like a header, but it is narrower than the table.
    let is_wide = table
        .rows()
        .skip(1)
        .take(TITLE_ROWS)
        .all(|row| row.width() > 1);
    let found = |(at, row): (usize, Row)| {
        let cells: Vec<String> = row.cells().map(header_name).collect();
        let column = |name: &&str| cells.iter().position(|cell| cell == name);
        let columns = |names: &&[&str]| names.iter().map(column).collect::<Option<Vec<_>>>();
        Some((at, HEADERS.iter().find_map(columns)?))
    };
    let first = rows.find_map(found)?;
    let is_title = is_wide && table.rows().nth(first.0)?.width() == 1;
    rows.find_map(found).filter(|_| is_title).or(Some(first))
}

fn from_table(table: &Table) -> Result<Vec<(usize, String)>, Diagnostic> {
    let mut rows: Vec<Row> = table.rows().collect();
    let Some((at, columns)) = header(table) else {
        return match rows.iter().find(|row| row.width() > 1) {
            Some(row) => Err(row.locate(
                0,
                Diagnostic::error(
                    "there are several columns, and no header says which has the names",
                )
                .with_fix("head that column `student`, or save a list of one name a line as .txt"),
            )),
            None => Ok(rows
                .iter()
                .map(|row| (row.line(), tidy(row.get(0))))
                .collect()),
        };
    };
    let name_in = |row: &Row| {
        let parts: Vec<&str> = columns.iter().map(|&column| row.get(column)).collect();
        tidy(&parts.join(" "))
    };
    let heading = name_in(&rows[at]);
    // Canvas puts rows about the assignments first, and this one last.
    let mut below = rows.iter().skip(at).take(4);
    let preamble = below.position(|row| header_name(row.get(0)) == "pointspossible");
    rows.drain(..=at + preamble.unwrap_or(0));
    rows.retain(|row| name_in(row) != heading);
    let named = |row: &Row| match name_in(row) {
        name if name.is_empty() => Err(row.locate(
            columns[0],
            Diagnostic::error("this row names no student")
                .with_fix("fill in the name, or delete the row"),
        )),
        name => Ok((row.line(), name)),
    };
    rows.iter().map(named).collect()
}
