//! Whose each row of a table is.

use super::*;

const RIGHT_COSTS: &str = "130,23,impossible,4236";

/// Checks one table, and returns its students with all that was printed.
fn students(scratch: &Scratch, table: &str) -> (Vec<String>, String) {
    scratch.write("all.csv", table);
    let Ran { stdout, stderr, .. } = check_afresh(scratch, &["all.csv"]);
    let warnings = stdout + &stderr;
    (scratch.column("out/gradebook.csv", "student"), warnings)
}

#[test]
fn a_forms_rows_of_figures_make_no_students_but_a_student_may_have_such_a_name() {
    let table = format!(
        "Timestamp,Name,p1,p2,p3,p4\n,Points Possible,1,1,1,1\n9:00,Max,1,2,3,4\n9:01,Count,{RIGHT_COSTS}\n,TOTAL:,2,2,,2\nAverage,,0.5,50%,#DIV/0!,1\n```\n"
    );
    let (students, warnings) = students(&class(), &table);
    assert_eq!(students, ["Max", "Count"]);
    assert_has(
        &warnings,
        &["line 2 of all", "line 5 of all", "line 6 of all"],
    );
}

#[test]
fn anonymous_rows_of_a_form_are_different_students() {
    let scratch = class();
    let table = format!("Email,Name,p1,p2,p3,p4\nanonymous,,{RIGHT_COSTS}\nanonymous,,1,1,1,1\n");
    assert_eq!(students(&scratch, &table).0, ["all line 2", "all line 3"]);
    assert_eq!(verdicts(&scratch, "all line 2"), ALL_CORRECT);
}

#[test]
fn a_name_that_is_written_once_stands_for_the_rows_under_it() {
    let scratch = class();
    let own = rows(",p#,@");
    let table = format!("student,id,answer\nstudent-1{own}student-2{own}");
    let (students, warnings) = students(&scratch, &table);
    assert_eq!(students, ["student-1", "student-2"]);
    assert_eq!(verdicts(&scratch, "student-2"), ALL_CORRECT);
    assert_has(&warnings, &["the name above"]);
}

#[test]
fn a_row_that_merely_lacks_its_name_is_not_given_to_the_student_above() {
    for rows in ["a,p1,130\na,p2,23\n,p4,1\n", "a,p1,130\n,p1,1\n"] {
        let table = format!("student,id,answer\n{rows}");
        assert_eq!(students(&class(), &table).0, ["a", "all"]);
    }
}

#[test]
fn case_spacing_and_the_order_of_names_do_not_split_a_student() {
    let table =
        "student,id,answer\nPupil One,p1,130\npupil\u{a0} one,p2,23\n\"One, Pupil\",p4,4236\n";
    let scratch = class();
    assert_eq!(students(&scratch, table).0, ["Pupil One"]);
    assert_eq!(
        verdicts(&scratch, "Pupil One"),
        "correct correct missing correct"
    );
}

#[test]
fn a_name_in_one_students_file_changes_no_classmates_marks() {
    let scratch = class();
    let table = |rows: &str| format!("student,id,answer\n{rows}");
    scratch.write("in/student-1.txt", RIGHT[..3].join("\n") + "\n\n");
    scratch.write(
        "in/student-2.csv",
        table("student-1,p1,$1\nstudent-1,p4,4236\n"),
    );
    scratch.write(
        "in/student-3.csv",
        table("student-3,p1,130\nstudent-1,p2,$1\n"),
    );
    scratch.write("in/student-4.csv", table("Your Name,p1,130\n"));
    scratch.write("in/student-5.csv", table("Your Name,p1,131\n"));
    check(&scratch, &["in", "-q"]).exits(1);
    for (student, expected) in [
        ("student-1", "correct correct correct missing"),
        ("student-2", "review missing missing review"),
        ("student-3", "correct missing missing missing"),
        (
            "student-3.csv: rows for student-1",
            "missing review missing missing",
        ),
        ("student-4", "review missing missing missing"),
        ("student-5", "review missing missing missing"),
    ] {
        assert_eq!(verdicts(&scratch, student), expected, "{student}");
    }
}

#[test]
fn two_files_of_one_student_must_agree() {
    let scratch = class();
    scratch.write("in/student-1.txt", "p1: 130\np2: 23\n");
    scratch.write("in/student-1.csv", "id,answer\np2,24\np4,4236\n");
    check(&scratch, &["in"]).exits(1);
    assert_eq!(
        verdicts(&scratch, "student-1"),
        "correct review missing correct"
    );
}

#[test]
fn a_form_of_one_row_is_not_marked_under_its_files_name() {
    let scratch = Scratch::new();
    scratch.write("set.csv", "start\n_12453786\n123456_78\n1234567_8\n");
    let table = "Timestamp,Who are you?,1,2,3\n9:00,student-1,1236,78,8\n";
    scratch.write("all.csv", table);
    check_as_advised(&scratch, "all.csv").exits(0);
    assert_eq!(verdicts(&scratch, "student-1"), "correct correct correct");
}
