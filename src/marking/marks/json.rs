//! `verdicts.json`: what `verdicts.csv` and `gradebook.csv` hold, by student.

use std::io::{self, Write};

use crate::files::json::Buffer;
use crate::files::json::FORMAT_VERSION;
use crate::marking::marks::{Mark, Marks, Prepared, Student};

/// Writes `verdicts.json`. It is for the instructor: hidden entries are not held back.
pub fn write_verdicts(out: &mut dyn Write, marks: &Marks<'_>) -> io::Result<()> {
    let (mut json, mut correct) = (Buffer::default(), Prepared::<Buffer>::default());
    json.raw("{\n  \"format_version\": ").number(FORMAT_VERSION);
    json.raw(",\n  \"command\": ").string(marks.command);
    json.raw(",\n  \"set\": ").string(marks.set);
    json.raw(",\n  \"students\": [");
    for (index, student) in marks.students.iter().enumerate() {
        json.raw(if index == 0 { "\n" } else { ",\n" });
        open_student(&mut json, marks, student);
        for (mark, correct) in marks.of(student).zip(correct.of(student.problem_set)) {
            if mark.is_plainly_correct() {
                if correct.is_empty() {
                    add_mark(correct, &mark);
                }
                json.append(correct);
            } else {
                add_mark(&mut json, &mark);
            }
        }
        json.drop_last(b',').raw("\n    ]}").flush_if_full(out)?;
    }
    json.raw("\n  ]\n}\n").flush(out)
}

fn open_student(json: &mut Buffer, marks: &Marks<'_>, student: &Student<'_>) {
    let total = marks.total(student);
    json.raw(r#"    {"student":"#)
        .string(&student.identity.name);
    add_points(json, [total.points, total.max_points, total.pending]);
    json.raw(r#","notes":["#);
    for note in &student.notes {
        json.string(note).raw(",");
    }
    json.drop_last(b',').raw(r#"],"verdicts":["#);
}

fn add_mark(json: &mut Buffer, mark: &Mark<'_>) {
    json.raw("\n      {\"id\":").string(&mark.question.id);
    json.raw(r#","verdict":""#);
    json.raw(mark.judgement.verdict.name()).raw("\"");
    add_points(json, [mark.points, mark.max_points(), mark.pending]);
    json.raw(r#","detail":"#).string(&mark.judgement.detail);
    json.raw("},");
}

fn add_points(json: &mut Buffer, [points, max_points, pending]: [f64; 3]) {
    json.raw(r#","points":"#).real(points);
    json.raw(r#","max_points":"#).real(max_points);
    json.raw(r#","pending":"#).real(pending);
}
