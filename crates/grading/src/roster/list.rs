//! Reads the students' names: a list, or a table such as a course site exports.

use std::collections::HashMap;
use std::path::Path;

use formats::sets::{read_table, split_table};
use formats::table::TITLE_ROWS;
use formats::{Row, Table, names_figures, read_text};
use tiles::Diagnostic;
use tiles::characters::header_name;

use super::columns::IdentityColumns;
use super::identity::{Identity, tell_apart};
use super::name::tidy;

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

/// Each student, with the line that they are on.
type Lines = Vec<(usize, Identity)>;

/// The names, in the file's order. Each picks a set, so all must differ.
pub fn read_roster(path: &Path) -> Result<Vec<String>, Diagnostic> {
    let people = read(path, |person| Identity::named(person.name.to_lowercase()))?;
    Ok(people.into_iter().map(|person| person.name).collect())
}

/// The students, in the file's order. Namesakes need a column that tells them apart.
pub fn read_class_list(path: &Path) -> Result<Vec<Identity>, Diagnostic> {
    let mut people = read(path, |person| Identity {
        name: person.name.to_lowercase(),
        ..person.clone()
    })?;
    tell_apart(&mut people);
    Ok(people)
}

/// A student's `key` must not be empty, nor the same for two.
fn read(path: &Path, key: fn(&Identity) -> Identity) -> Result<Vec<Identity>, Diagnostic> {
    let is_text = path
        .extension()
        .is_none_or(|end| end.eq_ignore_ascii_case("txt"));
    let (file, people) = if is_text {
        let source = read_text(path)?;
        let (file, list) = (source.name.clone(), lines(&source.text));
        let has_columns = (source.text.lines()).any(|line| line.trim().contains(['\t', ';']));
        match split_table(source) {
            Ok(table) if is_headed(&table, has_columns) => (file, from_table(&table, key)?),
            _ => (file, list),
        }
    } else {
        let table = read_table(path, None)?;
        (table.name().to_owned(), from_table(&table, key)?)
    };
    let fault = |cause: String, fix: &str| Diagnostic::error(cause).with_fix(fix).in_file(&file);
    let mut first_lines = HashMap::new();
    for (line, person) in &people {
        if let Some(first) = first_lines.insert(key(person), line) {
            let cause = format!("{:?} is on line {first} too", person.name);
            let fix = "list each student once, and put names that differ, such as logins, in a column headed `student`";
            return Err(fault(cause, fix).at_line(*line));
        }
    }
    if people.is_empty() {
        let cause = "the roster names no student".to_owned();
        return Err(fault(cause, "write one name a line"));
    }
    Ok(people.into_iter().map(|(_, person)| person).collect())
}

fn lines(text: &str) -> Lines {
    let unquoted = |line: &str| {
        let inner = line
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        tidy(inner.unwrap_or(line))
    };
    let names = (1..).zip(text.lines().map(str::trim).map(unquoted));
    let is_name = |name: &str| !name.is_empty() && !name.starts_with('#') && !is_fence(name);
    let names = names.filter(|(_, name)| is_name(name));
    names
        .map(|(line, name)| (line, Identity::named(name)))
        .collect()
}

/// What surrounds text that was copied from Markdown.
fn is_fence(text: &str) -> bool {
    text.starts_with("```")
}

fn rows_of(table: &Table) -> Vec<Row<'_>> {
    table.rows().filter(|row| !is_fence(row.get(0))).collect()
}

/// Whether text is a table. In a list, the comma of `Student, Test` is part of a name.
fn is_headed(table: &Table, has_columns: bool) -> bool {
    let rows = rows_of(table);
    header(&rows).is_some_and(|(at, _)| {
        let row = rows[at];
        has_columns || row.width() == 1 || (!is_like_a_name(row) && follows_titles(&rows, at))
    })
}

fn is_like_a_name(row: Row) -> bool {
    row.raw(1).starts_with(' ') && known_headings(row) < 2
}

fn known_headings(row: Row) -> usize {
    let known = HEADERS.concat();
    let is_known = |cell: &&str| known.contains(&header_name(cell).as_str());
    row.cells().filter(is_known).count()
}

/// The header's place among the rows, and the columns that make up a name.
fn header(rows: &[Row]) -> Option<(usize, Vec<usize>)> {
    let found = |(at, row): (usize, &Row)| {
        let cells: Vec<String> = row.cells().map(header_name).collect();
        let column = |name: &&str| cells.iter().position(|cell| cell == name);
        let columns = |names: &&[&str]| names.iter().map(column).collect::<Option<Vec<_>>>();
        Some((at, HEADERS.iter().find_map(columns)?))
    };
    let mut candidates = rows.iter().take(TITLE_ROWS).enumerate().filter_map(found);
    let first = candidates.next()?;
    // A title such as `Students` can look like a header, but it is narrower than the table.
    let is_title = rows[first.0].width() == 1
        && rows
            .iter()
            .skip(1)
            .take(TITLE_ROWS)
            .all(|row| row.width() > 1);
    let is_better = |&(at, _): &(usize, _)| is_title && !is_like_a_name(rows[at]);
    candidates.next().filter(is_better).or(Some(first))
}

/// Whether the rows above a header are plainly not students, and so can be passed over.
fn follows_titles(rows: &[Row], at: usize) -> bool {
    let (titles, header) = (&rows[..at], rows[at]);
    let widest = |rows: &[Row]| rows.iter().map(|row| row.width()).max().unwrap_or(0);
    let is_apart = |title: &Row| title.line() + 1 < header.line();
    titles.last().is_none_or(is_apart)
        || known_headings(header) > 1
        || widest(titles) < header.width().min(widest(&rows[at + 1..]))
}

fn from_table(table: &Table, key: fn(&Identity) -> Identity) -> Result<Lines, Diagnostic> {
    let mut rows = rows_of(table);
    let Some((at, columns)) = header(&rows) else {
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
                .map(|row| (row.line(), Identity::named(tidy(row.get(0)))))
                .collect()),
        };
    };
    if !follows_titles(&rows, at) {
        let doubt = Diagnostic::error(
            "this looks like a header, but the lines above it look like students",
        )
        .with_fix(
            "delete them if they are a title, or else put the header `student` on the first line",
        );
        return Err(rows[at].locate(columns[0], doubt));
    }
    let heading = rows[at];
    // Canvas puts rows about the assignments first, and this one last.
    let mut below = rows.iter().skip(at).take(4);
    let is_last = |cell| header_name(cell) == "pointspossible";
    let preamble = below.position(|row| row.cells().any(is_last));
    rows.drain(..=at + preamble.unwrap_or(0));
    // Joined exports repeat their header.
    rows.retain(|row| !row.cells().eq(heading.cells()));
    // `avg` may be a login and `Median` a surname, but then the row has other words too.
    let is_figures = |row: &mut Row| {
        let mut words = row
            .cells()
            .filter(|cell| cell.contains(char::is_alphabetic));
        words.next().is_some_and(names_figures) && words.next().is_none()
    };
    while rows.pop_if(is_figures).is_some() {}
    let mut columns = IdentityColumns {
        name: columns,
        ..IdentityColumns::of(heading, &rows)
    };
    // GitHub Classroom has a name only for those who have joined, and put one in their profile.
    if let Some((_, Some(identifier))) = columns.github
        && rows.iter().any(|row| row.get(columns.name[0]).is_empty())
    {
        columns.name = vec![identifier];
    }
    let student = |&row: &Row| {
        let person = if heading.width() == 1 {
            // Under a lone heading, a comma is part of the name.
            Identity::named(tidy(&row.cells().collect::<Vec<_>>().join(", ")))
        } else {
            columns.identity(row)
        };
        if key(&person) == Identity::default() {
            let nobody = Diagnostic::error("this row names no student")
                .with_fix("fill in the name, or delete the row");
            return Err(row.locate(columns.name[0], nobody));
        }
        Ok((row.line(), person))
    };
    rows.iter().map(student).collect()
}
