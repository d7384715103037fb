//! Everything that is read before any work is: the settings, the task, the set and the class list.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use formats::sets::ReadOptions;
use serde_json::Value;
use tiles::diagnostic::quoted;

use super::{Command, Host, Mode, Request, Rubric};
use crate::judge::transcript::Game;
use crate::marks::{Heading, Ledger, Means, Settings, columns_or};
use crate::sites::{Site, Uploads};
use crate::submissions::SiteHint;
use crate::{Assignment, Wanted, task};

pub struct Setup {
    pub command: Command,
    pub settings: Settings,
    pub assignment: Assignment,
    /// The class's comes first.
    pub rubrics: Vec<Rubric>,
    pub rubric_of_new_work: usize,
    pub uploads: Uploads,
    pub folder: PathBuf,
    pub set: PathBuf,
    /// What is read, and so must be neither written nor shown to a program.
    pub inputs: Vec<PathBuf>,
    pub is_update: bool,
    /// The means that hold for the new work in place of the class's.
    pub(super) means_of_new_work: Means,
    /// The site whose download was marked before.
    last_site: Option<Site>,
}

impl Setup {
    /// `ledger` has the marks that are to be updated. What is given for everyone changes its records too.
    pub(super) fn load(
        request: &Request,
        (command, has_work): (Command, bool),
        folder: PathBuf,
        mut ledger: Option<&mut Ledger>,
        host: &dyn Host,
    ) -> anyhow::Result<Self> {
        let (mut settings, means_of_new_work) = match &mut ledger {
            Some(ledger) => continued(&request.given, ledger, has_work, host),
            None => (request.given.clone(), Means::default()),
        };
        let rubric = Rubric::new(command, &settings, settings.means.clone())?;
        let options = ReadOptions {
            is_beside_answers: command == Command::Check,
            game_takes_tiles: rubric
                .task
                .parts
                .iter()
                .flat_map(|part| &part.game)
                .any(Game::takes_tiles),
            hidden_matters: true,
            ..settings.reading.clone()
        };
        let mut assignment = Assignment::load(&request.set, |path| host.read_set(path, &options))?;
        assignment.divide(&rubric.task.parts);
        ensure!(
            !assignment.all()[0].questions.is_empty(),
            "no entry of {} suits this task; check --task and the set",
            assignment.name
        );
        if let Some(Ledger { heading, .. }) = ledger.as_deref() {
            let mut now = Heading::new(command);
            now.describe(&assignment);
            let old: HashSet<&u64> = heading.puzzles.values().collect();
            let known = now.puzzles.values().filter(|it| old.contains(it)).count();
            refuse_to_drop_entries(heading, &now, known, &settings)?;
            // The stored key was made for the puzzles as they were.
            (settings.key).take_if(|_| request.given.key.is_none() && known < now.puzzles.len());
        }
        let titles: Vec<&str> = assignment
            .title
            .iter()
            .chain([&assignment.name])
            .map(String::as_str)
            .collect();
        let uploads = Uploads::read(&settings, &titles)?;
        if let Some(gradebook) = &uploads.gradebook {
            host.remark(&format!(
                "read a {} gradebook, to fill in {:?}",
                gradebook.site(),
                gradebook.heading()
            ));
        }
        assignment.introduce(uploads.roster().map_or(&[], |roster| roster.people()));
        let named = settings
            .files_mut()
            .map(|file| file.clone())
            .into_iter()
            .chain([request.overrides.clone()]);
        let mut setup = Self {
            command,
            inputs: assignment
                .sources
                .iter()
                .cloned()
                .chain(named.flatten())
                .collect(),
            settings,
            assignment,
            rubrics: vec![rubric],
            rubric_of_new_work: 0,
            uploads,
            folder,
            set: request.set.clone(),
            is_update: request.mode == Mode::Update,
            last_site: ledger.and_then(|ledger| ledger.heading.site),
            means_of_new_work: means_of_new_work.clone(),
        };
        setup.rubric_of_new_work = setup.rubric_for(&means_of_new_work)?;
        Ok(setup)
    }

    /// The position of the rubric for a student who has these means of their own.
    pub(super) fn rubric_for(&mut self, own: &Means) -> anyhow::Result<usize> {
        if *own == Means::default() {
            return Ok(0);
        }
        let means = own.or(&self.settings.means);
        if let Some(at) = self.rubrics.iter().position(|rubric| rubric.means == means) {
            return Ok(at);
        }
        let rubric = Rubric::new(self.command, &self.settings, means)?;
        let parts = |rubric: &Rubric| {
            rubric
                .task
                .parts
                .iter()
                .map(|part| (part.name.clone(), part.is_one_item()))
                .collect::<Vec<_>>()
        };
        if parts(&rubric) != parts(&self.rubrics[0]) {
            bail!(
                "the task {} has other parts than the class's, so it cannot hold for some students alone; give it with no work, to mark everyone by it",
                rubric.task.name
            );
        }
        self.rubrics.push(rubric);
        Ok(self.rubrics.len() - 1)
    }

    pub fn site_hint(&self) -> SiteHint {
        let gradebook = self.uploads.gradebook.as_ref();
        SiteHint {
            site: self
                .settings
                .site
                .or(gradebook.map(crate::sites::Gradebook::site))
                .or(self.last_site),
            is_declared: self.settings.site.is_some(),
            ids: gradebook
                .iter()
                .flat_map(|it| it.roster().people())
                .filter_map(|it| it.site_id.clone())
                .collect(),
        }
    }

    /// Solves those of the `wanted` entries on whose solution a verdict depends.
    pub fn solve(&mut self, host: &dyn Host, wanted: Wanted<'_>) -> anyhow::Result<()> {
        let (rubrics, command) = (&self.rubrics, self.command);
        host.solve(
            &mut self.assignment,
            &self.settings,
            &|it| {
                wanted(it)
                    && rubrics
                        .iter()
                        .any(|rubric| rubric.needs_least_cost(command, it))
            },
            &|it| {
                wanted(it)
                    && rubrics
                        .iter()
                        .any(|rubric| rubric.needs_fewest_moves(command, it))
            },
        )
    }
}

/// Stops an update that names another set, or that would mark the class on a selection. `known` of
/// the puzzles are in the `stored` marks.
fn refuse_to_drop_entries(
    stored: &Heading,
    now: &Heading,
    known: usize,
    settings: &Settings,
) -> anyhow::Result<()> {
    let ids: HashSet<&String> = now.ids.iter().collect();
    let dropped: Vec<&String> = stored.ids.iter().filter(|id| !ids.contains(id)).collect();
    let Some(first) = dropped.first() else {
        return Ok(());
    };
    ensure!(
        known > 0 || stored.puzzles.is_empty() || dropped.len() < stored.ids.len(),
        "this set has no id and no puzzle in common with the marks; name their set, or give another --out and no --update"
    );
    let selects_anew = |old: &Settings| {
        old.means.task == settings.means.task && old.parts != settings.parts
            || old.reading.only != settings.reading.only
    };
    ensure!(
        !stored.settings.as_ref().is_some_and(selects_anew),
        "an update holds for the whole class, and this --part or --only would take {} out of everyone's marks; leave it out, or give another --out and no --update",
        quoted(first)
    );
    Ok(())
}

/// The settings for an update, and the means that hold for its work alone.
fn continued(
    given: &Settings,
    ledger: &mut Ledger,
    has_work: bool,
    host: &dyn Host,
) -> (Settings, Means) {
    let Some(stored) = &mut ledger.heading.settings else {
        return (given.clone(), Means::default());
    };
    for other in ledger
        .heading
        .inputs
        .passed_over
        .iter()
        .filter(|_| given.means.task.is_none())
    {
        host.alert(&format!("the marks have been moved, and {0} differs from their task, so their copy is used; to mark everyone by it, give --task {0} with no work", other.display()));
    }
    let is_gone = |path: &mut PathBuf| !path.exists() && !task::is_built_in(path);
    for (flag, slot, new) in [
        ("--roster", &mut stored.roster, &given.roster),
        ("--gradebook", &mut stored.gradebook, &given.gradebook),
    ] {
        if let (Some(gone), None) = (slot.take_if(is_gone), new) {
            host.alert(&format!("{} is gone, so these marks are written without it; give {flag} to have it used again", gone.display()));
        }
    }
    if stored.gradebook.is_none() {
        stored.gradebook_column = None;
    }
    // The class's task may be given again, from wherever it now lies.
    let contents = |path: &Path| task::load(path).ok().map(|task| (task.text, task.beside));
    if let (Some(old), Some(new)) = (&mut stored.means.task, &given.means.task)
        && (is_gone(old) || contents(old) == contents(new))
    {
        old.clone_from(new);
    }
    let mut settings = given.or(stored);
    if has_work {
        settings.means = stored.means.clone();
        return (settings, given.means.clone());
    }
    if given.means.task.is_some() && given.means.task != stored.means.task {
        settings.parts.clone_from(&given.parts);
    }
    for record in &mut ledger.records {
        record.means = record
            .means
            .without(&given.means, |_, given| *given != Value::Null);
        if let Some(receipt) = &mut record.receipt {
            receipt.columns = columns_or(&given.reading.columns, &receipt.columns);
            receipt.encoding = given.reading.encoding.clone().or(receipt.encoding.take());
        }
    }
    (settings, Means::default())
}
