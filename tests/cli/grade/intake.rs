//! Submissions as they really arrive.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::{ANSWER, BOARD, Course, GAME, assert_contains, correct_game, finish};
use crate::support::installed;

const WRONG: &str = "echo Unsolvable.";

/// A member whose content starts with `->` is a link.
fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_level(Some(1));
    for &(name, content) in members {
        if let Some(target) = content.strip_prefix(b"->") {
            zip.add_symlink(
                name,
                str::from_utf8(target).unwrap(),
                SimpleFileOptions::default(),
            )
            .unwrap();
        } else {
            zip.start_file(name, options).unwrap();
            zip.write_all(content).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

impl Course {
    fn grade_download(&self, members: &[(&str, &[u8])]) -> Vec<String> {
        self.write("download.zip", zipped(members));
        finish(&mut self.grader(&[
            "set.csv",
            "download.zip",
            "--task",
            "solver",
            "--run",
            "sh solve.sh",
        ]))
        .exits(0);
        self.verdicts()
    }
}

#[test]
fn a_canvas_download_is_sorted_by_student_and_a_resubmission_loses_its_suffix() {
    let course = Course::new(BOARD);
    let project = zipped(&[
        ("hw/solve.sh", ANSWER.as_bytes()),
        ("__MACOSX/hw/._solve.sh", b"\0"),
    ]);
    let verdicts = course.grade_download(&[
        ("onestudent_11_100_solve-1.sh", ANSWER.as_bytes()),
        ("twostudent_LATE_12_101_hw.zip", &project),
        ("samename_13_102_solve.sh", ANSWER.as_bytes()),
        ("samename_14_103_solve.sh", WRONG.as_bytes()),
        ("typed_15_text.html", b"<p>see my email</p>"),
    ]);
    let expected = [
        "onestudent: correct",
        "samename_13: correct",
        "samename_14: false-unsolvable",
        "twostudent: correct",
        "typed: build-failed",
    ];
    assert_eq!(verdicts, expected);
    course.tells("onestudent", "solve-1.sh is a resubmission");
    course.tells("twostudent", "late");
    course.tells("typed", "there is no solve.sh");
}

#[test]
fn a_moodle_download_is_read_as_folders_or_as_flat_files() {
    let verdicts = Course::new(BOARD).grade_download(&[
        (
            "Student One_7_assignsubmission_file_/solve.sh",
            ANSWER.as_bytes(),
        ),
        (
            "Student One_7_assignsubmission_onlinetext_/onlinetext.html",
            b"hello",
        ),
        (
            "Student Twö_8_assignsubmission_file/solve.sh",
            WRONG.as_bytes(),
        ),
        (
            "Student 3_9_assignsubmission_file_solve.sh",
            b". ./my_part.sh",
        ),
        (
            "Student 3_9_assignsubmission_file_my_part.sh",
            ANSWER.as_bytes(),
        ),
    ]);
    assert_eq!(
        verdicts,
        [
            "Student 3: correct",
            "Student One: correct",
            "Student Twö: false-unsolvable"
        ]
    );
}

#[test]
fn a_zipped_folder_of_students_is_a_class_and_a_zipped_project_is_one_student() {
    let course = Course::new(BOARD);
    let class = [
        ("class/a/solve.sh", ANSWER.as_bytes()),
        ("class/b/solve.sh", WRONG.as_bytes()),
    ];
    assert_eq!(
        course.grade_download(&class),
        ["a: correct", "b: false-unsolvable"]
    );
    let project = [
        ("solve.sh", &b". lib/part.sh"[..]),
        ("lib/part.sh", ANSWER.as_bytes()),
    ];
    std::fs::remove_dir_all(course.path("out")).unwrap();
    assert_eq!(course.grade_download(&project), ["download: correct"]);
}

#[test]
fn a_starter_file_among_the_students_folders_is_nobodys_work() {
    let course = Course::of_scripts(&[("a", ANSWER), ("b", ANSWER)]);
    course.write("class/solve.sh", WRONG);
    assert_contains(
        &course.grade_scripts(&[]).exits(0).stderr,
        "solve.sh is no student's work",
    );
    assert_eq!(course.verdicts(), ["a: correct", "b: correct"]);
}

#[test]
fn a_misnamed_or_misplaced_program_is_graded_and_the_slip_is_explained() {
    if !installed("cc", "misnamed programs") {
        return;
    }
    let (course, game) = (Course::new(GAME), correct_game());
    course.write(
        "class/capital/Puzzle.C",
        format!("\u{feff}{}", game.replace('\n', "\r\n")),
    );
    course.write(
        "class/nested.zip",
        zipped(&[("hw\\src\\puzzle (2).c", game.as_bytes())]),
    );
    course.write("class/notepad/puzzle.c.txt", &game);
    course.write("class/other-name/game.c", &game);
    course.write("class/other-name/notes.c", "/* main() is in game.c */");
    course.write("class/two-programs/a.c", &game);
    course.write("class/two-programs/b.c", &game);
    course.write("class/__MACOSX/capital/._Puzzle.C", "");
    course.write("class/empty/.DS_Store", "");
    course.grade_games(&[]).exits(0);
    let expected = [
        "capital: correct",
        "empty: missing",
        "nested: correct",
        "notepad: correct",
        "other-name: correct",
        "two-programs: review",
    ];
    assert_eq!(course.verdicts(), expected);
    course.tells("capital", "Puzzle.C should be named puzzle.c");
    course.tells("nested", "found in the folder nested.zip/hw/src");
    course.tells("two-programs", "a.c, b.c");
}

#[test]
fn members_that_climb_and_links_are_refused_and_the_rest_is_graded() {
    let course = Course::new(BOARD);
    course.write("private.sh", ANSWER);
    course.write("tmp/keep", "");
    let (outside, private) = (course.path("escaped"), course.path("private.sh"));
    let climber = zipped(&[
        ("../../escaped", b"x"),
        (outside.to_str().unwrap(), b"x"),
        ("solve.sh", ANSWER.as_bytes()),
    ]);
    course.write("class/climber.zip", climber);
    course.write(
        "class/link.zip",
        zipped(&[("solve.sh", format!("->{}", private.display()).as_bytes())]),
    );
    course.write("class/linked/readme", "");
    std::os::unix::fs::symlink(&private, course.path("class/linked/solve.sh")).unwrap();
    finish(course.scripts_grader(&[]).env("TMPDIR", course.path("tmp"))).exits(0);
    assert_eq!(
        course.verdicts(),
        [
            "climber: correct",
            "link: build-failed",
            "linked: build-failed"
        ]
    );
    course.tells("climber", "../../escaped was refused");
    course.tells("link", "solve.sh was refused: it is a link");
    assert!(!outside.exists());
    assert_eq!(std::fs::read_dir(course.path("tmp")).unwrap().count(), 1);
}

#[test]
fn an_oversized_or_damaged_archive_fails_only_its_own_student() {
    let course = Course::of_scripts(&[("fine", ANSWER)]);
    course.write(
        "class/huge.zip",
        zipped(&[
            ("solve.sh", ANSWER.as_bytes()),
            ("zeros", &vec![0; 65 << 20]),
        ]),
    );
    course.write(
        "class/cut.zip",
        &zipped(&[("solve.sh", ANSWER.as_bytes())])[..40],
    );
    course.write("class/other.rar", "Rar!");
    course.grade_scripts(&[]).exits(0);
    let expected = [
        "cut: build-failed",
        "fine: correct",
        "huge: build-failed",
        "other: build-failed",
    ];
    assert_eq!(course.verdicts(), expected);
    course.tells("huge", "more than 64.0 MiB");
    course.tells("cut", "cut.zip cannot be unpacked");
    course.tells("other", "only zip archives");
}

#[test]
fn submissions_that_cannot_be_used_stop_the_run_with_the_cause() {
    let course = Course::new(BOARD);
    assert_contains(
        &course.grade_scripts(&[]).exits(2).stderr,
        "cannot read the submissions at class",
    );
    course.write("class/readme.txt", "");
    assert_contains(
        &course.grade_scripts(&[]).exits(2).stderr,
        "holds no submissions",
    );
}
