use super::*;

const EXPORT: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (5),Quiz (6),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,10.00,(read only)
\"ПЕТРОВ, Иван\",11,s11,one,A,9,,90
\"=Twin, Student\",12,s12,two,A,8,,80
\"=Twin, Student\",13,s13,three,B,7,,70
\"Absent, Student\",14,s14,four,B,6,4.00,60
\"Excused, Student\",15,s15,five,B,5,EX,50
";
const HEAD: &str =
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (6)\n    Points Possible,,,,,10.00\n";

#[test]
fn a_download_is_marked_and_only_its_rows_are_uploaded() {
    for_check_and_grade(|course| {
        course.write("export.csv", EXPORT);
        course.write_zip(
            "download.zip",
            &[
                ("петровиван_11_901_FILE", RIGHT),
                ("twinstudent_LATE_12_902_FILE", WRONG),
                ("twinstudent_13_903_FILE", RIGHT),
                ("excusedstudent_15_904_FILE", RIGHT),
            ],
        );
        let said = course.mark(
            "download.zip",
            &["--gradebook", "export.csv", "--scale-to", "10"],
        );
        assert_has(
            &said,
            &["a Canvas download of 4", "\"excusedstudent\" is excused"],
        );
        course.has_verdicts(&[
            "Absent, Student: missing",
            "excusedstudent: correct",
            "twinstudent_12: false-unsolvable",
            "twinstudent_13: correct",
            "петровиван: correct",
        ]);
        let rows = "\"ПЕТРОВ, Иван\",11,s11,one,A,10\n\"'=Twin, Student\",12,s12,two,A,0\n\"'=Twin, Student\",13,s13,three,B,10\n";
        assert_eq!(course.read("out/upload.csv"), [HEAD, rows].concat());
    });
}

#[test]
fn anonymous_and_quiz_downloads_keep_their_students_apart() {
    for_check_and_grade(|course| {
        course.write_folder(
            "anonymous",
            &[
                ("anon_a1B2c_901_FILE", RIGHT),
                ("LATE_anon_7Xk20_902_FILE", WRONG),
            ],
        );
        course.mark("anonymous", &[]);
        course.has_verdicts(&["anon_7Xk20: false-unsolvable", "anon_a1B2c: correct"]);

        course.write("export.csv", EXPORT);
        course.write_folder(
            "quiz",
            &[
                ("_11_question_5_901_FILE", RIGHT),
                ("twin_student13_question_5_902_FILE", WRONG),
            ],
        );
        let said = course.mark("quiz", &["--fresh", "--gradebook", "export.csv"]);
        assert_eq!(course.column("out/upload.csv", "ID"), ["", "11", "13"]);
        assert_eq!(
            course.column("out/upload.csv", "Quiz (6)"),
            ["10.00", "2", "0"]
        );
        assert_has(&said, &["give --scale-to 10"]);
    });
}

#[test]
fn typed_answers_are_read_and_links_wait_for_the_instructor() {
    let course = Course::new("check");
    let page = "<html><head><title>Quiz 1: 7</title></head><body>\n<h1>Quiz 1: 7</h1>\n<div>\n  <p><b>8</b>&nbsp;= $1</p>\n</div></body></html>";
    course.write("export.csv", EXPORT);
    course.write_zip(
        "download.zip",
        &[
            ("one_11_text.html", page),
            ("two_12_link.html", "<a href='x'>x</a>"),
        ],
    );
    let said = course.mark("download.zip", &["--gradebook", "export.csv"]);
    assert_eq!(
        course.column("out/verdicts.csv", "verdict")[..2],
        ["correct", "review"]
    );
    assert_eq!(course.column("out/upload.csv", "ID"), ["", "11"]);
    assert_has(&said, &["\"two\" has points pending"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_suffix_comes_off_only_where_it_is_not_the_students_own() {
    let course = Course::new("grade");
    let (right, wrong) = (format!("echo '{RIGHT}'"), format!("echo '{WRONG}'"));
    course.write_zip(
        "download.zip",
        &[
            ("again_11_901_solve-2.sh", ". ./part.sh"),
            ("again_11_902_part (1)-1.sh", &right),
            ("both_12_903_solve.sh", &right),
            ("both_12_904_solve-15.sh", &wrong),
            (
                "parts_13_905_solve.sh",
                "for n in 1 2; do . ./part-$n.sh; done",
            ),
            ("parts_13_906_part-1.sh", "answer='8 = $1'"),
            ("parts_13_907_part-2.sh", "echo \"$answer\""),
            (
                "renumbered_14_908_solve-1.sh",
                ". ./part-1.sh; . ./end-7.sh",
            ),
            ("renumbered_14_909_part-1-1.sh", "answer='8 = $1'"),
            ("renumbered_14_910_end-7.sh", "echo \"$answer\""),
        ],
    );
    course.mark("download.zip", &[]);
    course.has_verdicts(&[
        "again: correct",
        "both: correct",
        "parts: correct",
        "renumbered: correct",
    ]);
}
