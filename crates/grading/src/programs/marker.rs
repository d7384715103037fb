//! Marks a class's programs.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::Instant;

use anyhow::{Context, ensure};
use sandbox::{Access, Interrupted, Sandbox};
use tiles::diagnostic::counted;
use tiles::parallel;

use super::diagnosis;
use super::journal::Journal;
use super::recipe::Recipe;
use super::runner::{Machine, Runner};
use super::scratch::Scratch;
use super::student::UnderWay;
use super::tools::Tools;
use crate::judge::{CheaperThanLeast, Judgement, Verdict};
use crate::marks::Student;
use crate::pipeline::{Assigned, Command, Graded, Host, Marker, Setup};
use crate::submissions::{Download, Files, Intake, Sources};

pub struct ProgramMarker {
    /// A folder of submissions, or a download.
    pub submissions: Option<PathBuf>,
    pub is_confined: bool,
    /// For an autograder, which has one submission: when its results must be written.
    pub deadline: Option<Instant>,
    pub threads: usize,
    pub is_interrupted: fn() -> bool,
    /// For each rubric, one for each part. They are made by `prepare`.
    pub runners: Vec<Vec<Runner>>,
}

/// How far a student has come once every build and every visible run is over.
enum Halfway<'a> {
    Finished(Graded),
    /// With the key that the journal is to have for them.
    Waiting(u128, UnderWay<'a>),
}

impl Marker for ProgramMarker {
    fn command(&self) -> Command {
        Command::Grade
    }

    fn paths(&self) -> &[PathBuf] {
        self.submissions.as_slice()
    }

    fn collect(&self, setup: &Setup, _: &dyn Fn(&Path) -> bool) -> anyhow::Result<Intake> {
        let mut intake = Intake::default();
        let mut sources = Recipe::all_of(&setup.rubrics[setup.rubric_of_new_work])?
            .iter()
            .map(Recipe::sources)
            .collect::<Vec<_>>()
            .into_iter();
        let first = sources.next().unwrap_or_default();
        let sources = Sources {
            extensions: first
                .extensions
                .into_iter()
                .chain(sources.flat_map(|it| it.extensions))
                .collect(),
            ..first
        };
        if let Some(path) = &self.submissions {
            let mut download = Download::of_programs(path, &sources, &setup.site_hint())?;
            download.leave_out(&[&setup.folder, &setup.set]);
            intake.add(download);
            let count = intake.class.len();
            ensure!(
                self.deadline.is_none() || count == 1,
                "--gradescope is for one submission, but {} holds {count}; name one student's folder",
                path.display()
            );
        }
        Ok(intake)
    }

    /// Fails if the task's tools do not work here, which is no student's fault.
    fn prepare(&mut self, setup: &Setup, students: usize, host: &dyn Host) -> anyhow::Result<()> {
        diagnosis::check_entries(setup, host)?;
        let (scratch, readable) = (Scratch::new()?, setup.settings.allow_read.clone());
        for path in &readable {
            path.metadata()
                .with_context(|| format!("cannot find --allow-read {}", path.display()))?;
        }
        let secret = [
            setup.inputs.clone(),
            vec![
                setup.folder.clone(),
                "results".into(),
                scratch.path().into(),
            ],
        ]
        .concat();
        let mut access = Access {
            tools: Vec::new(),
            readable,
            secret,
        };
        let mut rubrics = Vec::new();
        for rubric in &setup.rubrics {
            let mut parts = Vec::new();
            for recipe in Recipe::all_of(rubric)? {
                let tools = Tools::find(&recipe)?;
                tools.add_to(&mut access, &recipe);
                parts.push((recipe, tools));
            }
            access.secret.extend_from_slice(&rubric.task.references);
            rubrics.push(parts);
        }
        let sandbox = if self.is_confined {
            Sandbox::confining(&access)?
        } else {
            Sandbox::open()?
        };
        if self.is_confined {
            host.remark(&sandbox.describe());
        } else {
            host.warn(&sandbox.describe());
        }
        sandbox.shortcomings().iter().for_each(|it| host.alert(it));
        let turns = (self.threads.min(students) > 1).then(|| RwLock::new(()));
        let machine = Arc::new(Machine {
            sandbox,
            scratch,
            is_interrupted: self.is_interrupted,
            turns,
            deadline: self.deadline,
        });
        let mut tried = Vec::new();
        for parts in rubrics {
            let runner = |(recipe, tools): (Recipe, Tools)| {
                tools.try_out(recipe.limits, &machine, &mut tried)?;
                Ok(Runner::new(recipe, &machine, Some(tools.needs.variables)))
            };
            self.runners.push(
                parts
                    .into_iter()
                    .map(runner)
                    .collect::<anyhow::Result<_>>()?,
            );
        }
        Ok(())
    }

    /// No hidden entry is run until every build and every other run of the whole class is over, so
    /// nothing that a student will read can have learnt of one.
    fn mark<'a>(
        &'a self,
        setup: &Setup,
        class: &'a [Assigned<'a>],
        host: &dyn Host,
    ) -> anyhow::Result<Vec<Option<Graded>>> {
        let journal = Journal::open(&setup.folder)?;
        if journal.earlier_count() > 0 {
            let students = counted(journal.earlier_count(), "student", "students");
            host.remark(&format!(
                "an earlier run finished {students}; unchanged work is not run again"
            ));
        }
        let advance = host.progress("grading", class.len());
        let goes_on =
            || (self.deadline.is_some() || !(self.is_interrupted)()) && !journal.has_failed();
        let finish = |key, student: UnderWay<'a>| {
            let graded = student.finish();
            // Work that was cut off by the time budget is not finished.
            if !self.runners[0][0].machine.is_out_of_time() {
                journal.record(key, &graded)?;
            }
            advance();
            anyhow::Ok(graded)
        };
        let begin = |assigned: &Assigned<'a>| {
            let files = assigned.files()?;
            let key = self.key(setup, assigned, &files);
            if let Some(earlier) = journal.earlier(key) {
                advance();
                return Ok(Halfway::Finished(earlier));
            }
            let mut student = self.build(assigned.rubric, assigned.problem_set, &files)?;
            student.run(false, 1, &|| {})?;
            anyhow::Ok(if student.has_hidden_runs() {
                Halfway::Waiting(key, student)
            } else {
                Halfway::Finished(finish(key, student)?)
            })
        };
        let results = journal.keep_during(|| {
            let halfway = parallel::map(class, self.threads, |assigned| {
                Mutex::new(goes_on().then(|| begin(assigned)))
            });
            parallel::map(&halfway, self.threads, |halfway| {
                match halfway
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .take()?
                {
                    Ok(Halfway::Waiting(key, mut student)) => goes_on().then(|| {
                        student
                            .run(true, 1, &|| {})
                            .and_then(|()| finish(key, student))
                    }),
                    Ok(Halfway::Finished(graded)) => Some(Ok(graded)),
                    Err(error) => Some(Err(error)),
                }
            })
        })?;
        let settle =
            |(assigned, result): (&Assigned<'_>, Option<anyhow::Result<Graded>>)| match result {
                Some(Ok(mut graded)) => {
                    // Gradescope shows no right answers.
                    let note = diagnosis::note_on_notation(
                        &setup.rubrics[assigned.rubric].task,
                        assigned.problem_set,
                        &graded,
                    );
                    graded
                        .notes
                        .extend(note.filter(|_| self.deadline.is_none()));
                    Ok(Some(graded))
                }
                Some(Err(error)) if error.is::<CheaperThanLeast>() => Err(assigned.blame(error)),
                Some(Err(error)) if !error.is::<Interrupted>() => {
                    host.alert(&format!(
                        "cannot grade {:?}: {error:#}",
                        assigned.identity.name
                    ));
                    Ok(None)
                }
                _ => Ok(None),
            };
        class.iter().zip(results).map(settle).collect()
    }

    fn conclude(&self, setup: &Setup, students: &[Student<'_>]) -> Vec<String> {
        diagnosis::diagnose(&setup.rubrics[0].task, &setup.assignment, students)
    }

    fn when_written(&self, folder: &Path) {
        Journal::remove(folder);
    }
}

impl ProgramMarker {
    pub(super) fn build<'a>(
        &'a self,
        rubric: usize,
        problem_set: &'a crate::judge::ProblemSet,
        files: &Files,
    ) -> anyhow::Result<UnderWay<'a>> {
        let mut builds = Vec::new();
        UnderWay::new(
            &self.runners[rubric],
            problem_set,
            files,
            |runner, notes| {
                if files.contents.is_empty() && files.notes.is_empty() && files.refusal.is_none() {
                    Ok(Err(Judgement::new(
                        Verdict::Missing,
                        "no files were handed in",
                    )))
                } else if runner.recipe.task.by_hand {
                    Ok(Err(Judgement::by_hand(&runner.recipe.task.name)))
                } else {
                    runner.build(files, &mut builds, notes)
                }
            },
        )
    }

    /// A hash of all that a student's verdicts depend on.
    fn key(&self, setup: &Setup, assigned: &Assigned<'_>, files: &Files) -> u128 {
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        (
            env!("CARGO_PKG_VERSION"),
            self.is_confined,
            &setup.settings.allow_read,
            setup.rubrics[assigned.rubric].fingerprint,
        )
            .hash(&mut hasher);
        (&assigned.identity.name, &files.contents, &files.notes).hash(&mut hasher);
        for item in &assigned.problem_set.questions {
            for it in item.covers.iter().chain([item]) {
                let solutions = format!("{:?}", (&it.solution, &it.shortest));
                (
                    &it.id,
                    it.hidden,
                    it.trusted_cost,
                    &it.puzzle,
                    &it.script,
                    solutions,
                )
                    .hash(&mut hasher);
            }
        }
        hasher.digest128()
    }
}
