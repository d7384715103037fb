//! What the summary suggests can be pasted, and does what it says.

use super::*;

const TILE_MOVES: &str = "LDRURD2L2URURD2LULU";

/// The declaration that the summary offers first, as flags.
fn paste(scratch: &Scratch, summary: &str) -> Vec<String> {
    let offer = summary.split_once("would be read with ").expect(summary).1;
    if offer.starts_with("--") {
        return shlex::split(offer.lines().next().unwrap()).unwrap();
    }
    let lines = offer
        .lines()
        .skip(1)
        .take_while(|it| it.starts_with("      "));
    scratch.write("task.toml", lines.collect::<Vec<_>>().join("\n"));
    vec!["--task".to_owned(), "task.toml".to_owned()]
}

#[test]
fn a_pasted_declaration_gives_the_suggested_points() {
    for (id, answer) in [
        ("p1", TILE_MOVES),
        ("p4", "7,6,3,0,1,4,7,8"),
        (
            "p4",
            "I slide 8, slide 5, slide 7, slide 4, slide 1, slide 2, slide 5 and slide 8.",
        ),
        ("p3", "No feasible path exists (by parity)."),
    ] {
        let scratch = class();
        scratch.write("a.txt", format!("{id}: {answer}\n"));
        let flags = ["a.txt", "--only", id];
        let summary = check(&scratch, &flags).exits(1).stdout;
        assert_eq!(
            scratch.column("out/review.csv", "suggested_points"),
            ["1"],
            "{answer}"
        );
        let pasted = paste(&scratch, &summary);
        let flags: Vec<&str> = pasted.iter().map(String::as_str).chain(flags).collect();
        check(&scratch, &flags).exits(0);
    }
}

#[test]
fn nothing_is_declared_where_it_would_not_help() {
    let scratch = class();
    scratch.write("in/replaced.txt", format!("p1: {}\np1: $1\n", RIGHT[0]));
    scratch.write(
        "in/unplaced.txt",
        format!("p9: {}\np8: no solution\n", RIGHT[0]),
    );
    scratch.write(
        "in/swapped.txt",
        [RIGHT[1], RIGHT[0], "$1", "$2"].join("\n"),
    );
    scratch.write(
        "in/stuck.txt",
        "p2: no idea\np3: I did not find a solution\n",
    );
    let summary = check(&scratch, &["in"]).exits(1).stdout;
    assert!(!summary.contains("would be read"), "{summary}");
    for row in read_rows(scratch.path("out/review.csv")) {
        assert!(
            row["student"] != "stuck" || row["suggestion"].is_empty(),
            "{row:?}"
        );
    }
}

#[test]
fn a_right_cost_beside_a_wrong_path_is_not_suggested_for_points() {
    let scratch = class();
    scratch.write("a.txt", "p1: 563\nCost: 130\np2: UL\nCost: 23\nNodes: 7\n");
    let summary = check(&scratch, &["a.txt"]).exits(1).stdout;
    assert_eq!(
        scratch.column("out/review.csv", "suggested_points")[..2],
        ["", "0"]
    );
    assert_eq!(paste(&scratch, &summary), ["--moves", "blank"]);
    check(&scratch, &["a.txt", "--moves", "blank"]).exits(1);
    assert_eq!(cells(&scratch, "a", "verdict")[1], "not-at-goal");
}

#[test]
fn a_zero_is_not_made_final_while_a_classmate_is_right_in_another_reading() {
    let scratch = class();
    scratch.write("in/right.txt", format!("p1: {TILE_MOVES}\n"));
    scratch.write("in/wrong.txt", "p1: 563 = $9\nThat is all.\n");
    let summary = check(&scratch, &["in"]).exits(1).stdout;
    assert_has(&summary, &["--moves tile"]);
    assert!(!summary.contains("--moves blank"), "{summary}");
}
