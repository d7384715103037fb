//! A folder that is removed, whatever a program left in it.

use std::fs;
use std::path::{Path, PathBuf};

/// Removed when it is dropped.
pub struct Folder(PathBuf);

impl Folder {
    pub fn adopt(path: PathBuf) -> Self {
        Self(path)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if fs::remove_dir_all(&self.0).is_err() {
            flatten(&self.0);
            _ = fs::remove_dir_all(&self.0);
        }
    }
}

/// A program may make folders that their owner cannot list, or nest them past any limit on paths
/// and open files. This unlocks each, and moves it to the top.
fn flatten(top: &Path) {
    let unlock = |folder: &Path| {
        #[cfg(unix)]
        let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
        #[cfg(not(unix))]
        let _ = folder;
    };
    if !top.symlink_metadata().is_ok_and(|top| top.is_dir()) {
        return;
    }
    unlock(top);
    let mut free_names = (0..).map(|number| top.join(number.to_string()));
    let mut folders = vec![top.to_owned()];
    while let Some(folder) = folders.pop() {
        let entries: Vec<_> = fs::read_dir(&folder)
            .into_iter()
            .flatten()
            .flatten()
            .collect();
        for entry in entries {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                unlock(&entry.path());
                let moved = free_names.find(|name| name.symlink_metadata().is_err());
                folders.extend(moved.filter(|moved| fs::rename(entry.path(), moved).is_ok()));
            }
        }
    }
}
