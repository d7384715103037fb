//! The table cache saves time, and never changes a result.

use std::fs;
use std::path::PathBuf;

use crate::support::{Scratch, project, read_rows};

/// The limit keeps out the largest tables, which take too long to build in a test.
const PREPARE: [&str; 5] = ["cache", "prepare", "set.csv", "--memory-limit", "320MiB"];

/// Hard 15-puzzles with equal prices, and the results of a run without the cache.
fn solved_set() -> (Scratch, String) {
    let scratch = Scratch::new();
    let starts = [
        "15 13 8 4/11 3 9 6/2 10 5 1/_ 12 7 14",
        "15 8 9 _/6 3 12 7/1 14 2 5/11 13 4 10",
        "10 14 15 13/3 1 9 11/6 2 4 5/_ 8 7 12",
    ];
    scratch.write("set.csv", format!("start\n{}\n", starts.join("\n")));
    let results = run(&scratch, &["--no-cache"]);
    assert!(!scratch.path("cache").exists());
    (scratch, results)
}

fn run(scratch: &Scratch, flags: &[&str]) -> String {
    scratch
        .run(&[&["run", "set.csv", "--out", "out", "--stats"], flags].concat())
        .exits(0);
    scratch.read("out/results.csv")
}

fn tables(scratch: &Scratch) -> Vec<PathBuf> {
    let paths = fs::read_dir(scratch.path("cache"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "pbtable")
        })
        .collect()
}

#[test]
fn prepared_tables_are_used_rebuilt_when_damaged_and_cleared() {
    let (scratch, expected) = solved_set();
    assert!(
        scratch
            .run(&["cache", "list"])
            .exits(0)
            .stdout
            .starts_with("0 tables")
    );
    // Two at once, as two runs on one cache would be.
    let others = [(); 2].map(|()| {
        scratch
            .command(&PREPARE)
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap()
    });
    assert!(others.map(|mut child| child.wait().unwrap().success()) == [true; 2]);
    assert!(
        scratch
            .run(&["cache", "list"])
            .exits(0)
            .stdout
            .contains("2 tables")
    );
    assert_eq!(run(&scratch, &[]), expected);
    assert!(
        scratch
            .column("out/stats.csv", "tables")
            .contains(&"7-7".to_owned())
    );

    let paths = tables(&scratch);
    let intact: Vec<_> = paths.iter().map(|path| fs::read(path).unwrap()).collect();
    let mut flipped = intact[0].clone();
    flipped[1000..9_000_000]
        .iter_mut()
        .for_each(|byte| *byte = !*byte);
    fs::write(&paths[0], flipped).unwrap();
    fs::write(&paths[1], &intact[1][..5000]).unwrap();
    assert_eq!(run(&scratch, &[]), expected);
    assert!(
        paths
            .iter()
            .zip(&intact)
            .all(|(path, intact)| fs::read(path).unwrap() == *intact)
    );

    scratch.write("cache/notes.txt", "mine");
    assert!(
        scratch
            .run(&["cache", "clear"])
            .exits(0)
            .stdout
            .contains("Removed 2 tables")
    );
    assert_eq!(
        (
            tables(&scratch).len(),
            scratch.read("cache/notes.txt").as_str()
        ),
        (0, "mine")
    );
}

#[test]
fn cached_tables_are_used_under_a_limit_that_could_not_build_them() {
    let (scratch, expected) = solved_set();
    let preparing = scratch.run(&PREPARE).exits(0);
    assert!(preparing.stderr.contains("do not fit in memory"));
    assert_eq!(run(&scratch, &["--memory-limit", "128MiB"]), expected);
    let tables = scratch.column("out/stats.csv", "tables");
    assert!(tables.contains(&"7-7".to_owned()), "{tables:?}");
}

#[test]
fn a_cache_that_cannot_be_written_only_costs_time() {
    let scratch = Scratch::new();
    scratch.write("cache", "a file where the folder should be");
    let known = read_rows(project("tests/data/known/weighted15.csv"));
    let rows: Vec<_> = known[..8]
        .iter()
        .map(|row| format!("{},heavy", row["start"]))
        .collect();
    scratch.write(
        "set.csv",
        format!("start,tile_costs\n{}\n", rows.join("\n")),
    );
    let ran = scratch.run(&["run", "set.csv", "--out", "out"]).exits(0);
    assert!(ran.stderr.contains("cannot keep tables"), "{}", ran.stderr);
    assert_eq!(
        scratch.read("out/results.csv"),
        run(&scratch, &["--no-cache"])
    );
    assert!(
        scratch
            .run(&PREPARE)
            .exits(2)
            .stderr
            .contains("PUZZLEBATCH_CACHE")
    );
}

#[test]
fn preparing_says_when_it_stores_nothing_even_if_the_cache_holds_other_tables() {
    let scratch = Scratch::new();
    scratch.write("cache/other.pbtable", "");
    scratch.write("set.csv", "start\n1 2/_ 3\n");
    assert!(
        scratch
            .run(&PREPARE)
            .exits(0)
            .stdout
            .contains("Nothing was stored")
    );
}

#[test]
fn a_slurm_jobs_memory_is_all_that_is_available() {
    let scratch = Scratch::new();
    scratch.write("set.csv", "start\n15 13 8 4/11 3 9 6/2 10 5 1/_ 12 7 14\n");
    let output = scratch
        .command(&PREPARE[..3])
        .env("SLURM_MEM_PER_NODE", "100")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("do not fit in memory"));
}

#[test]
fn an_easy_board_builds_no_large_table() {
    let scratch = Scratch::new();
    let ran = scratch
        .run(&["solve", "1 2 3 4/5 6 7 8/9 10 15 11/13 14 _ 12"])
        .exits(0);
    assert_eq!(ran.stdout, "FBC = $3\n");
    assert!(!scratch.path("cache").exists());
}
