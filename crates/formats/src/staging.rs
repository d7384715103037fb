//! Replaces several files of a folder together, and knows which of them a person has edited since.
//!
//! The new files are written aside. Then all the old ones leave before any new one arrives, so the
//! folder never holds some of each, and the next process undoes or finishes a swap that was cut short.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::write_atomically;

const STAGE: &str = ".puzzlebatch.stage";
/// In the stage: the names that are to leave, and the same file once they have left.
const LEAVING: &str = "leaving";
const LEFT: &str = "left";

/// The checksum of each file as it was written, by its path in the folder.
#[derive(Default, Serialize, Deserialize)]
pub struct Manifest {
    format_version: u32,
    checksums: BTreeMap<String, u64>,
}

impl Manifest {
    pub const FILE: &str = ".puzzlebatch.files";

    /// Without one that can be read, no file is known to be unedited.
    pub fn of(folder: &Path) -> Self {
        let bytes = fs::read(folder.join(Self::FILE)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.checksums.keys().map(String::as_str)
    }

    pub fn lists(&self, name: &str) -> bool {
        self.checksums.contains_key(name)
    }

    /// Whether the file is still what was written under this name.
    pub fn vouches_for(&self, name: &str, file: &Path) -> bool {
        (self.checksums.get(name)).is_some_and(|&written| checksum(file).ok() == Some(written))
    }
}

/// The next contents of a folder. The caller holds the folder's lock.
pub struct Stage {
    folder: PathBuf,
    manifest: Mutex<Manifest>,
}

impl Stage {
    pub fn new(folder: &Path) -> anyhow::Result<Self> {
        let stage = Self {
            folder: folder.to_owned(),
            manifest: Mutex::new(Manifest {
                format_version: 1,
                ..Manifest::default()
            }),
        };
        fs::create_dir_all(stage.place("")).with_context(|| cannot_write(folder))?;
        Ok(stage)
    }

    /// Undoes a swap that was cut short while old files were still there, since a person may have edited
    /// them, and finishes one that got further. Neither replaces a file that has been saved meanwhile.
    pub fn recover(folder: &Path) -> anyhow::Result<()> {
        let stage = folder.join(STAGE);
        let bring = |from: PathBuf, name: &str| match folder.join(name).symlink_metadata() {
            Ok(_) => Ok(()),
            Err(_) => unless_absent(fs::rename(from, folder.join(name))),
        };
        let swap = || -> io::Result<()> {
            for name in fs::read_to_string(stage.join(LEAVING))
                .unwrap_or_default()
                .lines()
            {
                bring(stage.join(format!("old-{name}")), name)?;
            }
            if stage.join(LEFT).exists() {
                for name in names_in(&stage.join("new")) {
                    bring(stage.join("new").join(&name), &name)?;
                }
            }
            unless_absent(fs::remove_dir_all(&stage))
        };
        swap().with_context(|| cannot_write(folder))
    }

    /// Any thread may write a file. `name` may lie in a subfolder, which is then replaced whole.
    pub fn write(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let fill = || {
            let file = File::create(self.prepare(name)?)?;
            self.keep_permissions(name);
            let mut out = BufWriter::with_capacity(1 << 16, Summing(file, Xxh3Default::new()));
            write(&mut out)?;
            out.flush()?;
            io::Result::Ok(out.get_ref().1.digest())
        };
        let sum = fill().with_context(|| cannot_write(&self.folder.join(name)))?;
        self.record(name, sum);
        Ok(())
    }

    /// Carries a file over as it is, with the checksum that `earlier` has for it.
    pub fn keep(&self, name: impl AsRef<Path>, earlier: &Manifest) -> anyhow::Result<()> {
        let (name, old) = (name.as_ref(), self.folder.join(&name));
        let link =
            |new: PathBuf| fs::hard_link(&old, &new).or_else(|_| fs::copy(&old, &new).map(drop));
        self.prepare(name)
            .and_then(link)
            .with_context(|| cannot_write(&old))?;
        // The manifest has slashes on every system.
        let name = name
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/");
        if let Some(&sum) = earlier.checksums.get(&name) {
            self.record(&name, sum);
        }
        Ok(())
    }

    /// Whether the folder's file already has the bytes that are staged for it.
    pub fn repeats(&self, name: &str) -> bool {
        let manifest = self.manifest.lock().unwrap_or_else(PoisonError::into_inner);
        manifest.vouches_for(name, &self.folder.join(name))
    }

    /// Puts the staged files in place, and removes the `retired` ones.
    pub fn commit(self, retired: &[&str]) -> anyhow::Result<()> {
        let manifest = serde_json::to_vec(&self.manifest)?;
        self.write(Manifest::FILE, |out| out.write_all(&manifest))?;
        let staged = names_in(&self.place(""));
        let leaving: Vec<&str> = staged
            .iter()
            .map(String::as_str)
            .chain(retired.iter().copied())
            .collect();
        let stage = self.folder.join(STAGE);
        write_atomically(&stage.join(LEAVING), |out| {
            out.write_all(leaving.join("\n").as_bytes())
        })?;
        let leave = |name: &&str| {
            unless_absent(fs::rename(
                self.folder.join(name),
                stage.join(format!("old-{name}")),
            ))
        };
        (leaving.iter().try_for_each(leave))
            .and_then(|()| fs::rename(stage.join(LEAVING), stage.join(LEFT)))
            .with_context(|| cannot_write(&self.folder))?;
        Self::recover(&self.folder)
    }

    /// Where a staged file lies until it is put in place.
    pub fn place(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.join(STAGE).join("new").join(name)
    }

    fn prepare(&self, name: impl AsRef<Path>) -> io::Result<PathBuf> {
        let parent = name.as_ref().parent().unwrap_or(Path::new(""));
        if !self.place(parent).is_dir() {
            fs::create_dir_all(self.place(parent))?;
            self.keep_permissions(parent);
        }
        Ok(self.place(name))
    }

    /// What its owner made private stays private. Some file systems have no modes.
    fn keep_permissions(&self, name: impl AsRef<Path>) {
        if let Ok(old) = fs::metadata(self.folder.join(&name)) {
            let _ = fs::set_permissions(self.place(name), old.permissions());
        }
    }

    fn record(&self, name: &str, sum: u64) {
        let mut manifest = self.manifest.lock().unwrap_or_else(PoisonError::into_inner);
        manifest.checksums.insert(name.to_owned(), sum);
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        // After an error, such as a full disk, the half-written files go. The next process tries again.
        let _ = Self::recover(&self.folder);
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .flat_map(|entry| entry.file_name().into_string())
        .collect()
}

fn unless_absent(done: io::Result<()>) -> io::Result<()> {
    match done {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        done => done,
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn checksum(file: &Path) -> io::Result<u64> {
    let mut sum = BufWriter::with_capacity(1 << 16, Summing(io::sink(), Xxh3Default::new()));
    io::copy(&mut File::open(file)?, &mut sum)?;
    sum.flush()?;
    Ok(sum.get_ref().1.digest())
}

struct Summing<W>(W, Xxh3Default);

impl<W: Write> Write for Summing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes)?;
        self.1.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 3] = ["a", "b", "inner/c"];

    fn staged(folder: &Path, text: &str) -> Stage {
        let stage = Stage::new(folder).unwrap();
        for name in NAMES {
            stage
                .write(name, |out| out.write_all(text.as_bytes()))
                .unwrap();
        }
        stage
    }

    fn contents(folder: &Path) -> [String; 3] {
        NAMES.map(|name| fs::read_to_string(folder.join(name)).unwrap_or_default())
    }

    #[test]
    fn a_swap_cut_at_any_step_is_undone_or_finished() {
        for steps in 0..=8 {
            let folder = tempfile::tempdir().unwrap();
            let (folder, stage) = (folder.path(), folder.path().join(STAGE));
            staged(folder, "old").commit(&[]).unwrap();
            std::mem::forget(staged(folder, "new"));
            fs::write(stage.join("draft"), "a\nb\ninner\n").unwrap();
            let tops = ["a", "b", "inner"];
            let mut moves = vec![(stage.join("draft"), stage.join(LEAVING))];
            moves.extend(tops.map(|name| (folder.join(name), stage.join(format!("old-{name}")))));
            moves.push((stage.join(LEAVING), stage.join(LEFT)));
            moves.extend(tops.map(|name| (stage.join("new").join(name), folder.join(name))));
            for (from, to) in &moves[..steps] {
                fs::rename(from, to).unwrap();
            }
            Stage::recover(folder).unwrap();
            let expected = if steps < 5 { "old" } else { "new" };
            assert_eq!(contents(folder), [expected; 3], "after {steps} steps");
            assert!(!stage.exists());
        }
    }

    #[test]
    fn what_is_typed_after_a_swap_was_cut_short_stays() {
        for state in [LEAVING, LEFT] {
            let folder = tempfile::tempdir().unwrap();
            let (folder, stage) = (folder.path(), folder.path().join(STAGE));
            staged(folder, "old").commit(&[]).unwrap();
            std::mem::forget(staged(folder, "new"));
            fs::write(stage.join(state), "a\nb\ninner\n").unwrap();
            fs::write(folder.join("b"), "typed").unwrap();
            Stage::recover(folder).unwrap();
            assert_eq!(contents(folder)[1], "typed");
        }
    }

    #[test]
    fn the_manifest_vouches_only_for_unedited_files() {
        let folder = tempfile::tempdir().unwrap();
        staged(folder.path(), "ours").commit(&[]).unwrap();
        fs::write(folder.path().join("b"), "theirs").unwrap();
        let manifest = Manifest::of(folder.path());
        let vouched = NAMES.map(|name| manifest.vouches_for(name, &folder.path().join(name)));
        assert_eq!(vouched, [true, false, true]);
    }
}
