//! Real assignments, each with right and wrong programs and the true results.
#![cfg(target_os = "linux")]

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::process::Command;

fn rows(table: &Path) -> impl Iterator<Item = HashMap<String, String>> + use<> {
    csv::Reader::from_path(table)
        .unwrap()
        .into_deserialize()
        .map(Result::unwrap)
}

/// `expect.csv` says whether each student passes each entry or, if it has that column, each part.
fn agrees(folder: &str, task: &[&str], tool: &str) {
    if Command::new(tool).arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "{folder} needs {tool}");
        return eprintln!("skipped {folder}: {tool} is not installed");
    }
    let course = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let out = tempfile::tempdir().unwrap();
    let grade = |flags: &[&str]| {
        Command::new(env!("CARGO_BIN_EXE_puzzlebatch"))
            .args(["grade", "set.csv", "submissions", "--task"])
            .args(task)
            .arg("--out")
            .arg(out.path())
            .args(flags)
            .current_dir(&course)
            .env("PUZZLEBATCH_CACHE", out.path().join("cache"))
            .output()
            .unwrap()
    };
    let mut ran = grade(&[]);
    if String::from_utf8_lossy(&ran.stderr).contains("cannot be confined") {
        ran = grade(&["--no-sandbox"]);
    }
    assert!(
        ran.status.success(),
        "{}",
        String::from_utf8_lossy(&ran.stderr)
    );

    let is_by_part = rows(&course.join("expect.csv")).all(|row| row.contains_key("part"));
    let expected = rows(&course.join("expect.csv")).map(|row| {
        (
            (
                row["student"].clone(),
                row[if is_by_part { "part" } else { "id" }].clone(),
            ),
            row["passes"].clone(),
        )
    });
    let (verdicts, mut found) = (out.path().join("verdicts.csv"), BTreeMap::new());
    for row in rows(&verdicts) {
        let item = row["id"]
            .split('/')
            .next()
            .filter(|_| is_by_part)
            .unwrap_or(&row["id"]);
        let passes = found
            .entry((row["student"].clone(), item.to_owned()))
            .or_insert("yes".to_owned());
        match &*row["verdict"] {
            "correct" => {}
            "review" if row["detail"].contains("by hand") => "pending".clone_into(passes),
            _ => "no".clone_into(passes),
        }
    }
    let expected: BTreeMap<_, _> = expected.collect();
    let wrong: Vec<_> = expected
        .iter()
        .filter(|(key, passes)| found.get(key) != Some(passes))
        .collect();
    assert!(
        wrong.is_empty() && found.len() == expected.len(),
        "{wrong:?}\n{}",
        std::fs::read_to_string(verdicts).unwrap()
    );
}

macro_rules! assignments {
    ($($name:ident: $folder:literal $task:literal $tool:literal,)+) => {$(
        #[test]
        fn $name() {
            agrees($folder, &$task.split(' ').collect::<Vec<_>>(), $tool);
        }
    )+};
}

assignments!(
    col106: "tests/data/courses/col106" "col106" "javac",
    columbia: "tests/data/courses/columbia" "columbia --part bfs" "python3",
    cs50: "tests/data/courses/cs50" "cs50" "cc",
    expense: "tests/data/courses/expense" "expense --part astar" "python3",
    npuzzle42: "tests/data/courses/npuzzle42" "npuzzle42" "python3",
    poj1077: "tests/data/courses/poj1077" "poj1077" "cc",
    princeton: "tests/data/courses/princeton" "princeton --part solver" "javac",
    uva10181: "tests/data/courses/uva10181" "uva10181" "cc",
    k_puzzle: "examples/grade/k-puzzle" "task.toml" "python3",
    all_shortest_paths: "tests/data/rubrics/all-shortest-paths" "task.toml" "python3",
    game_full: "tests/data/rubrics/game-full" "game-full" "cc",
    heuristic: "tests/data/rubrics/heuristic" "task.toml" "python3",
    several_methods: "tests/data/rubrics/several-methods" "task.toml" "python3",
    solver_full: "tests/data/rubrics/solver-full" "solver-full" "javac",
    successors: "tests/data/rubrics/successors" "task.toml" "python3",
);
