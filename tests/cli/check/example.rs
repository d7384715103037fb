//! The class in `examples/check`.

use super::*;
use crate::support::project;

fn checked(args: &[&str]) -> (Scratch, Ran) {
    let (scratch, set, answers) = (
        Scratch::new(),
        project("examples/check/quiz.toml"),
        project("examples/check/answers"),
    );
    let ran = scratch
        .run(&[&["check", &set, &answers, "--out", "out"], args].concat())
        .exits(1);
    (scratch, ran)
}

#[test]
fn each_example_file_gets_the_verdict_and_the_cause_that_it_is_named_for() {
    let (scratch, _) = checked(&[]);
    for (student, expected, cause) in [
        (
            "nothing-wrong",
            "correct correct correct correct correct",
            "",
        ),
        (
            "costs-only",
            "correct correct correct correct correct",
            "no path was given",
        ),
        (
            "costs-by-tile-number",
            "wrong-cost correct correct wrong-cost wrong-cost",
            "by tile number",
        ),
        (
            "fewest-moves",
            "correct suboptimal correct correct correct",
            "fewest moves",
        ),
        (
            "wraps-around-a-row",
            "correct illegal-move correct correct correct",
            "wraps around",
        ),
        (
            "tile-directions",
            "review review correct review review",
            "another notation",
        ),
        (
            "stops-early",
            "not-at-goal correct correct correct correct",
            "after 18 moves",
        ),
        (
            "parity-backwards",
            "correct false-unsolvable missed-unsolvable correct correct",
            "parity",
        ),
        (
            "leaves-out-a-line",
            "correct review review correct correct",
            "give each answer its id",
        ),
        (
            "writes-prose",
            "review correct correct correct correct",
            "see my notebook",
        ),
    ] {
        assert_eq!(
            verdicts(&scratch, student),
            format!("{expected} skipped"),
            "{student}"
        );
        assert_has(
            &scratch.read(&format!("out/feedback/{student}.txt")),
            &[cause],
        );
    }
}

#[test]
fn the_summary_shows_the_spread_the_most_failed_entries_and_the_rows_that_need_attention() {
    let (scratch, ran) = checked(&["--key", &project("examples/check/bounded-key.csv")]);
    assert_eq!(
        verdicts(&scratch, "nothing-wrong"),
        "correct correct correct correct unproven skipped"
    );
    assert_has(
        &ran.stdout,
        &[
            "10 students, 6 entries",
            "lowest 1, median 4, mean 3.8, highest 6",
            "Most often failed\n",
            "unproven: 8 rows (fifteen). Points pending: 8.",
            "review: 7 rows",
            "4 would be read with --moves tile",
            "skipped: 1 entry (typo)",
        ],
    );
    assert_has(
        &scratch.read("out/gradebook.csv"),
        &[
            "student,points,max_points,pending,sample,detour,swapped,secret,fifteen,typo\n",
            "\nnothing-wrong,6,6,1,2,2,1,1,0,\n",
        ],
    );
}
