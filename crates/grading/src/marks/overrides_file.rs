//! Reads the table that `--overrides` names.

use std::collections::HashMap;
use std::path::Path;

use anyhow::bail;
use formats::sets::read_table;
use formats::{Row, Table};
use tiles::Diagnostic;
use tiles::characters::header_name;
use tiles::diagnostic::{did_you_mean, quoted};
use tiles::notation::{plain, read_amount};

use super::{Award, EVERYONE, Override};
use crate::judge::Question;
use crate::roster::{Identity, Match, Roster};

const COLUMNS: [&str; 5] = ["student", "id", "points", "adjust", "note"];

pub struct OverridesFile {
    table: Table,
    /// The line of the header, and where it has each of [`COLUMNS`].
    header: usize,
    columns: [usize; 5],
}

/// A row that says something.
#[derive(Clone)]
pub struct Decision {
    /// A position in the class, or `None` for everyone.
    pub student: Option<usize>,
    /// A position in the set, or `None` for the total.
    pub entry: Option<usize>,
    award: Option<Award>,
    adjust: Option<f64>,
    note: String,
}

impl Decision {
    /// What the row makes of the override that stands. Points replace an earlier adjustment too.
    pub fn over(&self, standing: Option<&Override>) -> Override {
        let standing = standing.cloned().unwrap_or_default();
        Override {
            award: self.award.unwrap_or(standing.award),
            adjust: self.adjust.unwrap_or(if self.award.is_some() {
                0.0
            } else {
                standing.adjust
            }),
            note: self.note.clone(),
            ..Override::default()
        }
    }
}

impl OverridesFile {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let table = read_table(path, None)?;
        let is_header = |row: &Row| {
            ["points", "adjust"]
                .iter()
                .any(|figure| row.find_columns(["student", figure]).is_some())
        };
        let Some(header) = table.rows().find(is_header) else {
            let error = Diagnostic::error("no row has the columns student and points");
            bail!(
                error
                    .with_fix("start the file with student,id,points,note")
                    .in_file(table.name())
            );
        };
        // A row is empty past its end, so a column that is left out reads as empty.
        let columns = COLUMNS.map(|name| header.find_columns([name]).map_or(usize::MAX, |[at]| at));
        if columns[1] == usize::MAX {
            let fix = "add it, and leave it empty in the rows that set a total";
            bail!(header.locate(0, Diagnostic::error("there is no column id").with_fix(fix)));
        }
        Ok(Self {
            header: header.line(),
            columns,
            table,
        })
    }

    pub fn decisions(
        &self,
        class: &Roster,
        questions: &[Question],
    ) -> Result<Vec<Decision>, Diagnostic> {
        let [student, id, points, adjust, note] = self.columns;
        let positions: HashMap<&str, usize> = questions
            .iter()
            .enumerate()
            .rev()
            .map(|(at, it)| (&*it.id, at))
            .collect();
        let (mut decisions, mut lines) = (Vec::new(), HashMap::new());
        let says_something = |row: &Row| {
            row.line() > self.header
                && [points, adjust, note]
                    .iter()
                    .any(|&at| !row.get(at).is_empty())
        };
        for row in self.table.rows().filter(says_something) {
            let find_entry = |text| {
                positions
                    .get(text)
                    .copied()
                    .or_else(|| same_number(text, questions))
                    .ok_or_else(|| no_such_entry(text, questions))
            };
            let entry = Some(row.get(id))
                .filter(|it| !it.is_empty())
                .map(find_entry)
                .transpose()
                .map_err(|error| row.locate(id, error))?;
            let decision = Decision {
                award: read_award(row.get(points), entry.is_none())
                    .map_err(|error| row.locate(points, error))?,
                adjust: read_adjustment(row.get(adjust))
                    .map_err(|error| row.locate(adjust, error))?,
                student: find_student(class, row.get(student))
                    .map_err(|error| row.locate(student, error))?,
                entry,
                note: row.get(note).to_owned(),
            };
            let figures = (decision.award, decision.adjust);
            if let Some((line, _)) = lines
                .insert((decision.student, entry), (row.line(), figures))
                .filter(|other| other.1 != figures)
            {
                let error =
                    Diagnostic::error(format!("line {line} gives other points for the same work"));
                return Err(row.locate(
                    points.min(adjust),
                    error.with_fix("make one row of the two"),
                ));
            }
            decisions.push(decision);
        }
        Ok(decisions)
    }
}

fn read_award(text: &str, is_total: bool) -> Result<Option<Award>, Diagnostic> {
    match &*header_name(text) {
        _ if text.is_empty() => Ok(None),
        _ if sign_of(text).is_some() => Err(Diagnostic::error(format!("the points {} have a sign", quoted(text)))
            .with_fix("to add points or take them off, write the number under a column adjust; to set them, leave the sign out")),
        "auto" => Ok(Some(Award::AsJudged)),
        "extension" if is_total => Ok(Some(Award::Extension)),
        "drop" if !is_total => Ok(Some(Award::Drop)),
        _ => match read_amount(&plain(text), "number of points") {
            Ok(points) => Ok(Some(Award::Points(points.to_f64()))),
            Err(error) => Err(error.with_fix("write a number such as 1.5, auto for the points as judged, with an id drop, or with no id extension")),
        },
    }
}

/// The sign that a number starts with, and the rest of it.
fn sign_of(text: &str) -> Option<(f64, &str)> {
    let text = text.trim_start_matches('\'');
    (text.strip_prefix('+').map(|rest| (1.0, rest)))
        .or(text.strip_prefix(['-', '−', '–']).map(|rest| (-1.0, rest)))
}

fn read_adjustment(text: &str) -> Result<Option<f64>, Diagnostic> {
    let (sign, digits) = sign_of(text).unwrap_or((1.0, text));
    let read = || {
        read_amount(&plain(digits.trim()), "number of points")
            .map_err(|error| error.with_fix("write a number such as +1 or -0.5"))
    };
    Ok((!text.is_empty())
        .then(read)
        .transpose()?
        .map(|points| sign * points.to_f64()))
}

/// A spreadsheet saves the id `07` as `7`.
fn same_number(text: &str, questions: &[Question]) -> Option<usize> {
    let number = |text: &str| text.parse::<tiles::Amount>().ok();
    let wanted = Some(number(text)?);
    let mut equal = (0..questions.len()).filter(|&at| number(&questions[at].id) == wanted);
    equal.next().filter(|_| equal.next().is_none())
}

fn no_such_entry(id: &str, questions: &[Question]) -> Diagnostic {
    let ids = || questions.iter().map(|question| question.id.as_str());
    let nearest = match ids().find(|it| it.starts_with(&format!("{id}/"))) {
        Some(entry) => Some(format!(
            "that is a part, so give a row for each of its entries, such as {entry}, or adjust the total"
        )),
        None => did_you_mean(id, ids()),
    };
    Diagnostic::error(format!("the set has no entry {}", quoted(id))).with_fix(
        nearest
            .as_deref()
            .unwrap_or("write an id as in verdicts.csv, or none for the total"),
    )
}

fn find_student(class: &Roster, name: &str) -> Result<Option<usize>, Diagnostic> {
    if name == EVERYONE {
        return Ok(None);
    }
    let names = || class.people().iter().map(|person| person.name.as_str());
    let fix = "write the name as it stands in gradebook.csv";
    match class
        .named(name)
        .map_or_else(|| class.find(&Identity::named(name)), Match::One)
    {
        Match::One(at) => Ok(Some(at)),
        Match::Doubtful(candidates) => {
            let candidates: Vec<_> = candidates
                .iter()
                .map(|&at| quoted(&class.people()[at].name))
                .collect();
            Err(Diagnostic::error(format!(
                "{} may be {}",
                quoted(name),
                candidates.join(" or ")
            ))
            .with_fix(fix))
        }
        Match::None => Err(
            Diagnostic::error(format!("there are no marks for {}", quoted(name)))
                .with_fix(did_you_mean(name, names()).as_deref().unwrap_or(fix)),
        ),
    }
}
