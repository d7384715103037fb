//! `--pattern`: each match of a regular expression is an entry, and its named groups are keys.

use regex::RegexBuilder;
use tiles::Diagnostic;
use tiles::diagnostic::{did_you_mean, quoted};

use crate::Source;
use crate::sets::Set;
use crate::sets::entry::{Builder, Defaults, Draft, Key};

pub fn read(source: &Source, pattern: &str, defaults: &Defaults) -> Result<Set, Diagnostic> {
    let example = "write it like 'setState (?<start>.*)'";
    let refuse =
        |fault: &str, fix: &str| Diagnostic::error(format!("--pattern {fault}")).with_fix(fix);
    let regex = RegexBuilder::new(pattern)
        .multi_line(true)
        .build()
        .map_err(|error| {
            let cause = error.to_string();
            refuse(
                &format!(
                    "is not a regular expression ({})",
                    cause.lines().last().unwrap_or_default()
                ),
                example,
            )
        })?;
    let key = |name: &str| {
        Key::named(name).ok_or_else(|| {
            let names = Key::ALL.map(Key::name);
            let fix =
                did_you_mean(name, names).unwrap_or(format!("the keys are {}", names.join(", ")));
            refuse(
                &format!("has a group {}, which is no key", quoted(name)),
                &fix,
            )
        })
    };
    let keys: Vec<Key> = regex
        .capture_names()
        .flatten()
        .map(key)
        .collect::<Result<_, _>>()?;
    if !keys.contains(&Key::Start) {
        return Err(refuse("has no group named start", example));
    }
    let mut builder = Builder::new(source, defaults);
    for found in regex.captures_iter(&source.text) {
        let mut draft = Draft::at(found.get_match().range());
        for &key in &keys {
            if let Some(value) = found
                .name(key.name())
                .filter(|value| !value.as_str().trim().is_empty())
            {
                let text = value.as_str();
                draft.set(
                    key,
                    if key.is_list() { text } else { text.trim() },
                    value.range(),
                );
            }
        }
        if !found.get_match().as_str().trim().is_empty() {
            builder.add(draft)?;
        }
    }
    if builder.entries().is_empty() {
        return Err(refuse("matches nothing in this file", example).in_file(&source.name));
    }
    builder.finish("the matches of --pattern")
}
