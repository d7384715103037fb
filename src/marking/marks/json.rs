//! `verdicts.json`: what `verdicts.csv` and `gradebook.csv` hold, by student.

use std::borrow::Cow;
use std::io::{self, Write};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Mark, Marks, Student, Total};
use crate::files::json::{FormatVersion, Streamed, write_outline};
use crate::judge::Verdict;

/// The verdicts.json of `puzzlebatch check`, `grade` and `test`. It is for the instructor: hidden
/// entries are not held back. Fields may be added without a new format version.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(title = "puzzlebatch verdicts")]
pub struct VerdictsFile<Students = Vec<StudentRecord<'static>>> {
    format_version: FormatVersion,
    #[schemars(extend("enum" = ["check", "grade", "test"]))]
    pub command: String,
    /// The stem of the set's file, or the name of the folder of sets.
    pub set: String,
    pub students: Students,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "student")]
pub struct StudentRecord<'a> {
    pub student: Cow<'a, str>,
    #[serde(flatten)]
    total: Total,
    /// What concerns no one entry, such as a compiler's message.
    pub notes: Cow<'a, [String]>,
    /// One for each entry, in the set's order.
    pub verdicts: Vec<VerdictRecord<'a>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "verdict")]
pub struct VerdictRecord<'a> {
    /// The entry's id.
    pub id: Cow<'a, str>,
    #[schemars(with = "String", extend("enum" = Verdict::ALL))]
    pub verdict: Verdict,
    pub points: f64,
    pub max_points: f64,
    pending: f64,
    /// For people. Its wording may change in any release.
    pub detail: Cow<'a, str>,
}

pub fn write_verdicts(out: &mut dyn Write, marks: &Marks<'_>) -> io::Result<()> {
    let students = marks.students.iter();
    let file = VerdictsFile {
        format_version: FormatVersion::CURRENT,
        command: marks.command.to_owned(),
        set: marks.set.to_owned(),
        students: Streamed(students.map(|student| record(marks, student))),
    };
    write_outline(out, &file)
}

fn record<'a>(marks: &'a Marks<'_>, student: &'a Student<'_>) -> StudentRecord<'a> {
    let verdict = |mark: Mark<'a>| VerdictRecord {
        id: mark.question.id.as_str().into(),
        verdict: mark.judgement.verdict,
        points: mark.points,
        max_points: mark.max_points(),
        pending: mark.pending,
        detail: mark.detail(),
    };
    StudentRecord {
        student: student.identity.name.as_str().into(),
        total: marks.total(student),
        notes: student.notes.as_slice().into(),
        verdicts: marks.of(student).map(verdict).collect(),
    }
}

#[test]
fn the_published_schema_is_that_of_the_types() {
    crate::files::json::assert_schema::<VerdictsFile>("verdicts", |_| {});
}
