//! `--dry-run`: one program on one entry, with every step shown.

use std::fmt::Write;
use std::path::Path;

use anyhow::ensure;

use super::diagnosis::{self, has_moves};
use super::failure::excerpt_of;
use super::marker::ProgramMarker;
use super::runner::Runner;
use crate::judge::transcript::Transcript;
use crate::judge::{Evidence, Judgement, ProblemSet, Question};
use crate::pipeline::{Host, Marker, Setup};
use crate::submissions::Files;
use crate::task::Invocation;

impl ProgramMarker {
    /// For each part, what the first submission is given for the first entry that takes some moves,
    /// and what is made of its output. With no submission, only what it would be given.
    pub fn preview(&mut self, setup: &mut Setup, host: &dyn Host) -> anyhow::Result<String> {
        let mut intake = self.collect(setup, &|_| false)?;
        setup.inputs.append(&mut intake.inputs);
        intake.remarks.iter().for_each(|it| host.remark(it));
        intake.warnings.iter().for_each(|it| host.warn(it));
        intake
            .class
            .sort_by(|one, other| one.identity.name.cmp(&other.identity.name));
        self.prepare(setup, 1, host)?;
        let samples = |set: &ProblemSet| -> Vec<usize> {
            let of_part = |(part, runner): (usize, &Runner)| {
                let task = &runner.recipe.task;
                let asked = set.questions.iter().enumerate().filter(|(_, it)| {
                    it.part == part && !task.by_hand && task.skipped(it).is_none()
                });
                Some(asked.min_by_key(|(_, question)| !has_moves(question))?.0)
            };
            self.runners[0]
                .iter()
                .enumerate()
                .filter_map(of_part)
                .collect()
        };
        let work = intake
            .class
            .into_iter()
            .find(|work| !samples(setup.assignment.of_student(&work.identity)).is_empty());
        let student = work.as_ref().map(|work| work.identity.clone());
        let set_of = |setup: &'_ Setup| {
            let own = student.as_ref().map(|it| setup.assignment.of_student(it));
            setup
                .assignment
                .all()
                .iter()
                .position(|set| own.map_or(!samples(set).is_empty(), |own| std::ptr::eq(own, set)))
                .unwrap_or(0)
        };
        let (set, files) = (
            set_of(setup),
            work.map(crate::submissions::Work::into_files).transpose()?,
        );
        let samples = samples(&setup.assignment.all()[set]);
        ensure!(!samples.is_empty(), "no entry suits this task");
        if files.is_some() {
            let puzzles: Vec<_> = samples
                .iter()
                .map(|&at| setup.assignment.all()[set].questions[at].puzzle.clone())
                .collect();
            setup.solve(host, &|question| puzzles.contains(&question.puzzle))?;
        }
        for warning in diagnosis::diagnose(&setup.rubrics[0].task, &setup.assignment, &[]) {
            host.warn(&warning);
        }
        let submission = student
            .as_ref()
            .map(|it| it.name.as_str())
            .zip(files.as_ref());
        let show = |&at: &usize| {
            let question = &setup.assignment.all()[set].questions[at];
            preview(
                &setup.rubrics[0].task.name,
                &self.runners[0][question.part],
                question,
                submission,
            )
        };
        Ok(samples
            .iter()
            .map(show)
            .collect::<anyhow::Result<Vec<_>>>()?
            .join("\n"))
    }
}

fn preview(
    name: &str,
    runner: &Runner,
    question: &Question,
    submission: Option<(&str, &Files)>,
) -> anyhow::Result<String> {
    let (recipe, mut out) = (&runner.recipe, Report::default());
    let task = &recipe.task;
    out.line("task", name);
    out.line("entry", &question.id);
    let build = recipe.given_build.as_ref().unwrap_or(&task.build);
    if recipe.given_run.is_none() || recipe.given_build.is_some() {
        out.line("build", &build.to_string());
    }
    let provided: Vec<_> = task
        .provided
        .keys()
        .map(|name| name.to_string_lossy())
        .collect();
    out.line("provided", &provided.join(", "));

    let mut notes = submission
        .map(|(_, files)| files.notes.clone())
        .unwrap_or_default();
    let program = submission.map(|(_, files)| runner.build(files, &mut Vec::new(), &mut notes));
    let (judgement, run) = match program.transpose()? {
        Some(Ok(program)) if task.is_one_item() => {
            let entries: Vec<&Question> = question.covers.iter().collect();
            (
                Some(runner.judge_heuristic(&program, &entries)?.judgement),
                None,
            )
        }
        Some(Ok(program)) => {
            let (outcome, run) = runner.judge_alone(&program, question)?;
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

    if let Some((student, _)) = submission {
        out.0.push('\n');
        out.line("submission", student);
    }
    out.block("notes", &notes.join("\n"));
    if let Some(run) = &run {
        let from = task.output.from.0.join(" and ");
        let place = if from.is_empty() {
            "standard output"
        } else {
            &from
        };
        match run.output() {
            Some([]) => out.line(place, "empty"),
            Some(output) => out.block(place, &excerpt_of(output)),
            None => out.line(place, "not written"),
        }
        if run.files.is_some() {
            out.block(
                "standard output, which is not read",
                &excerpt_of(&run.ran.stdout),
            );
        }
        out.block("standard error", &excerpt_of(&run.ran.stderr));
        for (name, count) in task.output.counts(&run.text().unwrap_or_default()) {
            out.line(&format!("counter {name}"), &count.to_string());
        }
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
        if invocation.typed.is_none() {
            self.block("standard input", &invocation.stdin);
        }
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
