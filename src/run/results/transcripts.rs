//! The `transcripts` folder: a file for each script.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use formats::{FileNames, Inputs, remove_leftovers, write_atomically};
use tiles::game;

use super::{RESULTS_CSV, Row, StoredRow, read_results};

pub const TRANSCRIPTS: &str = "transcripts";

/// The files for the scripts of these entries. They follow from the ids alone, so the next run can
/// find them again from `results.csv`.
pub fn paths<'a>(
    folder: &Path,
    ids: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = PathBuf> {
    let (folder, mut names) = (folder.join(TRANSCRIPTS), FileNames::default());
    ids.map(move |id| folder.join(names.stem(id) + ".txt"))
}

/// Writes the rows' transcripts, and removes those that only the folder's `results.csv` still lists.
pub fn replace(folder: &Path, rows: &[Row<'_>], inputs: &Inputs) -> anyhow::Result<()> {
    let games: Vec<_> = rows
        .iter()
        .filter_map(|row| Some((&*row.entry.id, row.puzzle()?, row.entry.script.as_ref()?)))
        .collect();
    let files: Vec<PathBuf> = paths(folder, games.iter().map(|game| game.0)).collect();
    let transcripts = folder.join(TRANSCRIPTS);
    if transcripts.is_dir() {
        remove_leftovers(&transcripts);
        remove_stale(folder, &files.iter().collect(), inputs)?;
    }
    if !games.is_empty() {
        fs::create_dir_all(&transcripts)
            .with_context(|| format!("cannot create {}", transcripts.display()))?;
    }
    for ((_, puzzle, script), file) in games.iter().zip(&files) {
        // An interrupted run names fewer scripts than were checked at its start.
        inputs.protect_from(file)?;
        write_atomically(file, |out| game::write_transcript(out, puzzle, script))?;
    }
    Ok(())
}

fn remove_stale(folder: &Path, current: &HashSet<&PathBuf>, inputs: &Inputs) -> anyhow::Result<()> {
    let mut ids = Vec::new();
    let note = |row: StoredRow<'_>| {
        ids.extend((!row.get("script_outcome").is_empty()).then(|| row.get("id").to_owned()));
    };
    // Without a table that says which files are ours, none is.
    if read_results(&folder.join(RESULTS_CSV), note).is_err() {
        return Ok(());
    }
    let ids = ids.iter().map(String::as_str);
    let mut removed_any = false;
    for file in paths(folder, ids).filter(|file| !current.contains(file) && !inputs.contains(file))
    {
        match fs::remove_file(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            removed => removed.with_context(|| format!("cannot remove {}", file.display()))?,
        }
        removed_any = true;
    }
    if removed_any && current.is_empty() {
        // This fails, as it should, if the user keeps anything there.
        let _ = fs::remove_dir(folder.join(TRANSCRIPTS));
    }
    Ok(())
}
