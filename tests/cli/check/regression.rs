//! A solver against its last run, and `--key`.

use super::*;

/// A scratch folder with the results of `set.csv` in `old/`.
fn after_a_run() -> Scratch {
    let scratch = class();
    scratch.write(
        "set.csv",
        format!("{SET}solved,12345678_,\nring,_3/21,1 1 1\n"),
    );
    scratch.run(&["run", "set.csv", "--out", "old"]).exits(0);
    scratch.write(
        "a.txt",
        format!("{}\n = $0\n213213 = $6\n", RIGHT.join("\n")),
    );
    scratch
}

fn edit(scratch: &Scratch, from: &str, to: &str, old: &str, new: &str) {
    let text = scratch.read(from);
    assert_has(&text, &[old]);
    scratch.write(to, text.replace(old, new));
}

#[test]
fn an_old_run_passes_even_if_its_paths_differ() {
    let scratch = after_a_run();
    assert_eq!(check(&scratch, &["old/results.csv"]).exits(0).stderr, "");
    scratch.write("set.csv", "id,start\nring,_3/21\n");
    for path in ["2 1 3 2 1 3", "3 1 2 3 1 2"] {
        scratch.write("mine.csv", format!("id,path,cost\nring,{path},6\n"));
        check_afresh(&scratch, &["mine.csv"]).exits(0);
    }
}

#[test]
fn an_old_answer_that_no_longer_holds_is_listed_and_fails_in_junit() {
    let scratch = after_a_run();
    for (old, new) in [("optimal,130,", "optimal,128,"), ("= $130", "= $128")] {
        edit(&scratch, "old/results.csv", "bad.csv", old, new);
        let ran = check(&scratch, &["bad.csv", "--junit", "ci/report.xml"]).exits(1);
        assert_has(
            &ran.stdout,
            &["5 correct", "p1: wrong-cost: the stated cost is 128"],
        );
        let parts = [
            "tests=\"6\"",
            "failures=\"1\"",
            "<testcase name=\"p1\" classname=\"bad\"",
            "type=\"wrong-cost\"",
        ];
        assert_has(&scratch.read("ci/report.xml"), &parts);
    }
}

#[test]
fn a_key_gives_the_same_marks_as_solving() {
    let scratch = after_a_run();
    check(&scratch, &["a.txt"]).exits(0);
    let solved = scratch.read("out/verdicts.csv");
    check(&scratch, &["a.txt", "--key", "old/results.csv"]).exits(0);
    assert_eq!(scratch.read("out/verdicts.csv"), solved);
    let resaved = scratch
        .read("old/results.csv")
        .replace(",4236,", ",4\u{202f}236,");
    scratch.write("resaved.csv", resaved + "Total,,,,,4395\n");
    check(&scratch, &["a.txt", "--key", "resaved.csv"]).exits(0);
    assert_eq!(scratch.read("out/verdicts.csv"), solved);
}

#[test]
fn a_key_for_other_boards_goals_or_prices_is_refused() {
    for (old, new, flags, cause) in [
        ("7418362_5", "741836_25", &[][..], "other boards"),
        ("19 12 4", "19 12 5", &[], "other prices"),
        ("p1", "p1", &["--goal", "snail"], "another goal"),
        (
            "ring,_3/21",
            "new,1_/32",
            &[],
            "no result for entry \"new\"",
        ),
    ] {
        let scratch = after_a_run();
        edit(&scratch, "set.csv", "set.csv", old, new);
        let ran = check(
            &scratch,
            &[&["a.txt", "--key", "old/results.csv"], flags].concat(),
        );
        assert_has(&ran.exits(2).stderr, &["results.csv", cause]);
        assert!(!scratch.path("out/verdicts.csv").exists());
    }
}

#[test]
fn a_key_that_contradicts_itself_is_refused() {
    let scratch = after_a_run();
    for (old, new, cause) in [
        ("optimal,130,", "optimal,128,", "key.csv:2: the cost"),
        ("optimal,130,", "unsolvable,130,", "can be solved"),
        ("8 5 7 4 1 2 5 8", "8 5 7", "does not lead"),
        ("tile_costs", "prices", "has the columns"),
    ] {
        edit(&scratch, "old/results.csv", "key.csv", old, new);
        assert_has(
            &check(&scratch, &["a.txt", "--key", "key.csv"])
                .exits(2)
                .stderr,
            &[cause],
        );
    }
}

/// A set of one board that one move solves, and a key that knows only a path of three.
fn with_a_poor_key(status: &str, lower_bound: u64) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("set.csv", "id,start\np,1234567_8\n");
    let header = "id,start,goal,tile_costs,status,cost,path,lower_bound";
    scratch.write("key.csv", format!("{header}\np,1 2 3/4 5 6/7 _ 8,blank-last,1 1 1 1 1 1 1 1,{status},3,8 8 8,{lower_bound}\n"));
    scratch.write("a.txt", "8 = $1");
    scratch
}

#[test]
fn an_answer_cheaper_than_the_optimal_one_stops_the_work() {
    let scratch = with_a_poor_key("optimal", 3);
    let ran = check(&scratch, &["a.txt", "--key", "key.csv"]).exits(2);
    assert_has(&ran.stderr, &["cheaper", "bug", "\"p\""]);
    assert!(!scratch.path("out/gradebook.csv").exists());
}

#[test]
fn an_unproven_answer_has_its_points_pending_and_fails_unless_that_is_allowed() {
    let scratch = with_a_poor_key("bounded", 0);
    check(&scratch, &["a.txt", "--key", "key.csv"]).exits(1);
    check(&scratch, &["a.txt", "--key", "key.csv", "--allow-bounded"]).exits(0);
    assert_has(&scratch.read("out/gradebook.csv"), &["\na,0,1,1,0\n"]);
}

#[test]
fn a_missed_expect_is_reported_and_changes_no_mark() {
    let scratch = Scratch::new();
    scratch.write("set.csv", "id,start,expect\np,1234567_8,5\n");
    scratch.write("a.txt", "8 = $1");
    assert_has(&check(&scratch, &["a.txt"]).exits(1).stderr, &["expect"]);
    assert_eq!(verdicts(&scratch, "a"), "correct");
}
