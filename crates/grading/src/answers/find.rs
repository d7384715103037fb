//! Finds the files of answers, and whom each belongs to.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use formats::source::file_name;
use walkdir::{DirEntry, WalkDir};

use crate::roster::{Identity, tidy};
use crate::submissions::{Download, Files, Refusal, Submission};

pub enum Content {
    OnDisk(PathBuf),
    /// All the files that a download holds for one student.
    Uploaded(Box<Submission>),
}

pub struct AnswerFile {
    pub name: String,
    /// Whose it is by its own name, or by the course site's word.
    pub owner: Identity,
    pub content: Content,
}

impl AnswerFile {
    fn new(name: String, owner: Identity, content: Content) -> Self {
        Self {
            name,
            owner,
            content,
        }
    }
}

#[derive(Default)]
pub struct Found {
    pub(super) files: Vec<AnswerFile>,
    /// What was read, and so must not be written.
    pub inputs: Vec<PathBuf>,
    /// Which course sites' downloads were recognised.
    pub sites: Vec<String>,
    pub(super) warnings: Vec<String>,
    pub(super) alerts: Vec<String>,
}

impl Found {
    /// The files that `paths` name or hold, in order, less litter and what `is_ours` claims.
    pub fn at(
        paths: &[PathBuf],
        is_update: bool,
        is_ours: impl Fn(&Path) -> bool,
    ) -> anyhow::Result<Self> {
        let (mut found, mut loose) = (Self::default(), Vec::new());
        for path in paths {
            let cannot_read = || format!("cannot read the answers in {}", path.display());
            if let Some(mut download) = Download::of_answers(path, &is_ours)? {
                found.sites.extend(download.describe());
                found.warnings.append(&mut download.warnings);
                found.alerts.append(&mut download.alerts);
                for work in download.submissions {
                    found.inputs.extend(work.places().map(Path::to_owned));
                    let (name, owner) = (work.identity.name.clone(), work.identity.clone());
                    found.files.push(AnswerFile::new(
                        name,
                        owner,
                        Content::Uploaded(Box::new(work)),
                    ));
                }
            } else if path.as_os_str() == "-"
                || !fs::metadata(path).with_context(cannot_read)?.is_dir()
            {
                loose.push(path.clone());
            } else {
                let inside = files_in(path, &is_ours).with_context(cannot_read)?;
                if inside.is_empty() {
                    bail!("there are no answer files in {}", path.display());
                }
                loose.extend(inside);
            }
        }
        let mut seen = HashSet::new();
        loose.retain(|path| {
            seen.insert((real_folder(path), path.file_name().map(ToOwned::to_owned)))
        });
        found.inputs.extend(loose.iter().cloned());
        found.files.extend(name_students(loose, is_update));
        Ok(found)
    }
}

/// One student's uploads. What is too large is among those that cannot be read.
pub fn uploads(work: &Submission) -> anyhow::Result<Files> {
    let mut files = Files::default();
    if let Err(error) = files.read(work) {
        files.unread.push(error.downcast::<Refusal>()?.0);
    }
    Ok(files)
}

fn files_in(folder: &Path, is_ours: impl Fn(&Path) -> bool) -> anyhow::Result<Vec<PathBuf>> {
    let is_wanted =
        |entry: &DirEntry| entry.depth() == 0 || !is_litter(entry) && !is_ours(entry.path());
    let entries = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted);
    let mut paths: Vec<PathBuf> = entries
        .map(|entry| entry.map(DirEntry::into_path))
        .collect::<Result<_, _>>()?;
    // A pipe would never end. A broken link is a file that cannot be read.
    paths.retain(|path| path.is_file() || !path.exists());
    Ok(paths)
}

fn is_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || matches!(&*name, "__macosx" | "thumbs.db" | "desktop.ini")
}

fn real_folder(file: &Path) -> PathBuf {
    let folder = Path::new(".").join(file.parent().unwrap_or(file));
    fs::canonicalize(&folder).unwrap_or(folder)
}

/// A file's stem is its student. Files of one stem in different folders are different students,
/// who are told apart by the folders.
fn name_students(paths: Vec<PathBuf>, is_update: bool) -> Vec<AnswerFile> {
    let stem = |path: &Path| match path.file_stem() {
        Some(stem) if path.as_os_str() != "-" => stem.to_string_lossy().trim().to_owned(),
        _ => "stdin".to_owned(),
    };
    let mut folders: HashMap<String, HashSet<PathBuf>> = HashMap::new();
    for path in &paths {
        folders
            .entry(stem(path))
            .or_default()
            .insert(real_folder(path));
    }
    let shared_depth = |folders: &HashSet<PathBuf>| {
        let first = folders.iter().next().cloned().unwrap_or_default();
        let shared = |folder: &PathBuf| {
            folder
                .iter()
                .zip(&first)
                .take_while(|(a, b)| a == b)
                .count()
        };
        folders.iter().map(shared).min().unwrap_or_default()
    };
    let depths: HashMap<&String, usize> = folders
        .iter()
        .map(|(stem, folders)| (stem, shared_depth(folders)))
        .collect();
    let name = |path: PathBuf| {
        let (stem, folder) = (stem(&path), real_folder(&path));
        let mut parts: Vec<_> = folder
            .iter()
            .skip(depths[&stem])
            .map(|part| part.to_string_lossy())
            .collect();
        // `student-1/answers.txt` is student-1's.
        let names_nobody = matches!(&*stem.to_lowercase(), "answer" | "answers");
        // In an update, the files that it must be told from were given earlier.
        if parts.is_empty() && names_nobody && is_update {
            let parent = path.parent().and_then(Path::file_name);
            parts.extend(parent.map(|name| name.to_string_lossy()));
        }
        if parts.is_empty() || !names_nobody {
            parts.push(stem.into());
        }
        let name = file_name(&path);
        AnswerFile::new(
            name,
            Identity::named(tidy(&parts.join("/"))),
            Content::OnDisk(path),
        )
    };
    paths.into_iter().map(name).collect()
}
