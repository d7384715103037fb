//! What is checked and set up before any program runs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use grading::Assignment;
use grading::programs::{Recipe, Scratch, Tools};
use grading::submissions::{Download, Submission};
use grading::task::Task;
use sandbox::Sandbox;
use tiles::diagnostic::counted;

use super::args::Args;
use crate::cli::console;

/// Warns of the entries that are skipped, and fails if all are.
pub fn check_entries(assignment: &Assignment, task: &Task) -> anyhow::Result<()> {
    const LISTED: usize = 5;
    let questions = || {
        assignment
            .all()
            .iter()
            .flat_map(|problem_set| &problem_set.questions)
    };
    let mut skipped: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for question in questions() {
        if let Some(why) = task.cannot_express(question) {
            skipped.entry(why).or_default().insert(&question.id);
        }
    }
    for (why, ids) in &skipped {
        let listed: Vec<&str> = ids.iter().copied().take(LISTED).collect();
        let more = if ids.len() > LISTED { ", …" } else { "" };
        let entries = counted(ids.len(), "entry", "entries");
        console::warn(format_args!(
            "skipped {entries} ({}{more}): {why}",
            listed.join(", ")
        ));
    }
    ensure!(
        questions().any(|question| task.skipped(question).is_none()),
        "no entry of {} suits this task, so there is nothing to grade; check --task and the set",
        assignment.name
    );
    Ok(())
}

/// What no program may read, even where it lies in a folder of tools.
fn secrets(
    args: &Args,
    assignment: &Assignment,
    class: &Download,
    scratch: &Scratch,
) -> Vec<PathBuf> {
    let out = args.marking.folder("grade", assignment);
    let files = args.marking.sources(assignment).chain(&args.submissions);
    let work = class.submissions.iter().flat_map(Submission::places);
    (files.map(PathBuf::as_path).chain(work))
        .chain([&out, Path::new("results"), scratch.path()])
        .map(Path::to_owned)
        .collect()
}

/// Finds the tools, sets up the sandbox around them, and says what it enforces.
pub fn sandbox(
    args: &Args,
    recipe: &Recipe,
    assignment: &Assignment,
    class: &Download,
    scratch: &Scratch,
) -> anyhow::Result<(Tools, Sandbox)> {
    for path in &args.allow_read {
        (path.metadata())
            .with_context(|| format!("cannot find --allow-read {}", path.display()))?;
    }
    if args.no_sandbox {
        let (sandbox, tools) = (Sandbox::open()?, Tools::find(recipe)?);
        console::warn(sandbox.describe());
        return Ok((tools, sandbox));
    }
    let tools = Tools::find(recipe)?;
    let secrets = secrets(args, assignment, class, scratch);
    let sandbox = Sandbox::confining(&tools.access(recipe, &args.allow_read, secrets))?;
    console::remark(sandbox.describe());
    sandbox
        .shortcomings()
        .into_iter()
        .for_each(console::warn_always);
    Ok((tools, sandbox))
}
