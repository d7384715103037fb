//! Every entry ends with an honest row, whatever the limits.

use std::fmt::Write;

use crate::support::{Scratch, project, read_rows};

/// The first rows of a set whose least costs are known.
fn known(scratch: &Scratch, rows: usize) -> Vec<u64> {
    let set = std::fs::read_to_string(project("tests/data/known/weighted15.csv")).unwrap();
    scratch.write(
        "set.csv",
        set.lines().take(rows + 1).collect::<Vec<_>>().join("\n"),
    );
    scratch
        .column("set.csv", "expect")
        .iter()
        .map(|cost| cost.parse().unwrap())
        .collect()
}

/// A board with its tiles in reverse order, made solvable.
fn reversed(side: usize) -> String {
    let mut tiles: Vec<_> = (1..side * side).rev().collect();
    if (tiles.len() * (tiles.len() - 1) / 2) % 2 == 1 {
        tiles.swap(0, 1);
    }
    tiles.iter().fold(String::new(), |mut text, tile| {
        write!(text, "{tile} ").unwrap();
        text
    }) + "_"
}

#[test]
fn with_little_memory_the_least_costs_are_still_proved() {
    let scratch = Scratch::new();
    let least = known(&scratch, 6);
    let mut first_paths = None;
    for jobs in ["1", "2", "3", "6"] {
        scratch
            .run(&[
                "run",
                "set.csv",
                "--out",
                "out",
                "--memory-limit",
                "40MiB",
                "--jobs",
                jobs,
                "--stats",
            ])
            .exits(0);
        assert_eq!(
            scratch.column("out/results.csv", "cost"),
            least.iter().map(u64::to_string).collect::<Vec<_>>()
        );
        assert!(
            scratch
                .column("out/stats.csv", "algorithm")
                .contains(&"depth-first".to_owned())
        );
        let paths = scratch.column("out/results.csv", "path");
        assert_eq!(*first_paths.get_or_insert(paths.clone()), paths);
    }
}

#[test]
fn a_search_that_runs_out_of_memory_and_then_time_names_the_memory_limit() {
    let scratch = Scratch::new();
    scratch.write(
        "set.csv",
        format!("start,tile_costs\n{},heavy\n", reversed(5)),
    );
    scratch
        .run(&[
            "run",
            "set.csv",
            "--out",
            "out",
            "--memory-limit",
            "8MiB",
            "--time-limit",
            "3s",
        ])
        .exits(1);
    let row = &read_rows(scratch.path("out/results.csv"))[0];
    assert_eq!(row["status"], "bounded");
    assert!(row["note"].contains("--memory-limit"), "{row:?}");
}

#[test]
fn a_memory_limit_that_the_paths_alone_would_pass_gets_a_warning() {
    let scratch = Scratch::new();
    scratch.write("set.csv", format!("start\n{}\n", reversed(32)));
    let warns = |limit| {
        let flags = [
            "--time-limit",
            "1ms",
            "--allow-bounded",
            "--memory-limit",
            limit,
        ];
        let ran = scratch
            .run(&[&["run", "set.csv"][..], &flags].concat())
            .exits(0);
        ran.stderr.contains("over the limit; raise --memory-limit")
    };
    assert!(warns("10MiB"));
    assert!(!warns("200MiB"));
}

#[test]
fn boards_of_any_size_get_a_path_that_wins_the_game() {
    let scratch = Scratch::new();
    let starts = [5, 6, 10, 32].map(reversed);
    scratch.write(
        "set.csv",
        format!("start,tile_costs\n{},heavy\n", starts.join(",heavy\n")),
    );
    scratch
        .run(&[
            "run",
            "set.csv",
            "--out",
            "out",
            "--time-limit",
            "200ms",
            "--allow-bounded",
        ])
        .exits(0);
    for (row, start) in read_rows(scratch.path("out/results.csv"))
        .iter()
        .zip(&starts)
    {
        let number = |column: &str| row[column].parse::<u64>().unwrap();
        assert_eq!(row["status"], "bounded");
        assert!(0 < number("lower_bound") && number("lower_bound") < number("cost"));

        let mut cells: Vec<u64> = start
            .split(' ')
            .map(|cell| cell.parse().unwrap_or(0))
            .collect();
        let (side, mut blank, mut cost) = (cells.len().isqrt(), cells.len() - 1, 0);
        for tile in row["path"].split(' ').map(|tile| tile.parse().unwrap()) {
            let beside = [
                blank.wrapping_sub(side),
                blank + side,
                if blank % side > 0 { blank - 1 } else { blank },
                blank + usize::from(blank % side < side - 1),
            ];
            let from = beside
                .into_iter()
                .find(|&cell| cells.get(cell) == Some(&tile))
                .unwrap();
            cells.swap(blank, from);
            (blank, cost) = (from, cost + tile);
        }
        assert!(
            cells[..cells.len() - 1]
                .iter()
                .copied()
                .eq(1..cells.len() as u64)
        );
        assert_eq!(cost, number("cost"));
    }
}

#[test]
fn a_node_limit_gives_the_same_rows_on_any_number_of_threads() {
    let scratch = Scratch::new();
    known(&scratch, 4);
    let [one, three] = ["1", "3"].map(|jobs| {
        let flags = ["--node-limit", "2000", "--jobs", jobs];
        scratch
            .run(&[&["run", "set.csv", "--out", "out"][..], &flags].concat())
            .exits(1);
        scratch.read("out/results.csv")
    });
    assert_eq!(one, three);
    assert_eq!(one.matches("raise --node-limit").count(), 4);
}

#[test]
#[cfg(target_os = "linux")]
fn a_limit_on_the_address_space_gives_a_bounded_row() {
    let scratch = Scratch::new();
    let set = format!(
        "start,tile_costs\n{},heavy\n{},heavy\n",
        reversed(4),
        reversed(5)
    );
    scratch.write("set.csv", set);
    let script =
        r#"ulimit -v 150000; exec "$0" run set.csv --out out --no-cache --jobs 8 --time-limit 1s"#;
    let ran = std::process::Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_puzzlebatch")])
        .current_dir(scratch.path(""))
        .output()
        .unwrap();
    assert_eq!(ran.status.code(), Some(1), "{ran:?}");
    assert_eq!(scratch.column("out/results.csv", "status")[1], "bounded");
}
