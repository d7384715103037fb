//! A folder of files as one set.

use std::fs;
use std::path::{Path, PathBuf};

use tiles::Diagnostic;
use tiles::diagnostic::{counted, quoted};

use super::file::read_file;
use crate::limits::FILE_BYTES;
use crate::sets::entry::{Defaults, Key, refuse_repeated_ids};
use crate::sets::{Entry, Invalid, Set, load_set};
use crate::source::{file_name, has_extension, stem, too_large, unreadable};
use crate::table::shell_word;

pub fn read(folder: &Path, defaults: &Defaults) -> Result<Set, Diagnostic> {
    let form = defaults.form;
    let name = folder
        .canonicalize()
        .ok()
        .filter(|_| folder.file_name().is_none());
    let mut set = Set {
        name: file_name(name.as_deref().unwrap_or(folder)),
        ..Set::default()
    };
    let mut files = list(folder)?;
    if let Some(goal) = &form.options.goal_file {
        files.retain(|file| file.canonicalize().ok() != goal.canonicalize().ok());
    }
    let (mut formats, mut file_of_entry) = (Vec::new(), Vec::new());
    for (index, path) in files.iter().enumerate() {
        let name = file_name(path);
        if Key::from_header(&stem(&name).to_lowercase()) == Some(Key::Goal) {
            let fix = format!(
                "add `--goal-file {}` if it is, or rename it",
                shell_word(&path.to_string_lossy())
            );
            return Err(Diagnostic::error("this file may be the goal of the others")
                .with_fix(fix)
                .in_file(&name));
        }
        let is_too_large = || {
            form.seen.entries.get() > form.limits.entries
                || form.seen.commands.get() > form.limits.commands
        };
        match load_set(path, &form.options).and_then(|source| read_file(&source, defaults)) {
            Ok(mut part) => {
                formats.push(part.reading.swap_remove(0).1);
                set.headers.append(&mut part.headers);
                set.entries.extend(named_after(&stem(&name), part.entries));
            }
            Err(error) if is_too_large() => return Err(error.in_file(&set.name)),
            Err(error) => set.entries.push(unreadable_entry(stem(&name), error)),
        }
        file_of_entry.resize(set.entries.len(), index);
    }
    refuse_repeated_ids(&mut set.entries, |repeat, first, id| {
        let file = |entry: usize| file_name(&files[file_of_entry[entry]]);
        Diagnostic::error(format!(
            "the id {} is repeated: {} gives it too",
            quoted(id),
            file(first)
        ))
        .with_fix("rename one of the files")
        .in_file(&file(repeat))
    });
    formats.sort();
    formats.dedup();
    let count = counted(files.len(), "file", "files");
    set.reading = vec![(
        "format",
        format!("a folder of {count}: {}", formats.join("; ")),
    )];
    set.sources = files;
    Ok(set)
}

/// The files that may hold puzzles, in the order that people number them.
fn list(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let listed =
        fs::read_dir(folder).and_then(|files| files.map(|file| Ok(file?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(|error| unreadable(folder, &error))?;
    paths.retain(|path| !is_clutter(&file_name(path)));
    paths.sort_by_cached_key(|path| (natural_key(&stem(&file_name(path))), path.clone()));
    // A broken link stays, to be reported as an entry that cannot be read.
    paths.retain(|path| path.is_file() || !path.exists());
    let files = paths;
    let sizes = files
        .iter()
        .filter_map(|path| Some(path.metadata().ok()?.len()));
    if sizes.sum::<u64>() > FILE_BYTES {
        return Err(too_large().in_file(&file_name(folder)));
    }
    if files.is_empty() {
        return Err(
            Diagnostic::error("the folder has no files of puzzles").in_file(&file_name(folder))
        );
    }
    Ok(files)
}

/// What editors, file managers and authors leave beside puzzles.
fn is_clutter(name: &str) -> bool {
    let stem = stem(name).to_lowercase();
    name.starts_with(['.', '~'])
        || name.ends_with('~')
        || has_extension(name, &["bak", "db", "ini"])
        || ["readme", "license", "licence", "__macosx"].contains(&stem.as_str())
}

/// Sorts `p2` before `p10`.
fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.to_lowercase();
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| {
        if !run[0].is_ascii_digit() {
            return (usize::MAX, run.to_vec());
        }
        let zeros = run.iter().take_while(|&&digit| digit == b'0').count();
        (run.len() - zeros, run[zeros..].to_vec())
    })
    .collect()
}

fn named_after(stem: &str, mut entries: Vec<Entry>) -> Vec<Entry> {
    let is_alone = entries.len() == 1;
    for entry in &mut entries {
        entry.id = if is_alone {
            stem.to_owned()
        } else {
            format!("{stem}-{}", entry.id)
        };
    }
    entries
}

fn unreadable_entry(id: String, diagnostic: Diagnostic) -> Entry {
    let start = String::new();
    Entry {
        id,
        puzzle: Err(Box::new(Invalid { start, diagnostic })),
        script: None,
        expect: None,
        points: 1.0,
        extra_credit: false,
        hidden: false,
    }
}
