//! JSON as a table: a row for each object, under a header of their keys.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use tiles::Diagnostic;
use tiles::diagnostic::quoted;

use super::grid::{Grid, RowStart};
use crate::{Source, limits};

/// What stands between the items of a list, of a list of lists, and of a list of those. A deeper list
/// stays as it is written, so nesting costs neither stack nor time.
const JOINTS: [&str; 3] = [" ", "/", "\n"];

/// A key and its value, as they are written in the source.
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

/// Whether the text starts with an object or a list of objects. `{1, 2, 3, 0}` is neither.
pub fn is_json(source: &Source) -> bool {
    let text = body(source);
    let object = text.strip_prefix('[').map_or(text, str::trim_start);
    let is_keyed = |inside: &str| {
        let key = inside.trim_start().strip_prefix(['"', '\'']);
        let after = key.and_then(|key| key.split_once(['"', '\'']));
        after.is_some_and(|(_, after)| after.trim_start().starts_with(':'))
    };
    !source.is_sheet() && object.strip_prefix('{').is_some_and(is_keyed)
}

/// The text without the comment lines, or the commented-out fence, before and after it.
fn body(source: &Source) -> &str {
    let is_comment = |line: &str| line.starts_with('#') || line.starts_with("//");
    let mut text = source.text.trim();
    while let Some((_, rest)) = text.split_once('\n').filter(|(line, _)| is_comment(line)) {
        text = rest.trim_start();
    }
    while let Some((rest, _)) = text.rsplit_once('\n').filter(|(_, line)| is_comment(line)) {
        text = rest.trim_end();
    }
    text
}

/// The objects that are rows and, if one object holds their list, its other members.
pub fn objects(source: &Source) -> Result<(Vec<&str>, Vec<Member<'_>>), Diagnostic> {
    let values = serde_json::Deserializer::from_str(body(source)).into_iter::<&RawValue>();
    let values: Result<Vec<&str>, _> = values.map(|value| value.map(RawValue::get)).collect();
    let values = values.map_err(|error| syntax(source, &error))?;
    let [only] = values[..] else {
        return Ok((values, Vec::new()));
    };
    if only.starts_with('[') {
        return Ok((items(only), Vec::new()));
    }
    let holds_objects = |member: &Member| {
        (member.value.strip_prefix('[')).is_some_and(|list| list.trim_start().starts_with('{'))
    };
    let (lists, others): (Vec<_>, Vec<_>) =
        members(source, only)?.into_iter().partition(holds_objects);
    let is_lines = [".jsonl", ".ndjson"]
        .iter()
        .any(|end| source.name.ends_with(end));
    match lists[..] {
        [list] if !is_lines => Ok((items(list.value), others)),
        [one, other, ..] if !is_lines => {
            let (one, key) = (quoted(&cell(one.key)), quoted(&cell(other.key)));
            let error = Diagnostic::error(format!("both {one} and {key} are lists of objects"));
            Err(source.locate(
                source.span_of(other.key),
                error.with_fix("keep one list in a file"),
            ))
        }
        _ => Ok((values, Vec::new())),
    }
}

pub(super) fn split(
    source: &Source,
    objects: &[&str],
    most_cells: usize,
) -> Result<Grid, Diagnostic> {
    let (mut grid, mut columns, mut keys) = (Grid::default(), FxHashMap::default(), Vec::new());
    let mut row: Vec<Option<&str>> = Vec::new();
    let push = |grid: &mut Grid, value: &str| match cell(value) {
        Cow::Borrowed(text) => grid.push(source.span_of(text), None),
        Cow::Owned(text) => grid.push(source.span_of(value), Some(text)),
    };
    for &object in objects {
        row.clear();
        for Member { key, value } in members(source, object)? {
            let column = *columns.entry(cell(key)).or_insert(keys.len());
            if column == keys.len() {
                keys.push(key);
            }
            row.resize(row.len().max(column + 1), None);
            if row[column].replace(value).is_some() {
                let error =
                    Diagnostic::error(format!("the key {} is repeated", quoted(&cell(key))));
                return Err(
                    source.locate(source.span_of(key), error.with_fix("keep one of the two"))
                );
            }
        }
        let (first, Range { start, .. }) = (grid.cells.len(), source.span_of(object));
        for value in &row {
            match value {
                Some(value) => push(&mut grid, value),
                None => grid.push(start..start, None),
            }
        }
        // Otherwise a small file of ever new keys would make a huge table.
        if grid.cells.len() > 4 * source.text.len() {
            let error = Diagnostic::error("the objects share too few keys to make a table");
            return Err(source.locate(start..start + 1, error.with_fix("give them the same keys")));
        }
        grid.end_row(&source.text, first, source.line_of(start));
        limits::check(grid.cells.len(), most_cells, "cells", &source.name)?;
    }
    // The header is known last, and stands first.
    let body = grid.cells.len();
    for key in &keys {
        push(&mut grid, key);
    }
    grid.cells.rotate_left(body);
    for row in &mut grid.rows {
        row.cell += keys.len() as u32;
    }
    if let Some(first) = keys.first() {
        let line = source.line_of(source.span_of(first).start) as u32;
        grid.rows.insert(0, RowStart { cell: 0, line });
    }
    Ok(grid)
}

/// The members of an object in `source`, in their order.
pub fn members<'a>(source: &Source, object: &'a str) -> Result<Vec<Member<'a>>, Diagnostic> {
    let Members(members) = serde_json::from_str(object).map_err(|_| {
        let error = Diagnostic::error("this is not a JSON object")
            .with_fix("write each row as an object, with a key for each value");
        source.locate(source.span_of(object), error)
    })?;
    Ok(members)
}

/// A value as the text of a cell. `null` is empty, and an object stays as it is written.
pub fn cell(value: &str) -> Cow<'_, str> {
    match value.as_bytes()[0] {
        b'"' if !value.contains('\\') => value[1..value.len() - 1].into(),
        b'"' => serde_json::from_str(value).map_or(value.into(), Cow::Owned),
        b'n' => value[..0].into(),
        b'[' => joined(value, JOINTS.len()).map_or(value.into(), |(text, _)| text.into()),
        b'0'..=b'9' if value.contains(['e', 'E']) => match value.parse::<f64>() {
            Ok(number) if (1e-9..1e6).contains(&number) => number.to_string().into(),
            _ => value.into(),
        },
        _ => value.into(),
    }
}

/// A list's items as one text, and how deep the list is. `None` if it is empty or deeper than `most`.
fn joined(list: &str, most: usize) -> Option<(String, usize)> {
    let (mut texts, mut depth) = (Vec::new(), 1);
    for item in items(list) {
        texts.push(if item.starts_with('[') {
            let (text, inner) = joined(item, Some(most - 1).filter(|&most| most > 0)?)?;
            depth = depth.max(inner + 1);
            text.into()
        } else {
            // An empty item must keep its place.
            Some(cell(item))
                .filter(|text| !text.trim().is_empty())
                .unwrap_or("_".into())
        });
    }
    let has_phrases = depth == 1 && texts.iter().any(|text| text.contains(' '));
    let joint = if has_phrases { "\n" } else { JOINTS[depth - 1] };
    (!texts.is_empty()).then(|| (texts.join(joint), depth))
}

/// The items of a list that is known to be valid.
fn items(list: &str) -> Vec<&str> {
    let items: Vec<&RawValue> = serde_json::from_str(list).unwrap_or_default();
    items.into_iter().map(RawValue::get).collect()
}

fn syntax(source: &Source, error: &serde_json::Error) -> Diagnostic {
    let (span, lines) = (
        source.span_of(body(source)),
        body(source).split_inclusive('\n'),
    );
    let line: usize = lines
        .take(error.line().saturating_sub(1))
        .map(str::len)
        .sum();
    let at = (span.start + line + error.column()).min(span.end);
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let error = Diagnostic::error(format!("this is not valid JSON: {cause}"));
    source.locate(at.saturating_sub(1)..at, error)
}

/// `serde_json`'s own maps lose the order of keys, their places, and a key that is repeated.
struct Members<'a>(Vec<Member<'a>>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            let (key, value) = (key.get(), value.get());
            self.0.push(Member { key, value });
        }
        Ok(self)
    }
}
