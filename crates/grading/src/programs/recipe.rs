//! A task, with the flags that change how its programs are built, run and judged.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use formats::Source;
use sandbox::Limits;
use tiles::diagnostic::Diagnostic;

use crate::judge::Rules;
use crate::submissions::Sources;
use crate::task::{CommandLine, Task};

/// Everything that a mark depends on, but for the set and the submission.
pub struct Recipe {
    /// Its `run` is the one in force.
    pub task: Task,
    /// The commands given in place of the task's.
    pub(super) given_build: Option<CommandLine>,
    pub(super) given_run: Option<CommandLine>,
    /// The file or pattern that the task's own commands ask for.
    pub(super) task_source: Option<String>,
    /// The instructor's files, by their names beside the program.
    pub(super) provided: BTreeMap<PathBuf, Vec<u8>>,
    pub limits: Limits,
    pub rules: Rules,
    pub is_strict: bool,
    pub requires_functions: bool,
}

impl Recipe {
    /// `build` and `run` replace the task's commands. `Task::default()` leaves all to `run`.
    pub fn new(
        task: Task,
        build: Option<CommandLine>,
        run: Option<CommandLine>,
        limits: Limits,
        rules: Rules,
    ) -> anyhow::Result<Self> {
        let mut recipe = Self {
            provided: read_provided(&task)?,
            task,
            given_build: build,
            given_run: run,
            task_source: None,
            limits,
            rules,
            is_strict: false,
            requires_functions: false,
        };
        recipe.task_source = recipe.source_in(&[&recipe.task.build, &recipe.task.run]);
        if let Some(run) = &recipe.given_run {
            ensure!(
                !run.is_empty(),
                "--run is empty; give the command that starts a program"
            );
            recipe.task.run = run.clone();
        }
        let task = &recipe.task;
        ensure!(
            !task.run.is_empty(),
            "the task {} has no `run`; add the command that starts a program, or give --run",
            task.name
        );
        task.with_arguments(&task.run)
            .map_err(|cause| anyhow!("in `{}`, {cause}", task.run))?;
        ensure!(
            task.tells_start(),
            "the program is never given a board; write {{start}} in the command, or in a task's [input]"
        );
        Ok(recipe)
    }

    /// The first file or pattern that these commands expect a student to hand in.
    pub(super) fn source_in(&self, commands: &[&CommandLine]) -> Option<String> {
        let task = &self.task;
        let is_ours = |name: &str| {
            self.provided.contains_key(Path::new(name))
                || task.input.files.contains_key(name)
                || task.output.from.as_deref() == Some(name)
        };
        commands.iter().find_map(|command| {
            if command.starts("make") && !["Makefile", "makefile"].into_iter().any(is_ours) {
                return Some("*akefile".to_owned());
            }
            let words: Vec<String> = command.words().collect();
            let names = words.iter().enumerate().filter_map(|(index, word)| {
                let is_value =
                    index > 0 && ["-o", "-cp", "-classpath"].contains(&&*words[index - 1]);
                (!is_value).then(|| word.trim_start_matches("./"))
            });
            let is_source = |name: &&str| {
                let kind = Path::new(name)
                    .extension()
                    .unwrap_or_default()
                    .to_string_lossy();
                Path::new(name).is_relative()
                    && kind.starts_with(char::is_alphabetic)
                    && !["out", "exe", "o", "class"].contains(&&*kind)
                    && !name.starts_with('-')
                    && !name.contains([' ', '=', '{'])
                    && !is_ours(name)
            };
            names.into_iter().find(is_source).map(str::to_owned)
        })
    }

    /// The first file or pattern that the flags' commands ask for.
    pub(super) fn given_source(&self) -> Option<String> {
        self.source_in(
            &self
                .given_build
                .iter()
                .chain(&self.given_run)
                .collect::<Vec<_>>(),
        )
    }

    /// The ending of the files in the task's own language.
    pub(super) fn task_extension(&self) -> Option<&str> {
        let name = self.task.program.as_ref().or(self.task_source.as_ref())?;
        Some(name.rsplit_once('.')?.1)
    }

    /// The class that a `java` command runs, and which of its words that is.
    pub(super) fn main_class(&self) -> Option<(usize, String)> {
        let run = Some(&self.task.run).filter(|run| run.starts("java"))?;
        let mut words = run.words().enumerate().skip(run.program_index() + 1);
        loop {
            match words.next()? {
                (_, word) if ["-cp", "-classpath", "--class-path"].contains(&&*word) => {
                    words.next();
                }
                (_, word) if word.starts_with('-') => {}
                found => return Some(found).filter(|(_, word)| !word.contains('.')),
            }
        }
    }

    pub fn sources(&self) -> Sources {
        let given = self.given_source();
        let class = self.main_class().map(|(_, class)| format!("{class}.java"));
        let names = || {
            [&given, &self.task.program, &self.task_source, &class]
                .into_iter()
                .flatten()
        };
        let extensions = names().filter_map(|name| Some(name.rsplit_once('.')?.1.to_owned()));
        Sources {
            main_file: (names().find(|name| !name.contains('*')).cloned()).unwrap_or_default(),
            extensions: extensions.collect(),
        }
    }
}

/// A file keeps its name, and a folder its name and all that it holds.
fn read_provided(task: &Task) -> anyhow::Result<BTreeMap<PathBuf, Vec<u8>>> {
    let mut provided = BTreeMap::new();
    for path in &task.provide {
        let Some(name) = path.file_name().filter(|_| path.exists()) else {
            let source = Source::decode(&task.name, task.text.clone().into())?;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let key = (source
                .text
                .lines()
                .find(|line| line.trim_start().starts_with("provide")))
            .map_or(0, |line| source.span_of(line).start);
            let at = key + source.text[key..].find(&*name).unwrap_or(0);
            let error =
                Diagnostic::error(format!("there is no file {} to provide", path.display()))
                    .with_fix("name a file or a folder, from where the task's file lies");
            return Err(source.locate(at..at + name.len(), error).into());
        };
        for entry in walkdir::WalkDir::new(path).follow_links(true) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let content = std::fs::read(entry.path())
                    .with_context(|| format!("cannot read {}", entry.path().display()))?;
                let inside = entry.path().strip_prefix(path)?;
                provided.insert([name].into_iter().chain(inside).collect(), content);
            }
        }
    }
    Ok(provided)
}
