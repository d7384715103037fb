//! A path and what the user says about it, to a set.

use std::path::Path;

use rustc_hash::FxHashSet;
use tiles::diagnostic::{counted, did_you_mean, quoted};
use tiles::notation::directions_of_tiles;
use tiles::{Diagnostic, NamedGoal, Puzzle};

use super::entry::{Defaults, Form, Key, column_flag};
use super::formats::{read_file, read_folder};
use super::{Expect, ReadOptions, Set};
use crate::Source;
use crate::source::{file_name, is_stdin, read_bytes, stem};
use crate::table::load;

/// Reads a set from a file, a folder of files, or standard input for `-`.
pub fn read_set(path: &Path, options: &ReadOptions) -> Result<Set, Diagnostic> {
    if !is_stdin(path) && path.is_dir() {
        return read_with(Form::of(options)?, |defaults| read_folder(path, defaults));
    }
    let mut set = read_source(&load_set(path, options)?, options)?;
    set.sources
        .splice(..0, (!is_stdin(path)).then(|| path.to_owned()));
    Ok(set)
}

/// The text of a set's file, or of its sheet.
pub fn load_set(path: &Path, options: &ReadOptions) -> Result<Source, Diagnostic> {
    let (encoding, bytes) = (Form::of(options)?.encoding, read_bytes(path)?);
    let encoding =
        encoding.filter(|_| !options.is_beside_answers || str::from_utf8(&bytes).is_err());
    load(&file_name(path), bytes, options.sheet.as_deref(), encoding)
}

/// Reads a set from the text that [`load_set`] gave.
pub fn read_source(source: &Source, options: &ReadOptions) -> Result<Set, Diagnostic> {
    read_with(Form::of(options)?, |defaults| read_file(source, defaults))
}

/// The same, but an invalid entry is an error at once. Advice tries its suggestions this way.
pub fn read_without_fault(source: &Source, options: &ReadOptions) -> Result<Set, Diagnostic> {
    read_with(Form::of(options)?.strict(), |defaults| {
        read_file(source, defaults)
    })
}

pub(super) fn read_with(
    mut form: Form,
    read: impl FnOnce(&Defaults) -> Result<Set, Diagnostic>,
) -> Result<Set, Diagnostic> {
    if let Some(file) = &form.options.goal_file {
        form.options.goal =
            Some(goal_in(file, &form.options).map_err(|error| error.within("--goal-file"))?);
    }
    let (options, mut set) = (&form.options, read(&Defaults::of(&form)?)?);
    let name = set.name.clone();
    if set.sources.is_empty() {
        set.name = stem(&name);
    }
    check_flags_are_used(&set, &form)
        .and_then(|()| check_goal_is_meant(&set, &form))
        .map_err(|error| error.in_file(&name))?;
    // Each script was one string until now, so that a set past the limit took little memory.
    for entry in &mut set.entries {
        let Some(script) = &mut entry.script else {
            continue;
        };
        *script = script[0].split_whitespace().map(str::to_owned).collect();
        if let (true, Ok(puzzle)) = (options.scripts_name_tiles, &entry.puzzle) {
            directions_of_tiles(script, puzzle.start());
        }
    }
    if let Some(ids) = &options.only {
        keep_only(&mut set, ids).map_err(|error| error.in_file(&name))?;
    }
    set.sources.extend(options.goal_file.clone());
    let declared = [
        ("blank", options.blank.as_deref()),
        (
            "goal",
            options.goal_file.as_ref().and(options.goal.as_deref()),
        ),
        ("commas", options.decimal_comma.then_some("decimal")),
        (
            "scripts",
            options.scripts_name_tiles.then_some("the tiles to slide"),
        ),
    ];
    set.reading
        .extend(declared.map(|(label, value)| (label, value.unwrap_or_default().to_owned())));
    Ok(set)
}

/// The one board of a file, whose blank, size and encoding are declared as the set's are.
fn goal_in(file: &Path, options: &ReadOptions) -> Result<String, Diagnostic> {
    let options = ReadOptions {
        size: options.size.clone(),
        blank: options.blank.clone(),
        encoding: options.encoding.clone(),
        ..ReadOptions::default()
    };
    let set = read_file(
        &load_set(file, &options)?,
        &Defaults::of(&Form::of(&options)?.strict())?,
    )?;
    match set.puzzles().collect::<Vec<_>>()[..] {
        [only] => Ok(only.start().to_string()),
        ref all => Err(Diagnostic::error(format!(
            "there are {} boards, and a goal is one",
            all.len()
        ))
        .in_file(&file_name(file))),
    }
}

/// A flag that changes no entry was meant to, so the results would not be those that were asked for.
fn check_flags_are_used(set: &Set, form: &Form) -> Result<(), Diagnostic> {
    let (options, seen) = (&form.options, &form.seen);
    let unused = |flag: &str, keys: &[Key]| {
        let own = set.headers.iter().filter(|(key, _)| keys.contains(key));
        let mut flags: Vec<String> = own.map(|(_, it)| column_flag("skip", it)).collect();
        flags.dedup();
        if flags.is_empty() {
            flags.extend(keys.iter().map(|key| column_flag("skip", key.name())));
        }
        let fix = format!(
            "to use it in their place, add `{}`; or leave it out",
            flags.join(" ")
        );
        let cause = format!("no entry uses {flag}, since the set gives each its own");
        Err(Diagnostic::error(cause).with_fix(fix))
    };
    if set.puzzles().next().is_none() {
        Ok(())
    } else if options.goal.is_some() && !seen.uses_goal_flag.get() {
        unused(
            options
                .goal_file
                .as_ref()
                .map_or("--goal", |_| "--goal-file"),
            &[Key::Goal],
        )
    } else if options.tile_costs.is_some() && !seen.uses_costs_flag.get() {
        unused("--tile-costs", &[Key::Costs, Key::TileCosts])
    } else if let Some(blank) = options
        .blank
        .as_ref()
        .filter(|_| !seen.uses_blank_flag.get())
    {
        let cause = format!(
            "no entry uses --blank {}, since each board has another blank",
            quoted(blank)
        );
        Err(Diagnostic::error(cause)
            .with_fix("give the symbol that the boards have, or leave it out"))
    } else {
        Ok(())
    }
}

/// The default goal does not stand if the expected costs rule it out and allow another.
fn check_goal_is_meant(set: &Set, form: &Form) -> Result<(), Diagnostic> {
    let expected = || {
        set.entries
            .iter()
            .filter_map(|entry| Some((entry.puzzle.as_ref().ok()?, entry.expect?)))
    };
    let is_too_low = |(puzzle, expect): (&Puzzle, Expect)| matches!(expect, Expect::Cost(cost) if !(0..2).any(|more| Expect::Cost(cost.saturating_add(more)).is_possible(puzzle)));
    let fits = |goal: &NamedGoal| {
        expected().all(|(puzzle, expect)| {
            let other = Puzzle::new(
                puzzle.start().clone(),
                goal.board(puzzle.shape()),
                puzzle.costs().clone(),
            );
            expect.is_possible(&other)
        })
    };
    let is_in_doubt = !form.seen.states_goal.get() && expected().nth(1).is_some();
    match NamedGoal::ALL
        .into_iter()
        .skip(1)
        .find(|goal| is_in_doubt && fits(goal))
    {
        Some(goal) if expected().any(is_too_low) => {
            let name = goal.name();
            let cause = format!(
                "the set names no goal, and its expected costs fit {name} but not blank-last"
            );
            Err(Diagnostic::error(cause).with_fix(format!(
                "say which is meant: `--goal {name}` or `--goal blank-last`"
            )))
        }
        _ => Ok(()),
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
