//! Points, feedback, and sets for each student.

use std::fs;

use super::*;

#[test]
fn credit_gives_a_share_of_the_points_and_extra_credit_leaves_the_maximum_alone() {
    let scratch = Scratch::new();
    scratch.write("set.csv", "id,start,points,extra_credit\na,1234567_8,3,\nb,1234567_8,0.1,\npoints,1234567_8,0.2,true\n");
    scratch.write("s.txt", "888 = $3\n$1\n8\n");
    check(&scratch, &["s.txt"]).exits(1);
    let header = "student,points,max_points,pending,a,b,points (entry)\n";
    assert_eq!(
        scratch.read("out/gradebook.csv"),
        format!("{header}s,0.3,3.1,0,0,0.1,0.2\n")
    );
    check(
        &scratch,
        &["s.txt", "--credit", "suboptimal=0.5", "--require-path"],
    )
    .exits(1);
    assert_eq!(
        scratch.read("out/gradebook.csv"),
        format!("{header}s,1.7,3.1,0.1,1.5,0,0.2\n")
    );
    assert_has(
        &check(&scratch, &["s.txt", "--credit", "subopt=1"])
            .exits(2)
            .stderr,
        &["suboptimal"],
    );
}

#[test]
fn nothing_about_a_hidden_entry_reaches_feedback_or_junit() {
    let scratch = Scratch::new();
    scratch.write(
        "set.csv",
        "\
id,start,costs,hidden
secret,41372658_,101 211 307 401 503 601 701 809,true
odd,21345678_,,true
broken,4 1 3/7 2 6/5 5 _,,true
",
    );
    let answers = [
        "85741258 = $4236",
        "4236",
        "$4038",
        "85741258 = $1",
        "8885741258",
        "857 = $1",
        "1 = $1",
        "R2D2",
        "no solution",
        "85741258 is it?",
    ];
    let rows = answers.iter().zip(0..).map(|(answer, student)| {
        format!("{student},secret,$2\n{student},secret,{answer}\n{student},odd,{answer}\n{student},{answer},secret\n")
    });
    scratch.write(
        "all.csv",
        format!("student,id,answer\n{}", rows.collect::<String>()),
    );
    check(&scratch, &["all.csv", "--junit", "junit.xml"]).exits(1);
    let feedback =
        (0..answers.len()).map(|student| scratch.read(&format!("out/feedback/{student}.txt")));
    for text in feedback.chain([scratch.read("junit.xml")]) {
        for secret in [
            "4236", "4038", "857", "8 5 7", "1 3/", "3/4", "503", "tile", "solvable", "parity",
        ] {
            assert!(!text.contains(secret), "{secret} is in:\n{text}");
        }
    }
    assert_has(
        &scratch.read("out/feedback/4.txt"),
        &["secret: suboptimal, 0 of 1 (hidden entry)"],
    );
    assert_has(&cells(&scratch, "4", "detail")[0], &["4236"]);
}

#[test]
fn a_name_or_an_answer_stays_text_and_chooses_no_path() {
    let scratch = class();
    let names = [
        "../../escaped",
        "=1+1",
        "<b>bold</b>",
        "\x1b[2J",
        "student-1",
        "STUDENT-1.",
    ];
    let rows = names.map(|name| format!("{name},p1,<i>\x1b[2J\u{ffff}\n{name},\x1b[2J,1\n"));
    scratch.write("all.csv", format!("student,id,answer\n{}", rows.concat()));
    let ran = check(&scratch, &["all.csv", "--junit", "out/junit.xml"]).exits(1);
    assert_eq!(
        fs::read_dir(scratch.path("out/feedback")).unwrap().count(),
        names.len()
    );
    assert!(!scratch.path("escaped.txt").exists());
    assert_eq!(scratch.column("out/gradebook.csv", "student")[1], "'=1+1");
    let feedback = fs::read_dir(scratch.path("out/feedback"))
        .unwrap()
        .map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    let junit = scratch.read("out/junit.xml");
    assert!(!junit.contains("<b>") && !junit.contains("<i>"));
    for text in feedback.chain([junit, ran.stdout, ran.stderr]) {
        assert!(!text.contains(['\x1b', '\u{ffff}']), "{text}");
    }
}

#[test]
fn a_second_check_replaces_its_own_files_and_nothing_else() {
    let scratch = class();
    scratch.write("misnamed.txt", RIGHT.join("\n"));
    scratch.run(&["check", "set.csv", "."]).exits(0);
    scratch.write("results/set-check/feedback/notes.txt", "mine");
    fs::rename(scratch.path("misnamed.txt"), scratch.path("student-1.txt")).unwrap();
    scratch.run(&["check", "set.csv", ".", "--fresh"]).exits(0);
    assert_eq!(
        scratch.column("results/set-check/gradebook.csv", "student"),
        ["student-1"]
    );
    assert!(
        !scratch
            .path("results/set-check/feedback/misnamed.txt")
            .exists()
    );
    assert_eq!(scratch.read("results/set-check/feedback/notes.txt"), "mine");
}

#[test]
fn no_input_is_overwritten() {
    let scratch = class();
    for answers in ["out/verdicts.csv", "out/feedback/a.txt"] {
        scratch.write(answers, "130");
        check(&scratch, &[answers]).exits(2);
        assert_eq!(scratch.read(answers), "130");
    }
    scratch.write("b.txt", "130");
    check(&scratch, &["b.txt", "--junit", "set.csv"]).exits(2);
    assert_eq!(scratch.read("set.csv"), SET);
}

#[test]
fn each_student_on_a_roster_is_judged_by_their_own_set() {
    let scratch = Scratch::new();
    for (student, start) in [
        ("student-1", "1234567_8"),
        ("student-2", "1234_5786"),
        ("student-3", "123456_78"),
    ] {
        scratch.write(
            &format!("sets/{student}.csv"),
            format!("id,start\np,{start}\n"),
        );
    }
    for student in ["student-1", "Student 2", "visitor"] {
        scratch.write(&format!("answers/{student}.txt"), "8 = $1");
    }
    let ran = scratch.run(&["check", "sets", "answers"]).exits(1);
    let column = |name| scratch.column("results/sets-check/verdicts.csv", name);
    assert_eq!(
        column("student"),
        ["Student 2", "student-1", "visitor", "student-3"]
    );
    assert_eq!(
        column("verdict"),
        ["not-at-goal", "correct", "skipped", "missing"]
    );
    assert_has(&(ran.stdout + &ran.stderr), &["visitor"]);
}

#[test]
fn a_folder_of_bare_boards_is_one_set() {
    let scratch = Scratch::new();
    scratch.write("boards/a.txt", "1 2 3\n4 5 6\n7 0 8\n");
    scratch.write("boards/b.txt", "1 2 3\n4 5 0\n7 8 6\n");
    scratch.write("student-1.txt", "8 = $1\n6 = $1\n");
    scratch.run(&["check", "boards", "student-1.txt"]).exits(0);
}

#[test]
fn the_sets_that_generate_writes_for_a_roster_are_found_under_the_students_names() {
    for format in ["toml", "csv"] {
        let scratch = Scratch::new();
        let names = ["student-1", "Second, Pupil", "stüdent/3", "con"];
        scratch.write("roster.txt", names.join("\n"));
        let generate = [
            "generate",
            "--roster",
            "roster.txt",
            "--size",
            "3x2",
            "--count",
            "2",
            "--costs",
            "1..9",
            "--seed",
            "1",
        ];
        scratch
            .run(&[&generate[..], &["--format", format, "--out", "sets"]].concat())
            .exits(0);
        let mut answers = csv::Writer::from_path(scratch.path("all.csv")).unwrap();
        answers.write_record(["student", "id", "answer"]).unwrap();
        for file in fs::read_dir(scratch.path("sets"))
            .unwrap()
            .map(|file| file.unwrap().path())
        {
            let stem = file.file_stem().unwrap().to_str().unwrap();
            let name = names
                .iter()
                .find(|name| stem.contains(&name.replace('/', "_")))
                .unwrap();
            scratch
                .run(&["run", file.to_str().unwrap(), "--out", "key"])
                .exits(0);
            for row in read_rows(scratch.path("key/results.csv")) {
                answers
                    .write_record([name, &*row["id"], &row["answer"]])
                    .unwrap();
            }
        }
        answers.flush().unwrap();
        scratch
            .run(&["check", "sets", "all.csv", "--out", "out"])
            .exits(0);
        assert_eq!(scratch.column("out/gradebook.csv", "points"), ["2"; 4]);
    }
}
