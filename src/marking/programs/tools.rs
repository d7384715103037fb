//! The installed programs that a recipe needs. If one is missing or cannot start, no student is to blame.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};

use super::failure;
use super::recipe::Recipe;
use super::scratch::Scratch;
use crate::marking::task::{CommandLine, is_shell};
use crate::sandbox::toolchains::{self, Needs};
use crate::sandbox::{self, Access, Ending, Environment, Job, Limits, Phase, Sandbox};

pub struct Tools {
    /// Those that every submission needs, and for what.
    required: Vec<(PathBuf, Phase)>,
    /// Those too that the commands merely mention.
    all: Vec<PathBuf>,
    pub(super) needs: Needs,
}

/// Where a command's program is installed, or `None` if it is a file of the submission.
pub fn installed(program: &str) -> anyhow::Result<Option<PathBuf>> {
    if program.contains('/') && Path::new(program).is_relative() {
        return Ok(None);
    }
    toolchains::find(program).map(Some).with_context(|| {
        format!(
            "`{program}` is not installed, or not on PATH; install it, or name another program \
             with --build or --run (a file of the submission is ./{program})"
        )
    })
}

impl Tools {
    /// Fails if one is not installed.
    pub fn find(recipe: &Recipe) -> anyhow::Result<Self> {
        let task = &recipe.task;
        let build = recipe.given_build.as_ref().unwrap_or(&task.build);
        // With --run alone, the submissions may be in a language that needs no build.
        let is_built = recipe.given_build.is_some() || recipe.given_run.is_none();
        let (mut required, mut all) = (Vec::new(), Vec::new());
        for name in &task.tools {
            required.extend(installed(name)?.map(|tool| (tool, Phase::Build)));
        }
        for (command, phase) in [(build, Phase::Build), (&task.run, Phase::Run)] {
            let mentioned = mentioned(command);
            if is_built || phase == Phase::Run {
                let program = command.program().map(installed).transpose()?.flatten();
                let in_script = command.script_words().filter_map(|word| {
                    toolchains::version_argument(Path::new(word))
                        .filter(|_| !word.contains('/'))?;
                    toolchains::find(word)
                });
                required.extend(
                    program
                        .into_iter()
                        .chain(in_script)
                        .map(|tool| (tool, phase)),
                );
            }
            all.extend(mentioned);
        }
        all.extend(required.iter().map(|(tool, _)| tool.clone()));
        required.dedup();
        Ok(Self {
            needs: Needs::of(&all),
            required,
            all,
        })
    }

    /// What the sandbox must let programs read.
    pub fn access(&self, recipe: &Recipe, readable: &[PathBuf], secret: Vec<PathBuf>) -> Access {
        let build = recipe.given_build.as_ref().unwrap_or(&recipe.task.build);
        let mut words: Vec<String> = recipe
            .task
            .input
            .args
            .iter()
            .map(|text| text.0.clone())
            .collect();
        for command in [build, &recipe.task.run] {
            words.extend(
                command
                    .words()
                    .chain(command.script_words().map(str::to_owned)),
            );
        }
        // A driver or a library of the instructor's, perhaps in a class path.
        let named = (words.iter()).flat_map(|word| word.split([':', '=']).chain([word.as_str()]));
        let named = named
            .map(PathBuf::from)
            .filter(|path| path.is_absolute() && path.is_file());
        Access {
            tools: self.all.clone(),
            readable: named
                .chain([readable, &self.needs.readable].concat())
                .collect(),
            secret,
        }
    }

    /// Starts each required tool in the sandbox, to ask for its version.
    pub fn try_out(
        &self,
        limits: Limits,
        sandbox: &Sandbox,
        scratch: &Scratch,
        is_interrupted: fn() -> bool,
    ) -> anyhow::Result<()> {
        for (tool, phase) in &self.required {
            if is_shell(&tool.to_string_lossy()) {
                continue;
            }
            let known = toolchains::version_argument(tool);
            let argument = known.unwrap_or("--version");
            let limits = match (known, phase) {
                (None, _) => Limits {
                    cpu_time: Duration::from_millis(500),
                    ..limits.for_build()
                },
                (_, Phase::Build) => limits.for_build(),
                (_, Phase::Run) => limits,
            };
            let start = |sandbox: &Sandbox| {
                let (folder, temporary) = (scratch.empty_folder()?, scratch.empty_folder()?);
                let mut arguments = toolchains::java_flags(tool, &[], limits.memory);
                arguments.push(argument.to_owned());
                let job = Job {
                    phase: *phase,
                    program: tool,
                    arguments: &arguments,
                    folder: folder.path(),
                    temporary: Some(temporary.path()),
                    environment: Environment::Clean(&self.needs.variables),
                    input: b"",
                    limits,
                    deadline: None,
                };
                sandbox::run(&job, sandbox, is_interrupted)
            };
            let ran = start(sandbox).context("no student's program could work")?;
            let works = match ran.ending {
                Ending::Exited(0) => true,
                // With these a shell or a loader says that something could not be started.
                Ending::Exited(126 | 127) => false,
                _ if known.is_some() => false,
                // Another tool need not know the argument, so only a difference counts.
                Ending::Exited(_) => start(&Sandbox::open()?)?.ending == ran.ending,
                _ => true,
            };
            if !works {
                let said = [ran.stderr, ran.stdout].concat();
                bail!(
                    "`{} {argument}` {}, so no student's program could work; raise the --run limits, \
                     or let it read what it needs with --allow-read\n{}",
                    tool.display(),
                    failure::describe(&ran.ending, limits),
                    failure::excerpt(String::from_utf8_lossy(&said).lines())
                );
            }
        }
        Ok(())
    }
}

/// Each word that names an installed program, as after `timeout 5`, in `CC=clang`, or in a script.
fn mentioned(command: &CommandLine) -> Vec<PathBuf> {
    let words = command
        .words()
        .chain(command.script_words().map(str::to_owned));
    let tool = |word: String| {
        let name = word.rsplit('=').next().filter(|name| !name.contains('/'))?;
        toolchains::find(name)
    };
    let program = command.program().and_then(|name| installed(name).ok()?);
    words.filter_map(tool).chain(program).collect()
}
