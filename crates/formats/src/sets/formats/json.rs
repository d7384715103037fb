//! Sets in JSON: a table of objects, perhaps with a title and defaults beside it as in TOML.

use serde_json::value::RawValue;
use tiles::Diagnostic;
use tiles::characters::header_name;
use tiles::diagnostic::quoted;
use tiles::notation::{Width, read_board};

use super::table;
use crate::sets::Set;
use crate::sets::entry::{Defaults, Draft, Key};
use crate::table::json::{Member, cell, members, objects};
use crate::{Source, Table};

pub fn read(source: Source, defaults: &Defaults) -> Result<Set, Diagnostic> {
    let (mut title, mut stated, mut warnings) = (None, Draft::default(), Vec::new());
    for Member { key, value } in objects(&source)?.1 {
        let (name, locate) = (cell(key), |about| source.locate(source.span_of(key), about));
        match &*name {
            "title" => title = Some(cell(value).into_owned()),
            "defaults" => stated = defaults_in(&source, value)?,
            "$schema" => {}
            _ if key_named(&name).is_some() => {
                let cause = format!("{} stands outside the puzzles", quoted(&name));
                let fix = "put it in an object named defaults, or in each puzzle";
                return Err(locate(Diagnostic::error(cause).with_fix(fix)));
            }
            _ => {
                let cause = format!("the key {} is not used", quoted(&name));
                warnings.push(locate(Diagnostic::warning(cause)));
            }
        }
    }
    let defaults = defaults.under(stated, &source)?;
    let mut set = table::read(&Table::from_json(source)?, None, &defaults)?;
    set.warnings.splice(..0, warnings);
    Ok(Set { title, ..set })
}

/// A JSON list of boards as a board on each line. The rows of one board are never all boards.
pub fn boards_as_lines(source: &Source) -> Option<String> {
    let text = source.text.trim();
    if !text.starts_with('[') || source.is_sheet() {
        return None;
    }
    let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
    let is_board = |text: &str| read_board(text, Width::Unknown).is_ok();
    let mut lines = String::new();
    for item in &items {
        let board = cell(item.get());
        if item.get().starts_with(char::is_numeric) || !is_board(&board) {
            return None;
        }
        lines.push_str(&board.replace('\n', "/"));
        lines.push('\n');
    }
    Some(lines).filter(|lines| !lines.is_empty())
}

/// The key with this name, if it can have a default.
fn key_named(name: &str) -> Option<Key> {
    Key::from_header(&header_name(name)).filter(|key| key.has_default())
}

fn defaults_in<'a>(source: &Source, object: &'a str) -> Result<Draft<'a>, Diagnostic> {
    let mut draft = Draft::at(source.span_of(object));
    for Member { key, value } in members(source, object)? {
        let known = key_named(&cell(key)).ok_or_else(|| {
            let error = Diagnostic::error(format!("{} cannot have a default", quoted(&cell(key))));
            source.locate(
                source.span_of(key),
                error.with_fix("remove it, or correct its name"),
            )
        })?;
        if value != "null" {
            draft.set(known, cell(value), source.span_of(value));
        }
    }
    Ok(draft)
}
