//! Canvas and Gradescope.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::sandbox::without_landlock;
use super::{ANSWER, BOARD, Course, assert_contains, correct_game, finish};
use crate::support::{BINARY, installed, project};

const EXPORT: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (5),Puzzle (6),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,1.00,(read only)
\"One, Student\",11,s11,one@example.edu,A,9,,90
\"Twö, Student\",12,s12,two@example.edu,A,8,,80
\"Three, Student\",13,s13,three@example.edu,B,7,0.5,70
\"Twin, Student\",14,s14,twin1@example.edu,B,6,,60
\"Twin, Student\",15,s15,twin2@example.edu,B,5,,50
Total,,,,,35,0.5,
";

#[test]
fn a_canvas_export_is_filled_in_by_canvas_id_and_keeps_only_the_one_assignment() {
    let course = Course::new(BOARD);
    course.write("export.csv", EXPORT);
    course.write("class/twinstudent_14_1_solve.sh", "echo Unsolvable.");
    course.write("class/twinstudent_15_2_solve.sh", ANSWER);
    course.write("class/onestudent_99_3_solve.sh", ANSWER);
    let ran = course
        .grade_scripts(&["--gradebook", "export.csv", "--gradebook-column", "puzzle"])
        .exits(0);
    let expected = "\
Student,ID,SIS User ID,SIS Login ID,Section,Puzzle (6)
    Points Possible,,,,,1.00
\"Twin, Student\",14,s14,twin1@example.edu,B,0
\"Twin, Student\",15,s15,twin2@example.edu,B,1
";
    assert_eq!(course.read("out/upload.csv"), expected);
    assert_contains(&ran.stdout, "\"onestudent\" is not in the Canvas gradebook");
    assert_eq!(course.read("export.csv"), EXPORT);
}

#[test]
fn folders_are_matched_by_login_or_name_and_never_on_a_guess() {
    let course = Course::of_scripts(&[
        ("one", ANSWER),
        ("Student Two", ANSWER),
        ("Student Twin", ANSWER),
    ]);
    course.write(
        "export.csv",
        format!("\u{feff}{}", EXPORT.replace('\n', "\r\n")),
    );
    let ran = course
        .grade_scripts(&[
            "--gradebook",
            "export.csv",
            "--gradebook-column",
            "Quiz (5)",
        ])
        .exits(0);
    assert_eq!(
        course.column("out/upload.csv", "Quiz (5)"),
        ["10.00", "1", "1"]
    );
    assert_contains(
        &ran.stdout,
        "\"Student Twin\" fits more than one Canvas row",
    );
    assert_contains(
        &ran.stdout,
        "out of 10, but the marks in upload.csv are out of 1",
    );
}

#[test]
fn a_roster_with_no_assignment_gets_a_new_column() {
    let course = Course::of_scripts(&[("s11", ANSWER)]);
    course.write(
        "export.csv",
        "Student;ID;SIS User ID\nOne, Student;11;s11\n",
    );
    course
        .grade_scripts(&["--gradebook", "export.csv"])
        .exits(0);
    let expected = "Student;ID;SIS User ID;set\n    Points Possible;;;1\nOne, Student;11;s11;1\n";
    assert_eq!(course.read("out/upload.csv"), expected);
}

#[test]
fn an_unclear_canvas_export_is_refused_before_anyone_is_graded() {
    let course = Course::of_scripts(&[("one", ANSWER)]);
    course.write("export.csv", EXPORT);
    let ran = course
        .grade_scripts(&["--gradebook", "export.csv"])
        .exits(2);
    assert_contains(
        &ran.stderr,
        "--gradebook-column with one of \"Quiz (5)\", \"Puzzle (6)\"",
    );
    assert_contains(
        &course
            .grade_scripts(&["--gradebook", "set.csv"])
            .exits(2)
            .stderr,
        "set.csv",
    );
    assert!(!course.path("out").exists());
}

#[test]
fn gradescope_results_give_away_nothing_of_a_hidden_entry() {
    let course = Course::new(
        "id,start,points,hidden,extra_credit\nopen,1234567_8,2,,\nsecret,12345_786,3,true,\nbonus,1234567_8,1,,true\nwide,123/4_5,1,,\n",
    );
    course.write(
        "class/solve.sh",
        format!("[ \"$1\" = '1234567 8' ] && {ANSWER} || {{ echo \"$1\" >&2; exit 1; }}"),
    );
    course
        .grade_scripts(&["--gradescope", "results/results.json"])
        .exits(0);
    let results: Value = serde_json::from_str(&course.read("results/results.json")).unwrap();
    assert_eq!(results["score"], 3.0);
    let expected = json!([
        {"name": "open", "number": "1", "score": 2.0, "max_score": 2.0, "status": "passed",
         "output": "correct", "visibility": "visible"},
        {"name": "secret", "number": "2", "score": 0.0, "max_score": 3.0, "status": "failed",
         "output": "crashed: the program crashed", "visibility": "after_published"},
        {"name": "bonus", "number": "3", "score": 1.0, "max_score": 0.0, "status": "passed",
         "output": "correct", "visibility": "visible"},
    ]);
    assert_eq!(results["tests"], expected);
}

#[test]
fn gradescope_takes_one_submission_and_overwrites_no_input() {
    let course = Course::of_scripts(&[("one", ANSWER)]);
    course.grade_scripts(&["--gradescope", "set.csv"]).exits(2);
    assert_eq!(course.read("set.csv"), BOARD);
    course.write("class/two/solve.sh", ANSWER);
    assert_contains(
        &course
            .grade_scripts(&["--gradescope", "results.json"])
            .exits(2)
            .stderr,
        "holds 2",
    );
}

#[test]
fn the_autograder_folder_runs_no_program_as_root_or_unconfined() {
    if !installed("cc", "the Gradescope autograder") {
        return;
    }
    let course = Course::new("");
    course.write(
        "source/set.toml",
        std::fs::read(project("examples/gradescope/set.toml")).unwrap(),
    );
    course.write("submission/hw/puzzle.c", correct_game());
    course.write("submission/docs/readme.txt", "");
    let folder = Path::new(BINARY).parent().unwrap().display();
    let mut autograder = Command::new(project("examples/gradescope/run_autograder"));
    autograder
        .env(
            "PATH",
            format!("{folder}:{}", std::env::var("PATH").unwrap()),
        )
        .env("AUTOGRADER", course.path(""));
    let results = || serde_json::from_str::<Value>(&course.read("results/results.json")).unwrap();
    finish(&mut autograder).exits(0);
    assert_eq!(results()["score"], 10.0);

    let spy = "#include <stdio.h>\n#include <unistd.h>\nint main(void) { printf(\"user %d\\n\", getuid()); }\n";
    course.write("submission/hw/puzzle.c", spy);
    finish(&mut autograder).exits(0);
    let said = results()["tests"][0]["output"].to_string();
    assert!(said.contains("user ") && !said.contains("user 0"), "{said}");

    assert_contains(
        &finish(without_landlock(&mut autograder)).exits(2).stderr,
        "cannot be confined",
    );
    assert_contains(&results()["output"].to_string(), "not your mark");
}
