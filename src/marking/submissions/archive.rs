//! Zip archives, whose names and stated sizes are not to be trusted.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use bytesize::ByteSize;

use super::files::is_litter;

const DOWNLOAD_BYTES: u64 = 4 << 30;
const DOWNLOAD_FILES: usize = 200_000;

/// Calls `take` with each ordinary file that stays inside the archive's folder, and says in `notes`
/// which members were refused.
pub fn each_file(
    archive: impl Read + Seek,
    notes: &mut Vec<String>,
    mut take: impl FnMut(PathBuf, &mut dyn Read) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut archive = zip::ZipArchive::new(archive)?;
    for index in 0..archive.len() {
        let mut member = archive.by_index(index)?;
        // macOS writes UTF-8 without saying so.
        let name = match str::from_utf8(member.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => member.name()?.into_owned(),
        };
        if member.is_dir() || name.split(['/', '\\']).any(is_litter) {
            continue;
        }
        match enclosed(&name) {
            None => notes.push(format!("{name} was refused: it leads outside the folder.")),
            Some(_) if member.is_symlink() => {
                notes.push(format!("{name} was refused: it is a link."));
            }
            Some(path) => take(path, &mut member)?,
        }
    }
    Ok(())
}

/// The member's path, unless it is absolute or climbs. Windows tools may write `\` for `/`.
fn enclosed(name: &str) -> Option<PathBuf> {
    let has_drive = matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    if has_drive || name.starts_with(['/', '\\']) || name.contains('\0') {
        return None;
    }
    let steps = name.split(['/', '\\']);
    let path: PathBuf = steps
        .filter(|step| !matches!(*step, "" | "."))
        .map(|step| (step != "..").then_some(step))
        .collect::<Option<_>>()?;
    path.file_name().is_some().then_some(path)
}

/// Unpacks a whole class's download into a new folder.
pub fn unpack_download(
    zip: &Path,
    folder: &Path,
    warnings: &mut Vec<String>,
) -> anyhow::Result<()> {
    fs::create_dir_all(folder)?;
    let (mut room, mut count) = (DOWNLOAD_BYTES, 0);
    let take = |path: PathBuf, content: &mut dyn Read| {
        let target = folder.join(&path);
        fs::create_dir_all(target.parent().unwrap_or(folder))?;
        let written = File::create_new(&target)
            .and_then(|mut file| io::copy(&mut content.take(room + 1), &mut file))
            .with_context(|| path.display().to_string())?;
        count += 1;
        if written > room || count > DOWNLOAD_FILES {
            let limit = ByteSize::b(DOWNLOAD_BYTES);
            bail!("it unpacks to more than {limit} or {DOWNLOAD_FILES} files");
        }
        room -= written;
        Ok(())
    };
    (File::open(zip).map_err(Into::into))
        .and_then(|file| each_file(BufReader::new(file), warnings, take))
        .map_err(|error| {
            anyhow::anyhow!(
                "cannot unpack {}: {error:#}; download it again, or unpack it and give the folder",
                zip.display()
            )
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_stay_inside_the_folder_are_accepted() {
        for name in ["../a", "a/../../b", "/a", "\\a", "..\\a", "C:\\a", ".", ""] {
            assert_eq!(enclosed(name), None, "{name}");
        }
        for name in ["hw/a..c", "./hw//a..c", "hw\\a..c"] {
            assert_eq!(enclosed(name), Some(Path::new("hw").join("a..c")));
        }
    }
}
