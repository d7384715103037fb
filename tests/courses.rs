//! Eight real assignments, each with right and wrong programs and the true result of every run.
#![cfg(target_os = "linux")]

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::process::Command;

/// Whether each student passes each entry.
fn passes(table: &Path, column: &str, pass: &str) -> BTreeMap<(String, String), bool> {
    let rows = csv::Reader::from_path(table).unwrap().into_deserialize();
    let result = |row: HashMap<String, String>| {
        (
            (row["student"].clone(), row["id"].clone()),
            row[column] == pass,
        )
    };
    rows.map(Result::unwrap).map(result).collect()
}

fn agrees(folder: &str, task: &str, tool: &str) {
    if Command::new(tool).arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "{task} needs {tool}");
        return eprintln!("skipped {task}: {tool} is not installed");
    }
    let course = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let out = tempfile::tempdir().unwrap();
    let grade = |flags: &[&str]| {
        Command::new(env!("CARGO_BIN_EXE_puzzlebatch"))
            .args(["grade", "set.csv", "submissions", "--task", task, "--out"])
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
    let verdicts = out.path().join("verdicts.csv");
    assert!(
        passes(&verdicts, "verdict", "correct")
            == passes(&course.join("expect.csv"), "passes", "yes"),
        "{}",
        std::fs::read_to_string(verdicts).unwrap()
    );
}

macro_rules! courses {
    ($($name:ident: $tool:literal),+) => {$(
        #[test]
        fn $name() {
            agrees(concat!("tests/data/courses/", stringify!($name)), stringify!($name), $tool);
        }
    )+};
}

courses!(
    col106: "javac", columbia: "python3", cs50: "cc", expense: "python3",
    npuzzle42: "python3", poj1077: "cc", princeton: "javac", uva10181: "cc"
);

#[test]
fn an_assignment_that_is_not_built_in() {
    agrees("examples/grade/k-puzzle", "task.toml", "python3");
}
