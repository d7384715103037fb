//! `--update` with a site's download: whose marks it replaces, and what reaches the upload.

use super::*;

const CANVAS: &str = "Student,ID,SIS Login ID,Section,Quiz (6)
\"Twin, Student\",11,s1,A,
\"Twin, Student\",12,s2,A,
\"Three, Student\",13,s3,A,
";

/// Each uploaded row's key and mark.
#[track_caller]
fn uploads(course: &Course, [key, mark]: [&str; 2], expected: &[&str]) {
    let mut rows = read_rows(course.path("out/upload.csv"));
    rows.retain(|row| !row[key].is_empty());
    let rows = rows.iter().map(|row| format!("{} {}", row[key], row[mark]));
    assert_eq!(rows.collect::<Vec<_>>(), expected, "{}", course.command);
}

#[test]
fn a_late_group_is_not_the_participant_who_has_its_number() {
    for_check_and_grade(|course| {
        course.write(
            "export.csv",
            "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)\n\
             Participant 1,Student One,,Red,,2,-\nParticipant 2,Student Two,,Blue,,2,-\n\
             Participant 3,Student Three,,Green,,2,-\n",
        );
        course.write_zip("red.zip", &[("Red_7_assignsubmission_file/FILE", WRONG)]);
        course.write_zip("blue.zip", &[("Blue_3_assignsubmission_file/FILE", RIGHT)]);
        course.mark("red.zip", &["--gradebook", "export.csv"]);
        course.mark("blue.zip", &["--update"]);
        course.has_verdicts(&[
            "Blue: correct",
            "Red: false-unsolvable",
            "Student Three: missing",
        ]);
        let marks = ["Participant 1 0", "Participant 2 2"];
        uploads(course, ["Identifier", "Grade"], &marks);
    });
}

#[test]
fn a_namesake_is_settled_by_a_login_and_never_replaces_the_other() {
    for_check_and_grade(|course| {
        course.write(
            "export.csv",
            "Username,Last Name,First Name,Quiz Points Grade,End-of-Line Indicator\n\
             #s1,Twin,Student,,#\n#s2,Twin,Student,,#\n#s3,Three,Student,,#\n",
        );
        let attempt = |who| format!("{who} - Mar 9, 2025 100 PM/FILE");
        course.write_zip("first.zip", &[(&attempt("73-9 - Student Three"), RIGHT)]);
        course.write_zip("late.zip", &[(&attempt("71-9 - Student Twin"), RIGHT)]);
        course.write_zip("s2.zip", &[("FILE", WRONG)]);
        course.mark("first.zip", &["--gradebook", "export.csv"]);
        course.mark("late.zip", &["--update"]);
        course.has_verdicts(&["Student Three: correct", "Student Twin: correct"]);
        course.mark("s2.zip", &["--update"]);
        course.has_verdicts(&[
            "Student Three: correct",
            "Student Twin: correct",
            "s2: false-unsolvable",
        ]);
        uploads(
            course,
            ["Username", "Quiz Points Grade"],
            &["#s2 0", "#s3 2"],
        );
    });
}

#[test]
fn one_students_part_of_a_download_replaces_their_marks() {
    let receipt = ("Quiz_s_1_attempt_2025-03-09-08-00-00.txt", "Name: A (s_1)");
    for (name, student) in [
        ("onestudent_11_901_FILE", "onestudent"),
        ("Quiz_s_1_attempt_2025-03-09-08-00-00_FILE", "s_1"),
        ("week-1-octo-cat/FILE", "octo-cat"),
    ] {
        for_check_and_grade(|course| {
            let folder = "week-1-submissions";
            course.write_folder(folder, &[(name, WRONG)]);
            if student == "s_1" {
                course.write_folder(folder, &[receipt]);
            }
            course.mark(folder, &[]);
            course.write_folder(folder, &[(name, RIGHT)]);
            let (member, _) = course.members(&[(name, "")]).remove(0);
            let part = member.split('/').next().unwrap();
            course.mark(&format!("{folder}/{part}"), &["--update"]);
            course.has_verdicts(&[&format!("{student}: correct")]);
        });
    }
}

#[test]
fn a_name_that_is_only_alike_is_parted_by_the_roster_or_else_reported() {
    for_check_and_grade(|course| {
        course.write("roster.txt", "jo-ek\njoek\n");
        course.write_zip("jo-ek.zip", &[("FILE", RIGHT)]);
        course.write_zip("joek.zip", &[("FILE", WRONG)]);
        course.mark("jo-ek.zip", &[]);
        let said = course.mark("joek.zip", &["--update"]);
        assert_has(&said, &["\"joek\" was taken for \"jo-ek\""]);

        course.mark("jo-ek.zip", &[]);
        course.mark("joek.zip", &["--update", "--roster", "roster.txt"]);
        course.has_verdicts(&["jo-ek: correct", "joek: false-unsolvable"]);
    });
}

#[test]
fn points_for_someone_who_handed_in_nothing_are_uploaded() {
    for_check_and_grade(|course| {
        course.write("export.csv", CANVAS.replace("s3,A,", "s3,A,1.00"));
        course.write("paper.csv", "student,id,points,note\ns3,,1.5,on paper\n");
        course.write_zip("download.zip", &[("twinstudent_11_901_FILE", RIGHT)]);
        let flags = ["--gradebook", "export.csv", "--overrides", "paper.csv"];
        let said = course.mark("download.zip", &flags);
        uploads(course, ["ID", "Quiz (6)"], &["11 2", "13 1.5"]);
        assert_has(&said, &["to fill in \"Quiz (6)\"", "(s3) from 1 to 1.5"]);
    });
}

#[test]
fn a_late_penalty_never_misses_anyone_in_silence() {
    let course = Course::new("check");
    let points = || course.column("out/gradebook.csv", "points");
    course.write_zip("a.zip", &[("a_LATE_11_901_FILE", RIGHT)]);
    course.write_zip("b.zip", &[("b_LATE_12_902_FILE", RIGHT)]);
    course.write_zip("plain.zip", &[("a/FILE", RIGHT)]);
    let said = course.mark("plain.zip", &["--late-penalty", "10%"]);
    assert_has(&said, &["--late-penalty changed nothing"]);

    course.mark("a.zip", &[]);
    std::fs::remove_file(course.path("out/.puzzlebatch.marks")).unwrap();
    let said = course.mark("b.zip", &["--update", "--late-penalty", "10%"]);
    assert_has(&said, &["1 late student keeps another penalty"]);
    assert_eq!(points(), ["2", "1.8"]);

    let alone = "check quiz.csv --out out --update --late-penalty 25%";
    course.run(&alone.split(' ').collect::<Vec<_>>()).exits(0);
    assert_eq!(points(), ["1.5", "1.5"]);
    assert_has(&course.read("out/feedback/a.txt"), &["25% is taken off"]);

    let said = course.mark("plain.zip", &["--update"]);
    assert_has(&said, &["\"a\" had a late penalty"]);
    assert_eq!(points(), ["2", "1.5"]);
}

#[test]
fn an_update_takes_its_flags_from_the_folder() {
    for_check_and_grade(|course| {
        course.write_zip("a.zip", &[("FILE", RIGHT)]);
        course.write_zip("b.zip", &[("FILE", "7 7 8 = $3")]);
        course.mark("a.zip", &["--within", "3"]);
        let unconfined = &["--no-sandbox"][..usize::from(course.command == "grade")];
        let update = |more: &[&str]| {
            course.run(
                &[
                    &[course.command, "quiz.csv", "--update", "--out", "out"],
                    unconfined,
                    more,
                ]
                .concat(),
            )
        };
        update(&["b.zip"]).exits(0);
        course.has_verdicts(&["a: correct", "b: correct"]);
        std::fs::remove_file(course.path("b.zip")).unwrap();
        update(&["--within", "2"]);
        course.has_verdicts(&["a: correct", "b: suboptimal"]);
    });
}

#[test]
fn an_export_that_has_moved_is_read_from_its_copy() {
    let course = Course::new("check");
    course.write("export.csv", CANVAS);
    course.write("s3.txt", RIGHT);
    course.mark("s3.txt", &["--gradebook", "export.csv"]);
    std::fs::rename(course.path("export.csv"), course.path("moved.csv")).unwrap();
    course.mark("s3.txt", &["--update"]);
    uploads(&course, ["ID", "Quiz (6)"], &["13 2"]);
}

#[test]
fn marks_that_have_no_ids_are_not_given_to_a_namesake() {
    let course = Course::new("check");
    let forget_ids = || std::fs::remove_file(course.path("out/.puzzlebatch.marks")).unwrap();
    let (first, second) = ("twinstudent_11_901_FILE", "twinstudent_12_902_FILE");
    let flags = ["--update", "--gradebook", "export.csv"];
    course.write("export.csv", CANVAS);
    course.write_zip("both.zip", &[(first, WRONG), (second, WRONG)]);
    course.write_zip("first.zip", &[(first, WRONG)]);
    course.write_zip("second.zip", &[(second, RIGHT)]);

    course.mark("both.zip", &["--site", "canvas"]);
    forget_ids();
    course.mark("second.zip", &flags);
    uploads(&course, ["ID", "Quiz (6)"], &["11 0", "12 2"]);

    course.mark("first.zip", &["--fresh"]);
    forget_ids();
    course.mark("second.zip", &flags);
    assert_eq!(
        course.column("out/gradebook.csv", "points"),
        ["0", "2", "0"]
    );
    uploads(&course, ["ID", "Quiz (6)"], &["12 2"]);
}

#[test]
fn with_a_set_for_each_only_those_who_handed_in_work_are_uploaded() {
    let course = Course::new("check");
    course.write("export.csv", CANVAS);
    for login in ["s1", "s2", "s3"] {
        course.write(&format!("sets/{login}.csv"), course.read("quiz.csv"));
        course.write(&format!("{login}.txt"), RIGHT);
    }
    let check = |args: &[&str]| course.run(&[&["check", "sets", "-o", "out"], args].concat());
    check(&["s1.txt"]).exits(1);
    std::fs::remove_file(course.path("out/.puzzlebatch.marks")).unwrap();
    check(&["s3.txt", "--update", "--gradebook", "export.csv"]).exits(1);
    course.has_verdicts(&["s1: correct", "s2: missing", "s3: correct"]);
    uploads(&course, ["ID", "Quiz (6)"], &["11 2", "13 2"]);
}
