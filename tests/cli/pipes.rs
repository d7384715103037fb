//! `run --out -`, and what comes back when our own results are read again.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{Scratch, project};

#[test]
fn the_rows_are_those_of_the_files_and_no_folder_is_made() {
    let scratch = Scratch::new();
    scratch.write(
        "set.csv",
        std::fs::read_to_string(project("puzzles/set2.csv")).unwrap() + "broken,11\n",
    );
    let table = scratch
        .run(&["run", "set.csv", "--out", "-"])
        .exits(1)
        .stdout;
    let lines = scratch
        .run(&["run", "set.csv", "--out", "-", "--json"])
        .exits(1)
        .stdout;
    assert!(!scratch.path("-").exists() && !scratch.path("results").exists());

    scratch.run(&["run", "set.csv", "--out", "out"]).exits(1);
    assert_eq!(table, scratch.read("out/results.csv"));
    let parse = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let entries: serde_json::Value = lines.lines().map(parse).collect();
    assert_eq!(entries, parse(&scratch.read("out/results.json"))["entries"]);
}

#[cfg(unix)]
#[test]
fn a_row_comes_before_a_later_search_ends_and_a_closed_pipe_ends_that_search() {
    let scratch = Scratch::new();
    let endless: Vec<String> = (1..=22)
        .rev()
        .chain([24, 23, 0])
        .map(|tile| tile.to_string())
        .collect();
    let easy = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 _ 15";
    scratch.write(
        "set.csv",
        format!(
            "id,start,tile_costs\neasy,{easy},\nendless,{},heavy\n",
            endless.join(" ")
        ),
    );
    let mut command = scratch.command(&[
        "run",
        "set.csv",
        "-o",
        "-",
        "--jobs",
        "1",
        "--time-limit",
        "1h",
    ]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.nth(1).unwrap().unwrap().starts_with("easy,"));
    assert!(child.try_wait().unwrap().is_none());
    drop(lines);
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn every_id_survives_results_csv() {
    let mut runner = TestRunner::deterministic();
    let ids = prop::collection::vec("['=+@\"#,;| \t\n\r\u{200b}\u{a0}\u{feff}aA01é.-]{1,5}", 600);
    let ids = ids.new_tree(&mut runner).unwrap().current();
    let ids = ids
        .iter()
        .map(String::as_str)
        .chain(["'=a", "id", "Total", "sep=;", "---", "#N/A"]);
    let entry = |id| {
        format!(
            "[[puzzle]]\nid = {}\nstart = \"12_3\"\n",
            serde_json::json!(id)
        )
    };
    let scratch = Scratch::new();
    scratch.write("set.toml", ids.map(entry).collect::<String>());
    // Ids that are the same once they are trimmed make invalid entries.
    scratch.run(&["run", "set.toml", "-o", "run"]);
    scratch
        .run(&["check", "set.toml", "run/results.csv", "-o", "marks"])
        .exits(1);
    let rows = scratch
        .column("run/results.csv", "id")
        .into_iter()
        .zip(scratch.column("run/results.csv", "status"));
    let verdicts = scratch.column("marks/verdicts.csv", "verdict");
    assert_eq!(verdicts.len(), 606);
    for ((id, status), verdict) in rows.zip(verdicts) {
        assert_eq!(
            verdict,
            if status == "invalid" {
                "skipped"
            } else {
                "correct"
            },
            "{id:?}"
        );
    }
}

#[test]
fn decimal_prices_survive_shards_resuming_and_keys() {
    let scratch = Scratch::new();
    scratch.write("set.csv", "id,start,tile_costs,expect\na,1_3426758,sqrt,6.4787\nb,12_3,1 1 0.25,0.25\nc,12_3,4 4 1,1\nd,12_3,100 100 25,25\n");
    for args in ["-o whole", "-o 1 --shard 1/2", "-o 2 --shard 2/2"] {
        scratch
            .run(&format!("run set.csv {args}").split(' ').collect::<Vec<_>>())
            .exits(0);
    }
    assert_eq!(
        scratch.column("whole/results.csv", "cost"),
        ["6.4787", "0.25", "1", "25"]
    );
    assert!(
        scratch
            .read("whole/results.json")
            .contains("[1,1,0.25],\"status\":\"optimal\",\"cost\":0.25,")
    );
    scratch.run(&["merge", "1", "2", "-o", "joined"]).exits(0);
    assert!(
        scratch
            .run(&["run", "set.csv", "-o", "joined", "--resume"])
            .exits(0)
            .stderr
            .contains("4 results kept")
    );
    assert_eq!(
        scratch.read("joined/results.json"),
        scratch.read("whole/results.json")
    );
    scratch
        .run(&[
            "check",
            "set.csv",
            "whole/results.csv",
            "--key",
            "joined/results.csv",
        ])
        .exits(0);
}
