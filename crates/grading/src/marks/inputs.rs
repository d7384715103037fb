//! The files that the settings name. The folder stores where each lies from itself, and a copy for
//! when the folder has been moved away from it.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Context;
use formats::staging::Stage;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Record, Settings};
use crate::task::{self, Contents};

pub const INPUTS: &str = ".puzzlebatch.inputs";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct InputCopies {
    /// Each file's copy. Both paths start from the folder.
    copies: BTreeMap<PathBuf, PathBuf>,
    /// A checksum of each task's whole path. Many courses have a `task.toml`, so one that lies
    /// elsewhere counts only if it says the same.
    places: BTreeMap<PathBuf, u64>,
    /// The tasks that do not count for that reason.
    #[serde(skip)]
    pub passed_over: Vec<PathBuf>,
    /// The copies that are in use, each with the file that it stands for.
    #[serde(skip)]
    pub in_use: HashMap<PathBuf, PathBuf>,
}

impl InputCopies {
    /// Makes stored paths lead to their files, or else to the copies.
    pub fn locate(&mut self, folder: &Path, settings: &mut Settings, records: &mut [Record]) {
        let mut locate = |slot: &mut Option<PathBuf>| {
            let Some(stored) = slot.take() else { return };
            let copy = self.copies.get(&stored).map(|copy| folder.join(copy));
            let file = folder.join(&stored);
            let mut is_another = |copy: &PathBuf| {
                let is_another = self
                    .places
                    .get(&stored)
                    .is_some_and(|&it| it != place_of(&file))
                    && std::fs::read(copy).ok() != std::fs::read(&file).ok();
                self.passed_over.extend(is_another.then(|| file.clone()));
                is_another
            };
            *slot = Some(
                match copy.filter(|copy| !file.is_file() || is_another(copy)) {
                    Some(copy) => {
                        self.in_use.insert(copy.clone(), stored);
                        copy
                    }
                    None => file,
                },
            );
        };
        settings.files_mut().into_iter().for_each(&mut locate);
        tasks(settings, records).for_each(locate);
        settings.allow_read = settings
            .allow_read
            .iter()
            .map(|path| folder.join(path))
            .filter(|path| path.exists())
            .collect();
    }

    /// Stages the copies, and makes the paths start from the folder.
    pub fn store<'a>(
        &mut self,
        folder: &Path,
        stage: &Stage,
        settings: &mut Settings,
        records: impl IntoIterator<Item = &'a mut Record>,
    ) -> anyhow::Result<()> {
        self.copies.clear();
        let mut store = |slot: &mut Option<PathBuf>, is_task: bool| {
            // A pipe cannot be read again.
            let Some(file) = slot.take().filter(|path| path.is_file()) else {
                return Ok(());
            };
            let stored = self
                .in_use
                .get(&file)
                .cloned()
                .unwrap_or_else(|| seen_from(folder, &file));
            if is_task && !self.in_use.contains_key(&file) {
                self.places.insert(stored.clone(), place_of(&file));
            }
            if !self.copies.contains_key(&stored) {
                let mut contents = if is_task {
                    task::load(&file)?.beside
                } else {
                    Contents::new()
                };
                let (name, bytes) = (file.file_name().unwrap_or_default(), std::fs::read(&file));
                contents.insert(
                    name.into(),
                    bytes.with_context(|| format!("cannot read {}", file.display()))?,
                );
                let place = format!(
                    "{INPUTS}/{:016x}",
                    xxh3_64(stored.as_os_str().as_encoded_bytes())
                );
                for (path, bytes) in contents {
                    stage.write(&format!("{place}/{}", path.display()), |out| {
                        out.write_all(&bytes)
                    })?;
                }
                self.copies
                    .insert(stored.clone(), format!("{place}/{}", name.display()).into());
            }
            *slot = Some(stored);
            anyhow::Ok(())
        };
        settings
            .files_mut()
            .into_iter()
            .try_for_each(|slot| store(slot, false))?;
        tasks(settings, records).try_for_each(|slot| store(slot, true))?;
        for path in settings
            .allow_read
            .iter_mut()
            .filter(|path| path.is_relative())
        {
            *path = seen_from(folder, path);
        }
        Ok(())
    }
}

/// The tasks that are files.
fn tasks<'a: 's, 's>(
    settings: &'s mut Settings,
    records: impl IntoIterator<Item = &'a mut Record>,
) -> impl Iterator<Item = &'s mut Option<PathBuf>> {
    let own = records
        .into_iter()
        .map(|record| -> &'s mut _ { &mut record.means.task });
    own.chain([&mut settings.means.task])
        .filter(|task| task.as_deref().is_some_and(|it| !task::is_built_in(it)))
}

fn place_of(file: &Path) -> u64 {
    xxh3_64(
        file.canonicalize()
            .unwrap_or_default()
            .as_os_str()
            .as_encoded_bytes(),
    )
}

fn seen_from(folder: &Path, file: &Path) -> PathBuf {
    let real = |path: &Path| {
        Path::new(".")
            .join(path)
            .canonicalize()
            .unwrap_or_else(|_| path.to_owned())
    };
    let whole = match (file.parent(), file.file_name()) {
        (Some(parent), Some(name)) => real(parent).join(name),
        _ => real(file),
    };
    pathdiff::diff_paths(&whole, real(folder))
        .unwrap_or(whole)
        .to_string_lossy()
        .as_ref()
        .into()
}
