//! Zip archives, whose names and stated sizes are not to be trusted. Nothing is unpacked to disk.

use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::ZipResult;

use super::file_names::is_litter;

pub trait Data: Read + Seek + Send {}

impl<T: Read + Seek + Send> Data for T {}

pub struct Archive(Mutex<ZipArchive<Box<dyn Data>>>);

/// An ordinary file that stays inside its archive's folder.
#[derive(Clone)]
pub struct Member {
    pub path: PathBuf,
    pub index: usize,
    /// As the archive states it.
    pub size: u64,
}

impl Archive {
    /// Lists the members without reading any, and says in `notes` which were refused.
    pub fn open(
        data: impl Data + 'static,
        notes: &mut Vec<String>,
    ) -> ZipResult<(Self, Vec<Member>)> {
        let zip = ZipArchive::new(Box::new(data) as Box<dyn Data>)?;
        let mut members = Vec::new();
        for index in 0..zip.len() {
            let member = zip.by_index_data(index)?;
            // macOS writes UTF-8 without saying so.
            let name = match (str::from_utf8(member.name_raw()), member.name()) {
                (Err(_), Ok(name)) => name,
                _ => String::from_utf8_lossy(member.name_raw()),
            };
            if name.ends_with(['/', '\\']) || name.split(['/', '\\']).any(is_litter) {
                continue;
            }
            match enclosed(&name) {
                None => notes.push(format!("{name} was refused: it leads outside the folder.")),
                Some(_) if member.is_symlink() => {
                    notes.push(format!("{name} was refused: it is a link."));
                }
                Some(path) => members.push(Member {
                    path,
                    index,
                    size: member.size(),
                }),
            }
        }
        Ok((Self(Mutex::new(zip)), members))
    }

    /// A member's bytes, up to `most` of them.
    pub fn read(&self, index: usize, most: u64) -> io::Result<Vec<u8>> {
        let mut zip = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = Vec::new();
        zip.by_index(index)?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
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

#[cfg(test)]
mod tests {
    use std::path::Path;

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
