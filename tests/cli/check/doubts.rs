//! Files that have two meanings are asked about.

use super::*;

#[test]
fn a_quiz_whose_titles_name_no_entry_is_read_with_the_flags_that_it_asks_for() {
    let scratch = class();
    let titles =
        "Surname,First name,Matrikel,Started on,Grade,Response 1,Response 2,Response 3,Response 4";
    let row = "One,Pupil,1219749063,2026-03-05 09:01,0,130,23,unsolvable,4236";
    scratch.write("t.csv", format!("{titles}\n{row}\n"));
    check_as_advised(&scratch, "t.csv").exits(0);
}

#[test]
fn a_benchmarks_key_is_not_marked_in_place_of_the_reply() {
    let scratch = class();
    scratch.write(
        "m.jsonl",
        rows(r#"{"id":"p#","answer":"@","prediction":"$1"}"#),
    );
    let flag = "answer=prediction";
    assert_has(&check(&scratch, &["m.jsonl"]).exits(2).stderr, &[flag]);
    check(&scratch, &["m.jsonl", "--column", flag]).exits(1);
    assert!(!verdicts(&scratch, "m").contains("correct"));
    scratch.write(
        "m.csv",
        format!("id,answer,prediction\n{}", rows("p#,@,$1")),
    );
    assert_has(&check(&scratch, &["m.csv", "-q"]).stderr, &[flag]);
}

#[test]
fn a_second_students_costs_are_not_taken_for_the_firsts() {
    let scratch = class();
    scratch.write(
        "t.csv",
        "id,one,two\np2,321467564123658,23\np4,85741258,99\n",
    );
    assert_has(&check(&scratch, &["t.csv"]).exits(2).stderr, &["student=*"]);
}

#[test]
fn lines_for_just_the_entries_of_only_are_placed_by_their_paths_or_reviewed() {
    let scratch = class();
    scratch.write("a/paths.txt", format!("{}\n{}\n", RIGHT[1], RIGHT[3]));
    scratch.write("a/costs.txt", "23\n4236\n");
    scratch.write("a/counted.txt", "1. $23\n2. $4236\n");
    scratch.write("a/all.txt", rows("#. @"));
    check(&scratch, &["a", "--only", "p2,p4"]).exits(1);
    for (student, both) in [
        ("paths", "correct"),
        ("all", "correct"),
        ("costs", "review"),
        ("counted", "review"),
    ] {
        assert_eq!(cells(&scratch, student, "verdict"), [both; 2], "{student}");
    }
}

#[test]
fn a_path_that_is_also_an_id_stays_a_path() {
    let scratch = class();
    scratch.write("set.csv", format!("start\n{}", "12_3\n".repeat(3)));
    scratch.write("a/marked.txt", "3 = $1\n".repeat(3));
    scratch.write("a/spaced.txt", "3 $1\n".repeat(3));
    check(&scratch, &["a"]).exits(0);
    scratch.write("c.txt", "1 $1\n2 $1\n3 $1\n");
    check_afresh(&scratch, &["c.txt"]).exits(1);
    assert_eq!(verdicts(&scratch, "c"), "review review correct");
    scratch.write("b.txt", "2 = $1\n3 = $1\n3 = $1\n");
    check_afresh(&scratch, &["b.txt"]).exits(1);
    assert_eq!(verdicts(&scratch, "b"), "illegal-move correct correct");
}

#[test]
fn a_missed_expect_names_the_goal_or_the_order_of_prices_that_fits() {
    let scratch = class();
    scratch.write("a.txt", "L\n");
    for (set, hint) in [
        ("start,expect\n1_2345678,1\n", "--goal blank-first"),
        (
            "start,costs,expect\n12345_786,1 1 1 1 1 5 1 9,5\n",
            "the other order of prices",
        ),
    ] {
        scratch.write("set.csv", set);
        assert_has(&check(&scratch, &["a.txt"]).exits(1).stderr, &[hint]);
    }
}

const RIGHT_COSTS: &str = "130,23,unsolvable,4236";
const WRONG_COSTS: &str = "1,1,1,1";

#[test]
fn rows_that_may_be_two_students_are_never_merged_unasked() {
    let scratch = class();
    let rows_of = |title: &str, [one, other]: [&str; 2]| {
        format!("Name,{title},p1,p2,p3,p4\nA,{one},{WRONG_COSTS}\nA,{other},{RIGHT_COSTS}\n")
    };
    scratch.write("t.csv", rows_of("Last name", ["One", "Two"]));
    check(&scratch, &["t.csv"]).exits(1);
    assert_eq!(
        scratch.column("out/gradebook.csv", "student"),
        ["A One", "A Two"]
    );

    scratch.write("t.csv", rows_of("Matrikel", ["4400123", "4400999"]));
    check_afresh(&scratch, &["t.csv"]).exits(1);
    assert_eq!(cells(&scratch, "A", "verdict"), ["review"; 4]);
    let flags = "--column 'student=Name' --column 'student=Matrikel'";
    assert_has(&cells(&scratch, "A", "detail")[0], &[flags]);
    check(&scratch, &["t.csv", "--column", "student=Name"]).exits(0);

    let long = format!(
        "Matrikel,id,answer\n4400123,p1,$1\n{}",
        rows("4400999,p#,@")
    );
    scratch.write("t.csv", long);
    check_as_advised(&scratch, "t.csv").exits(1);
    assert_eq!(verdicts(&scratch, "4400999"), ALL_CORRECT);

    scratch.write(
        "t.csv",
        format!("Nr,id,answer\n{}{}", rows("1,p#,$1"), rows("2,p#,@")),
    );
    check_as_advised(&scratch, "t.csv").exits(1);
    assert_eq!(verdicts(&scratch, "2"), ALL_CORRECT);
}

#[test]
fn a_quizs_points_and_its_week_are_not_taken_for_ids() {
    let scratch = class();
    scratch.write("set.csv", "start\n123456_78\n12_453786\n");
    for table in [
        "name,section_id,48211: Solve it,1.0,48212: And this,2.0\nA,77,78 = $2,0,36 = $2,0\n",
        "name,Week 2: first,Week 2: second\nA,78 = $2,36 = $2\n",
    ] {
        scratch.write("t.csv", table);
        check_as_advised(&scratch, "t.csv").exits(0);
    }
}

#[test]
fn a_correction_in_other_words_is_not_passed_over() {
    let scratch = class();
    scratch.write("a/worded.txt", rows("Aufgabe p#：@"));
    scratch.write("a/cost.txt", rows("[p#] @") + "Korrektur zu p1: 127\n");
    scratch.write("a/path.txt", rows("p#: @") + "Oops: 8574 = $9\n");
    check(&scratch, &["a"]).exits(1);
    assert_eq!(verdicts(&scratch, "worded"), ALL_CORRECT);
    assert_eq!(verdicts(&scratch, "cost"), "review correct correct correct");
    assert_eq!(verdicts(&scratch, "path"), "correct correct correct review");
}

#[test]
fn a_declared_encoding_holds_for_the_files_that_are_not_utf8() {
    let scratch = class();
    scratch.write("set.csv", "id,start\nя,123456_78\n");
    scratch.write("a/old.csv", b"student,id,answer\n\xdf\xed,\xff,78\n");
    scratch.write("a/new.csv", "student,id,answer\nЛи,я,78\n");
    check(&scratch, &["a", "--encoding", "windows-1251"]).exits(0);
    assert_eq!(scratch.column("out/gradebook.csv", "student"), ["Ли", "Ян"]);
}

#[test]
fn decimal_costs_are_marked_and_written_as_decimals() {
    let scratch = class();
    let set = "id,start,tile_costs\np1,152_43786,sqrt\np2,123456_78,1 1 1 1 1 1 0.125 1.25\n";
    scratch.write("set.csv", set);
    scratch.write("a/right.txt", "RURDD = 9.831820\n78 = $1,375\n");
    scratch.write("a/wrong.txt", "p1: 9.83\np2: 7778 = $1.625\n");
    check(&scratch, &["a"]).exits(1);
    assert_eq!(verdicts(&scratch, "right"), "correct correct");
    assert_eq!(verdicts(&scratch, "wrong"), "wrong-cost suboptimal");
    assert_eq!(cells(&scratch, "wrong", "cost"), ["9.83", "1.625"]);
    assert_eq!(cells(&scratch, "wrong", "least_cost"), ["9.8319", "1.375"]);
}

#[test]
fn late_files_called_answers_are_named_by_their_folders() {
    let scratch = class();
    scratch.write("first.txt", rows("@"));
    check(&scratch, &["first.txt"]).exits(0);
    for late in ["late/one/answers.txt", "late/two/answers.txt"] {
        scratch.write(late, rows("@"));
        check(&scratch, &[late, "--update"]).exits(0);
    }
    let students = scratch.column("out/gradebook.csv", "student");
    assert_eq!(students, ["first", "one", "two"]);
}
