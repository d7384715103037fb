//! A file or a folder, on disk or in a zip.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use super::archive::{Archive, Member};
use super::file_names::is_litter;

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    /// Its own path, or that of the zip that holds it.
    pub place: PathBuf,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    File,
    Folder,
    /// A link or a device, inside a student's folder.
    Special,
    ZippedFile(Arc<Archive>, usize),
    /// The members' paths start below it.
    ZippedFolder(Arc<Archive>, Vec<Member>),
}

impl Entry {
    pub fn on_disk(path: &Path) -> Self {
        let whole = std::path::absolute(path)
            .ok()
            .filter(|whole| whole.file_name().is_some());
        let named = whole
            .or_else(|| fs::canonicalize(path).ok())
            .unwrap_or_default();
        Self {
            name: (named.file_name().unwrap_or_default().to_string_lossy()).into_owned(),
            place: path.to_owned(),
            kind: if path.is_dir() {
                Kind::Folder
            } else {
                Kind::File
            },
        }
    }

    /// A zip as a folder. Says in `notes` which members were refused.
    pub fn of_zip(path: &Path, notes: &mut Vec<String>) -> anyhow::Result<Self> {
        let (archive, members) = Archive::open(BufReader::new(File::open(path)?), notes)?;
        Ok(Self {
            name: (path.file_stem().unwrap_or_default().to_string_lossy()).into_owned(),
            place: path.to_owned(),
            kind: Kind::ZippedFolder(Arc::new(archive), members),
        })
    }

    /// The bytes and the files that a zip says that it holds.
    pub fn stated_size(&self) -> (u64, usize) {
        match &self.kind {
            Kind::ZippedFolder(_, members) => (
                members
                    .iter()
                    .fold(0, |sum, it| it.size.saturating_add(sum)),
                members.len(),
            ),
            _ => (0, 0),
        }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.kind, Kind::Folder | Kind::ZippedFolder(..))
    }

    pub fn is_special(&self) -> bool {
        matches!(self.kind, Kind::Special)
    }

    pub fn is_zipped(&self) -> bool {
        matches!(self.kind, Kind::ZippedFile(..) | Kind::ZippedFolder(..))
    }

    /// What a folder shows, in order of name.
    pub fn children(&self) -> anyhow::Result<Vec<Self>> {
        let mut children = Vec::new();
        match &self.kind {
            Kind::Folder => {
                let unreadable = || format!("cannot read the folder {}", self.place.display());
                for child in fs::read_dir(&self.place).with_context(unreadable)? {
                    children.push(Self::on_disk(&child.with_context(unreadable)?.path()));
                }
            }
            Kind::ZippedFolder(archive, members) => {
                let mut folders: BTreeMap<_, Vec<Member>> = BTreeMap::new();
                for member in members {
                    let mut steps = member.path.iter();
                    let (first, path) = (steps.next().unwrap_or_default(), steps.as_path());
                    if path.as_os_str().is_empty() {
                        let file = Kind::ZippedFile(archive.clone(), member.index);
                        children.push(self.member(first.as_ref(), file));
                    } else {
                        let path = path.to_owned();
                        folders
                            .entry(first)
                            .or_default()
                            .push(Member { path, ..*member });
                    }
                }
                children.extend(folders.into_iter().map(|(name, members)| {
                    self.member(name.as_ref(), Kind::ZippedFolder(archive.clone(), members))
                }));
            }
            _ => {}
        }
        // A site that demands two names gets `.` for the first from those who have only one.
        let is_hidden = |name: &str| name.starts_with('.') && !name.starts_with(". ");
        children.retain(|child| !is_hidden(&child.name) && !is_litter(&child.name));
        children.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(children)
    }

    /// All but the folders in a folder, however deep, each with its path from there.
    pub fn files(&self) -> Box<dyn Iterator<Item = anyhow::Result<(PathBuf, Self)>> + '_> {
        if let Kind::ZippedFolder(archive, members) = &self.kind {
            return Box::new(members.iter().map(|member| {
                let file = Kind::ZippedFile(archive.clone(), member.index);
                Ok((member.path.clone(), self.member(&member.path, file)))
            }));
        }
        let walk = walkdir::WalkDir::new(&self.place).min_depth(1);
        let found = (walk.sort_by_file_name().into_iter())
            .filter_entry(|found| !is_litter(&found.file_name().to_string_lossy()))
            .filter(|found| !found.as_ref().is_ok_and(|found| found.file_type().is_dir()));
        Box::new(found.map(|found| {
            let found = found?;
            let mut file = Self::on_disk(found.path());
            if !found.file_type().is_file() {
                file.kind = Kind::Special;
            }
            Ok((found.path().strip_prefix(&self.place)?.to_owned(), file))
        }))
    }

    /// A file's bytes, up to `most` of them.
    pub fn read(&self, most: u64) -> io::Result<Vec<u8>> {
        if let Kind::ZippedFile(archive, index) = &self.kind {
            return archive.read(*index, most);
        }
        if !self.place.metadata()?.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut bytes = Vec::new();
        File::open(&self.place)?
            .take(most)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn member(&self, path: &Path, kind: Kind) -> Self {
        Self {
            name: (path.file_name().unwrap_or_default().to_string_lossy()).into_owned(),
            place: self.place.clone(),
            kind,
        }
    }
}
