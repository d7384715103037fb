//! How a class's programs are built and run: the task's defaults, or the instructor's commands.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::CommandLine;
use crate::marking::submissions::Sources;
use crate::marking::task::Task;
use crate::sandbox::Limits;
use crate::sandbox::{Access, search_path};

/// Everything that a mark depends on, but for the set and the submission.
#[derive(Debug)]
pub struct Recipe {
    pub task: Task,
    pub build: Option<CommandLine>,
    pub run: Option<CommandLine>,
    pub limits: Limits,
    pub is_strict: bool,
    pub requires_functions: bool,
}

/// Parallel collectors spend the CPU time that is limited, and the counters would be written to `/tmp`.
const JAVA_FLAGS: &str = "-XX:+UseSerialGC -XX:-UsePerfData";

impl Recipe {
    pub(super) fn default_build(&self) -> CommandLine {
        CommandLine::of(&match self.task {
            Task::Game => "cc puzzle.c -lm".to_owned(),
            Task::Solver => format!("{} -encoding UTF-8 -d . *.java", self.javac()),
        })
    }

    pub(super) fn default_run(&self, main_class: &str) -> CommandLine {
        CommandLine::of(&match self.task {
            Task::Game => "./a.out".to_owned(),
            Task::Solver => format!("{} {main_class}", self.java()),
        })
    }

    fn javac(&self) -> String {
        let heap = heap_mebibytes(self.limits.for_build().memory);
        let flags = JAVA_FLAGS.replace("-XX", "-J-XX");
        format!("javac {flags} -J-XX:TieredStopAtLevel=1 -J-Xmx{heap}m")
    }

    fn java(&self) -> String {
        let heap = heap_mebibytes(self.limits.memory);
        format!("java {JAVA_FLAGS} -Xmx{heap}m -Djava.io.tmpdir=.")
    }

    /// A command that succeeds wherever the default tools work. If it fails, so would every student.
    pub(super) fn trial(&self) -> Option<CommandLine> {
        Some(CommandLine::of(
            &match (self.task, &self.build, &self.run) {
                (Task::Game, None, None) => "cc --version".to_owned(),
                (Task::Solver, _, None) => format!("{} -version", self.java()),
                _ => return None,
            },
        ))
    }

    fn given(&self) -> impl Iterator<Item = &CommandLine> {
        self.build.iter().chain(&self.run)
    }

    /// The first file or pattern that the instructor's commands expect a student to hand in.
    pub(super) fn named_source(&self) -> Option<String> {
        self.given().find_map(|command| {
            let words: Vec<String> = command.words().collect();
            let is_source = |&index: &usize| {
                let (word, path) = (&words[index], Path::new(&words[index]));
                let kind = path.extension().unwrap_or_default().to_string_lossy();
                path.is_relative()
                    && kind.starts_with(char::is_alphabetic)
                    && !["out", "exe", "o", "class"].contains(&&*kind)
                    && !word.starts_with('-')
                    && !word.contains([' ', '='])
                    && (index == 0 || words[index - 1] != "-o")
            };
            match (0..words.len()).find(is_source) {
                _ if command.program() == Some("make") => Some("*akefile".to_owned()),
                index => Some(words[index?].trim_start_matches("./").to_owned()),
            }
        })
    }

    pub fn sources(&self) -> Sources {
        let named = self.named_source().filter(|name| !name.contains('*'));
        let extension =
            (self.named_source()).and_then(|name| Some(name.rsplit_once('.')?.1.to_owned()));
        Sources {
            main_file: named.unwrap_or_else(|| self.task.main_file().to_owned()),
            extensions: (extension
                .into_iter()
                .chain([self.task.extension().to_owned()]))
            .collect(),
        }
    }

    /// What the sandbox must let programs read. Fails if a tool is not installed.
    pub fn access(&self, readable: &[PathBuf], secret: Vec<PathBuf>) -> anyhow::Result<Access> {
        if (self.run.as_ref()).is_some_and(|run| run.program().is_none()) {
            bail!("--run is empty; give the command that starts a student's program");
        }
        let (build, run) = (self.default_build(), self.default_run(""));
        let mut tools = Vec::new();
        for command in [
            self.build.as_ref().unwrap_or(&build),
            self.run.as_ref().unwrap_or(&run),
        ] {
            match command.program().map(tool) {
                // With --run alone, the submissions may be in a language that needs no build.
                Some(Err(_)) if *command == build && self.run.is_some() => {}
                Some(found) => tools.extend(found?),
                None => {}
            }
        }
        // A driver or a library of the instructor's.
        let named = self.given().flat_map(CommandLine::words).map(PathBuf::from);
        let named = named.filter(|path| path.is_absolute() && path.is_file());
        Ok(Access {
            tools,
            readable: named.chain(readable.iter().cloned()).collect(),
            secret,
        })
    }
}

/// Where a command's program is installed, or `None` if it is a file of the submission.
pub(super) fn tool(program: &str) -> anyhow::Result<Option<PathBuf>> {
    if program.contains('/') && Path::new(program).is_relative() {
        return Ok(None);
    }
    let mut places = search_path().into_iter().map(|folder| folder.join(program));
    places
        .find(|path| path.is_file())
        .map(Some)
        .with_context(|| {
            format!(
                "`{program}` is not installed, or not on PATH; install it, or name another program \
             with --build or --run (a file of the submission is ./{program})"
            )
        })
}

/// Leaves room for what the Java machine itself keeps resident.
fn heap_mebibytes(memory: u64) -> u64 {
    let memory = memory >> 20;
    memory.saturating_sub(64 + memory / 16).max(8)
}
