//! One student's program: built once, and then run on each entry.

use std::ffi::OsString;
use std::sync::{PoisonError, RwLock};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::scratch::{Folder, Scratch};
use super::verdicts::{judge_game, judge_solver};
use super::{CommandLine, Recipe, failure, functions, layout, recipe};
use crate::judge::transcript::Transcript;
use crate::judge::{Judgement, ProblemSet, Question, Verdict};
use crate::marking::submissions::{Files, Refusal};
use crate::marking::task;
use crate::marking::task::Task;
use crate::puzzle::Puzzle;
use crate::sandbox::{self, Ending, Job, Limits, Phase, Ran, Sandbox};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Graded {
    /// One for each of the problem set's questions.
    pub judgements: Vec<Judgement>,
    pub notes: Vec<String>,
}

pub struct Grader<'a> {
    pub(super) recipe: &'a Recipe,
    sandbox: &'a Sandbox,
    scratch: &'a Scratch,
    pub(super) is_interrupted: fn() -> bool,
    /// Programs share this while they run. One that gets a second chance has it to itself.
    machine: RwLock<()>,
}

/// A command, with all that one use of it adds.
struct Call<'a> {
    phase: Phase,
    command: &'a CommandLine,
    arguments: &'a [String],
    input: &'a str,
}

impl<'a> Call<'a> {
    fn plain(phase: Phase, command: &'a CommandLine) -> Self {
        Self {
            phase,
            command,
            arguments: &[],
            input: "",
        }
    }
}

impl<'a> Grader<'a> {
    /// Fails if the task's own tools do not work here, which is no student's fault.
    pub fn new(
        recipe: &'a Recipe,
        sandbox: &'a Sandbox,
        scratch: &'a Scratch,
        is_interrupted: fn() -> bool,
    ) -> anyhow::Result<Self> {
        let grader = Self {
            recipe,
            sandbox,
            scratch,
            is_interrupted,
            machine: RwLock::new(()),
        };
        if let Some(trial) = recipe.trial() {
            let ran = grader.run_in(&scratch.empty_folder()?, &Call::plain(Phase::Run, &trial))?;
            let said = String::from_utf8_lossy(&[ran.stderr, ran.stdout].concat()).into_owned();
            ensure!(
                ran.ending == Ending::Exited(0),
                "`{trial}` {}, so no student's program could work; raise the --run limits, or let \
                 it read what it needs with --allow-read\n{}",
                failure::describe(&ran.ending, recipe.limits),
                failure::excerpt(said.lines())
            );
        }
        Ok(grader)
    }

    /// The same judgement on every entry that counts.
    pub(super) fn fail(
        &self,
        problem_set: &ProblemSet,
        judgement: &Judgement,
        notes: Vec<String>,
    ) -> Graded {
        let judge =
            |question| (self.recipe.task.skipped(question)).unwrap_or_else(|| judgement.clone());
        Graded {
            judgements: problem_set.questions.iter().map(judge).collect(),
            notes,
        }
    }

    pub(super) fn refuse(
        &self,
        problem_set: &ProblemSet,
        refusal: Refusal,
        mut notes: Vec<String>,
    ) -> Graded {
        notes.push(format!("Nothing was run: {refusal}."));
        self.fail(
            problem_set,
            &Judgement::new(Verdict::BuildFailed, refusal.0),
            notes,
        )
    }

    pub(super) fn grade(
        &self,
        mut files: Files,
        problem_set: &ProblemSet,
    ) -> anyhow::Result<Graded> {
        let plan = match layout::arrange(&mut files, self.recipe) {
            Ok(plan) => plan,
            Err(refusal) => return Ok(self.refuse(problem_set, refusal, files.notes)),
        };
        let stage = || self.scratch.folder_with(&files);
        let built = if plan.build.program().is_some() {
            let (ran, built) =
                self.run_fairly(stage, &Call::plain(Phase::Build, &plan.build), |_| true)?;
            if ran.ending != Ending::Exited(0) {
                let (judgement, message) =
                    failure::of_build(&ran, built.path(), self.limits(Phase::Build));
                files.notes.push(format!("The build failed:\n{message}"));
                return Ok(self.fail(problem_set, &judgement, files.notes));
            }
            built
        } else {
            stage()?
        };
        if self.recipe.requires_functions {
            let missing = functions::missing(plan.sources(&files));
            if !missing.is_empty() {
                let refusal = Refusal(format!("the program must define {}", missing.join(", ")));
                return Ok(self.refuse(problem_set, refusal, files.notes));
            }
        }
        let judge = |question| match (self.recipe.task.skipped(question), self.recipe.task) {
            (Some(skipped), _) => Ok(skipped),
            (None, Task::Game) => self.play(&built, &plan.run, question),
            (None, Task::Solver) => self.solve(&built, &plan.run, question),
        };
        Ok(Graded {
            judgements: problem_set
                .questions
                .iter()
                .map(judge)
                .collect::<Result<_, _>>()?,
            notes: files.notes,
        })
    }

    fn play(
        &self,
        built: &Folder,
        run: &CommandLine,
        question: &Question,
    ) -> anyhow::Result<Judgement> {
        let puzzle = puzzle_of(question)?;
        let script = question.script.as_deref().unwrap_or_default();
        let transcript = Transcript::new(puzzle, script);
        let judge = |ran: &Ran| judge_game(ran, &transcript, self.recipe);
        let call = Call {
            input: &task::game_input(puzzle, script),
            ..Call::plain(Phase::Run, run)
        };
        let is_failure = |ran: &Ran| judge(ran).verdict != Verdict::Correct;
        let (ran, _) = self.run_fairly(|| self.scratch.copy_of(built), &call, is_failure)?;
        Ok(judge(&ran))
    }

    fn solve(
        &self,
        built: &Folder,
        run: &CommandLine,
        question: &Question,
    ) -> anyhow::Result<Judgement> {
        let puzzle = puzzle_of(question)?;
        let call = Call {
            arguments: &task::solver_arguments(puzzle),
            ..Call::plain(Phase::Run, run)
        };
        let (ran, _) = self.run_fairly(|| self.scratch.copy_of(built), &call, |_| true)?;
        judge_solver(&ran, question, self.recipe)
    }

    /// Runs a call in a fresh folder, and once more on its own if it may have failed for load.
    fn run_fairly(
        &self,
        prepare: impl Fn() -> std::io::Result<Folder>,
        call: &Call,
        is_failure: impl Fn(&Ran) -> bool,
    ) -> anyhow::Result<(Ran, Folder)> {
        let attempt = || {
            let folder = prepare().context("cannot fill a temporary folder")?;
            anyhow::Ok((self.run_in(&folder, call)?, folder))
        };
        let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let first = attempt()?;
        drop(shared);
        if !first.0.ending.may_be_due_to_load() || !is_failure(&first.0) {
            return Ok(first);
        }
        drop(first);
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        attempt()
    }

    fn run_in(&self, folder: &Folder, call: &Call) -> anyhow::Result<Ran> {
        let name = call.command.program().unwrap_or_default();
        let program = recipe::tool(name)?.unwrap_or_else(|| folder.path().join(name));
        let mut arguments = call.command.arguments(folder.path());
        arguments.extend(call.arguments.iter().map(OsString::from));
        let job = Job {
            phase: call.phase,
            program: &program,
            arguments: &arguments,
            folder: folder.path(),
            input: call.input.as_bytes(),
            limits: self.limits(call.phase),
        };
        sandbox::run(&job, self.sandbox, self.is_interrupted)
    }

    fn limits(&self, phase: Phase) -> Limits {
        match phase {
            Phase::Build => self.recipe.limits.for_build(),
            Phase::Run => self.recipe.limits,
        }
    }
}

fn puzzle_of(question: &Question) -> anyhow::Result<&Puzzle> {
    question
        .puzzle
        .as_ref()
        .ok()
        .context("the entry is invalid")
}
