//! Answer files, as people really save them.

use super::*;

#[test]
fn every_way_to_lay_out_one_students_answers_gives_the_same_marks() {
    let scratch = class();
    let table = format!("id,answer\n{}", rows("p#,@"));
    let utf16: Vec<u8> = format!("\u{feff}{}", table.replace(',', "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    scratch.write("answers/utf16.txt", utf16);
    scratch.write("answers/markdown.md", rows("| p# | @ |"));
    let files = [
        ("plain", table.clone()),
        ("excel", format!("\u{feff}Answers;\r\n;\r\n ID ;Answer\r\n{}", rows("P#;\"@\"\r"))),
        ("other-headers", format!("Task,Solution,Time\n{}", rows("p#,@,3"))),
        ("columns", "id,path,cost\np4,8 5 7 4 1 2 5 8,\"4,236\"\np3,Unsolvable.,\np2,,23\np1,RULDLU2R2DLDLU2RDRD,\n".to_owned()),
        ("bare-commas", "id,answer\np1,130\np2,23\np3,impossible\np4,8,5,7,4,1,2,5,8 = $4236\n".to_owned()),
        ("headerless", rows("p#,@")),
        ("lines", rows("@")),
        ("spaced", format!("# mine\n\n{}", rows("@\n"))),
        ("titled", format!("Answers\nby student-1\n{}", rows("@"))),
        ("labelled", rows("p#: @").lines().rev().collect::<Vec<_>>().join("\n")),
        ("comma-title", format!("Week 3, answers\n{}", rows("@"))),
        ("week", format!("Week 3: my answers\n{}", rows("#. @"))),
        ("numbered", rows("#. @")),
("signed", "p1: 130\np2: 23\np3: -1\np4: 4236".to_owned()),
        ("questions", rows("Q#: @")),
        ("bullets", rows("- @")),
        ("remarks", rows("@ (took 3 ms)")),
        ("status", "id,status,path,cost\np1,ok,,130\np2,ok,,23\np3,unsolvable,,0\np4,ok,,4236\n".to_owned()),
        ("headings", rows("Puzzle p#:\n@\n")),
        ("one-row", format!("p1,p2,p3,p4\n{}\n", RIGHT.join(","))),
    ];
    for (name, content) in &files {
        scratch.write(&format!("answers/{name}.csv"), content);
    }
    scratch.write("answers/.DS_Store", [0, 1]);
    let ran = check(&scratch, &["answers"]);
    for name in files
        .iter()
        .map(|(name, _)| *name)
        .chain(["utf16", "markdown"])
    {
        assert_eq!(
            verdicts(&scratch, name),
            ALL_CORRECT,
            "{name}: {}",
            ran.stderr
        );
    }
    ran.exits(0);
}

#[test]
fn a_leading_number_is_an_id_or_a_move_whichever_the_boards_bear_out() {
    let scratch = Scratch::new();
    scratch.write("set.csv", "start\n_23145786\n1_3425786\n");
    scratch.write("answers/moves.txt", "1 4 5 6\n2 5 6\n");
    scratch.write("answers/ids.txt", "2,256\n1,$4\n");
    check(&scratch, &["answers"]).exits(0);
}

#[test]
fn one_long_table_holds_a_class_and_a_stray_quote_stops_the_work() {
    let scratch = class();
    let rows = rows("student-1,p#,@") + &rows("student-2,p#,\"@\"");
    for (row, cause) in [
        ("student-0,p1,\"see notes", "not closed"),
        ("student-0,p1,\0", "binary"),
    ] {
        scratch.write("all.csv", format!("student,id,answer\n{row}\n{rows}"));
        assert_has(&check(&scratch, &["all.csv"]).exits(2).stderr, &[cause]);
    }
    scratch.write("all.csv", format!("student,id,answer\n{rows}Total,,1\n"));
    check(&scratch, &["all.csv"]).exits(0);
    assert_eq!(
        scratch.column("out/gradebook.csv", "student"),
        ["student-1", "student-2"]
    );
}

#[test]
fn a_form_export_has_a_row_a_student_and_namesakes_stay_apart() {
    let scratch = class();
    scratch.write(
        "form.csv",
        "\
Timestamp,Email Address,Name,p1,p1 [Score],Your answer to p2 (2 points),Puzzle P3,p4,p9
1/2/2025 9:00,a@example.org,student-1,130,0,23,impossible,4236,$1
1/2/2025 9:01,b@example.org,student-2,130,0,,impossible,1,1
1/2/2025 9:02,c@example.org,student-2,131,0,23,no solution,4236,1
",
    );
    check(&scratch, &["form.csv"]).exits(1);
    assert_eq!(verdicts(&scratch, "student-1"), ALL_CORRECT);
    assert_eq!(
        verdicts(&scratch, "student-2 (b@example.org)"),
        "correct missing correct wrong-cost"
    );
    assert_eq!(
        verdicts(&scratch, "student-2 (c@example.org)"),
        "wrong-cost correct correct correct"
    );
}

#[test]
fn paths_and_order_place_the_lines_and_what_they_leave_open_is_for_review() {
    let [first, second, third, fourth] = RIGHT;
    let scratch = class();
    let files = [
        (vec![second, third, fourth], "review correct review correct"),
        (
            vec![second, third, fourth, "the end"],
            "review review review review",
        ),
        (vec![first, third, fourth], "correct review review correct"),
        (
            vec!["130", "impossible", "4236"],
            "review review review review",
        ),
        (
            vec!["130", "no idea", "impossible", "4236"],
            "correct review correct correct",
        ),
        (
            vec!["My answers", "by me", "130", "23", "impossible"],
            "review review review review",
        ),
        (
            vec!["My name", "130", "23", "impossible"],
            "review review review review",
        ),
        (
            vec![first, "56 = $23", second, third, fourth],
            "review review review review",
        ),
        (
            vec!["56 = $23", first, second, third, fourth],
            "review review review review",
        ),
        (
            vec![first, second, third, fourth, "85741258 = $1"],
            "review review review review",
        ),
        (
            vec!["Task 3", first, second, third, fourth],
            "review review review review",
        ),
        (
            vec!["p1.130", "p3. Unsolvable."],
            "review review correct review",
        ),
        (vec![first, "$1"], "correct review review review"),
        (
            vec![second, first, third, fourth],
            "review review correct correct",
        ),
        (
            vec![
                "5635287413528741256",
                "Cost: 130",
                "321467564123658",
                "Cost: 24",
                third,
                fourth,
            ],
            "correct wrong-cost correct correct",
        ),
    ];
    for (at, (lines, _)) in files.iter().enumerate() {
        scratch.write(&format!("answers/s{at}.txt"), lines.join("\n"));
    }
    check(&scratch, &["answers"]).exits(1);
    for (at, (lines, expected)) in files.iter().enumerate() {
        assert_eq!(
            verdicts(&scratch, &format!("s{at}")),
            *expected,
            "{lines:?}"
        );
    }
    assert_has(
        &cells(&scratch, "s2", "detail")[1],
        &["\"Unsolvable.\"", "give each answer its id"],
    );
}

#[test]
fn an_answer_runs_from_its_label_to_the_next() {
    let scratch = class();
    let text = "## Puzzle p4\n1. Left\n2. Left\n3. Up\nCost: 9\n\np1: 5635287413528741256\nNodes: 77\nCost: 131\np2: 23\np7: 56 = $9\n";
    scratch.write("a.txt", text);
    check(&scratch, &["a.txt"]).exits(1);
    assert_eq!(
        verdicts(&scratch, "a"),
        "wrong-cost correct review not-at-goal"
    );
}

#[test]
fn a_cost_alone_does_not_replace_a_path() {
    let scratch = class();
    scratch.write("a.txt", "p1: 563 = $9\np1: 130\np2: 24\np2: 23\n");
    check(&scratch, &["a.txt"]).exits(1);
    assert_eq!(verdicts(&scratch, "a"), "review correct missing missing");
}

#[test]
fn lines_keep_their_places_when_only_some_entries_are_marked() {
    let scratch = class();
    scratch.write("answers/a.txt", "1\n23\n2\n4236\n");
    scratch.write("answers/b.txt", rows("p#: @"));
    let ran = check(&scratch, &["answers", "--only", "p2,p4"]).exits(0);
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_blank_line_keeps_an_entrys_place() {
    let scratch = class();
    let ran = scratch
        .run_with_input(&["check", "set.csv", "-", "--out", "out"], "\n24\n\n4236\n")
        .exits(1);
    assert_eq!(
        verdicts(&scratch, "stdin"),
        "missing wrong-cost missing correct"
    );
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_list_of_every_likely_cost_earns_nothing() {
    let scratch = class();
    scratch.write(
        "a.txt",
        (1..5000)
            .map(|cost| format!("${cost}"))
            .collect::<Vec<_>>()
            .join("\n"),
    );
    check(&scratch, &["a.txt"]).exits(1);
    assert_eq!(scratch.column("out/gradebook.csv", "points"), ["0"]);
}

#[test]
fn unknown_ids_and_repeated_answers_are_reported() {
    let scratch = class();
    scratch.write(
        "a.csv",
        format!("id,answer\np1,$1\np7,$5\n{}p2,\n", rows("p#,@")),
    );
    let ran = check(&scratch, &["a.csv"]).exits(0);
    let reports = ["a.csv:3: the set has no entry \"p7\""];
    assert_has(&ran.stderr, &reports);
    assert_has(&scratch.read("out/feedback/a.txt"), &reports);
    assert_has(
        &cells(&scratch, "a", "detail")[0],
        &["there are 2 answers, and the last one counts (a.csv:4)"],
    );
}

#[test]
fn a_garbled_binary_or_huge_file_costs_only_its_students_rows() {
    let scratch = class();
    scratch.write("answers/binary.txt", (0..=255).collect::<Vec<u8>>());
    scratch.write("answers/garbled.csv", "Ã¿Ã¾ \"qwzx\n§§§\n");
    scratch.write("answers/not-a-workbook.xlsx", "PK\x03\x04");
    scratch.write("answers/endless.txt", "1\n".repeat(600_000));
    scratch.write(
        "answers/long.txt",
        "thinking\n".repeat(100_001) + &rows("p#: @"),
    );
    let huge = std::fs::File::create(scratch.path("answers/huge.txt")).unwrap();
    huge.set_len(20 << 20).unwrap();
    let rows_of_one = format!("named,p1,{}\n", "x".repeat(1 << 20)).repeat(17);
    scratch.write(
        "answers/named.csv",
        format!("name,id,answer,status,lower_bound\n{rows_of_one}"),
    );
    scratch.write("answers/empty.txt", "");
    scratch.write("answers/fine.txt", rows("@"));
    let ran = check(&scratch, &["answers"]).exits(1);
    let said = ran.stdout + &ran.stderr;
    for student in ["garbled", "endless"] {
        assert_eq!(cells(&scratch, student, "verdict"), ["review"; 4]);
    }
    for student in ["binary", "not-a-workbook", "huge", "named"] {
        assert_eq!(
            verdicts(&scratch, student),
            ["unreadable"; 4].join(" "),
            "{student}"
        );
        assert_has(&said, &[&format!("{student}.")]);
    }
    assert_eq!(verdicts(&scratch, "empty"), ["missing"; 4].join(" "));
    assert_eq!(verdicts(&scratch, "fine"), ALL_CORRECT);
    assert_eq!(verdicts(&scratch, "long"), ALL_CORRECT);
}

#[test]
fn files_of_one_name_in_different_folders_are_different_students() {
    let scratch = class();
    scratch.write("in/student-1/answers.txt", rows("@"));
    scratch.write("in/student-2/answers.txt", "$1");
    check(&scratch, &["in", "in/student-1/answers.txt"]).exits(1);
    assert_eq!(
        scratch.column("out/gradebook.csv", "student"),
        ["student-1", "student-2"]
    );
    assert_eq!(scratch.column("out/gradebook.csv", "points"), ["4", "0"]);
}

#[test]
fn answers_that_are_not_there_stop_the_work() {
    let scratch = class();
    std::fs::create_dir(scratch.path("empty")).unwrap();
    for path in ["absent.csv", "empty"] {
        assert_has(&check(&scratch, &[path]).exits(2).stderr, &[path]);
    }
    assert!(!scratch.path("out").exists());
}

#[test]
fn a_forms_own_id_and_total_columns_are_no_answers() {
    let scratch = class();
    scratch.write(
        "form.csv",
        "ID,Name,Total,p1,p2,p3,p4\n1,student-1,0,130,23,impossible,4236\n",
    );
    assert_eq!(check(&scratch, &["form.csv"]).exits(0).stderr, "");
    assert_eq!(verdicts(&scratch, "student-1"), ALL_CORRECT);
}

#[test]
fn a_few_lines_of_unsolvable_are_not_moved_to_the_boards_that_they_suit() {
    let scratch = Scratch::new();
    scratch.write(
        "set.csv",
        format!("start\n{}", "1234567_8\n1234567_8\n21345678_\n".repeat(3)),
    );
    scratch.write("a.txt", "Unsolvable.\n".repeat(3));
    check(&scratch, &["a.txt"]).exits(1);
    assert_eq!(scratch.column("out/gradebook.csv", "points"), ["0"]);
}

#[test]
fn a_header_of_nothing_but_numeric_ids_is_no_path() {
    let scratch = Scratch::new();
    scratch.write("set.csv", super::SET.replace("\np", "\n"));
    scratch.write("own.csv", format!("1,2,3,4\n{}\n", RIGHT.join(",")));
    check(&scratch, &["own.csv"]).exits(0);
    assert_eq!(verdicts(&scratch, "own"), ALL_CORRECT);
}
