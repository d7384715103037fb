//! A path and what the user says about it, to a set.

use std::path::Path;

use rustc_hash::FxHashSet;
use tiles::Diagnostic;
use tiles::diagnostic::{counted, did_you_mean, quoted};

use super::entry::Defaults;
use super::formats::{read_file, read_folder};
use super::{Declarations, ReadOptions, Set};
use crate::source::{file_name, is_stdin, read_bytes};

/// Reads a set from a file, a folder of files, or standard input for `-`.
pub fn read_set(path: &Path, options: &ReadOptions) -> Result<Set, Diagnostic> {
    options.read_set(path, options)
}

impl Declarations {
    /// Reads a set as [`read_set`](crate::read_set) does, with these declarations.
    ///
    /// # Errors
    /// If a declaration is not valid, or the set as a whole cannot be read or is empty.
    fn read_set(&self, path: impl AsRef<Path>, options: &ReadOptions) -> Result<Set, Diagnostic> {
        let (path, mut options) = (path.as_ref(), options.clone());
        if let Some(file) = &self.goal_file {
            options.goal = Some(self.goal_in(file)?);
        }
        let (defaults, name) = (Defaults::from_options(&options, self)?, file_name(path));
        let mut set = if !is_stdin(path) && path.is_dir() {
            read_folder(path, &options, &defaults)?
        } else {
            let mut set = read_file(&name, read_bytes(path)?, &options, &defaults)?;
            set.sources
                .extend((!is_stdin(path)).then(|| path.to_owned()));
            set
        };
        set.sources.extend(self.goal_file.clone());
        if let Some(ids) = &self.only {
            keep_only(&mut set, ids).map_err(|error| error.in_file(&name))?;
        }
        set.reading.extend([
            ("blank", self.blank.clone().unwrap_or_default()),
            (
                "goal",
                (self.goal_file.as_ref().and(options.goal)).unwrap_or_default(),
            ),
            (
                "commas",
                if self.decimal_comma { "decimal" } else { "" }.to_owned(),
            ),
            (
                "scripts",
                if self.scripts_name_tiles {
                    "the tiles to slide"
                } else {
                    ""
                }
                .to_owned(),
            ),
        ]);
        let hint = set.goal_hint();
        set.warnings.extend(hint.map(|hint| hint.in_file(&name)));
        Ok(set)
    }

    /// The one board of a file, whose blank, size and encoding are declared as the set's are.
    fn goal_in(&self, file: &Path) -> Result<String, Diagnostic> {
        let declared = Self {
            size: self.size.clone(),
            blank: self.blank.clone(),
            encoding: self.encoding.clone(),
            ..Self::default()
        };
        let set = declared.read_set(file, &ReadOptions::default());
        let goal = set.and_then(|set| match &set.entries[..] {
            [only] => match &only.puzzle {
                Ok(puzzle) => Ok(puzzle.start().to_string()),
                Err(invalid) => Err(invalid.diagnostic.clone()),
            },
            entries => {
                let cause = format!("there are {} boards, and a goal is one", entries.len());
                Err(Diagnostic::error(cause).in_file(&file_name(file)))
            }
        });
        goal.map_err(|error| error.within("--goal-file"))
    }
}

fn keep_only(set: &mut Set, ids: &[String]) -> Result<(), Diagnostic> {
    let all = || set.entries.iter().map(|entry| entry.id.as_str());
    let known: FxHashSet<&str> = all().collect();
    if ids.is_empty() {
        return Err(Diagnostic::error("--only names no entries"));
    }
    if let Some(id) = ids.iter().find(|id| !known.contains(id.as_str())) {
        let error = Diagnostic::error(format!(
            "--only names {}, and no entry has that id",
            quoted(id)
        ));
        let first = || format!("the first id is {}", quoted(&set.entries[0].id));
        return Err(error.with_fix(did_you_mean(id, all()).unwrap_or_else(first)));
    }
    let wanted: FxHashSet<&String> = ids.iter().collect();
    for (place, entry) in std::mem::take(&mut set.entries).into_iter().enumerate() {
        if wanted.contains(&entry.id) {
            set.entries.push(entry);
        } else {
            set.left_out.push((place, entry));
        }
    }
    let left_out = counted(set.left_out.len(), "entry is", "entries are");
    set.reading.push(("only", format!("{left_out} left out")));
    Ok(())
}
