//! `--junit`, for CI systems: a suite for each student, and a test for each entry.

use std::collections::HashSet;
use std::io::{self, Write};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use tiles::characters::printable;

use super::{Mark, Marks};
use crate::judge::Verdict;

/// Students often see their CI's pages, so hidden entries are treated as in feedback.
pub fn write_junit(out: &mut dyn Write, marks: &Marks<'_>) -> io::Result<()> {
    let names = unique(
        marks
            .questions()
            .iter()
            .map(|question| question.id.as_str()),
    );
    let students = unique(
        marks
            .students
            .iter()
            .map(|student| student.identity.name.as_str()),
    );
    let mut report = Report::new(printable(marks.set));
    for (student, student_name) in marks.students.iter().zip(&students) {
        let mut suite = TestSuite::new(student_name);
        // A test is large, and a vector that doubles would waste up to half its room.
        suite.test_cases.reserve_exact(names.len());
        for (mark, name) in marks.of(student).zip(&names) {
            let mut test = TestCase::new(name, status(&mark));
            test.classname = Some(suite.name.clone());
            suite.add_test_case(test);
        }
        report.add_test_suite(suite);
    }
    report.serialize(out).map_err(io::Error::other)
}

fn status(mark: &Mark<'_>) -> TestCaseStatus {
    let mut status = match mark.judgement.verdict {
        _ if mark.counts() && mark.is_settled_in_full() => return TestCaseStatus::success(),
        verdict if verdict == Verdict::Unproven || !mark.counts() => TestCaseStatus::skipped(),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    let shown = mark.disclosed();
    let message = format!("{}: {}", shown.verdict, printable(shown.detail));
    // GitLab shows a failure's text, and not its message.
    let repeat = shown
        .response
        .map_or("", |response| &response.repeat)
        .lines()
        .map(printable);
    let text: Vec<_> = [message.as_str().into()]
        .into_iter()
        .chain(repeat)
        .collect();
    status.set_description(text.join("\n"));
    status.set_type(shown.verdict).set_message(message);
    status
}

/// CI systems merge tests that share a name, and an invalid entry may repeat an id.
fn unique<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |(position, text): (usize, &str)| {
        let mut name = printable(text).replace('\t', " ");
        while !taken.insert(name.clone()) {
            name = format!("{name} ({})", position + 1);
        }
        name
    };
    texts.enumerate().map(name).collect()
}
