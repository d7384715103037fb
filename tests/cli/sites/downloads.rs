//! What holds for the downloads of every site.

use super::*;

#[test]
fn a_name_that_looks_like_a_sites_does_not_change_how_a_class_is_read() {
    for (files, verdicts) in [
        (
            [
                ("a.EXT", RIGHT),
                ("b.EXT", WRONG),
                ("cy_2024_10_hw.EXT", RIGHT),
            ],
            [
                "a: correct",
                "b: false-unsolvable",
                "cy_2024_10_hw: correct",
            ],
        ),
        (
            [
                ("a_101_3_hw.EXT", RIGHT),
                ("b_101_3_hw.EXT", WRONG),
                ("c_101_3_hw.EXT", RIGHT),
            ],
            [
                "a_101_3_hw: correct",
                "b_101_3_hw: false-unsolvable",
                "c_101_3_hw: correct",
            ],
        ),
    ] {
        for_check_and_grade(|course| {
            for (name, answer) in files {
                let (member, text) = course.members(&[("FILE", answer)]).remove(0);
                let extension = member.rsplit('.').next().unwrap();
                course.write(&format!("class/{}", name.replace("EXT", extension)), text);
            }
            assert!(!course.mark("class", &[]).contains("Canvas"));
            course.has_verdicts(&verdicts);
        });
    }
}

#[test]
fn what_was_added_to_a_download_is_marked_or_named() {
    for_check_and_grade(|course| {
        course.write_folder(
            "class/submissions",
            &[
                ("a_11_901_FILE", RIGHT),
                ("b_12_902_FILE", RIGHT),
                ("c_13_903_FILE", RIGHT),
                ("by e-mail/FILE", WRONG),
                ("stray-FILE", RIGHT),
            ],
        );
        assert_has(
            &course.mark("class", &[]),
            &["Canvas download", "stray-", "was not marked"],
        );
        course.has_verdicts(&[
            "a: correct",
            "b: correct",
            "by e-mail: false-unsolvable",
            "c: correct",
        ]);
    });
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_with_numbered_data_files_is_no_download() {
    let course = Course::new("grade");
    course.write_folder(
        "one",
        &[
            ("FILE", RIGHT),
            ("case_1_1_in.txt", ""),
            ("case_2_1_in.txt", ""),
        ],
    );
    course.mark("one", &[]);
    course.has_verdicts(&["one: correct"]);
}

#[test]
fn a_bad_member_costs_only_its_own_student() {
    for_check_and_grade(|course| {
        let long = format!("long_13_903_{}.md", "x".repeat(300));
        let mut zip = zipped(&course.members(&[
            ("damaged_11_901_FILE", "intact"),
            ("fine_12_902_FILE", RIGHT),
            (&long, ""),
            ("long_13_904_FILE", RIGHT),
            ("../outside", ""),
        ]));
        let at = zip.windows(6).position(|bytes| bytes == b"intact").unwrap();
        zip[at] = b'I';
        course.write("download.zip", zip);
        course.mark("download.zip", &[]);
        course.has_verdicts(&["damaged: review", "fine: correct", "long: correct"]);
    });
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_fails_without_a_damaged_member_waits_for_the_instructor() {
    let course = Course::new("grade");
    let mut zip = zipped(&[
        ("needs_11_901_solve.sh", ". ./helper.sh"),
        ("needs_11_902_helper.sh", "intact"),
        ("works_12_903_solve.sh", "echo '8 = $1'"),
        ("works_12_904_notes.md", "intact"),
    ]);
    while let Some(at) = zip.windows(6).position(|bytes| bytes == b"intact") {
        zip[at] = b'I';
    }
    course.write("download.zip", zip);
    course.mark("download.zip", &[]);
    course.has_verdicts(&["needs: review", "works: correct"]);
}

#[test]
fn zips_may_use_the_methods_of_windows_tools() {
    let course = Course::new("check");
    course.mark(&crate::support::project("tests/cli/sites/methods.zip"), &[]);
    course.has_verdicts(&["bzip2: correct", "deflate64: correct", "lzma: correct"]);
}

#[test]
fn a_github_classroom_checkout_is_named_by_its_login() {
    for_check_and_grade(|course| {
        let files = [
            ("week-1-submissions/week-1-octo-cat/FILE", RIGHT),
            ("week-1-submissions/week-1-octo-cat/.git/HEAD", "ref"),
            ("week-1-submissions/week-1-octo-dog/FILE", WRONG),
        ];
        course.write_zip("download.zip", &files);
        course.write_folder(".", &files);
        course.write("roster.csv", "identifier,github_username,github_id,name\ns1@example.edu,octo-cat,5,\ns2@example.edu,Octo-Dog,6,\n");
        course.write(
            "export.csv",
            "Student,ID,SIS Login ID,Section,Quiz (6)\nOne,11,s1,A,\nTwo,12,s2,A,\n",
        );
        for download in ["download.zip", "week-1-submissions"] {
            let said = course.mark(
                download,
                &["--roster", "roster.csv", "--gradebook", "export.csv"],
            );
            assert_has(&said, &["a GitHub Classroom download of 2"]);
            course.has_verdicts(&["octo-cat: correct", "octo-dog: false-unsolvable"]);
            assert_eq!(course.column("out/upload.csv", "Quiz (6)"), ["2", "2", "0"]);
        }
    });
}

#[test]
fn a_damaged_member_of_a_students_own_zip_waits_for_the_instructor() {
    for_check_and_grade(|course| {
        let mut zip = zipped(&course.members(&[("FILE", "intact")]));
        let at = zip.windows(6).position(|bytes| bytes == b"intact").unwrap();
        zip[at] = b'I';
        course.write("download.zip", zipped(&[("a_11_901_work.zip", zip)]));
        course.mark("download.zip", &[]);
        course.has_verdicts(&["a: review"]);
    });
}

#[test]
fn a_zip_that_cannot_be_opened_is_not_missing_work() {
    let course = Course::new("check");
    let cut = &zipped(&[("answers.txt", RIGHT)])[..45];
    course.write("download.zip", zipped(&[("a_11_901_work.zip", cut)]));
    assert_has(
        &course.mark("download.zip", &[]),
        &["Attention: a: work.zip"],
    );
    course.has_verdicts(&["a: unreadable"]);
}

#[test]
fn a_dot_for_a_first_name_hides_nobody() {
    for_check_and_grade(|course| {
        let files = [
            (". One_1_assignsubmission_file/FILE", RIGHT),
            (".hidden/FILE", RIGHT),
        ];
        course.write_zip("download.zip", &files);
        course.mark("download.zip", &[]);
        course.has_verdicts(&[". One: correct"]);
    });
}

#[test]
fn classrooms_roster_names_those_who_have_not_joined() {
    let course = Course::new("check");
    course.write(
        "roster.csv",
        "identifier,github_username,github_id,name\n\"One, Student\",octo-cat,5,\n\
         \"Two, Student\",octo-dog,6,nickname\n\"Three, Student\",,,\ns4,,,\n",
    );
    course.write("octo-cat.txt", RIGHT);
    course.mark("octo-cat.txt", &["--roster", "roster.csv"]);
    course.has_verdicts(&[
        "Three, Student: missing",
        "Two, Student: missing",
        "octo-cat: correct",
        "s4: missing",
    ]);
}
