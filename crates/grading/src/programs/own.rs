//! The user's own program: run where it lies, with their environment, and held only to the limits.

use std::path::{Path, PathBuf};
use std::sync::{Arc, RwLock};

use anyhow::{Context, ensure};
use sandbox::{Ending, Sandbox};

use super::failure;
use super::recipe::Recipe;
use super::runner::{Machine, Outcome, Place, Program, Runner};
use super::scratch::{self, Scratch};
use super::tools::installed;
use crate::judge::{Judgement, Question};
use crate::pipeline::{Assigned, Command, Graded, Host, Marker, Setup};
use crate::roster::Identity;
use crate::submissions::{Files, Intake, Work};

/// A class of one.
pub struct OwnProgram {
    threads: usize,
    is_interrupted: fn() -> bool,
    /// One for each part.
    runners: Vec<Runner>,
}

impl Marker for OwnProgram {
    fn command(&self) -> Command {
        Command::Test
    }

    fn paths(&self) -> &[PathBuf] {
        &[]
    }

    fn collect(&self, setup: &Setup, _: &dyn Fn(&Path) -> bool) -> anyhow::Result<Intake> {
        ensure!(
            !setup.assignment.has_a_set_for_each(),
            "{} holds several sets; test one at a time",
            setup.set.display()
        );
        let class = vec![Work::of_files(Identity::named("solver"), Files::default())];
        Ok(Intake {
            class,
            ..Intake::default()
        })
    }

    fn prepare(&mut self, setup: &Setup, _: usize, _: &dyn Host) -> anyhow::Result<()> {
        let machine = Arc::new(Machine {
            sandbox: Sandbox::open()?,
            scratch: Scratch::new()?,
            is_interrupted: self.is_interrupted,
            turns: (self.threads > 1).then(|| RwLock::new(())),
            deadline: None,
        });
        let recipes = Recipe::all_of(&setup.rubrics[0])?.into_iter();
        self.runners = recipes
            .map(|recipe| Runner::new(recipe, &machine, None))
            .collect();
        // A build that fails is reported before the set is solved.
        self.runners.iter().take(1).try_for_each(build)
    }

    fn mark<'a>(
        &'a self,
        _: &Setup,
        class: &'a [Assigned<'a>],
        host: &dyn Host,
    ) -> anyhow::Result<Vec<Option<Graded>>> {
        let questions: Vec<&Question> = class[0].problem_set.questions.iter().collect();
        let advance = host.progress("testing", questions.len());
        let outcomes = self
            .judge_all(&questions, &*advance)
            .map_err(|error| class[0].blame(error))?;
        let (judgements, timings) = outcomes
            .into_iter()
            .map(|it| (it.judgement, it.timing))
            .unzip();
        Ok(vec![Some(Graded {
            judgements,
            timings,
            ..Graded::default()
        })])
    }
}

impl OwnProgram {
    pub fn new(threads: usize, is_interrupted: fn() -> bool) -> Self {
        Self {
            threads,
            is_interrupted,
            runners: Vec::new(),
        }
    }

    fn judge_all(
        &self,
        questions: &[&Question],
        on_finished: &(dyn Fn() + Sync),
    ) -> anyhow::Result<Vec<Outcome>> {
        let settled = |question: &Question| {
            let task = &self.runners[question.part].recipe.task;
            task.skipped(question)
                .or(task.by_hand.then(|| Judgement::by_hand(&task.name)))
        };
        let mut items: Vec<_> = questions
            .iter()
            .map(|&it| (it, settled(it).map(Outcome::from)))
            .collect();
        for (part, runner) in self.runners.iter().enumerate() {
            if items
                .iter()
                .any(|(question, outcome)| question.part == part && outcome.is_none())
            {
                // The parts are built in one folder, so each replaces what another has built.
                if self
                    .runners
                    .iter()
                    .any(|other| other.recipe.task.build != runner.recipe.task.build)
                {
                    build(runner)?;
                }
                for hidden in [false, true] {
                    runner.judge_part(
                        &program(runner)?,
                        (part, hidden),
                        &mut items,
                        self.threads,
                        on_finished,
                    )?;
                }
            }
        }
        Ok(items
            .into_iter()
            .filter_map(|(_, outcome)| outcome)
            .collect())
    }

    pub fn judge(&self, question: &Question) -> anyhow::Result<Judgement> {
        Ok(self.judge_all(&[question], &|| {})?.remove(0).judgement)
    }

    /// Lines for a shell that run the program on an entry which is not skipped.
    pub fn repeat(&self, question: &Question) -> anyhow::Result<String> {
        let runner = &self.runners[question.part];
        Ok(runner
            .invocation(&program(runner)?, &[question])
            .to_string())
    }
}

fn program(runner: &Runner) -> anyhow::Result<Program> {
    let task = &runner.recipe.task;
    Ok(Program {
        place: Place::Own(Path::new(".").canonicalize()?),
        command: task.with_arguments(&task.run).map_err(anyhow::Error::msg)?,
    })
}

/// Builds in the working folder: with the build that was given, or with the task's if no other command
/// was. Fails if that does, or if there is no such program.
fn build(runner: &Runner) -> anyhow::Result<()> {
    let (recipe, folder) = (&runner.recipe, Path::new(".").canonicalize()?);
    let task = &recipe.task;
    for (name, content) in task
        .provided
        .iter()
        .filter(|(name, _)| !folder.join(name).exists())
    {
        scratch::write(&folder.join(name), content)
            .with_context(|| format!("cannot write {}", name.display()))?;
    }
    let build = (recipe.given_build.as_ref()).or(recipe.given_run.is_none().then_some(&task.build));
    if let Some(build) = build.filter(|build| !build.is_empty()) {
        let ran = runner.build_in(build, &folder)?;
        let (_, message) = failure::of_build(&ran, &folder, recipe.limits.for_build());
        ensure!(
            ran.ending == Ending::Exited(0),
            "`{build}` failed:\n{message}"
        );
    }
    let name = task.run.program().unwrap_or_default();
    ensure!(
        task.by_hand || installed(name)?.is_some() || folder.join(name).is_file(),
        "there is no program {name}; build it first, or name another with --run"
    );
    Ok(())
}
