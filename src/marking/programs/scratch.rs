//! The folders that programs are built and run in.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Context;

use crate::marking::submissions::Files;

/// A private temporary folder that holds all the others.
pub struct Scratch {
    root: Folder,
    made: AtomicUsize,
}

/// Removed, with whatever a program left in it, when it is dropped.
pub struct Folder(PathBuf);

impl Scratch {
    pub fn new() -> anyhow::Result<Self> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("puzzlebatch-");
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let made = (builder.tempdir()).context(
            "cannot make a temporary folder; set TMPDIR to a folder that you can write to",
        )?;
        let root = Folder(made.path().canonicalize()?);
        _ = made.keep();
        #[cfg(target_os = "linux")]
        anyhow::ensure!(
            !(rustix::fs::statvfs(root.path())?.f_flag)
                .contains(rustix::fs::StatVfsMountFlags::NOEXEC),
            "programs cannot be run from {}, which is mounted noexec; set TMPDIR to another folder",
            std::env::temp_dir().display()
        );
        Ok(Self {
            root,
            made: AtomicUsize::new(0),
        })
    }

    pub fn path(&self) -> &Path {
        self.root.path()
    }

    pub(super) fn empty_folder(&self) -> io::Result<Folder> {
        let number = self.made.fetch_add(1, Ordering::Relaxed);
        let path = self.path().join(number.to_string());
        fs::create_dir(&path)?;
        Ok(Folder(path))
    }

    pub(super) fn folder_with(&self, files: &Files) -> io::Result<Folder> {
        let folder = self.empty_folder()?;
        for (name, content) in &files.contents {
            match write(&folder.0.join(name), content) {
                // An archive can hold names that no folder can. The build says so if it needs them.
                Err(error) if is_bad_name(&error) => {}
                written => written?,
            }
        }
        Ok(folder)
    }

    /// A copy of a build, so that nothing that one run writes is there for the next.
    pub(super) fn copy_of(&self, built: &Folder) -> io::Result<Folder> {
        let folder = self.empty_folder()?;
        copy_contents(&built.0, &folder.0)?;
        Ok(folder)
    }
}

impl Folder {
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if fs::remove_dir_all(&self.0).is_err() {
            #[cfg(unix)]
            unlock(&self.0);
            let _ = fs::remove_dir_all(&self.0);
        }
    }
}

/// A program may make folders that their owner cannot list.
#[cfg(unix)]
fn unlock(folder: &Path) {
    let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            unlock(&entry.path());
        }
    }
}

fn is_bad_name(error: &io::Error) -> bool {
    use ErrorKind::{AlreadyExists, InvalidFilename, IsADirectory, NotADirectory};
    matches!(
        error.kind(),
        AlreadyExists | InvalidFilename | IsADirectory | NotADirectory
    )
}

fn write(path: &Path, content: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = OpenOptions::new();
    // Archives and course sites lose the mark of a program, so it is told by its first bytes.
    #[cfg(unix)]
    if content.starts_with(b"#!") || content.starts_with(b"\x7fELF") {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
    }
    (options.write(true).create_new(true).open(path)?).write_all(content)
}

/// Never follows a link: a build can make one to a file that only the grader may read.
fn copy_contents(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (source, target, kind) = (entry.path(), to.join(entry.file_name()), entry.file_type()?);
        if kind.is_dir() {
            fs::create_dir(&target)?;
            copy_contents(&source, &target)?;
        } else if kind.is_file() {
            copy_file(&source, &target)?;
        } else if kind.is_symlink() {
            #[cfg(unix)]
            std::os::unix::fs::symlink(fs::read_link(source)?, target)?;
        }
    }
    Ok(())
}

/// Programs are linked and not copied. That is quicker, and a file that was just written may
/// refuse to start while another thread forks.
fn copy_file(source: &Path, target: &Path) -> io::Result<()> {
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&source.metadata()?) & 0o100 != 0
        && fs::hard_link(source, target).is_ok()
    {
        return Ok(());
    }
    fs::copy(source, target).map(drop)
}
