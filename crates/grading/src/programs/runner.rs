//! Makes one build or one run of a program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Instant;

use anyhow::Context;
use sandbox::{
    Ending, Environment, Exceeded, Folder, Interrupted, Job, Limits, Phase, Ran, Sandbox, Used,
    toolchains,
};

use super::build::Reference;
use super::calls::Trials;
use super::copies::Built;
use super::recipe::Recipe;
use super::scratch::{self, Scratch};
use super::tools::installed;
use super::verdicts::{self, Run};
use crate::judge::{Judgement, Question, Verdict};
use crate::marks::Timing;
use crate::task::{CommandLine, Invocation};

pub const UNFILLED: &str = "cannot fill a temporary folder";

/// What came of one item.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub judgement: Judgement,
    /// `None` if nothing was run.
    pub timing: Option<Timing>,
}

impl From<Judgement> for Outcome {
    fn from(judgement: Judgement) -> Self {
        Self {
            judgement,
            timing: None,
        }
    }
}

/// A program that is ready to run.
pub struct Program {
    pub place: Place,
    /// With the task's own arguments.
    pub command: CommandLine,
}

pub enum Place {
    /// Each run gets a copy.
    Built(Arc<Built>),
    /// The user's own folder.
    Own(PathBuf),
}

/// What all builds and runs share.
pub struct Machine {
    pub sandbox: Sandbox,
    pub scratch: Scratch,
    pub is_interrupted: fn() -> bool,
    /// Programs that run side by side share this. One that gets a second chance has it to itself.
    pub turns: Option<RwLock<()>>,
    /// With one, an entry that it or an interrupt cuts off is left for review.
    pub deadline: Option<Instant>,
}

/// Builds, runs and judges one part of a task.
pub struct Runner {
    pub recipe: Recipe,
    pub machine: Arc<Machine>,
    /// The variables of a clean environment, or `None` for the user's own.
    pub variables: Option<Vec<(String, OsString)>>,
    pub reference: Reference,
    pub trials: Trials,
}

impl Machine {
    pub fn is_out_of_time(&self) -> bool {
        self.deadline
            .is_some_and(|end| Instant::now() > end || (self.is_interrupted)())
    }

    /// Makes an attempt, and once more on its own if it says that it may have failed for load.
    pub fn retrying<T>(
        &self,
        attempt: impl Fn() -> anyhow::Result<(T, bool)>,
    ) -> anyhow::Result<T> {
        let Some(turns) = &self.turns else {
            return Ok(attempt()?.0);
        };
        let shared = turns.read().unwrap_or_else(PoisonError::into_inner);
        if let (first, false) = attempt()? {
            return Ok(first);
        }
        drop(shared);
        let _alone = turns.write().unwrap_or_else(PoisonError::into_inner);
        Ok(attempt()?.0)
    }
}

impl Runner {
    pub fn new(
        recipe: Recipe,
        machine: &Arc<Machine>,
        variables: Option<Vec<(String, OsString)>>,
    ) -> Self {
        Self {
            recipe,
            machine: Arc::clone(machine),
            variables,
            reference: Reference::default(),
            trials: Trials::default(),
        }
    }

    pub fn judge_alone(
        &self,
        program: &Program,
        question: &Question,
    ) -> anyhow::Result<(Outcome, Run)> {
        let expected = self.expected(question)?;
        let attempt = || {
            let run = self.run(program, &[question])?;
            let judgement = verdicts::judge_one(&run, question, &self.recipe, expected.as_deref())?;
            let may_be_load = run.ran.ending.may_be_due_to_load() && judgement.verdict.is_fault();
            Ok(((judgement, run), may_be_load))
        };
        let (mut judgement, run) = self.machine.retrying(attempt)?;
        if judgement.verdict != Verdict::Correct {
            judgement.response_mut().repeat = run.invocation.to_string().into();
        }
        let timing = self.timing(&run.ran, &run.text().unwrap_or_default(), true);
        Ok((Outcome { judgement, timing }, run))
    }

    /// The time of a run of several entries says nothing about any one of them.
    pub fn timing(&self, ran: &Ran, output: &str, is_alone: bool) -> Option<Timing> {
        (!ran.used.wall_time.is_zero()).then(|| Timing {
            cpu_seconds: is_alone.then_some(ran.used.cpu_time.as_secs_f64()),
            wall_seconds: is_alone.then_some(ran.used.wall_time.as_secs_f64()),
            peak_bytes: is_alone.then_some(ran.used.peak_bytes),
            counters: self.recipe.task.output.counts(output),
        })
    }

    pub fn invocation(&self, program: &Program, questions: &[&Question]) -> Invocation {
        let folder = match &program.place {
            Place::Built(built) => built.original.path(),
            Place::Own(folder) => folder,
        };
        self.recipe
            .task
            .invocation(&program.command, folder, questions)
    }

    pub fn run(&self, program: &Program, questions: &[&Question]) -> anyhow::Result<Run> {
        let limits = Limits {
            extra_sleep: self.recipe.task.extra_sleep(questions),
            ..self.recipe.limits
        };
        self.invoke(program, self.invocation(program, questions), limits)
    }

    pub fn invoke(
        &self,
        program: &Program,
        invocation: Invocation,
        limits: Limits,
    ) -> anyhow::Result<Run> {
        let (from, scratch) = (&self.recipe.task.output.from.0, &self.machine.scratch);
        let mut words = with_java_flags(&invocation.words, &program.command, limits);
        let names = invocation.files.iter().map(|(name, _)| name).chain(from);
        let ours: Vec<&str> = names.map(String::as_str).collect();
        match &program.place {
            Place::Own(folder) if ours.is_empty() => {
                self.run_in(folder, &words, invocation, limits)
            }
            // The task's files must replace neither the user's, nor those of a run alongside.
            Place::Own(folder) => {
                for word in words.iter_mut().filter(|word| word.starts_with("../")) {
                    *word = folder.join(&word).to_string_lossy().into_owned();
                }
                let links = scratch.links_to(folder, &ours).context(UNFILLED)?;
                self.run_in(links.path(), &words, invocation, limits)
            }
            Place::Built(built) => {
                let copy = built.copy(scratch).context(UNFILLED)?;
                let run = self.run_in(copy.folder.path(), &words, invocation, limits);
                built.take_back(copy);
                run
            }
        }
    }

    fn run_in(
        &self,
        folder: &Path,
        words: &[String],
        invocation: Invocation,
        limits: Limits,
    ) -> anyhow::Result<Run> {
        let from = &self.recipe.task.output.from.0;
        scratch::hand_over(folder, &invocation.files, from).context(UNFILLED)?;
        let mut ran = self.start(Phase::Run, limits, words, folder, &invocation.stdin)?;
        let joined = from
            .iter()
            .try_fold(Vec::new(), |mut joined: Vec<u8>, name| {
                joined.extend(joined.last().filter(|&&last| last != b'\n').map(|_| b'\n'));
                joined.extend(
                    scratch::read_inside(folder, name, limits.output)
                        .ok_or_else(|| name.clone())?,
                );
                Ok(joined)
            });
        if joined
            .as_ref()
            .is_ok_and(|bytes| bytes.len() as u64 > limits.output)
        {
            ran.ending = Ending::Stopped(Exceeded::Output);
        }
        Ok(Run {
            invocation,
            limits,
            ran,
            files: (!from.is_empty()).then_some(joined),
        })
    }

    /// Builds in `folder`.
    pub fn build_in(&self, command: &CommandLine, folder: &Path) -> anyhow::Result<Ran> {
        let limits = self.recipe.limits.for_build();
        let words = with_java_flags(&command.expand(folder, |_| None), command, limits);
        self.start(Phase::Build, limits, &words, folder, "")
    }

    fn start(
        &self,
        phase: Phase,
        limits: Limits,
        words: &[String],
        folder: &Path,
        input: &str,
    ) -> anyhow::Result<Ran> {
        let machine = &self.machine;
        let program = installed(&words[0])?.unwrap_or_else(|| folder.join(&words[0]));
        let temporary = self
            .variables
            .as_ref()
            .map(|_| machine.scratch.empty_folder())
            .transpose()?;
        let job = Job {
            phase,
            program: &program,
            arguments: &words[1..],
            folder,
            temporary: temporary.as_ref().map(Folder::path),
            environment: self
                .variables
                .as_deref()
                .map_or(Environment::Inherited, Environment::Clean),
            input: input.as_bytes(),
            limits,
            deadline: machine.deadline,
        };
        let ran = if (machine.is_interrupted)() || machine.is_out_of_time() {
            Err(Interrupted.into())
        } else {
            sandbox::run(&job, &machine.sandbox, machine.is_interrupted)
        };
        match ran {
            Err(error) if machine.deadline.is_some() && error.is::<Interrupted>() => Ok(Ran {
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
