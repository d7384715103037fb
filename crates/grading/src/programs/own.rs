//! The user's own program: run where it lies, with their environment, and held only to the limits.

use std::path::Path;
use std::sync::RwLock;

use anyhow::{Context, ensure};
use sandbox::{Ending, Environment, Sandbox};

use super::failure;
use super::recipe::Recipe;
use super::runner::{Outcome, Place, Program, Runner};
use super::scratch::{self, Scratch};
use super::tools::installed;
use crate::judge::Question;

pub struct OwnProgram<'a> {
    recipe: &'a Recipe,
    program: Program,
    sandbox: Sandbox,
    scratch: Scratch,
    is_interrupted: fn() -> bool,
}

impl<'a> OwnProgram<'a> {
    /// Builds in `folder`: with the build that was given, or with the task's if no other command
    /// was. Fails if that does, or if there is no such program.
    pub fn new(
        recipe: &'a Recipe,
        folder: &Path,
        is_interrupted: fn() -> bool,
    ) -> anyhow::Result<Self> {
        let (task, folder) = (&recipe.task, folder.canonicalize()?);
        for (name, content) in &recipe.provided {
            if !folder.join(name).exists() {
                scratch::write(&folder.join(name), content)
                    .with_context(|| format!("cannot write {}", name.display()))?;
            }
        }
        let own = Self {
            recipe,
            program: Program {
                place: Place::Own(folder.clone()),
                command: task.with_arguments(&task.run).map_err(anyhow::Error::msg)?,
                needs_temporary: false,
            },
            sandbox: Sandbox::open()?,
            scratch: Scratch::new()?,
            is_interrupted,
        };
        let build =
            (recipe.given_build.as_ref()).or(recipe.given_run.is_none().then_some(&task.build));
        if let Some(build) = build.filter(|build| !build.is_empty()) {
            let ran = own.runner(1).build(build, &folder)?;
            let (_, message) = failure::of_build(&ran, &folder, recipe.limits.for_build());
            ensure!(
                ran.ending == Ending::Exited(0),
                "`{build}` failed:\n{message}"
            );
        }
        let name = task.run.program().unwrap_or_default();
        ensure!(
            installed(name)?.is_some() || folder.join(name).is_file(),
            "there is no program {name}; build it first, or name another with --run"
        );
        Ok(own)
    }

    fn runner(&self, jobs: usize) -> Runner<'_> {
        Runner {
            recipe: self.recipe,
            sandbox: &self.sandbox,
            scratch: &self.scratch,
            environment: Environment::Inherited,
            is_interrupted: self.is_interrupted,
            machine: (jobs > 1).then(|| RwLock::new(())),
            deadline: None,
        }
    }

    /// An outcome for each question, in order, from up to `jobs` runs at a time. One that the task
    /// cannot express is `skipped`.
    pub fn judge_all(
        &self,
        questions: &[&Question],
        jobs: usize,
        on_finished: impl Fn() + Sync,
    ) -> anyhow::Result<Vec<Outcome>> {
        let runner = self.runner(jobs.min(questions.len()));
        runner.judge_all(&self.program, questions, jobs, on_finished)
    }

    /// Lines for a shell that run the program on an entry which is not skipped.
    pub fn repeat(&self, question: &Question) -> String {
        self.runner(1)
            .invocation(&self.program, &[question])
            .to_string()
    }
}
