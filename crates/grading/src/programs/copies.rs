//! Copies of a build, so that nothing that one run writes is there for the next.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use sandbox::Folder;

use super::scratch::Scratch;

/// No build nests its folders deeper, but by a mistake.
const DEEPEST: usize = 100;

pub struct Built {
    pub original: Folder,
    /// A copy that the last run left as it was. Making one takes as long as a small program runs.
    spare: Mutex<Option<RunFolder>>,
}

pub struct RunFolder {
    pub folder: Folder,
    listing: Option<Listing>,
}

/// Each path in a folder, with its size and its time.
type Listing = Vec<(PathBuf, u64, SystemTime)>;

impl Built {
    pub fn new(original: Folder) -> Self {
        Self {
            original,
            spare: Mutex::default(),
        }
    }

    pub fn copy(&self, scratch: &Scratch) -> io::Result<RunFolder> {
        if let Some(spare) = self
            .spare
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
        {
            return Ok(spare);
        }
        let folder = scratch.empty_folder()?;
        copy_contents(self.original.path(), folder.path())?;
        Ok(RunFolder {
            listing: listing(folder.path()),
            folder,
        })
    }

    /// Keeps a copy for the next run if nothing in it has changed, and otherwise removes it.
    pub fn take_back(&self, copy: RunFolder) {
        if copy.listing.is_some() && copy.listing == listing(copy.folder.path()) {
            *self.spare.lock().unwrap_or_else(PoisonError::into_inner) = Some(copy);
        }
    }
}

fn listing(folder: &Path) -> Option<Listing> {
    let lines = walkdir::WalkDir::new(folder).into_iter().map(|entry| {
        let path = entry.ok()?.path().to_owned();
        let file = path.symlink_metadata().ok()?;
        Some((path, file.len(), file.modified().ok()?))
    });
    lines.collect()
}

/// Why a build cannot be copied, if its own doing is the cause.
pub fn flaw_of(built: &Folder) -> Option<&'static str> {
    walkdir::WalkDir::new(built.path())
        .into_iter()
        .find_map(|entry| {
            const LONGEST_PATH: usize = 3000;
            match entry {
                Ok(entry)
                    if entry.depth() > DEEPEST || entry.path().as_os_str().len() > LONGEST_PATH =>
                {
                    Some("the build nested its folders too deep")
                }
                Ok(entry) if !entry.file_type().is_file() || File::open(entry.path()).is_ok() => {
                    None
                }
                _ => Some("the build left a file or a folder that cannot be read"),
            }
        })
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
    fs::copy(source, target)?;
    // The clock of files ticks slowly, and a change must show in the time however soon it comes.
    File::open(target)?.set_modified(SystemTime::now() - Duration::from_mins(1))
}
