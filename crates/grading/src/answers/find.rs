//! Finds loose files of answers, and whom each is named after.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use formats::source::is_stdin;
use walkdir::{DirEntry, WalkDir};

use crate::roster::{Identity, tidy};
use crate::submissions::is_litter;

/// The file at `path`, or those in it, in order, less litter and what `is_ours` claims.
pub fn files_at(path: &Path, is_ours: impl Fn(&Path) -> bool) -> anyhow::Result<Vec<PathBuf>> {
    let cannot_read = || format!("cannot read the answers in {}", path.display());
    if is_stdin(path) || !fs::metadata(path).with_context(cannot_read)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !is_litter(&name) && !name.starts_with('.') && !is_ours(entry.path())
    };
    let entries = WalkDir::new(path)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted);
    let paths: Result<Vec<PathBuf>, _> = entries
        .map(|entry| entry.map(DirEntry::into_path))
        .collect();
    let mut paths = paths.with_context(cannot_read)?;
    // A pipe would never end. A broken link is a file that cannot be read.
    paths.retain(|path| path.is_file() || !path.exists());
    ensure!(
        !paths.is_empty(),
        "there are no answer files in {}",
        path.display()
    );
    Ok(paths)
}

fn real_folder(file: &Path) -> PathBuf {
    let folder = Path::new(".").join(file.parent().unwrap_or(file));
    fs::canonicalize(&folder).unwrap_or(folder)
}

/// A file's stem is its student. Files of one stem in different folders are different students,
/// who are told apart by the folders.
pub fn name_students(mut paths: Vec<PathBuf>, is_update: bool) -> Vec<(Identity, PathBuf)> {
    let mut seen = HashSet::new();
    paths.retain(|path| seen.insert((real_folder(path), path.file_name().map(ToOwned::to_owned))));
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
        (Identity::named(tidy(&parts.join("/"))), path)
    };
    paths.into_iter().map(name).collect()
}
