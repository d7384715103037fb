//! A task, with the flags that change how its programs are built, run and judged.

use std::path::Path;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use sandbox::Limits;

use crate::judge::Rules;
use crate::pipeline::Rubric;
use crate::submissions::Sources;
use crate::task::{CommandLine, Task};

/// Everything that the marks for one part depend on, but for the set and the submission.
pub struct Recipe {
    /// Its `run` is the one in force.
    pub task: Task,
    /// The commands given in place of the task's.
    pub given_build: Option<CommandLine>,
    pub given_run: Option<CommandLine>,
    /// The file or pattern that the task's own commands ask for.
    pub task_source: Option<String>,
    pub limits: Limits,
    pub rules: Rules,
    pub is_strict: bool,
}

impl Recipe {
    /// One for each part. `--build` and `--run` replace the commands of the parts that run a program.
    pub fn all_of(rubric: &Rubric) -> anyhow::Result<Vec<Self>> {
        let (means, parts) = (&rubric.means, &rubric.task.parts);
        let runs = || {
            parts
                .iter()
                .filter(|part| part.call.is_none() && !part.by_hand)
        };
        for (flag, given, own) in [
            (
                "--build",
                &means.build,
                runs().map(|it| &it.build).collect::<Vec<_>>(),
            ),
            ("--run", &means.run, runs().map(|it| &it.run).collect()),
        ] {
            ensure!(
                given.is_none() || !own.is_empty(),
                "{} only calls functions, so {flag} would change nothing; leave it out",
                rubric.task.name
            );
            ensure!(
                given.is_none() || own.windows(2).all(|pair| pair[0] == pair[1]),
                "the parts of {} have different commands, so one {flag} cannot replace them; add --part, or edit the task that `init --task` writes",
                rubric.task.name
            );
        }
        parts
            .iter()
            .map(|part| Self::new(part.clone(), rubric))
            .collect()
    }

    fn new(mut task: Task, rubric: &Rubric) -> anyhow::Result<Self> {
        let (means, is_run) = (&rubric.means, task.call.is_none() && !task.by_hand);
        let given = |line: &Option<String>| {
            line.as_ref()
                .filter(|_| is_run)
                .map(|it| it.parse().map_err(anyhow::Error::msg))
                .transpose()
        };
        if task.call.is_some() {
            task.run = "python3".parse().map_err(anyhow::Error::msg)?;
            task.program.0.push(
                Path::new(&task.program.0[0])
                    .with_extension("ipynb")
                    .to_string_lossy()
                    .into_owned(),
            );
        }
        let mut recipe = Self {
            task,
            given_build: given(&means.build)?,
            given_run: given(&means.run)?,
            task_source: None,
            limits: Limits {
                cpu_time: means.cpu_time.unwrap_or(Duration::from_secs(10)),
                memory: means.memory.unwrap_or(1 << 30),
                output: means.output.unwrap_or(8 << 20),
                extra_sleep: Duration::ZERO,
            },
            rules: rubric.rules.clone(),
            is_strict: rubric.is_strict,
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
            task.by_hand || !task.run.is_empty(),
            "the task {} has no `run`; add the command that starts a program, or give --run",
            rubric.task.name
        );
        task.with_arguments(&task.run)
            .map_err(|cause| anyhow!("in `{}`, {cause}", task.run))?;
        ensure!(
            task.by_hand || task.tells_start(),
            "the program is never given a board; write {{start}} in the command, or in a task's [input]"
        );
        Ok(recipe)
    }

    /// The first file or pattern that these commands expect a student to hand in.
    pub fn source_in(&self, commands: &[&CommandLine]) -> Option<String> {
        let task = &self.task;
        let is_ours = |name: &str| {
            task.provided.contains_key(Path::new(name))
                || task.input.files.contains_key(name)
                || task.output.from.0.iter().any(|from| from == name)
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
    pub fn given_source(&self) -> Option<String> {
        self.source_in(
            &self
                .given_build
                .iter()
                .chain(&self.given_run)
                .collect::<Vec<_>>(),
        )
    }

    /// Whether a file is in the task's own language. `None` if that is not known.
    pub fn is_in_task_language(&self, file: &Path) -> Option<bool> {
        let names = self.task.program.0.iter().chain(
            self.task_source
                .iter()
                .filter(|_| self.task.program.0.is_empty()),
        );
        let endings = names.filter_map(|name| Some(name.rsplit_once('.')?.1));
        endings
            .map(|ending| crate::submissions::has_extension(file, ending))
            .reduce(|a, b| a || b)
    }

    /// The class that a `java` command runs, and which of its words that is.
    pub fn main_class(&self) -> Option<(usize, String)> {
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
            let programs = given.iter().chain(&self.task.program.0);
            programs.chain(&self.task_source).chain(&class)
        };
        let extensions = names().filter_map(|name| Some(name.rsplit_once('.')?.1.to_owned()));
        Sources {
            main_file: (names().find(|name| !name.contains('*')).cloned()).unwrap_or_default(),
            extensions: extensions.collect(),
        }
    }
}
