//! One student's program: built once, and then run on the entries.

use std::sync::RwLock;
use std::time::Instant;

use anyhow::Context;
use sandbox::{Ending, Environment, Folder, Sandbox, toolchains};
use serde::{Deserialize, Serialize};

use super::copies::{self, Built};
use super::recipe::Recipe;
use super::runner::{Place, Program, Runner, UNFILLED};
use super::scratch::{self, Scratch};
use super::tools::Tools;
use super::{failure, functions, layout};
use crate::judge::{Judgement, ProblemSet, Question, Verdict};
use crate::marks::Timing;
use crate::submissions::{Files, Refusal};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Graded {
    /// One for each of the problem set's questions.
    pub judgements: Vec<Judgement>,
    pub notes: Vec<String>,
    /// One for each question, or none if nothing was run.
    #[serde(default)]
    pub timings: Vec<Option<Timing>>,
}

pub struct Grader<'a> {
    pub(super) runner: Runner<'a>,
}

impl<'a> Grader<'a> {
    /// Fails if the task's tools do not work here, which is no student's fault.
    pub fn new(
        recipe: &'a Recipe,
        tools: &'a Tools,
        sandbox: &'a Sandbox,
        scratch: &'a Scratch,
        is_interrupted: fn() -> bool,
    ) -> anyhow::Result<Self> {
        tools.try_out(recipe.limits, sandbox, scratch, is_interrupted)?;
        let runner = Runner {
            recipe,
            sandbox,
            scratch,
            environment: Environment::Clean(&tools.needs.variables),
            is_interrupted,
            machine: None,
            deadline: None,
        };
        Ok(Self { runner })
    }

    /// For students who are graded side by side: a run that times out is tried once more, alone.
    pub fn share_the_machine(&mut self) {
        self.runner.machine = Some(RwLock::new(()));
    }

    /// Entries that are not finished by then, or at an interrupt, are left for review.
    pub fn finish_by(&mut self, deadline: Instant) {
        self.runner.deadline = Some(deadline);
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.runner.deadline.is_none() && (self.runner.is_interrupted)()
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        (self.runner.deadline)
            .is_some_and(|end| Instant::now() > end || (self.runner.is_interrupted)())
    }

    /// The same judgement on every entry that counts.
    fn fail(&self, problem_set: &ProblemSet, judgement: &Judgement, notes: Vec<String>) -> Graded {
        let task = &self.runner.recipe.task;
        let judge = |question| task.skipped(question).unwrap_or_else(|| judgement.clone());
        Graded {
            judgements: problem_set.questions.iter().map(judge).collect(),
            notes,
            timings: Vec::new(),
        }
    }

    pub(super) fn refuse(
        &self,
        problem_set: &ProblemSet,
        refusal: Refusal,
        mut notes: Vec<String>,
    ) -> Graded {
        let judgement = refused(refusal, &mut notes);
        self.fail(problem_set, &judgement, notes)
    }

    pub(super) fn grade(
        &self,
        mut files: Files,
        problem_set: &ProblemSet,
    ) -> anyhow::Result<Graded> {
        let mut graded = match self.build(&mut files)? {
            Ok(program) => {
                let questions: Vec<&Question> = problem_set.questions.iter().collect();
                let outcomes = self.runner.judge_all(&program, &questions, 1, || {})?;
                let (judgements, timings) = (outcomes.into_iter())
                    .map(|outcome| (outcome.judgement, outcome.timing))
                    .unzip();
                Graded {
                    judgements,
                    notes: files.notes,
                    timings,
                }
            }
            Err(judgement) => self.fail(problem_set, &judgement, files.notes),
        };
        // What we could not read may be just what the build or the run lacked.
        for judgement in &mut graded.judgements {
            if judgement.verdict.is_fault() && !files.unread.is_empty() {
                *judgement = Judgement::new(Verdict::Review, files.unread.join(" "));
            }
        }
        Ok(graded)
    }

    /// The program, or else the judgement on every entry.
    pub(super) fn build(&self, files: &mut Files) -> anyhow::Result<Result<Program, Judgement>> {
        let (runner, recipe) = (&self.runner, self.runner.recipe);
        if files.contents.is_empty() && files.notes.is_empty() {
            return Ok(Err(Judgement::new(
                Verdict::Missing,
                "no files were handed in",
            )));
        }
        let plan = match layout::arrange(files, recipe) {
            Ok(plan) => plan,
            Err(refusal) => return Ok(Err(refused(refusal, &mut files.notes))),
        };
        let required = if recipe.requires_functions {
            &recipe.task.functions[..]
        } else {
            &[]
        };
        let missing =
            (!required.is_empty()).then(|| functions::missing(required, plan.sources(files)));
        files.contents.extend(recipe.provided.clone());
        let stage = || {
            runner
                .scratch
                .folder_with(&files.contents)
                .context(UNFILLED)
        };
        let built = if plan.build.is_empty() {
            stage()?
        } else {
            let (ran, built) = runner.fairly(|| {
                let folder = stage()?;
                let ran = runner.build(&plan.build, folder.path())?;
                let may_be_load = ran.ending.may_be_due_to_load();
                Ok(((ran, folder), may_be_load))
            })?;
            if ran.ending != Ending::Exited(0) {
                let (judgement, message) =
                    failure::of_build(&ran, built.path(), recipe.limits.for_build());
                files.notes.push(format!("The build failed:\n{message}"));
                return Ok(Err(judgement));
            }
            built
        };
        let lack = (missing.filter(|missing| !missing.is_empty()))
            .map(|missing| format!("the program must define {}", missing.join(", ")));
        if let Some(cause) = lack.or_else(|| copies::flaw_of(&built).map(str::to_owned)) {
            return Ok(Err(refused(Refusal(cause), &mut files.notes)));
        }
        Ok(Ok(Program {
            needs_temporary: needs_temporary(plan.run.program().unwrap_or_default(), &built),
            command: recipe
                .task
                .with_arguments(&plan.run)
                .map_err(anyhow::Error::msg)?,
            place: Place::Built(Built::new(built)),
        }))
    }
}

fn refused(refusal: Refusal, notes: &mut Vec<String>) -> Judgement {
    notes.push(format!("Nothing was run: {refusal}."));
    Judgement::new(Verdict::BuildFailed, refusal.0)
}

fn needs_temporary(program: &str, built: &Folder) -> bool {
    const SMALL: u64 = 1 << 18;
    let own = program.strip_prefix("./");
    let code = own.and_then(|name| scratch::read_inside(built.path(), name, SMALL));
    code.is_none_or(|code| {
        code.len() as u64 > SMALL || toolchains::may_use_temporary_folders(&code)
    })
}
