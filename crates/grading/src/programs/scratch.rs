//! The folders that programs are built and run in.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Context;
use sandbox::Folder;

use crate::submissions::is_bad_name;

/// A private temporary folder that holds all the others.
pub struct Scratch {
    root: Folder,
    made: AtomicUsize,
}

impl Scratch {
    pub fn new() -> anyhow::Result<Self> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("puzzlebatch-");
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let made = (builder.tempdir()).context(
            "cannot make a temporary folder; set TMPDIR to a folder that you can write to",
        )?;
        let root = Folder::adopt(made.path().canonicalize()?);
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
        Ok(Folder::adopt(path))
    }

    pub(super) fn folder_with(&self, files: &BTreeMap<PathBuf, Vec<u8>>) -> io::Result<Folder> {
        let folder = self.empty_folder()?;
        for (name, content) in files {
            match write(&folder.path().join(name), content) {
                // The build says so if it needs such a file.
                Err(error) if is_bad_name(&error) => {}
                written => written?,
            }
        }
        Ok(folder)
    }

    /// A folder of links to all that is in `original`, but for the files that are `left_out`.
    pub(super) fn links_to(&self, original: &Path, left_out: &[&str]) -> io::Result<Folder> {
        let folder = self.empty_folder()?;
        for entry in fs::read_dir(original)? {
            let name = entry?.file_name();
            if !left_out
                .iter()
                .any(|path| Path::new(path.trim_start_matches("./")).starts_with(&name))
            {
                #[cfg(unix)]
                std::os::unix::fs::symlink(original.join(&name), folder.path().join(name))?;
            }
        }
        Ok(folder)
    }
}

/// Writes a run's input files, and removes any `answers` that are there before the run. A build may
/// have left a link under any of these names, which must not be followed.
pub fn hand_over(folder: &Path, files: &[(String, String)], answers: &[String]) -> io::Result<()> {
    let clear = |path: &Path| _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    for answer in answers {
        let mut path = folder.to_owned();
        let mut parts = Path::new(answer.trim_start_matches("./")).iter().peekable();
        while let Some(part) = parts.next() {
            path.push(part);
            let is_last = parts.peek().is_none();
            if is_last || !path.symlink_metadata().is_ok_and(|kind| kind.is_dir()) {
                clear(&path);
                if !is_last {
                    fs::create_dir(&path)?;
                }
            }
        }
    }
    for (name, text) in files {
        clear(&folder.join(name));
        File::create_new(folder.join(name))?.write_all(text.as_bytes())?;
    }
    Ok(())
}

/// The file that a program wrote, up to one byte past the limit. It must be an ordinary file in the
/// program's folder: a link may lead to one that only the grader may read.
pub fn read_inside(folder: &Path, name: &str, limit: u64) -> Option<Vec<u8>> {
    let path = folder.join(name).canonicalize().ok();
    let path = path.filter(|path| path.starts_with(folder) && path.is_file())?;
    let mut bytes = Vec::new();
    let mut file = File::open(path).ok()?.take(limit.saturating_add(1));
    file.read_to_end(&mut bytes).ok().map(|_| bytes)
}

pub fn write(path: &Path, content: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = OpenOptions::new();
    // Archives and course sites lose the mark of a program, so it is told by its first bytes.
    #[cfg(unix)]
    if is_program(content) {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
    }
    (options.write(true).create_new(true).open(path)?).write_all(content)
}

#[cfg(unix)]
fn is_program(start: &[u8]) -> bool {
    start.starts_with(b"#!") || start.starts_with(b"\x7fELF")
}

/// Does for a build what it could not do itself, where it may set no file's mode.
pub fn mark_programs(folder: &Path) {
    #[cfg(unix)]
    for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
        let mut start = [0; 4];
        if entry.file_type().is_file()
            && File::open(entry.path())
                .and_then(|mut file| file.read(&mut start))
                .is_ok()
            && is_program(&start)
        {
            _ = fs::set_permissions(
                entry.path(),
                std::os::unix::fs::PermissionsExt::from_mode(0o700),
            );
        }
    }
    #[cfg(not(unix))]
    let _ = folder;
}
