//! `diff`.

use crate::support::Scratch;

const RESULTS: &str = "id,start,goal,tile_costs,status,cost,path,lower_bound\n";

fn results(rows: &[(&str, &str)]) -> String {
    let row = |(id, result): &(&str, &str)| format!("{id},1_3426758,blank-last,unit,{result}\n");
    RESULTS.to_owned() + &rows.iter().map(row).collect::<String>()
}

#[test]
fn each_kind_of_change_is_named_and_only_a_loss_fails() {
    let scratch = Scratch::new();
    let (optimal, bounded) = ("optimal,3,2 5 8,3", "bounded,5,2 2 2 5 8,1");
    for (old, new, said, code) in [
        (
            optimal,
            "optimal,3.0,other tiles,3",
            "1 with the same result",
            0,
        ),
        (
            optimal,
            bounded,
            "worse: a: optimal, cost 3 -> bounded, cost 5, lower bound 1",
            1,
        ),
        (optimal, "optimal,5,,5", "worse", 1),
        (optimal, "unsolvable,,,", "worse", 1),
        (optimal, "invalid,,,", "worse", 1),
        (bounded, optimal, "better", 0),
        (bounded, "optimal,7,,7", "worse", 1),
        (bounded, "bounded,5,,3", "better", 0),
        (bounded, "bounded,7,,3", "worse", 1),
    ] {
        scratch.write("old.csv", results(&[("a", old)]));
        scratch.write("new.csv", results(&[("a", new)]));
        let ran = scratch.run(&["diff", "old.csv", "new.csv"]).exits(code);
        assert!(ran.stdout.starts_with(said), "{old} to {new}: {ran:?}");
    }
    scratch.write("old.csv", results(&[("a", optimal)]));
    scratch.write("new.csv", results(&[("b", optimal), ("a", optimal)]));
    assert!(
        scratch
            .run(&["diff", "old.csv", "new.csv"])
            .exits(0)
            .stdout
            .starts_with("came: b:")
    );
    assert!(
        scratch
            .run(&["diff", "new.csv", "old.csv"])
            .exits(1)
            .stdout
            .starts_with("went: b:")
    );
    scratch.write(
        "new.csv",
        results(&[("a", optimal)]).replace("unit", "heavy"),
    );
    let ran = scratch.run(&["diff", "old.csv", "new.csv"]).exits(1);
    assert!(
        ran.stdout.starts_with("puzzle changed: a: other prices"),
        "{ran:?}"
    );
}

#[test]
fn a_time_is_a_change_only_beyond_the_margin() {
    let scratch = Scratch::new();
    for (folder, student, times) in [
        ("old", "v1", [0.001, 10.0, 1.0, 2.0]),
        ("new", "v2", [0.04, 12.0, 1.3, 1.0]),
    ] {
        let rows = |row: &dyn Fn(usize) -> String| (0..4).map(row).collect::<String>();
        let verdicts = rows(&|id| format!("{student},{id},correct,1\n"));
        scratch.write(
            &format!("{folder}/verdicts.csv"),
            format!("student,id,verdict,points\n{verdicts}"),
        );
        let timings = rows(&|id| format!("{id},{}\n", times[id]));
        scratch.write(
            &format!("{folder}/timings.csv"),
            format!("id,cpu_seconds\n{timings}"),
        );
    }
    let ran = scratch.run(&["diff", "old", "new", "-q"]).exits(0);
    assert_eq!(
        ran.stdout,
        "slower: 2: 1.000 s -> 1.300 s\nfaster: 3: 2.000 s -> 1.000 s\n"
    );
    scratch
        .run(&["diff", "old", "new", "--fail-if-slower"])
        .exits(1);
    scratch
        .run(&[
            "diff",
            "old",
            "new",
            "--fail-if-slower",
            "--noise-factor",
            "1.5",
        ])
        .exits(0);
}

#[test]
fn verdicts_are_compared_by_student_and_know_their_puzzles() {
    let scratch = Scratch::new();
    let check = |out: &str, board: &str, answers: [&str; 2]| {
        scratch.write("set.csv", format!("id,start\nq,{board}\n"));
        scratch.write("class/one.txt", answers[0]);
        scratch.write("class/two.txt", answers[1]);
        scratch.run(&["check", "set.csv", "class", "-o", out]);
    };
    check("first", "1234567_8", ["8 = $1", "888 = $3"]);
    check("second", "1234567_8", ["888 = $3", "8 = $1"]);
    check("third", "12345_786", ["6 = $1", "6 = $1"]);
    let ran = scratch.run(&["diff", "first", "second"]).exits(1);
    assert!(
        ran.stdout.starts_with("worse: one: q: correct") && ran.stdout.contains("better: two: q:"),
        "{ran:?}"
    );
    assert!(
        scratch
            .run(&["diff", "first", "third"])
            .exits(1)
            .stdout
            .contains("2 puzzle changed")
    );

    scratch.run(&["run", "set.csv", "-o", "solved"]).exits(0);
    assert!(
        scratch
            .run(&["diff", "first", "solved"])
            .exits(2)
            .stderr
            .contains("two of one kind")
    );
    assert!(
        scratch
            .run(&["diff", "set.csv", "solved"])
            .exits(2)
            .stderr
            .contains("neither")
    );
}

#[cfg(unix)]
#[test]
fn verdicts_may_come_from_a_pipe_and_a_skipped_entry_that_now_fails_is_no_better() {
    let scratch = Scratch::new();
    let verdicts = |verdict| format!("student,id,verdict,points\ns,a,{verdict},0\n");
    scratch.write("new.csv", verdicts("crashed"));
    let ran = scratch
        .run_with_input(&["diff", "/dev/stdin", "new.csv"], verdicts("skipped"))
        .exits(0);
    assert!(ran.stdout.starts_with("verdict changed: a:"), "{ran:?}");
}
