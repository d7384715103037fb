//! The installed programs that a recipe needs. If one is missing or cannot start, no student is to blame.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use sandbox::toolchains::{self, Needs};
use sandbox::{self, Access, Ending, Environment, Job, Limits, Phase, Sandbox};

use super::failure;
use super::recipe::Recipe;
use super::runner::Machine;
use crate::task::{CommandLine, is_shell};

pub struct Tools {
    /// Those that every submission needs.
    required: Vec<Required>,
    /// Those too that the commands merely mention.
    all: Vec<PathBuf>,
    pub(super) needs: Needs,
}

#[derive(Clone, PartialEq)]
pub struct Required {
    tool: PathBuf,
    phase: Phase,
    /// What its command sets with `env`, as `NAME=value`.
    settings: Vec<String>,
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
            required.extend(installed(name)?.map(|tool| Required {
                tool,
                phase: Phase::Build,
                settings: Vec::new(),
            }));
        }
        let commands = [(build, Phase::Build), (&task.run, Phase::Run)];
        for (command, phase) in commands.into_iter().filter(|_| !task.by_hand) {
            all.extend(mentioned(command));
            if !is_built && phase == Phase::Build {
                continue;
            }
            let is_well_known = |word: &&str| {
                !word.contains('/') && toolchains::version_argument(Path::new(word)).is_some()
            };
            let in_script = command
                .script_words()
                .filter(is_well_known)
                .filter_map(toolchains::find);
            let settings: Vec<String> = command
                .words()
                .take(command.program_index())
                .skip(1)
                .collect();
            let tools = program_of(command, &settings)?.into_iter().chain(in_script);
            required.extend(tools.map(|tool| Required {
                tool,
                phase,
                settings: settings.clone(),
            }));
        }
        all.extend(required.iter().map(|required| required.tool.clone()));
        required.dedup();
        Ok(Self {
            needs: Needs::of(&all),
            required,
            all,
        })
    }

    /// Adds what the sandbox must let programs read.
    pub fn add_to(&self, access: &mut Access, recipe: &Recipe) {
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
        access.tools.extend_from_slice(&self.all);
        access
            .readable
            .extend(named.chain(self.needs.readable.iter().cloned()));
    }

    /// Starts each required tool in the sandbox, to ask for its version, unless it has been `tried`.
    pub fn try_out(
        &self,
        limits: Limits,
        machine: &Machine,
        tried: &mut Vec<Required>,
    ) -> anyhow::Result<()> {
        let Machine {
            sandbox,
            scratch,
            is_interrupted,
            ..
        } = machine;
        for required in &self.required {
            let Required {
                tool,
                phase,
                settings,
            } = required;
            if is_shell(&tool.to_string_lossy()) || tried.contains(required) {
                continue;
            }
            tried.push(required.clone());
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
            let set = settings
                .iter()
                .filter_map(|setting| setting.split_once('='));
            let mut variables = self.needs.variables.clone();
            variables.extend(set.map(|(name, value)| (name.to_owned(), value.into())));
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
                    environment: Environment::Clean(&variables),
                    input: b"",
                    limits,
                    deadline: None,
                };
                sandbox::run(&job, sandbox, *is_interrupted)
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

/// A command's program, which is looked for on its own `PATH` if it sets one.
fn program_of(command: &CommandLine, settings: &[String]) -> anyhow::Result<Option<PathBuf>> {
    let Some(name) = command.program() else {
        return Ok(None);
    };
    let path = settings
        .iter()
        .rev()
        .find_map(|setting| setting.strip_prefix("PATH="));
    let folders = path.into_iter().flat_map(std::env::split_paths);
    let mut places = folders.map(|folder| folder.join(name));
    match places.find(|place| place.is_absolute() && place.is_file()) {
        Some(tool) => Ok(Some(tool)),
        None => installed(name),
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
