//! All that a student's verdicts depend on, but for the set and their work.

use anyhow::{bail, ensure};
use xxhash_rust::xxh3::xxh3_64;

use super::Command;
use crate::judge::{Accept, AnswerForm, Question, Rules};
use crate::marks::{Means, Settings};
use crate::task::{self, TaskFile};

pub struct Rubric {
    pub task: TaskFile,
    pub means: Means,
    pub rules: Rules,
    pub is_strict: bool,
    /// The same for rubrics that give the same verdicts, wherever their files lie.
    pub fingerprint: u64,
}

impl Rubric {
    pub fn new(command: Command, settings: &Settings, means: Means) -> anyhow::Result<Self> {
        let mut task = means
            .task
            .as_deref()
            .map(task::load)
            .transpose()?
            .unwrap_or_default();
        ensure!(
            command != Command::Grade || means.task.is_some(),
            "these marks do not say which task made them; give --task"
        );
        task.select(&settings.parts)?;
        if command == Command::Check {
            check_takes(&task, settings)?;
        }
        let (within, is_strict, require_path) = settings.rules();
        // To ask for answers such as `856 = $21` is to declare their notation.
        let mover = means.moves.or(task
            .parts
            .iter()
            .any(|part| part.output.require_cost)
            .then(Default::default));
        let beside: Vec<_> = task
            .beside
            .iter()
            .map(|(path, bytes)| (path.to_string_lossy().replace('\\', "/"), xxh3_64(bytes)))
            .collect();
        let parts: Vec<&str> = task.parts.iter().map(|part| part.name.as_str()).collect();
        let whole = (
            &task.text,
            beside,
            parts,
            Means {
                task: None,
                ..means.clone()
            },
            settings.rules(),
        );
        let fingerprint = xxh3_64(&serde_json::to_vec(&whole)?);
        Ok(Self {
            rules: Rules {
                mover,
                require_path,
                within,
            },
            task,
            means,
            is_strict,
            fingerprint,
        })
    }

    /// The form of files of answers, if a task declares one.
    pub fn form(&self) -> Option<&AnswerForm> {
        self.means.task.as_ref().map(|_| &self.task.parts[0].output)
    }

    pub(super) fn needs_least_cost(&self, command: Command, question: &Question) -> bool {
        let part = &self.task.parts[question.part];
        let is_large = question
            .puzzle
            .as_ref()
            .is_ok_and(crate::judge::heuristic::needs_path);
        // `test` reports how near each path comes to the least cost.
        let is_compared = command == Command::Test
            && part.game.is_none()
            && !part.by_hand
            && part.output.is_about_paths()
            && part.output.accept == Accept::Any;
        self.asks(command, question)
            && (part.needs_solutions()
                || is_compared
                || part.output.heuristic.is_some() && is_large)
    }

    pub(super) fn needs_fewest_moves(&self, command: Command, question: &Question) -> bool {
        let part = &self.task.parts[question.part];
        self.asks(command, question)
            && !part.by_hand
            && part.output.is_about_paths()
            && part.output.accept == Accept::Shortest
    }

    /// A file of answers may answer any entry, also one that the task cannot put to a program.
    fn asks(&self, command: Command, question: &Question) -> bool {
        command == Command::Check || self.task.parts[question.part].skipped(question).is_none()
    }
}

fn check_takes(task: &TaskFile, settings: &Settings) -> anyhow::Result<()> {
    let name = &task.name;
    match &task.parts[..] {
        [part] if part.game.is_some() => bail!(
            "the task {name} is a game, which has no answers to check; use `puzzlebatch grade`"
        ),
        [part] if part.is_one_item() || part.output.same_as.is_some() => {
            bail!("that part of {name} needs the programs themselves; use `puzzlebatch grade`")
        }
        [_] if !task.has_parts() || settings.parts.len() == 1 => Ok(()),
        parts => {
            let names: Vec<&str> = parts.iter().map(|part| part.name.as_str()).collect();
            bail!(
                "the task {name} has parts, and a file answers one of them; add one --part of {}",
                names.join(", ")
            )
        }
    }
}
