//! `--roster`, and matching students to it.

use super::*;

#[test]
fn whoever_is_on_the_roster_and_handed_in_nothing_is_missing() {
    for_check_and_grade(|course| {
        course.write("roster.csv", "Name;E-mail\nWeiß, Jörg;jw@example.edu\nStudent Twin;t1@example.edu\nStudent Twin;t2@example.edu\n@Absent;a@example.edu\n");
        course.write_zip(
            "class.zip",
            &[
                ("JÖRG\u{a0}WEISS/FILE", RIGHT),
                ("t2/FILE", RIGHT),
                ("visitor/FILE", RIGHT),
            ],
        );
        let said = course.mark("class.zip", &["--roster", "roster.csv"]);
        let students = course.column("out/gradebook.csv", "student");
        let points = course.column("out/gradebook.csv", "points");
        let missing = students
            .iter()
            .zip(points)
            .filter(|(_, points)| points == "0");
        let mut missing: Vec<_> = missing.map(|(student, _)| student).collect();
        missing.sort();
        assert_eq!(missing, ["'@Absent", "Student Twin (t1@example.edu)"]);
        assert_eq!(students.len(), 5);
        assert_has(&said, &["\"visitor\" is not on the roster"]);
    });
}

#[test]
fn two_submissions_for_one_row_are_both_left_out() {
    let course = Course::new("check");
    course.write(
        "export.csv",
        "Student,ID,SIS Login ID,Section,Quiz (6)\n\"One, Student\",11,s1,A,\n",
    );
    course.write_folder("class", &[("s1.txt", RIGHT), ("Student One.txt", WRONG)]);
    let said = course.mark("class", &["--gradebook", "export.csv"]);
    assert_has(
        &said,
        &["\"s1\" has the same Canvas row as another submission"],
    );
    assert_eq!(course.column("out/upload.csv", "ID"), [""]);
}

#[test]
fn an_export_says_whose_set_a_login_has() {
    let course = Course::new("check");
    course.write("sets/One, Student.csv", course.read("quiz.csv"));
    course.write(
        "export.csv",
        "Student,ID,SIS Login ID,Section,Quiz (6)\n\"One, Student\",11,s1,A,\n",
    );
    course.write("s1.txt", RIGHT);
    course
        .run(&[
            "check",
            "sets",
            "s1.txt",
            "--gradebook",
            "export.csv",
            "--out",
            "out",
        ])
        .exits(0);
    course.has_verdicts(&["s1: correct"]);
}

#[test]
fn a_file_that_is_no_export_is_refused_before_anyone_is_marked() {
    let course = Course::new("check");
    course.write("a.txt", RIGHT);
    course.write("list.csv", "name,login\nStudent One,s1\n");
    course.write("empty.csv", "Student,ID,SIS Login ID,Section,Quiz (6)\n");
    for (flags, cause) in [
        (["--gradebook", "empty.csv"], "lists no student"),
        (["--gradebook", "list.csv"], "--roster"),
        (["--gradebook-column", "Quiz"], "needs --gradebook"),
        (["--scale-to", "0"], "above 0"),
    ] {
        assert_has(
            &course.try_to_mark("a.txt", &flags).exits(2).stderr,
            &[cause],
        );
    }
    assert!(!course.path("out").exists());
}
