//! Answers as people in the field write them. Each folder's `case.toml` has the true results.

use std::collections::BTreeMap;

use super::*;
use crate::support::project;

#[derive(serde::Deserialize)]
struct Case {
    set: String,
    answers: String,
    flags: Vec<String>,
    /// Flags with which the marks must be right. Without them the command may also ask.
    #[serde(default)]
    declare: Vec<String>,
    /// What the question must suggest.
    hint: Option<String>,
    ambiguous: bool,
    #[serde(default)]
    may_ask: bool,
    passes: BTreeMap<String, Vec<String>>,
}

fn fault(folder: &std::path::Path, case: &Case, declared: &[String]) -> Option<String> {
    let may_ask = if case.declare.is_empty() {
        case.ambiguous || case.may_ask
    } else {
        declared.is_empty()
    };
    let scratch = Scratch::new();
    let mut command = scratch.command(&["check", &case.set, &case.answers, "--out"]);
    let output = command
        .arg(scratch.path("out"))
        .args(&case.flags)
        .args(declared)
        .current_dir(folder)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let is_hinted = case
        .hint
        .iter()
        .chain(case.declare.first())
        .take(1)
        .all(|hint| said.contains(hint));
    if output.status.code() == Some(2) {
        return (!may_ask || !is_hinted).then_some(said);
    }
    let students = scratch.column("out/gradebook.csv", "student");
    if students.len() != case.passes.len() {
        return Some(format!("the students are {students:?}"));
    }
    case.passes.iter().find_map(|(student, passes)| {
        let found = cells(&scratch, student, "verdict");
        let agrees = |(verdict, passes): (&String, &String)| match verdict.as_str() {
            "review" => may_ask && is_hinted || student == "hedged",
            verdict => (verdict == "correct") == (passes == "yes"),
        };
        (found.len() != passes.len() || !found.iter().zip(passes).all(agrees))
            .then(|| format!("{student}: {found:?}\n{said}"))
    })
}

#[test]
fn every_case_is_marked_rightly_or_else_asked_about() {
    let mut faults = Vec::new();
    for folder in std::fs::read_dir(project("tests/data/cases/answers")).unwrap() {
        let folder = folder.unwrap().path();
        let case: Case =
            toml::from_str(&std::fs::read_to_string(folder.join("case.toml")).unwrap()).unwrap();
        for declared in [&case.declare[..], &[]]
            .into_iter()
            .take(1 + usize::from(!case.declare.is_empty()))
        {
            faults.extend(
                fault(&folder, &case, declared)
                    .map(|fault| format!("{} {declared:?}: {fault}", folder.display())),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
