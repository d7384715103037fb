//! The readers, from bytes to entries.

mod declared;
mod json;
mod limits;
mod notations;
mod promises;
mod properties;
mod tables;
mod text;
mod toml;
mod whole_files;
mod workbooks;

use tiles::Diagnostic;

use super::{Expect, ReadOptions, Set, read_source};
use crate::table::load;

const SAMPLE: &str = "7 4 1/8 3 6/2 _ 5";
/// The prices `3 5 2 3 7 19 12 4` in order of appearance, by tile number.
const SAMPLE_PRICED: &str = "7 4 1/8 3 6/2 _ 5 $2 12 7 5 4 19 3 3";
const EASY: &str = "1 2 3/4 8 5/7 _ 6";

fn read_with(
    name: &str,
    bytes: impl AsRef<[u8]>,
    options: &ReadOptions,
) -> Result<Set, Diagnostic> {
    let encoding = super::entry::Form::of(options)?.encoding;
    let source = load(
        name,
        bytes.as_ref().to_vec(),
        options.sheet.as_deref(),
        encoding,
    )?;
    read_source(&source, options)
}

/// Options with these `--column` flags.
fn columns(pairs: &[(&str, &str)]) -> ReadOptions {
    ReadOptions {
        columns: pairs
            .iter()
            .map(|&(key, header)| (key.into(), header.into()))
            .collect(),
        ..ReadOptions::default()
    }
}

#[track_caller]
fn read(name: &str, bytes: impl AsRef<[u8]>) -> Set {
    match read_with(name, bytes, &ReadOptions::default()) {
        Ok(set) => set,
        Err(error) => panic!("{error}"),
    }
}

/// Why a file cannot be read at all.
#[track_caller]
fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    match read_with(name, bytes, &ReadOptions::default()) {
        Ok(set) => panic!("read as {:?}", boards(&set)),
        Err(error) => error.to_string(),
    }
}

/// Each entry's start and any prices but unit ones, or else its diagnostic.
fn boards(set: &Set) -> Vec<String> {
    let show = |entry: &super::Entry| match &entry.puzzle {
        Ok(puzzle) if puzzle.costs().by_tile().iter().all(|&price| price == 1) => {
            puzzle.start().to_string()
        }
        Ok(puzzle) => format!("{} ${}", puzzle.start(), puzzle.costs()),
        Err(invalid) => invalid.diagnostic.to_string(),
    };
    set.entries.iter().map(show).collect()
}

fn ids(set: &Set) -> Vec<&str> {
    set.entries.iter().map(|entry| entry.id.as_str()).collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}
