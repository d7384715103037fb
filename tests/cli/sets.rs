//! Sets as people write them, read by the binary.

use crate::support::{Ran, Scratch, project};

/// Runs a file of `tests/data/files`, and returns each row's cost, or else its status.
fn results(file: &str, flags: &[&str], code: i32) -> (Vec<String>, Ran) {
    let (scratch, path) = (Scratch::new(), project(&format!("tests/data/files/{file}")));
    let ran = scratch
        .run(&[&["run", &path, "--out", "out"], flags].concat())
        .exits(code);
    let [costs, statuses] = ["cost", "status"].map(|name| scratch.column("out/results.csv", name));
    let rows = costs.into_iter().zip(statuses);
    (
        rows.map(|(cost, status)| if cost.is_empty() { status } else { cost })
            .collect(),
        ran,
    )
}

#[test]
fn each_sample_file_gives_its_known_results() {
    const U: &str = "unsolvable";
    let cases: [(&str, &[&str], &[&str]); 12] = [
        ("semicolons.csv", &[], &["130", U]),
        (
            "unicode-text.txt",
            &["--column", "costs=Weights"],
            &["130", "26"],
        ),
        ("pasted.csv", &[], &["130", "130", U]),
        ("nine-columns.csv", &[], &["3", "26", U]),
        ("command-lines.txt", &[], &["130", "130", "448"]),
        ("size-and-grid.txt", &[], &["3"]),
        ("commented-grid.txt", &["--goal", "snail"], &["4"]),
        ("count-and-grids.txt", &[], &["1", U]),
        (
            "numbered-lines.txt",
            &["--goal", "blank-first"],
            &["1", "2"],
        ),
        ("pitfalls.csv", &[], &["1", U, "18", U, "4", "3", "26"]),
        (
            "two-sheets.xlsx",
            &["--sheet", "Week 3"],
            &["130", "3", "1", "22"],
        ),
        (
            "two-sheets.ods",
            &["--sheet", "Week 3"],
            &["130", "3", "1", "22"],
        ),
    ];
    for (file, flags, expected) in cases {
        assert_eq!(results(file, flags, 0).0, expected, "{file}");
    }
}

#[test]
fn a_space_at_the_edge_of_a_board_is_its_blank_with_no_warning() {
    let (found, ran) = results("cost-columns.csv", &["--column", "costs=cost"], 0);
    assert_eq!(found, ["130", "22", "0"]);
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_refused_set_gets_flags_that_read_it() {
    let grids = "1 2 3\n4 0 5\n7 8 6\n\n1 2 3\n4 5 6\n7 8 0\n";
    let cases: [(&str, &[&str]); 12] = [
        (
            "a,1,2,3,4,5,6,7,0,8,1\nb,1,2,3,4,5,6,0,7,8,2",
            &["--fields id,start,expect --size 3x3"],
        ),
        (
            "123485706 3\n123456708 1",
            &["--fields start,expect --size 3x3"],
        ),
        (
            "123485706 5\n123456708 7",
            &["--fields start,skip --size 3x3"],
        ),
        (
            "102345678 1\n120345678 2",
            &["--fields start,expect --size 3x3 --goal blank-first"],
        ),
        (
            "3 1 2 3 4 8 5 7 0 6\n1 1 2 3 4 5 6 7 0 8",
            &[
                "--fields expect,start --size 3x3",
                "--fields id,start --size 3x3",
            ],
        ),
        (
            grids,
            &[
                "--fields start,goal --size 3x3",
                "--fields start --size 3x3",
            ],
        ),
        (
            "goal: 123456780\nstart: 123485706",
            &["--fields skip,goal,skip,start --size 3x3"],
        ),
        (
            "123485706 123456780 1 2 3 4 5 6 7 8",
            &[
                "--fields start,goal,costs --size 3x3",
                "--fields start,goal,tile_costs --size 3x3",
            ],
        ),
        (
            "1 2 3 4 0 5\n1 2 3 0 4 5\n1 2 0 4 5 3",
            &["--size 3x2", "--size 2x3"],
        ),
        ("1 2 3\n4 ? 5\n7 8 6", &["--blank '?'"]),
        (
            "tile_0,tile_1,tile_2,tile_3,cost\n1,2,0,3,1\n",
            &["--column start=tile"],
        ),
        (
            r#"[{"nombre": "x", "tablero": [1, 2, 0, 3], "meta": [1, 2, 3, 0]}]"#,
            &["--column start=tablero --column goal=meta"],
        ),
    ];
    let scratch = Scratch::new();
    for (text, wanted) in cases {
        let stderr = scratch.run_with_input(&["run", "-"], text).exits(2).stderr;
        let offered: Vec<&str> = stderr
            .split('`')
            .filter(|part| part.starts_with("--"))
            .collect();
        assert!(offered.starts_with(wanted), "{text}\n{stderr}");
        for flags in offered {
            let words = flags.split(' ').map(|word| word.trim_matches('\''));
            let command: Vec<&str> = ["run", "-", "--out", "-"]
                .into_iter()
                .chain(words)
                .collect();
            scratch.run_with_input(&command, text).exits(0);
        }
    }
}

#[test]
fn each_kind_of_spreadsheet_damage_is_named_even_under_quiet() {
    let (found, ran) = results("damaged.csv", &["--quiet"], 1);
    assert_eq!(found, ["invalid", "invalid", "invalid", "3"]);
    for cause in [
        "one cell short",
        "scientific notation",
        "into a date",
        "damaged.csv:4:6",
    ] {
        assert!(ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn a_set_that_suits_another_goal_says_so() {
    let (found, ran) = results("numbered-lines.txt", &[], 0);
    assert_eq!(found, ["unsolvable", "unsolvable"]);
    assert!(ran.stderr.contains("--goal blank-first"), "{ran:?}");
    assert_eq!(results("pitfalls.csv", &[], 0).1.stderr, "");
}

#[test]
fn a_folder_is_one_set_with_its_files_stems_as_ids() {
    let scratch = Scratch::new();
    scratch.write("week/p10.txt", "3\n1 2 3\n4 8 5\n7 0 6\n");
    scratch.write("week/p2.txt", "7418362 5 3 5 2 3 7 19 12 4");
    scratch.write("week/pair.txt", "12_3\n123_");
    scratch.write("week/scan.pdf", "%PDF-1.7");
    scratch.write("week/README.md", "Boards for week 3");
    scratch.write("week/.DS_Store", [0, 0, 1]);
    scratch.run(&["run", "week/"]).exits(1);
    let column = |name| scratch.column("results/week/results.csv", name);
    assert_eq!(column("id"), ["p2", "p10", "pair-1", "pair-2", "scan"]);
    assert_eq!(column("cost"), ["130", "3", "1", "0", ""]);
    assert!(column("note")[4].starts_with("scan.pdf: this is a PDF file"));
}

#[test]
fn standard_input_is_recognised_by_its_content() {
    for text in [
        "123485706",
        "start\n123485706",
        "[[puzzle]]\nstart = '123485706'",
    ] {
        let scratch = Scratch::new();
        scratch.run_with_input(&["run", "-"], text).exits(0);
        assert_eq!(scratch.column("results/stdin/results.csv", "cost"), ["3"]);
    }
}

#[test]
fn the_terminal_gets_some_bad_entries_and_the_results_get_all() {
    let scratch = Scratch::new();
    scratch.write("bad.csv", "start\n".to_owned() + &"11345678_\n".repeat(500));
    let ran = scratch.run(&["run", "bad.csv"]).exits(1);
    assert!(
        ran.stderr.lines().count() < 80 && ran.stderr.contains("480 more invalid entries"),
        "{ran:?}"
    );
    let notes = scratch.column("results/bad/results.csv", "note");
    assert!(notes[499].starts_with("bad.csv:501: tile 1 appears more than once"));
}

#[test]
fn a_dry_run_says_how_the_set_was_read_and_writes_nothing() {
    let scratch = Scratch::new();
    let ran = scratch
        .run(&[
            "run",
            "--dry-run",
            "--column=costs=Weights",
            &project("tests/data/files/unicode-text.txt"),
        ])
        .exits(0);
    for part in [
        "tabs",
        "UTF-16LE",
        "\"Weights\" as costs (in order of appearance)",
        "3x3 (2)",
        "blank-last (2)",
    ] {
        assert!(ran.stdout.contains(part), "{ran:?}");
    }
    assert!(!scratch.path("results").exists());
}

#[test]
fn a_file_past_the_size_limit_or_a_bad_flag_stops_the_run() {
    let scratch = Scratch::new();
    let file = std::fs::File::create(scratch.path("large.csv")).unwrap();
    file.set_len((256 << 20) + 1).unwrap();
    assert!(
        scratch
            .run(&["run", "large.csv"])
            .exits(2)
            .stderr
            .contains("limit of 256 MiB")
    );
    let ran = scratch
        .run_with_input(&["run", "-", "--goal", "snial"], "123_")
        .exits(2);
    assert!(ran.stderr.contains("did you mean \"snail\"?"), "{ran:?}");
}

#[test]
fn only_keeps_the_entries_that_it_names() {
    let scratch = Scratch::new();
    scratch.write("set.txt", "1 2 3 0\n1 2 0 3\n0 2 1 3\n");
    scratch.write("ids.txt", "\u{feff}3\r\n\r\n2\r\n");
    for only in ["3, 2", "@ids.txt"] {
        scratch
            .run(&["run", "set.txt", "--only", only, "--out", "out"])
            .exits(0);
        assert_eq!(scratch.column("out/results.csv", "id"), ["2", "3"]);
    }
    let ran = scratch.run(&["run", "set.txt", "--only", "4"]).exits(2);
    assert!(ran.stderr.contains("no entry has that id"), "{ran:?}");
}

#[test]
fn a_goal_file_holds_one_board_and_is_no_entry_of_its_folder() {
    let scratch = Scratch::new();
    scratch.write("set/start.txt", "1 G\n2 3\nEND OF FILE\n");
    scratch.write("set/goal.txt", "G 1\n2 3\nEND OF FILE\n");
    let run = || {
        scratch.run(&[
            "run",
            "set",
            "--goal-file",
            "set/goal.txt",
            "--blank",
            "G",
            "--out",
            "out",
        ])
    };
    run().exits(0);
    assert_eq!(scratch.column("out/results.csv", "cost"), ["1"]);
    scratch.write("set/goal.txt", "G123\n1G23\n");
    assert!(run().exits(2).stderr.contains("there are 2 boards"));
}

/// Dijkstra's algorithm on 3x2 boards, with prices in units of 10^-9 that are worked out here.
fn least_cost(start: [u8; 6], price: impl Fn(f64) -> f64) -> f64 {
    let moves = |board: &[u8; 6]| {
        let blank = board.iter().position(|&tile| tile == 0).unwrap();
        let is_beside =
            |&cell: &usize| (cell / 3).abs_diff(blank / 3) + (cell % 3).abs_diff(blank % 3) == 1;
        let slide = |cell: usize| {
            let mut next = *board;
            next.swap(cell, blank);
            (next, (price(board[cell].into()) * 1e9).round() as u64)
        };
        (0..6).filter(is_beside).map(slide).collect::<Vec<_>>()
    };
    let found = pathfinding::prelude::dijkstra(&start, moves, |board| *board == [1, 2, 3, 4, 5, 0]);
    found.unwrap().1 as f64 / 1e9
}

#[test]
fn each_price_model_agrees_with_a_plain_search_and_forgives_only_its_rounding() {
    type Price = fn(f64) -> f64;
    let models: [(&str, Price); 5] = [
        ("sqrt", f64::sqrt),
        ("inverse", f64::recip),
        ("squared", |tile| tile * tile),
        ("reverse", |tile| 6.0 - tile),
        ("reverse-inverse", |tile| (6.0 - tile).recip()),
    ];
    let (scratch, mut rows, mut costs) = (Scratch::new(), Vec::new(), Vec::new());
    for (model, price) in models {
        for start in [[4, 5, 0, 1, 2, 3], [0, 5, 4, 3, 2, 1], [2, 3, 1, 4, 5, 0]] {
            rows.push((format!("\"{start:?}\",3,{model}"), least_cost(start, price)));
            costs.push(least_cost(start, |tile| (price(tile) * 1e4).round() / 1e4).to_string());
        }
    }
    for (error, code) in [(0.0, 0), (0.01, 1)] {
        let rows: Vec<String> = rows
            .iter()
            .take(if code == 0 { 15 } else { 1 })
            .map(|(row, cost)| format!("{row},{}", cost + error))
            .collect();
        scratch.write(
            "set.csv",
            format!("start,width,tile_costs,expect\n{}", rows.join("\n")),
        );
        scratch.run(&["run", "set.csv", "--out", "out"]).exits(code);
        assert_eq!(
            scratch.column("out/results.csv", "cost"),
            costs[..rows.len()]
        );
    }
}

#[test]
fn missed_expectations_that_fit_the_other_order_of_prices_say_so() {
    let scratch = Scratch::new();
    // The least cost is 121 in order of appearance, and 211 by tile number.
    for (column, expect, has_hint) in [
        ("costs", 211, true),
        ("tile_costs", 222, false),
        ("tile_costs", 121, true),
    ] {
        scratch.write(
            "set.csv",
            format!("start,{column},expect\n2 3/1 _,1 10 100,{expect}"),
        );
        let ran = scratch.run(&["run", "set.csv", "--out", "out"]).exits(1);
        assert_eq!(
            ran.stderr.contains("the other order of prices"),
            has_hint,
            "{ran:?}"
        );
    }
}
