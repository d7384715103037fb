//! `--overrides`: the instructor's last word on entries and totals.

use std::collections::HashMap;
use std::path::Path;

use anyhow::bail;
use formats::sets::read_table;
use formats::{Row, Table};
use tiles::Diagnostic;
use tiles::characters::header_name;
use tiles::diagnostic::{did_you_mean, quoted};
use tiles::notation::{plain, read_amount};
use xxhash_rust::xxh3::xxh3_64;

use super::{Award, Basis, Marks, Override, Student};
use crate::judge::{Judgement, Question, Verdict};
use crate::roster::{Identity, Match, Roster};

pub const COLUMNS: [&str; 4] = ["student", "id", "points", "note"];
pub const EXTENSION: &str = "extension";
pub const AS_JUDGED: &str = "auto";

pub struct OverridesFile {
    table: Table,
    /// The line of the header, and where it has each of [`COLUMNS`].
    header: usize,
    columns: [usize; 4],
}

/// A row that says something.
struct Request<'a> {
    row: Row<'a>,
    entry: Option<usize>,
    /// `None` where there is only a note.
    award: Option<Award>,
    note: &'a str,
}

impl OverridesFile {
    /// Finds every fault but an unknown student, so that it need not wait for the long work.
    pub fn read(path: &Path, questions: &[Question]) -> anyhow::Result<Self> {
        let table = read_table(path, None)?;
        let is_header = |row: &Row| row.find_columns(["student", "points"]).is_some();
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
        let file = Self {
            header: header.line(),
            columns,
            table,
        };
        file.requests(questions)?;
        Ok(file)
    }

    fn requests(&self, questions: &[Question]) -> Result<Vec<Request<'_>>, Diagnostic> {
        let [_, id, points, note] = self.columns;
        let positions = questions.iter().enumerate().rev();
        let positions: HashMap<&str, usize> = positions.map(|(at, it)| (&*it.id, at)).collect();
        let mut requests = Vec::new();
        for row in self.table.rows().filter(|row| row.line() > self.header) {
            if row.get(points).is_empty() && row.get(note).is_empty() {
                continue;
            }
            let entry = match row.get(id) {
                "" => None,
                text => {
                    let found = positions
                        .get(text)
                        .copied()
                        .or_else(|| same_number(text, questions));
                    Some(found.ok_or_else(|| row.locate(id, no_such_entry(text, questions)))?)
                }
            };
            let award = read_award(row.get(points), entry.is_none());
            let award = award.map_err(|error| row.locate(points, error))?;
            requests.push(Request {
                row,
                entry,
                award,
                note: row.get(note),
            });
        }
        Ok(requests)
    }

    /// `earlier` are the folder's marks, which the instructor had before them when writing the file.
    pub fn apply(
        &self,
        marks: &mut Marks<'_>,
        earlier: &[Option<&Student<'_>>],
    ) -> Result<(), Diagnostic> {
        let roster = Roster::new(marks.students.iter().map(|it| it.identity.clone()));
        let mut lines = HashMap::new();
        for Request {
            row,
            entry,
            award,
            note,
        } in self.requests(marks.questions())?
        {
            let at = find_student(&roster, row.get(self.columns[0]));
            let at = at.map_err(|error| row.locate(self.columns[0], error))?;
            if let Some((line, other)) = lines.insert((at, entry), (row.line(), award))
                && other != award
            {
                let error =
                    Diagnostic::error(format!("line {line} gives other points for the same work"));
                return Err(row.locate(
                    self.columns[2],
                    error.with_fix("delete one of the two rows"),
                ));
            }
            let (student, before) = (&mut marks.students[at], earlier[at]);
            let standing = student.overrides.get(entry).map(|given| given.award);
            let award = award.or(standing).unwrap_or(Award::AsJudged);
            // The same row again is no new decision, so it keeps its flag.
            let repeated = (before.and_then(|before| before.overrides.get(entry)))
                .filter(|old| (old.award, &*old.note) == (award, note));
            let basis = match (repeated, before) {
                (Some(old), _) => old.basis.clone(),
                (None, Some(before)) if !before.is_absent => basis(before, entry),
                (None, _) => basis(student, entry),
            };
            let note = note.to_owned();
            student.overrides.set(
                entry,
                Override {
                    award,
                    note,
                    basis,
                    is_outdated: false,
                },
            );
        }
        Ok(())
    }
}

/// Flags each override whose work has changed since, and alerts the instructor to those and to
/// points above the maximum.
pub fn audit(marks: &mut Marks<'_>) {
    for at in 0..marks.students.len() {
        for (entry, given) in marks.students[at].overrides.clone().iter() {
            let student = &marks.students[at];
            let (what, most) = match entry.map(|at| &student.problem_set.questions[at]) {
                Some(question) => (format!("entry {}", quoted(&question.id)), question.points),
                None => ("the total".to_owned(), marks.total(student).max_points),
            };
            let whose = format!("{}: the override of {what}", student.identity.name);
            let is_outdated =
                given.points().is_some() && !given.basis.is_same_work(&basis(student, entry));
            if is_outdated {
                marks.alerts.push(format!(
                    "{whose} still counts, but the answer has changed since; give it again with other points or another note"
                ));
            }
            if let Some(points) = given.points().filter(|&points| points > most) {
                marks
                    .alerts
                    .push(format!("{whose} gives {points} points of {most}"));
            }
            marks.students[at].overrides.set(
                entry,
                Override {
                    is_outdated,
                    ..given.clone()
                },
            );
        }
    }
}

fn basis(student: &Student<'_>, entry: Option<usize>) -> Basis {
    let Some(at) = entry else {
        let verdicts: Vec<&str> = student
            .judgements
            .iter()
            .map(|it| it.verdict.name())
            .collect();
        let faulty = (student.judgements.iter()).filter(|it| it.verdict != Verdict::Correct);
        let texts: String = faulty
            .filter_map(|it| Some(&*it.response.as_ref()?.text))
            .collect();
        let outcome = verdicts.join(" ");
        let checksum = || format!("{:x}", xxh3_64([&*outcome, &texts].concat().as_bytes()));
        return Basis {
            text: (!texts.is_empty()).then(checksum).unwrap_or_default(),
            outcome,
        };
    };
    let Judgement {
        verdict, response, ..
    } = &student.judgements[at];
    let text = match response {
        Some(response) => Some(&*response.text),
        None => student.problem_set.questions[at]
            .right_answer()
            .filter(|_| *verdict == Verdict::Correct),
    };
    Basis {
        outcome: verdict.name().to_owned(),
        text: text.unwrap_or_default().to_owned(),
    }
}

fn read_award(text: &str, is_total: bool) -> Result<Option<Award>, Diagnostic> {
    match &*header_name(text) {
        _ if text.is_empty() => Ok(None),
        AS_JUDGED => Ok(Some(Award::AsJudged)),
        EXTENSION if is_total => Ok(Some(Award::Extension)),
        _ => match read_amount(&plain(text), "number of points") {
            Ok(points) => Ok(Some(Award::Points(points.to_f64()))),
            Err(error) => Err(error.with_fix(format!(
                "write a number such as 1.5, {AS_JUDGED} for the points as judged, or with no id {EXTENSION}"
            ))),
        },
    }
}

/// A spreadsheet saves the id `07` as `7`.
fn same_number(text: &str, questions: &[Question]) -> Option<usize> {
    let number = |text: &str| text.parse::<tiles::Amount>().ok();
    let wanted = Some(number(text)?);
    let mut equal = (0..questions.len()).filter(|&at| number(&questions[at].id) == wanted);
    equal.next().filter(|_| equal.next().is_none())
}

fn no_such_entry(id: &str, questions: &[Question]) -> Diagnostic {
    let nearest = did_you_mean(id, questions.iter().map(|question| question.id.as_str()));
    Diagnostic::error(format!("the set has no entry {}", quoted(id))).with_fix(
        nearest
            .as_deref()
            .unwrap_or("write an id as in verdicts.csv, or none for the total"),
    )
}

fn find_student(roster: &Roster, name: &str) -> Result<usize, Diagnostic> {
    let names = || roster.people().iter().map(|person| person.name.as_str());
    let fix = "write the name as it stands in gradebook.csv";
    match (roster.named(name)).map_or_else(|| roster.find(&Identity::named(name)), Match::One) {
        Match::One(at) => Ok(at),
        Match::Doubtful(candidates) => {
            let candidates: Vec<_> = candidates
                .iter()
                .map(|&at| quoted(&roster.people()[at].name))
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
