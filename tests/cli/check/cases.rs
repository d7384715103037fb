//! Answers as people in the field write them. Each folder's `case.toml` has the true results.

use std::collections::BTreeMap;

use super::*;
use crate::support::project;

#[derive(serde::Deserialize)]
struct Case {
    set: String,
    answers: String,
    /// Flags with which the marks must be right. Without them a mark may also be for review.
    #[serde(default)]
    declare: Vec<String>,
    passes: BTreeMap<String, Vec<String>>,
}

#[test]
fn every_case_is_marked_rightly_or_else_asked_about() {
    let mut faults = Vec::new();
    for folder in std::fs::read_dir(project("tests/data/cases/answers")).unwrap() {
        let folder = folder.unwrap().path();
        let case: Case =
            toml::from_str(&std::fs::read_to_string(folder.join("case.toml")).unwrap()).unwrap();
        let ways = [(&case.declare[..], false), (&[], true)];
        for (flags, may_ask) in ways
            .into_iter()
            .take(1 + usize::from(!case.declare.is_empty()))
        {
            let scratch = Scratch::new();
            let mut command = scratch.command(&["check", &case.set, &case.answers, "--out"]);
            let output = command
                .arg(scratch.path("out"))
                .args(flags)
                .current_dir(&folder)
                .output()
                .unwrap();
            if output.status.code() != Some(1) {
                faults.push(format!("{} {flags:?}: {output:?}", folder.display()));
                continue;
            }
            assert_eq!(
                scratch.column("out/gradebook.csv", "student").len(),
                case.passes.len(),
                "{folder:?}"
            );
            for (student, passes) in &case.passes {
                let found = cells(&scratch, student, "verdict");
                let agrees = |(verdict, passes): (&String, &String)| match verdict.as_str() {
                    "review" => may_ask || student == "hedged",
                    verdict => (verdict == "correct") == (passes == "yes"),
                };
                if found.len() != passes.len() || !found.iter().zip(passes).all(agrees) {
                    faults.push(format!(
                        "{} {flags:?} {student}: {found:?}",
                        folder.display()
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
