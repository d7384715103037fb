//! From a submission's files to a program, and the same for the instructor's own solution.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, anyhow, ensure};
use sandbox::Ending;
use tiles::Puzzle;

use super::copies::{self, Built};
use super::layout::{self, Unbuilt};
use super::runner::{Place, Program, Runner, UNFILLED};
use super::{failure, scratch};
use crate::judge::{Judgement, Question, Verdict};
use crate::submissions::{Files, Refusal};
use crate::task::{CommandLine, Contents};

/// A student's builds so far. Parts that build the same files in the same way share one.
pub type Builds = Vec<((CommandLine, Contents), Result<Arc<Built>, Judgement>)>;

/// The instructor's solution once it is built, and its output for each entry that has been asked for.
#[derive(Default)]
pub struct Reference(Mutex<(Option<Program>, Outputs)>);

/// By an entry's id and puzzle.
type Outputs = HashMap<(String, Puzzle), String>;

impl Runner {
    /// The program, or else the judgement on every item of the part. The student is told in `notes`.
    pub fn build(
        &self,
        submitted: &Files,
        builds: &mut Builds,
        notes: &mut Vec<String>,
    ) -> anyhow::Result<Result<Program, Judgement>> {
        let mut files = Files::default();
        files.contents.clone_from(&submitted.contents);
        let plan = match &submitted.refusal {
            Some(why) => Err(Unbuilt::Refused(Refusal(why.clone()))),
            None => layout::arrange(&mut files, &self.recipe),
        };
        files.notes.retain(|note| !notes.contains(note));
        notes.append(&mut files.notes);
        let plan = match plan {
            Ok(plan) => plan,
            Err(Unbuilt::Refused(refusal)) => return Ok(Err(refused(refusal.0, notes))),
            Err(Unbuilt::Doubtful(why)) => {
                let mut judgement = Judgement::new(Verdict::Review, why);
                judgement.response_mut().group =
                    "several files may be the program; give the right one again, with --update"
                        .into();
                return Ok(Err(judgement));
            }
        };
        files.contents.extend(self.recipe.task.provided.clone());
        let key = (plan.build, files.contents);
        let built = if let Some((_, built)) = builds.iter().find(|(other, _)| *other == key) {
            built.clone()
        } else {
            let built = self.build_files(&key.0, &key.1, notes)?;
            builds.push((key, built.clone()));
            built
        };
        let command = self
            .recipe
            .task
            .with_arguments(&plan.run)
            .map_err(anyhow::Error::msg)?;
        Ok(built.map(|built| Program {
            place: Place::Built(built),
            command,
        }))
    }

    fn build_files(
        &self,
        command: &CommandLine,
        contents: &Contents,
        notes: &mut Vec<String>,
    ) -> anyhow::Result<Result<Arc<Built>, Judgement>> {
        let stage = || self.machine.scratch.folder_with(contents).context(UNFILLED);
        if command.is_empty() {
            return Ok(Ok(Arc::new(Built::new(stage()?))));
        }
        let (ran, built) = self.machine.retrying(|| {
            let folder = stage()?;
            let ran = self.build_in(command, folder.path())?;
            let may_be_load = ran.ending.may_be_due_to_load();
            Ok(((ran, folder), may_be_load))
        })?;
        if ran.ending != Ending::Exited(0) {
            let (judgement, message) =
                failure::of_build(&ran, built.path(), self.recipe.limits.for_build());
            let note = format!("The build failed:\n{message}");
            notes.extend((!notes.contains(&note)).then_some(note));
            return Ok(Err(judgement));
        }
        if let Some(flaw) = copies::flaw_of(&built) {
            return Ok(Err(refused(flaw.to_owned(), notes)));
        }
        if self.machine.sandbox.lacks_namespace() {
            scratch::mark_programs(built.path());
        }
        Ok(Ok(Arc::new(Built::new(built))))
    }

    /// What the instructor's solution prints for an entry, if the task has one.
    pub fn expected(&self, question: &Question) -> anyhow::Result<Option<String>> {
        let (Some(name), Ok(puzzle)) = (&self.recipe.task.output.same_as, &question.puzzle) else {
            return Ok(None);
        };
        let (program, outputs) = &mut *self
            .reference
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let key = (question.id.clone(), puzzle.clone());
        if let Some(output) = outputs.get(&key) {
            return Ok(Some(output.clone()));
        } else if self.machine.is_out_of_time() {
            return Ok(Some(String::new()));
        }
        let whose = format!("your own solution in {}", name.display());
        let program = if let Some(program) = program {
            program
        } else {
            let mut files = Files::default();
            files.contents.clone_from(&self.recipe.task.reference);
            let built = self.build(&files, &mut Vec::new(), &mut Vec::new())?;
            program.insert(built.map_err(|it| anyhow!("{whose} does not build: {}", it.detail))?)
        };
        let run = self
            .machine
            .retrying(|| Ok((self.run(program, &[question])?, false)))?;
        let failure = failure::of_ending(&run.ran, run.limits)
            .or_else(|| failure::of_exit_code(&run.ran, run.limits));
        let failure = failure.map(|it| it.detail).or(run
            .output()
            .is_none()
            .then_some("it wrote no answer".into()));
        ensure!(
            failure.is_none() || self.machine.is_out_of_time(),
            "{whose} fails on {}: {}",
            question.id,
            failure.unwrap_or_default()
        );
        Ok(Some(
            outputs
                .entry(key)
                .or_insert(run.text().unwrap_or_default().into_owned())
                .clone(),
        ))
    }
}

fn refused(why: String, notes: &mut Vec<String>) -> Judgement {
    let note = format!("Nothing was run: {why}.");
    notes.extend((!notes.contains(&note)).then_some(note));
    Judgement::new(Verdict::BuildFailed, why)
}
