//! Sets in the forms that courses, judges and papers keep them in: each folder of `data/cases/sets`.
//!
//! In its `case.toml`, `flags` are always given. With `declare` too, the results must be `costs`.
//! Without, they must be the same, or the command must stop and name the flags.
#![cfg(feature = "cli")]

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

#[derive(serde::Deserialize)]
struct Case {
    set: String,
    flags: Vec<String>,
    #[serde(default)]
    declare: Vec<String>,
    ambiguous: bool,
    #[serde(default)]
    may_ask: bool,
    /// What the question must suggest, if not all of `declare`.
    hint: Option<String>,
    costs: Vec<String>,
    ids: Option<Vec<String>>,
    script_outcomes: Option<Vec<String>>,
    script_costs: Option<Vec<String>>,
}

struct Ran {
    is_right: bool,
    asks: bool,
    stderr: String,
}

fn run(folder: &Path, case: &Case, flags: &[String]) -> Ran {
    let scratch = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_puzzlebatch"))
        .args(["run", &case.set, "--algorithm", "astar", "--out"])
        .arg(scratch.path().join("out"))
        .args(case.flags.iter().chain(flags))
        .env("PUZZLEBATCH_CACHE", scratch.path().join("cache"))
        .current_dir(folder)
        .output()
        .unwrap();
    let rows: Vec<HashMap<String, String>> =
        csv::Reader::from_path(scratch.path().join("out/results.csv"))
            .map_or(Vec::new(), |mut rows| {
                rows.deserialize().map(Result::unwrap).collect()
            });
    let holds = |column: &str, wanted: Option<&Vec<String>>| {
        let cells = rows.iter().map(|row| match &*row["status"] {
            "unsolvable" if column == "cost" => "Unsolvable.",
            _ => &row[column],
        });
        wanted.is_none_or(|wanted| cells.eq(wanted))
    };
    Ran {
        is_right: output.status.success()
            && holds("cost", Some(&case.costs))
            && holds("id", case.ids.as_ref())
            && holds("script_outcome", case.script_outcomes.as_ref())
            && holds("script_cost", case.script_costs.as_ref()),
        asks: output.status.code() == Some(2),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

#[test]
fn each_case_is_read_rightly_or_asked_about() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/cases/sets");
    let mut faults = Vec::new();
    for folder in std::fs::read_dir(cases).unwrap() {
        let folder = folder.unwrap().path();
        let case: Case =
            toml::from_str(&std::fs::read_to_string(folder.join("case.toml")).unwrap()).unwrap();
        let may_ask = case.ambiguous || case.may_ask || !case.declare.is_empty();
        let hint = case.hint.clone().unwrap_or(match case.declare.first() {
            Some(flag) if flag == "--pattern" => flag.clone(),
            _ => case.declare.join(" "),
        });
        let bare = run(&folder, &case, &[]);
        let is_quiet = !bare.stderr.contains("warning");
        if !(bare.is_right && is_quiet || may_ask && bare.asks && bare.stderr.contains(&hint)) {
            faults.push(format!("{}: {}", folder.display(), bare.stderr));
        }
        let declared = (!case.declare.is_empty()).then(|| run(&folder, &case, &case.declare));
        if let Some(declared) = declared.filter(|declared| !declared.is_right) {
            faults.push(format!(
                "{}, declared: {}",
                folder.display(),
                declared.stderr
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
