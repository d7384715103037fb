//! Fills in one assignment of a gradebook that Canvas exported.
//!
//! The other assignments are left out: uploading them would undo any change made since the export.

use std::io::{self, Write};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::files::CsvWriter;
use crate::files::{Diagnostic, Row, header_name};
use crate::marking::marks::Total;
use crate::sets::read_table;

/// The columns that say who a student is, as [`header_name`] gives them.
const IDENTITY: [&str; 10] = [
    "student",
    "lastname",
    "firstname",
    "id",
    "sisuserid",
    "sisloginid",
    "integrationid",
    "rootaccount",
    "section",
    "notes",
];
/// A row with none of these, such as one of totals, is no student's.
const LOGINS: [&str; 3] = ["sisloginid", "sisuserid", "id"];
const FIX: &str = "give the file that Export in Canvas's gradebook writes";

pub struct Gradebook {
    /// Like each line, the identity columns and then the assignment.
    header: Vec<String>,
    points_possible: Option<String>,
    students: Vec<Line>,
}

struct Line {
    cells: Vec<String>,
    canvas_id: String,
    /// Logins and numbers, which are surer than names.
    logins: Vec<String>,
    names: Vec<String>,
}

/// One graded student.
pub struct Score<'a> {
    pub student: &'a str,
    pub canvas_id: Option<&'a str>,
    pub total: Total,
}

impl Gradebook {
    /// `titles` are the names that the assignment may have, the best first.
    pub fn read(path: &Path, column: Option<&str>, titles: &[&str]) -> Result<Self, Diagnostic> {
        let table = read_table(path, None)?;
        let mut rows = table.rows();
        let is_header = |row: &Row| {
            let has = |name| row.cells().any(|cell| header_name(cell) == name);
            has("id") && (has("student") || has("lastname"))
        };
        let Some(header) = rows.find(is_header) else {
            let cause = Diagnostic::error("no row has the columns Student and ID");
            return Err(cause.with_fix(FIX).in_file(table.name()));
        };
        let names: Vec<String> = header.cells().map(header_name).collect();
        let position = |name: &str| names.iter().position(|found| found == name);
        let cell = |row: Row, name: &str| position(name).map_or("", |at| row.get(at)).to_owned();
        let (identity, others): (Vec<usize>, Vec<usize>) =
            (0..names.len()).partition(|&at| IDENTITY.contains(&names[at].as_str()));
        let identity: Vec<usize> = identity
            .into_iter()
            .filter(|&at| names[at] != "notes")
            .collect();

        let is_points = |row: &Row| {
            row.cells()
                .any(|cell| header_name(cell) == "pointspossible")
        };
        let points = rows.clone().find(is_points);
        let students: Vec<Row> = (rows.filter(|row| !is_points(row) && !is_header(row)))
            .filter(|&row| LOGINS.iter().any(|name| !cell(row, name).is_empty()))
            .collect();
        let is_computed = |at: usize| {
            let ends = ["score", "points", "grade", "status"]
                .iter()
                .any(|end| names[at].ends_with(end));
            let stages = ["current", "final", "override"]
                .iter()
                .any(|word| names[at].contains(word));
            names[at].is_empty()
                || (ends && stages)
                || points.is_some_and(|row| row.get(at).contains("read only"))
        };
        let assignments: Vec<usize> = others.into_iter().filter(|&at| !is_computed(at)).collect();
        let assignment = choose(header, &assignments, &students, column, titles)?;

        let cells = |row: Row, otherwise: &str| {
            let last = assignment.map_or(otherwise, |at| row.get(at));
            (identity
                .iter()
                .map(|&at| row.get(at))
                .chain([last])
                .map(str::to_owned))
            .collect()
        };
        let line = |row: Row| {
            let student = cell(row, "student");
            let (last, first) = match student.split_once(',') {
                Some((last, first)) => (last.to_owned(), first.to_owned()),
                None => (student + &cell(row, "lastname"), cell(row, "firstname")),
            };
            Line {
                cells: cells(row, ""),
                canvas_id: cell(row, "id").trim_end_matches(".0").to_owned(),
                logins: LOGINS.map(|name| cell(row, name).to_lowercase()).into(),
                names: vec![
                    plain(&format!("{last}{first}")),
                    plain(&format!("{first}{last}")),
                ],
            }
        };
        Ok(Self {
            header: cells(
                header,
                column.or(titles.first().copied()).unwrap_or_default(),
            ),
            points_possible: points
                .zip(assignment)
                .map(|(row, at)| row.get(at).to_owned()),
            students: students.into_iter().map(line).collect(),
        })
    }

    /// Enters each mark that is final and has one sure owner. Returns warnings about the others.
    pub fn fill(&mut self, scores: &[Score]) -> Vec<String> {
        let mut warnings = Vec::new();
        let owners: Vec<Vec<usize>> = scores.iter().map(|score| self.owners(score)).collect();
        for (score, lines) in scores.iter().zip(&owners) {
            let is_shared = owners.iter().filter(|others| *others == lines).count() > 1;
            let problem = match lines[..] {
                [] => "is not in the Canvas gradebook",
                [_] if is_shared => "has the same Canvas row as another submission",
                [_] if score.total.pending > 0.0 => "has points pending",
                [line] => {
                    let cell = self.students[line]
                        .cells
                        .last_mut()
                        .expect("a line ends in the mark");
                    if !cell.eq_ignore_ascii_case("ex") {
                        *cell = score.total.points.to_string();
                        continue;
                    }
                    "is excused in Canvas"
                }
                _ => "fits more than one Canvas row",
            };
            let student = score.student;
            warnings.push(format!(
                "{student:?} {problem}, so that mark is not in canvas.csv"
            ));
        }
        let absent = (0..self.students.len())
            .filter(|line| !owners.iter().any(|lines| lines.contains(line)));
        match absent.count() {
            0 => {}
            count => warnings.push(format!(
                "Canvas rows with no submission, left as they were: {count}"
            )),
        }
        let most = scores
            .iter()
            .map(|score| score.total.max_points)
            .fold(0.0, f64::max);
        let possible = self.points_possible.get_or_insert_with(|| most.to_string());
        if (possible.replace(',', ".").parse::<f64>())
            .is_ok_and(|possible| (possible - most).abs() > 0.005)
        {
            warnings.push(format!(
                "the Canvas assignment is out of {possible}, but the set is out of {most}, and marks are \
                 not scaled; make the two agree before you upload"
            ));
        }
        warnings
    }

    /// The lines that a submission may belong to, by the surest sign that fits any.
    fn owners(&self, score: &Score) -> Vec<usize> {
        let lines = |fits: &dyn Fn(&Line) -> bool| -> Vec<usize> {
            (0..self.students.len())
                .filter(|&at| fits(&self.students[at]))
                .collect()
        };
        if let Some(id) = score.canvas_id {
            return lines(&|line| line.canvas_id == id);
        }
        let (login, name) = (score.student.to_lowercase(), plain(score.student));
        let is_login = |known: &String| *known == login || known.split('@').next() == Some(&login);
        match lines(&|line| line.logins.iter().any(is_login)) {
            by_login if by_login.is_empty() && !name.is_empty() => {
                lines(&|line| line.names.contains(&name))
            }
            by_login => by_login,
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut csv = CsvWriter::new(out);
        csv.row(&self.header)?;
        if let Some(points) = &self.points_possible {
            let between = std::iter::repeat_n("", self.header.len() - 2);
            csv.row(
                ["    Points Possible"]
                    .into_iter()
                    .chain(between)
                    .chain([points.as_str()]),
            )?;
        }
        for line in &self.students {
            csv.row(&line.cells)?;
        }
        csv.finish()
    }
}

/// The assignment's column, or `None` for a new one. Marks of another assignment are never replaced
/// on a guess.
fn choose(
    header: Row,
    assignments: &[usize],
    students: &[Row],
    column: Option<&str>,
    titles: &[&str],
) -> Result<Option<usize>, Diagnostic> {
    let named = |name: &str| -> Vec<usize> {
        // Canvas puts the assignment's number after its name.
        let is_named = |cell: &str| {
            let title = cell.rsplit_once(" (").map_or(cell, |(title, _)| title);
            [cell, title].map(header_name).contains(&header_name(name))
        };
        (assignments
            .iter()
            .copied()
            .filter(|&at| is_named(header.get(at))))
        .collect()
    };
    let found = match column {
        Some(column) => named(column),
        None => (titles
            .iter()
            .map(|title| named(title))
            .find(|found| !found.is_empty()))
        .unwrap_or_default(),
    };
    let is_unmarked = |at: usize| students.iter().all(|row| row.get(at).is_empty());
    match (&found[..], assignments) {
        (&[at], _) => Ok(Some(at)),
        ([], []) => Ok(None),
        ([], &[at]) if column.is_none() && is_unmarked(at) => Ok(Some(at)),
        _ => {
            let cause = column.map_or(
                "it is not clear which assignment to fill in".to_owned(),
                |column| format!("no one assignment is named {column:?}"),
            );
            let choices: Vec<String> = assignments
                .iter()
                .map(|&at| format!("{:?}", header.get(at)))
                .collect();
            let fix = format!("give --canvas-column with one of {}", choices.join(", "));
            Err(header.locate(assignments[0], Diagnostic::error(cause).with_fix(fix)))
        }
    }
}

/// A name without case, accents, spaces or punctuation.
fn plain(name: &str) -> String {
    header_name(&name.nfkd().collect::<String>())
}
