//! Makes one build or one run of a program.

use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};
use std::time::Instant;

use anyhow::Context;
use sandbox::{
    self, Ending, Environment, Exceeded, Folder, Interrupted, Job, Limits, Phase, Ran, Sandbox,
    Used, toolchains,
};

use super::copies::Built;
use super::recipe::Recipe;
use super::scratch::{self, Scratch};
use super::tools::installed;
use super::verdicts::{self, Run};
use crate::judge::{Judgement, Question, Verdict};
use crate::marks::Timing;
use crate::task::{CommandLine, Invocation};

pub(super) const UNFILLED: &str = "cannot fill a temporary folder";

/// What came of one entry.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub judgement: Judgement,
    /// `None` if nothing was run. The entries of one run share its times equally.
    pub timing: Option<Timing>,
}

/// A program that is ready to run.
pub struct Program {
    pub place: Place,
    /// With the task's own arguments.
    pub command: CommandLine,
    pub needs_temporary: bool,
}

pub enum Place {
    /// Each run gets a copy.
    Built(Built),
    /// The user's own folder.
    Own(PathBuf),
}

pub struct Runner<'a> {
    pub(super) recipe: &'a Recipe,
    pub(super) sandbox: &'a Sandbox,
    pub(super) scratch: &'a Scratch,
    pub(super) environment: Environment<'a>,
    pub(super) is_interrupted: fn() -> bool,
    /// Programs that run side by side share this. One that gets a second chance has it to itself.
    pub(super) machine: Option<RwLock<()>>,
    /// With one, an entry that it or an interrupt cuts off is left for review.
    pub(super) deadline: Option<Instant>,
}

impl Runner<'_> {
    pub(super) fn judge_alone(
        &self,
        program: &Program,
        question: &Question,
    ) -> anyhow::Result<(Outcome, Run)> {
        let attempt = || {
            let run = self.run(program, &[question])?;
            let judgement = verdicts::judge_one(&run, question, self.recipe)?;
            let may_be_load = run.ran.ending.may_be_due_to_load() && judgement.verdict.is_fault();
            Ok(((judgement, run), may_be_load))
        };
        let (mut judgement, run) = self.fairly(attempt)?;
        if judgement.verdict != Verdict::Correct {
            judgement.response_mut().repeat = run.invocation.to_string().into();
        }
        let timing = timing(&run.ran, 1);
        Ok((Outcome { judgement, timing }, run))
    }

    pub fn invocation(&self, program: &Program, questions: &[&Question]) -> Invocation {
        let folder = match &program.place {
            Place::Built(built) => built.original.path(),
            Place::Own(folder) => folder,
        };
        (self.recipe.task).invocation(&program.command, folder, questions)
    }

    /// Makes an attempt, and once more on its own if it says that it may have failed for load.
    pub(super) fn fairly<T>(
        &self,
        attempt: impl Fn() -> anyhow::Result<(T, bool)>,
    ) -> anyhow::Result<T> {
        let Some(machine) = &self.machine else {
            return Ok(attempt()?.0);
        };
        let shared = machine.read().unwrap_or_else(PoisonError::into_inner);
        if let (first, false) = attempt()? {
            return Ok(first);
        }
        drop(shared);
        let _alone = machine.write().unwrap_or_else(PoisonError::into_inner);
        Ok(attempt()?.0)
    }

    pub(super) fn run(&self, program: &Program, questions: &[&Question]) -> anyhow::Result<Run> {
        let invocation = self.invocation(program, questions);
        let from = self.recipe.task.output.from.as_deref();
        let limits = Limits {
            extra_sleep: self.recipe.task.extra_sleep(questions),
            ..self.recipe.limits
        };
        let mut words = with_java_flags(&invocation.words, &program.command, limits);
        let names = invocation.files.iter().map(|(name, _)| name.as_str());
        let ours: Vec<&str> = names.chain(from).collect();
        match &program.place {
            Place::Own(folder) if ours.is_empty() => {
                self.run_in(folder, program, &words, invocation, limits)
            }
            // The task's files must replace neither the user's, nor those of a run alongside.
            Place::Own(folder) => {
                for word in words.iter_mut().filter(|word| word.starts_with("../")) {
                    *word = folder.join(&word).to_string_lossy().into_owned();
                }
                let links = self.scratch.links_to(folder, &ours).context(UNFILLED)?;
                self.run_in(links.path(), program, &words, invocation, limits)
            }
            Place::Built(built) => {
                let copy = built.copy(self.scratch).context(UNFILLED)?;
                let run = self.run_in(copy.folder.path(), program, &words, invocation, limits);
                built.take_back(copy);
                run
            }
        }
    }

    fn run_in(
        &self,
        folder: &Path,
        program: &Program,
        words: &[String],
        invocation: Invocation,
        limits: Limits,
    ) -> anyhow::Result<Run> {
        let from = self.recipe.task.output.from.as_deref();
        scratch::hand_over(folder, &invocation.files, from).context(UNFILLED)?;
        let mut ran = self.start(
            Phase::Run,
            limits,
            words,
            folder,
            &invocation.stdin,
            program.needs_temporary,
        )?;
        let limit = limits.output;
        let file = from.map(|name| scratch::read_inside(folder, name, limit));
        if matches!(&file, Some(Some(bytes)) if bytes.len() as u64 > limit) {
            ran.ending = Ending::Stopped(Exceeded::Output);
        }
        Ok(Run {
            invocation,
            limits,
            ran,
            file,
        })
    }

    /// Builds in `folder`.
    pub(super) fn build(&self, command: &CommandLine, folder: &Path) -> anyhow::Result<Ran> {
        let limits = self.recipe.limits.for_build();
        let words = with_java_flags(&command.expand(folder, |_| None), command, limits);
        let is_confined = matches!(self.environment, Environment::Clean(_));
        self.start(Phase::Build, limits, &words, folder, "", is_confined)
    }

    fn start(
        &self,
        phase: Phase,
        limits: Limits,
        words: &[String],
        folder: &Path,
        input: &str,
        needs_temporary: bool,
    ) -> anyhow::Result<Ran> {
        let program = installed(&words[0])?.unwrap_or_else(|| folder.join(&words[0]));
        let temporary = needs_temporary
            .then(|| self.scratch.empty_folder())
            .transpose()?;
        let job = Job {
            phase,
            program: &program,
            arguments: &words[1..],
            folder,
            temporary: temporary.as_ref().map(Folder::path),
            environment: self.environment,
            input: input.as_bytes(),
            limits,
            deadline: self.deadline,
        };
        let ran =
            if (self.is_interrupted)() || self.deadline.is_some_and(|end| Instant::now() > end) {
                Err(Interrupted.into())
            } else {
                sandbox::run(&job, self.sandbox, self.is_interrupted)
            };
        match ran {
            Err(error) if self.deadline.is_some() && error.is::<Interrupted>() => Ok(Ran {
                ending: Ending::Stopped(Exceeded::Deadline),
                stdout: Vec::new(),
                stderr: Vec::new(),
                used: Used::default(),
            }),
            ran => ran,
        }
    }
}

/// `words` are those of `command`, filled in.
fn with_java_flags(words: &[String], command: &CommandLine, limits: Limits) -> Vec<String> {
    let at = command.program_index();
    let flags = toolchains::java_flags(Path::new(&words[at]), words, limits.memory);
    [&words[..=at], &flags, &words[at + 1..]].concat()
}

pub(super) fn timing(ran: &Ran, entries: usize) -> Option<Timing> {
    (!ran.used.wall_time.is_zero()).then(|| Timing {
        cpu_seconds: ran.used.cpu_time.as_secs_f64() / entries as f64,
        wall_seconds: ran.used.wall_time.as_secs_f64() / entries as f64,
        peak_bytes: ran.used.peak_bytes,
    })
}
