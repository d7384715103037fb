//! `--dry-run`: one program on one entry, with every step shown.

use std::fmt::Write;
use std::path::Path;

use super::diagnosis::has_moves;
use super::failure::excerpt_of;
use super::student::Grader;
use crate::Assignment;
use crate::judge::transcript::Transcript;
use crate::judge::{Evidence, Judgement, ProblemSet, Question};
use crate::submissions::{Download, Files, Submission};
use crate::task::{Invocation, Task};

/// The first submission that has an entry to run, or none, with the places of its set and of the
/// first entry there whose answer is a path of some moves.
pub fn sample<'a>(
    task: &Task,
    assignment: &Assignment,
    class: &'a Download,
) -> Option<(Option<&'a Submission>, usize, usize)> {
    let entry = |(set, problem_set): (usize, &ProblemSet)| {
        let asked = problem_set.questions.iter().enumerate();
        let asked = asked.filter(|(_, question)| task.skipped(question).is_none());
        Some((
            set,
            asked.min_by_key(|(_, question)| !has_moves(question))?.0,
        ))
    };
    let sets = || assignment.all().iter().enumerate();
    let submissions = class.submissions.iter().map(Some).chain([None]);
    submissions.into_iter().find_map(|work| {
        let own = work.map(|work| assignment.of_student(&work.identity));
        let mut sets = sets().filter(|(_, set)| own.is_none_or(|own| std::ptr::eq(own, *set)));
        sets.find_map(entry).map(|(set, at)| (work, set, at))
    })
}

/// What a submission is given for an entry that is not skipped, and what is made of its output.
pub fn preview(
    grader: &Grader,
    question: &Question,
    submission: Option<&Submission>,
) -> anyhow::Result<String> {
    let (recipe, mut out) = (grader.runner.recipe, Report::default());
    let task = &recipe.task;
    out.line("task", &task.name);
    out.line("entry", &question.id);
    let build = recipe.given_build.as_ref().unwrap_or(&task.build);
    if recipe.given_run.is_none() || recipe.given_build.is_some() {
        out.line("build", &build.to_string());
    }
    let provided: Vec<_> = recipe
        .provided
        .keys()
        .map(|name| name.to_string_lossy())
        .collect();
    out.line("provided", &provided.join(", "));

    let mut files = Files::default();
    let program = submission.map(|work| files.read(work).and_then(|()| grader.build(&mut files)));
    let (judgement, run) = match program.transpose()? {
        Some(Ok(program)) => {
            let (outcome, run) = grader.runner.judge_alone(&program, question)?;
            (Some(outcome.judgement), Some(run))
        }
        Some(Err(judgement)) => (Some(judgement), None),
        None => (None, None),
    };
    let command = task.with_arguments(&task.run).map_err(anyhow::Error::msg)?;
    let planned = task.invocation(&command, Path::new("\0"), &[question]);
    out.invocation(run.as_ref().map_or(&planned, |run| &run.invocation));
    if let (Some(game), Ok(puzzle), Some(script)) = (&task.game, &question.puzzle, &question.script)
    {
        out.block(
            "expected output",
            &Transcript::of(game, puzzle, script).text(),
        );
    }

    if let Some(submission) = submission {
        out.0.push('\n');
        out.line("submission", &submission.identity.name);
    }
    out.block("notes", &files.notes.join("\n"));
    if let Some(run) = &run {
        let place = task.output.from.as_deref().unwrap_or("standard output");
        match run.output() {
            Some([]) => out.line(place, "empty"),
            Some(output) => out.block(place, &excerpt_of(output)),
            None => out.line(place, "not written"),
        }
        if run.file.is_some() {
            out.block(
                "standard output, which is not read",
                &excerpt_of(&run.ran.stdout),
            );
        }
        out.block("standard error", &excerpt_of(&run.ran.stderr));
    }
    if let Some(judgement) = &judgement {
        out.reading(judgement, question);
    }
    Ok(out.0)
}

/// Labelled lines. What is empty is left out.
#[derive(Default)]
struct Report(String);

impl Report {
    fn line(&mut self, label: &str, text: &str) {
        if !text.is_empty() {
            _ = writeln!(self.0, "{label}: {text}");
        }
    }

    fn block(&mut self, label: &str, text: &str) {
        if !text.is_empty() {
            _ = writeln!(self.0, "{label}:");
            text.lines()
                .for_each(|line| _ = writeln!(self.0, "  | {line}"));
        }
    }

    fn invocation(&mut self, invocation: &Invocation) {
        self.line("run", &invocation.command());
        for (name, text) in &invocation.files {
            self.block(&format!("file {name}"), text);
        }
        self.block("standard input", &invocation.stdin);
    }

    fn reading(&mut self, judgement: &Judgement, question: &Question) {
        let response = judgement.response.as_deref().cloned().unwrap_or_default();
        self.line("read as", &response.read_as);
        if let Evidence::Path { tiles, .. } = &judgement.evidence {
            let tiles: Vec<String> = tiles.iter().map(ToString::to_string).collect();
            self.line("tiles moved", &tiles.join(" "));
        }
        self.line(
            "moves",
            &response
                .length
                .map(|length| length.to_string())
                .unwrap_or_default(),
        );
        if let (Some(cost), Ok(puzzle)) = (response.cost, &question.puzzle) {
            self.line("cost", &puzzle.costs().amount(cost).to_string());
        }
        self.line("verdict", judgement.verdict.name());
        self.line("detail", &judgement.detail);
    }
}
