//! Files that have two meanings are asked about.

use super::*;

#[test]
fn a_quiz_whose_titles_name_no_entry_is_read_with_the_flags_that_it_asks_for() {
    let scratch = class();
    let titles =
        "Surname,First name,Matrikel,Started on,Grade,Response 1,Response 2,Response 3,Response 4";
    let row = "One,Pupil,1219749063,2026-03-05 09:01,0,130,23,unsolvable,4236";
    scratch.write("t.csv", format!("{titles}\n{row}\n"));
    let asked = check(&scratch, &["t.csv"]).exits(2).stderr;
    let (_, flags) = asked.split_once("; add ").unwrap();
    let flags = shlex::split(flags.split_once(", in the order").unwrap().0).unwrap();
    let flags = flags.iter().map(String::as_str);
    check(&scratch, &flags.chain(["t.csv"]).collect::<Vec<_>>()).exits(0);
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
fn a_line_under_a_labelled_answer_may_take_it_back() {
    let scratch = class();
    let text = rows("p#: @").replace("Unsolvable.", "Unsolvable.\nno, it is solvable");
    scratch.write("a.txt", text);
    check(&scratch, &["a.txt"]).exits(1);
    assert_eq!(verdicts(&scratch, "a"), "correct correct review correct");
}

#[test]
fn a_path_that_is_also_an_id_stays_a_path() {
    let scratch = class();
    scratch.write("set.csv", format!("start\n{}", "12_3\n".repeat(3)));
    scratch.write("a/marked.txt", "3 = $1\n".repeat(3));
    scratch.write("a/spaced.txt", "3 $1\n".repeat(3));
    scratch.write("a/labelled.txt", "1 $1\n2 $1\n3 $1\n");
    check(&scratch, &["a"]).exits(0);
    scratch.write("b.txt", "2 = $1\n3 = $1\n3 = $1\n");
    check(&scratch, &["b.txt"]).exits(1);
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
