//! The steps of marking, in order. Whatever can be refused is refused before the long work.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use formats::staging::Stage;
use formats::{FolderLock, Inputs};
use tiles::diagnostic::{counted, quoted};

use super::class::{self, Member, some_of};
use super::decisions::{decide, refuse_to_drop};
use super::judging::judge;
use super::{Host, Marker, Setup};
use crate::Assignment;
use crate::judge::Credit;
use crate::marks::{
    self, Contents, Decision, Heading, Ledger, Marks, MarksFolder, OverridesFile, Part, Settings,
    Student,
};
use crate::roster::Roster;

/// What a command asks for.
#[derive(Default)]
pub struct Request {
    pub set: PathBuf,
    pub out: Option<PathBuf>,
    pub junit: Option<PathBuf>,
    pub overrides: Option<PathBuf>,
    pub mode: Mode,
    pub given: Settings,
}

/// What becomes of the marks that the folder holds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    /// They are replaced, unless a student or an override would be lost.
    #[default]
    Replace,
    Update,
    /// They go to `previous/`.
    Fresh,
    /// The folder is not touched.
    Preview,
}

pub struct Marking<'r> {
    request: &'r Request,
    pub setup: Setup,
    /// The marks that the folder holds. It has no records if there are none.
    ledger: Ledger,
    lock: Option<FolderLock>,
}

pub struct Outcome<'a> {
    pub marks: Marks<'a>,
    pub setup: &'a Setup,
    /// How many students could not be marked. If there are any, marks that the folder held still stand.
    pub unmarked: usize,
    pub is_written: bool,
}

impl<'r> Marking<'r> {
    pub fn open(
        request: &'r Request,
        marker: &dyn Marker,
        host: &dyn Host,
    ) -> anyhow::Result<Self> {
        let (command, is_update) = (marker.command(), request.mode == Mode::Update);
        let usual = || {
            Path::new("results").join(format!("{}-{command}", Assignment::name_at(&request.set)))
        };
        let folder = request.out.clone().unwrap_or_else(usual);
        ensure!(
            folder.as_os_str() != "-",
            "only `run` writes to standard output; give --out a folder"
        );
        serde_json::to_value((&request.given, &folder))
            .context("a path is not Unicode, so the marks cannot store it; rename it")?;
        // A folder is made only once the inputs have been accepted.
        let lock = (folder.exists() && request.mode != Mode::Preview)
            .then(|| take(&folder))
            .transpose()?;
        let ledger = match request.mode {
            Mode::Update => Ledger::read(&folder)?,
            Mode::Replace => Ledger::read(&folder)
                .map_err(|error| anyhow!("{error:#}; --fresh sets the folder's marks aside"))?,
            Mode::Fresh | Mode::Preview => None,
        };
        let place = folder.display();
        ensure!(
            ledger.is_some() || !is_update,
            "{place} holds no marks to update; name their folder with --out, or leave out --update"
        );
        let mut ledger = ledger.unwrap_or_else(|| Ledger {
            heading: Heading::new(command),
            records: Vec::new(),
        });
        let made_by = ledger.heading.command;
        ensure!(
            made_by == command || !is_update,
            "the marks in {place} were made by `{made_by}`; use that command, or choose another --out"
        );
        let setup = Setup::load(
            request,
            (command, !marker.paths().is_empty()),
            folder,
            is_update.then_some(&mut ledger),
            host,
        )?;
        Ok(Self {
            request,
            setup,
            ledger,
            lock,
        })
    }

    pub fn run(&mut self, marker: &mut dyn Marker, host: &dyn Host) -> anyhow::Result<Outcome<'_>> {
        let mut alerts = Vec::new();
        let (holds, has_other_credit) = self.compare_with_stored()?;
        let mut class = self.enrol(marker, host, &mut alerts)?;
        let decisions = self.decisions(&class)?;
        if self.request.mode == Mode::Replace {
            refuse_to_drop(&mut class, &decisions, &self.setup, &self.ledger)?;
        }
        let Self {
            request,
            setup,
            ledger,
            lock,
        } = self;
        if lock.is_none() {
            *lock = Some(take(&setup.folder)?);
        }
        let path = setup.folder.clone();
        let folder = MarksFolder::open(
            &path,
            request.junit.as_deref(),
            request.overrides.as_deref(),
            &setup.inputs,
        )?;
        class::stage_work(&mut class, &folder.stage, setup.is_update)?;
        let new = class.iter().filter(|it| it.has_new_work).count();
        if new > 0 {
            marker.prepare(setup, class.len(), host)?;
        }
        setup.solve(host, &|_| true)?;
        let chosen = class::choose(&mut class, setup, holds, has_other_credit)?;
        if new == 0 && chosen.contains(&true) {
            marker.prepare(setup, class.len(), host)?;
        }
        let setup: &Setup = setup;
        let count = chosen.iter().filter(|&&it| it).count();
        if count > new {
            host.remark(&format!(
                "judging {} again, from {}",
                counted(count - new, "student", "students"),
                path.join("work").display()
            ));
        }
        let unmarked = judge(&mut class, &chosen, setup, &folder.stage, marker, host)?;

        let mut heading = std::mem::replace(&mut ledger.heading, Heading::new(setup.command));
        let overrides_changed =
            decide(&mut class, &decisions, setup, &mut heading, &ledger.records);
        let is_kept =
            |at: usize| setup.is_update && !chosen[at] && !overrides_changed && !has_other_credit;
        let unchanged: HashSet<usize> = (0..class.len())
            .filter(|&at| is_kept(at) && class[at].is_as_in(&ledger.records))
            .collect();
        let undone = class
            .iter()
            .filter(|it| !setup.is_update && it.undoes_update_in(&ledger.records));
        let undone: Vec<String> = undone.map(|it| quoted(&it.record.identity.name)).collect();
        class.retain(|it| !unmarked.contains(&it.record.identity.name));
        let has_new_work: Vec<bool> = class.iter().map(|it| it.has_new_work).collect();
        let mut marks = marks_of(class, setup, &heading, alerts);
        let is_written =
            unmarked.is_empty() || ledger.records.is_empty() && has_new_work.contains(&true);
        if is_written {
            marks
                .alerts
                .splice(..0, marker.conclude(setup, &marks.students));
            marks::audit(&mut marks, |at| has_new_work[at]);
            let (uploads, mut settings) =
                (setup.uploads.files(&mut marks)?, setup.settings.clone());
            heading.inputs.store(
                &path,
                &folder.stage,
                &mut settings,
                marks.students.iter_mut().map(|it| &mut it.record),
            )?;
            (heading.command, heading.settings) = (setup.command, Some(settings));
            heading.describe(&setup.assignment);
            let keeps_old_marks = request.mode == Mode::Fresh || !undone.is_empty();
            let contents = Contents {
                marks: &marks,
                heading: &heading,
                write_page: &|out| host.write_page(out, &marks),
                uploads,
                unchanged,
                keeps_old_marks,
            };
            if let Some((previous, names)) = folder.write(&contents)? {
                report_set_aside(&previous, &names, request.mode, &undone, host);
            }
        }
        if unmarked.is_empty() {
            marker.when_written(&path);
        }
        Ok(Outcome {
            marks,
            setup,
            unmarked: unmarked.len(),
            is_written,
        })
    }

    /// Whether verdicts that an earlier release stored still hold, and whether `--credit` has changed.
    fn compare_with_stored(&mut self) -> anyhow::Result<(bool, bool)> {
        let Self { setup, ledger, .. } = self;
        if !setup.is_update {
            return Ok((true, false));
        }
        let (now, is_old) = (
            &mut setup.settings,
            ledger.records.iter().any(|it| it.judged_with.is_none()),
        );
        let mut credit = ledger
            .heading
            .settings
            .as_ref()
            .map(|it| it.credit.clone())
            .unwrap_or_default();
        let is_same_set = !is_old
            || marks::is_about_the_set(ledger, &setup.folder, &setup.assignment, &mut credit)?;
        now.credit = credit
            .iter()
            .chain(&now.credit)
            .map(|(&verdict, &share)| (verdict, share))
            .collect();
        let has_same_rules = ledger.heading.settings.as_ref().is_none_or(|old| {
            (old.rules(), &old.means, &old.parts) == (now.rules(), &now.means, &now.parts)
        });
        Ok((is_same_set && has_same_rules, credit != now.credit))
    }

    fn enrol(
        &mut self,
        marker: &dyn Marker,
        host: &dyn Host,
        alerts: &mut Vec<String>,
    ) -> anyhow::Result<Vec<Member>> {
        let Self {
            request,
            setup,
            ledger,
            ..
        } = self;
        ensure!(
            !Inputs::new(marker.paths()).contains(&setup.folder),
            "the marks would be taken for students' work next time; give --out a folder other than {}",
            setup.folder.display()
        );
        let ours = Inputs::new(
            setup
                .inputs
                .iter()
                .chain(&request.junit)
                .chain(&setup.settings.means.task)
                .chain([&setup.folder, &setup.set]),
        );
        let mut intake = marker.collect(setup, &|path| ours.contains(path))?;
        intake.remarks.iter().for_each(|it| host.remark(it));
        intake.warnings.iter().for_each(|it| host.warn(it));
        alerts.append(&mut intake.alerts);
        setup.inputs.append(&mut intake.inputs);
        ledger.heading.site = intake
            .site
            .or(ledger.heading.site.filter(|_| setup.is_update));
        let kept = if setup.is_update {
            ledger.records.clone()
        } else {
            Vec::new()
        };
        let mut class = class::enrol(setup, kept, intake.class, alerts)?;
        let apart = class.iter().filter(|it| it.rubric != 0);
        let apart: Vec<String> = apart.map(|it| quoted(&it.record.identity.name)).collect();
        if !apart.is_empty() {
            alerts.push(format!("the work of {} is marked with a task, commands or limits of its own; with --update and no work, such a flag holds for everyone", some_of(&apart)));
        }
        alerts.extend(
            request
                .given
                .late_penalty
                .and_then(|penalty| class::penalise(&mut class, penalty)),
        );
        Ok(class)
    }

    fn decisions(&self, class: &[Member]) -> anyhow::Result<Vec<Decision>> {
        let Some(path) = &self.request.overrides else {
            return Ok(Vec::new());
        };
        let people = Roster::new(class.iter().map(|it| it.record.identity.clone()));
        Ok(OverridesFile::read(path)?
            .decisions(&people, &self.setup.assignment.all()[0].questions)?)
    }
}

fn take(folder: &Path) -> anyhow::Result<FolderLock> {
    let lock = FolderLock::acquire(folder)?;
    Stage::recover(folder)?;
    Ok(lock)
}

fn marks_of<'a>(
    class: Vec<Member>,
    setup: &'a Setup,
    heading: &Heading,
    mut alerts: Vec<String>,
) -> Marks<'a> {
    let assignment = &setup.assignment;
    if assignment.missed_expectations > 0 {
        let entries = counted(
            assignment.missed_expectations,
            "entry misses its",
            "entries miss their",
        );
        alerts.push(format!(
            "{entries} `expect`, so the set's goal or prices may not be the ones that were meant"
        ));
    }
    let student = |Member { record, .. }| Student {
        problem_set: assignment.of_student(&record.identity),
        record,
    };
    let part = |task: &crate::task::Task| Part {
        name: task.name.clone(),
        all_or_nothing: task.all_or_nothing,
    };
    Marks {
        command: setup.command,
        set: &assignment.name,
        title: assignment.title.as_deref(),
        credit: Credit::new(
            &setup
                .settings
                .credit
                .clone()
                .into_iter()
                .collect::<Vec<_>>(),
        ),
        parts: setup.rubrics[0].task.parts.iter().map(part).collect(),
        students: class.into_iter().map(student).collect(),
        everyone: heading.everyone.clone(),
        alerts,
    }
}

fn report_set_aside(
    previous: &Path,
    names: &[String],
    mode: Mode,
    undone: &[String],
    host: &dyn Host,
) {
    let (previous, files) = (previous.display(), some_of(names));
    match undone {
        _ if mode == Mode::Fresh => host.remark(&format!("the old marks are in {previous}")),
        [] if names.is_empty() => {}
        [] => host.alert(&format!("files that may have been edited by hand were replaced or removed; give such edits as --overrides. The old files are in {previous}: {files}")),
        _ => host.alert(&format!("this run replaced the work that an update had brought for {}. The old marks are in {previous}", some_of(undone))),
    }
}
