//! Sets in JSON: a table of objects, perhaps with a title and defaults beside it as in TOML.

use serde_json::value::RawValue;
use tiles::Diagnostic;
use tiles::characters::header_name;
use tiles::diagnostic::quoted;
use tiles::notation::numbers_in;

use super::table;
use crate::Source;
use crate::sets::Set;
use crate::sets::entry::{Builder, Defaults, Draft, Key, names_no_order};
use crate::table::json::{Member, cell, members, objects};

pub fn read(source: &Source, defaults: &Defaults) -> Result<Set, Diagnostic> {
    let (mut title, mut stated) = (None, Draft::default());
    for Member { key, value } in objects(source)?.1 {
        let (name, text) = (cell(key), cell(value));
        let is_list = numbers_in(&text) > 2 && !text.contains(char::is_alphabetic);
        let may_count =
            is_list || defaults.form.is_board(&text) || names_no_order(&header_name(&name));
        match &*name {
            "title" => title = Some(text.into_owned()),
            "defaults" => stated = defaults_in(source, value)?,
            _ if may_count || key_named(&name).is_some() => {
                let error = Diagnostic::error(format!("{} stands outside the puzzles", quoted(&name)))
                    .with_fix("put it in an object named defaults, under a key such as goal or tile_costs, or remove it");
                return Err(source.locate(source.span_of(key), error));
            }
            _ => {}
        }
    }
    let set = table::read(source, None, &defaults.under(stated, source)?)?;
    Ok(Set { title, ..set })
}

/// Reads a JSON list of nothing but boards. The rows of one board are never all boards.
pub fn read_boards(source: &Source, defaults: &Defaults) -> Option<Result<Set, Diagnostic>> {
    let items: Vec<&RawValue> = serde_json::from_str(&source.text).ok()?;
    let is_board = |item: &&RawValue| {
        item.get().starts_with(['[', '"']) && defaults.form.is_board(&cell(item.get()))
    };
    if items.is_empty() || !items.iter().all(is_board) {
        return None;
    }
    let mut builder = Builder::new(source, defaults);
    let added = items.iter().try_for_each(|item| {
        let mut draft = Draft::at(source.span_of(item.get()));
        draft.set(Key::Start, cell(item.get()), draft.span.clone());
        builder.add(draft)
    });
    Some(added.and_then(|()| builder.finish("a JSON list of boards")))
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
