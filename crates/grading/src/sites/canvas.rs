//! Canvas's gradebook, after `lib/gradebook_importer.rb` in canvas-lms.
//!
//! `Student,ID,SIS User ID,SIS Login ID,Section,<assignment> (<id>)`, and a row `Points Possible`.
//! The headings are English in every language. Every row of an upload is applied.

use formats::Row;
use tiles::Diagnostic;
use tiles::characters::header_name;

use super::export::{Column, Export, Line, Wanted, cells, decimal_mark};
use super::site::Site;
use crate::roster::{IdentityColumns, column_named};

/// The columns that say who a student is, in the order in which Canvas takes them.
const IDENTITY: &str =
    "student lastname firstname id sisuserid sisloginid integrationid rootaccount section";

pub fn is_header(header: Row, _: &[Row]) -> bool {
    column_named(header, "id").is_some() && column_named(header, "student lastname").is_some()
}

pub fn read(header: Row, rows: &[Row], wanted: &Wanted) -> Result<Export, Diagnostic> {
    let column = |names| column_named(header, names);
    let people = IdentityColumns {
        name: ["student", "firstname", "lastname"]
            .into_iter()
            .filter_map(column)
            .collect(),
        site_id: column("id"),
        student_number: column("sisuserid"),
        login: column("sisloginid"),
        ..IdentityColumns::default()
    };
    let is_points = |row: &Row| column_named(*row, "pointspossible").is_some();
    let points = rows.iter().copied().take(3).find(is_points);
    // A row with no identifier, such as one of totals, is no student's.
    let is_student = |row: &Row| people.identity(*row).has_identifier() && !is_points(row);
    let students: Vec<Row> = rows.iter().copied().filter(is_student).collect();

    let mut kept: Vec<usize> = IDENTITY.split(' ').filter_map(column).collect();
    let is_assignment = |&at: &usize| {
        let is_read_only = points.is_some_and(|row| row.get(at).contains("read only"));
        !kept.contains(&at) && !is_read_only && !is_computed(&header_name(header.get(at)))
    };
    let titled = |at| {
        let heading = header.get(at);
        let title = heading
            .rsplit_once(" (")
            .map_or(heading, |(title, _)| title);
        Column { at, title }
    };
    let assignments: Vec<Column> = (0..header.width())
        .filter(is_assignment)
        .map(titled)
        .collect();
    // Canvas makes a new assignment of a heading that it does not know.
    let is_new = assignments.is_empty();
    let at = if is_new {
        usize::MAX
    } else {
        wanted.choose(header, &assignments, &students)?
    };
    let mark_at = kept.len();
    kept.push(at);

    let mut head = vec![cells(header, &kept), vec![String::new(); kept.len()]];
    if is_new {
        let name = wanted.name.or(wanted.titles.first().copied());
        name.unwrap_or_default().clone_into(&mut head[0][mark_at]);
    }
    let maximum = points.map(|row| row.get(at).to_owned()).filter(|_| !is_new);
    "    Points Possible".clone_into(&mut head[1][0]);
    head[1][mark_at] = maximum.clone().unwrap_or_default();
    let line = |row: Row| Line {
        exemption: match header_name(row.get(at)).as_str() {
            "ex" => Some("is excused in Canvas"),
            "na" => Some("is not given this assignment in Canvas"),
            _ => None,
        },
        ..Line::new(people.identity(row), row, &kept)
    };
    Ok(Export {
        site: Site::Canvas,
        decimal_mark: decimal_mark(maximum.as_deref(), &[], &[]),
        head,
        lines: students.into_iter().map(line).collect(),
        mark_at,
        comment_at: None,
        maximum,
    })
}

/// Such as `Current Score`, `Unposted Final Grade` and the teacher's notes.
fn is_computed(heading: &str) -> bool {
    let is_figure = ["score", "points", "grade", "status"]
        .iter()
        .any(|end| heading.ends_with(end));
    let is_total = ["current", "final", "override"]
        .iter()
        .any(|word| heading.contains(word));
    (is_figure && is_total) || matches!(heading, "" | "notes")
}
