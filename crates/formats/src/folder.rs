//! The output folder: made and tried before the long work, used by one process at a time, and never
//! at the cost of an input.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::atomic::{draft_in, remove_leftovers};

const LOCK_FILE: &str = ".puzzlebatch.lock";
/// On a file system whose inode numbers are not stable, the lock file always seems to have moved.
const MOST_RETRIES: usize = 100;

/// Creates a folder, and checks that files can be made in it.
pub fn prepare_folder(folder: &Path) -> anyhow::Result<()> {
    let prepare = || {
        if folder.is_file() {
            return Err(io::Error::other("it is a file"));
        }
        fs::create_dir_all(folder)?;
        draft_in(folder).map(drop)
    };
    prepare().with_context(|| cannot_write(folder))
}

fn cannot_write(folder: &Path) -> String {
    format!(
        "cannot write to the folder {} (--out chooses another)",
        folder.display()
    )
}

/// Keeps other `puzzlebatch` processes out of a folder until it is dropped or the process dies.
pub struct FolderLock {
    path: PathBuf,
    _held: File,
}

impl FolderLock {
    /// Prepares the folder and takes it, or fails at once if another process has it.
    pub fn acquire(folder: &Path) -> anyhow::Result<Self> {
        prepare_folder(folder)?;
        let path = folder.join(LOCK_FILE);
        let mut retries = 0..MOST_RETRIES;
        loop {
            let mut options = File::options();
            options.write(true).create(true).truncate(false);
            let file = options.open(&path).with_context(|| cannot_write(folder))?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => bail!(
                    "another puzzlebatch is writing to {}; wait for it, or choose another folder with --out",
                    folder.display()
                ),
                // The last holder removed this file between our opening and our locking it.
                Ok(()) if !is_at(&file, &path) && retries.next().is_some() => continue,
                Ok(()) => remove_leftovers(folder),
                // Some cluster file systems have no locks. Each file is still replaced whole.
                Err(TryLockError::Error(_)) => {}
            }
            return Ok(Self { path, _held: file });
        }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // A lock file that stays behind locks nothing.
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    match (file.metadata(), fs::metadata(path)) {
        (Ok(held), Ok(named)) => held.ino() == named.ino(),
        _ => false,
    }
}

#[cfg(not(unix))]
fn is_at(_file: &File, path: &Path) -> bool {
    path.exists()
}

/// The files that a command reads, which it must not replace or remove.
pub struct Inputs(HashSet<PathBuf>);

impl Inputs {
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let real = paths.into_iter().map(fs::canonicalize);
        Self(real.flatten().collect())
    }

    /// Whether `path` is one of the inputs, under any name or through any link.
    pub fn contains(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|real| self.0.contains(&real))
    }

    /// Fails if writing `output` would replace an input.
    pub fn protect_from(&self, output: &Path) -> anyhow::Result<()> {
        if self.contains(output) {
            bail!(
                "{} is an input, and would be overwritten; choose another folder with --out",
                output.display()
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_has_one_holder_at_a_time_and_is_left_clean() {
        let folder = tempfile::tempdir().unwrap();
        draft_in(folder.path()).unwrap().keep().unwrap();
        let first = FolderLock::acquire(folder.path()).unwrap();
        let refusal = FolderLock::acquire(folder.path()).err().unwrap();
        assert!(refusal.to_string().contains("another puzzlebatch"));
        drop(first);
        drop(FolderLock::acquire(folder.path()).unwrap());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn an_input_is_known_under_another_spelling_of_its_path() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        fs::create_dir(at("sub")).unwrap();
        fs::write(at("results.csv"), "").unwrap();
        fs::write(at("other.csv"), "").unwrap();
        let inputs = Inputs::new([at("results.csv")]);
        assert!(inputs.protect_from(&at("sub/../results.csv")).is_err());
        assert!(inputs.protect_from(&at("other.csv")).is_ok());
    }
}
