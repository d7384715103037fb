//! Replacing a file so that a reader, or a crash, sees the old one or the new one and nothing between.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::Context;
use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".puzzlebatch-";
const DRAFT_SUFFIX: &str = ".tmp";
const BUFFER_BYTES: usize = 64 * 1024;

/// Puts what `write` writes, through a buffer, in place of `path`. After an error the old file stands.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let replace = || -> io::Result<()> {
        let draft = draft_in(path.parent().unwrap_or(Path::new(".")))?;
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, draft.as_file());
        write(&mut out)?;
        out.flush()?;
        drop(out);
        // An answer key that its owner made private stays private. Some file systems have no modes.
        if let Some(old) = fs::metadata(path).ok().filter(fs::Metadata::is_file) {
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        draft.persist(path)?;
        Ok(())
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}

/// A hidden file that goes away when it is dropped, with the permissions of any new file.
pub(super) fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, |path| fs::File::create_new(path))
}

/// Removes the half-written files of a process that was killed. The caller holds the folder's lock.
pub fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = |name: &str| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
        if entry.file_name().to_str().is_some_and(is_draft) {
            // One that stays does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("results.csv");
        write_atomically(&path, |out| out.write_all(b"old")).unwrap();
        let error = write_atomically(&path, |out| {
            out.write_all(&vec![b'x'; 2 * BUFFER_BYTES])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(error.unwrap_err().to_string().contains("results.csv"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_new_file_has_the_usual_mode_and_a_replaced_one_keeps_its_own() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let (path, plain) = (folder.path().join("a"), folder.path().join("b"));
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(&plain, "").unwrap();
        write_atomically(&path, |_| Ok(())).unwrap();
        assert_eq!(mode(&path), mode(&plain));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&path, |_| Ok(())).unwrap();
        assert_eq!(mode(&path), 0o640);
    }
}
