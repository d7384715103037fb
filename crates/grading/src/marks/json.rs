//! `verdicts.json`: what `verdicts.csv` and `gradebook.csv` hold, by student.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::{self, Write};

use formats::json::{FormatVersion, Streamed, write_outline};
use schemars::JsonSchema;
use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::{Mark, Marks, Prepared, Student, Total};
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
pub struct StudentRecord<'a, Verdicts = Vec<VerdictRecord<'a>>> {
    pub student: Cow<'a, str>,
    #[serde(flatten)]
    total: Total,
    /// What concerns no one entry, such as a compiler's message.
    pub notes: Cow<'a, [String]>,
    /// One for each entry, in the set's order.
    pub verdicts: Verdicts,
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

/// A student's verdicts. Most are plainly correct, and the text of those is made once.
struct Listed<'a, 'b> {
    marks: &'a Marks<'a>,
    student: &'a Student<'a>,
    correct: &'b RefCell<Prepared<'a, Option<Box<RawValue>>>>,
}

impl Serialize for Listed<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut list, mut correct) = (serializer.serialize_seq(None)?, self.correct.borrow_mut());
        for (mark, text) in (self.marks.of(self.student)).zip(correct.of(self.student.problem_set))
        {
            if mark.is_plainly_correct() {
                let prepare = || to_raw_value(&record(mark)).expect("it is plain data");
                list.serialize_element(text.get_or_insert_with(prepare))?;
            } else {
                list.serialize_element(&record(mark))?;
            }
        }
        list.end()
    }
}

pub fn write_verdicts(out: &mut dyn Write, marks: &Marks<'_>) -> io::Result<()> {
    let correct = &RefCell::default();
    let students = marks.students.iter().map(|student| StudentRecord {
        student: student.identity.name.as_str().into(),
        total: marks.total(student),
        notes: student.notes.as_slice().into(),
        verdicts: Listed {
            marks,
            student,
            correct,
        },
    });
    let file = VerdictsFile {
        format_version: FormatVersion::CURRENT,
        command: marks.command.to_string(),
        set: marks.set.to_owned(),
        students: Streamed(students),
    };
    write_outline(out, &file)
}

fn record(mark: Mark<'_>) -> VerdictRecord<'_> {
    VerdictRecord {
        id: mark.question.id.as_str().into(),
        verdict: mark.judgement.verdict,
        points: mark.points,
        max_points: mark.max_points(),
        pending: mark.pending,
        detail: mark.detail(),
    }
}

#[test]
fn the_published_schema_is_that_of_the_types() {
    formats::json::assert_schema::<VerdictsFile>("verdicts", |_| {});
}
