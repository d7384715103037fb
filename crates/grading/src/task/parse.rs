//! Reads a task file, and places each mistake in it.

use std::ops::Range;
use std::path::{Component, Path};

use formats::Source;
use serde::Deserialize;
use tiles::Diagnostic;
use tiles::diagnostic::{did_you_mean, quoted};
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::definition::Task;
use super::placeholder::{Placeholder, run_together};
use crate::answer::{Accept, Notation, Quantity};

const OF_A_PART: [&str; 5] = [
    "name",
    "points",
    "extra_credit",
    "all_or_nothing",
    "by_hand",
];

/// The parts, each with the task's keys under its own. A task with no parts is one part.
pub fn parse(source: &Source) -> Result<Vec<Task>, Diagnostic> {
    let locate = |error: &toml::de::Error, diagnostic| {
        source.locate(error.span().unwrap_or_default(), diagnostic)
    };
    let document = DeTable::parse(&source.text).map_err(|error| {
        let diagnostic = Diagnostic::error(format!("this is not valid TOML: {}", error.message()));
        let fix = if error.message().contains("escape") {
            "put a pattern in single quotes, where a backslash is itself"
        } else {
            "write key = \"text\", with plain quotes"
        };
        locate(&error, diagnostic.with_fix(fix))
    })?;
    let read = |table: &DeTable<'_>| {
        let document = Spanned::new(0..0, table.clone());
        Task::deserialize(Deserializer::from(document))
            .map_err(|error| locate(&error, explain(error.message())))
    };
    let fault = |table: &DeTable<'_>, keys: &[&str], message: &str| {
        source.locate(span_of(table, keys), explain(message))
    };
    let mut top = document.into_inner();
    // The first version of the format had this key. Parts that call the functions do its work.
    top.remove("functions");
    read(&top)?;
    if let Some(key) = OF_A_PART.into_iter().find(|key| top.contains_key(*key)) {
        return Err(fault(
            &top,
            &[key],
            "this is a key of a part; put it under a [[part]]",
        ));
    }
    let listed = top.remove("part");
    let own = listed
        .iter()
        .filter_map(|parts| parts.get_ref().as_array())
        .flatten();
    let own: Vec<_> = own
        .filter_map(|part| Some((part.span(), part.get_ref().as_table()?)))
        .collect();
    let mut parts: Vec<Task> = Vec::new();
    for at in 0..own.len().max(1) {
        let mut table = top.clone();
        if let Some((_, keys)) = own.get(at) {
            // A part runs a program, or calls a function, whichever the task does.
            for (key, other) in [("run", "call"), ("call", "run")] {
                if keys.contains_key(key) {
                    table.remove(other);
                }
            }
            lay_over(&mut table, keys);
        }
        let mut part = read(&table)?;
        let is_plain = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        let is_named = !part.name.is_empty()
            && part.name.chars().all(is_plain)
            && parts.iter().all(|it| it.name != part.name);
        if let Some((span, _)) = own.get(at).filter(|_| !is_named || !part.part.is_empty()) {
            let error =
                Diagnostic::error("a part needs a name of its own, and holds no other parts");
            return Err(source.locate(
                span.clone(),
                error.with_fix("give it a `name` of letters, digits, - and _"),
            ));
        }
        if let Some((keys, message)) = contradiction(&part).or_else(|| misfit(&part)) {
            return Err(fault(&table, &keys, &message));
        }
        part.output.from.0.retain(|name| name != "stdout");
        parts.push(part);
    }
    Ok(parts)
}

fn lay_over<'t>(table: &mut DeTable<'t>, keys: &DeTable<'t>) {
    for (key, value) in keys {
        let below = table.get_mut(key.get_ref().as_ref()).map(Spanned::get_mut);
        if let (Some(DeValue::Table(below)), DeValue::Table(above)) = (below, value.get_ref()) {
            lay_over(below, above);
        } else {
            table.remove(key.get_ref().as_ref());
            table.insert(key.clone(), value.clone());
        }
    }
}

/// Splits a message into its cause and its fix. The first word in backticks gets the caret.
fn explain(message: &str) -> Diagnostic {
    let mut named = message.split('`').skip(1).step_by(2);
    let culprit = named.next().unwrap_or_default();
    let unknown = |kind: &str, choices: Vec<&str>| {
        let fix = did_you_mean(culprit, choices.iter().copied())
            .unwrap_or_else(|| format!("use one of {}", choices.join(", ")));
        (format!("there is no {kind} {} here", quoted(culprit)), fix)
    };
    let is_general = [
        "build",
        "run",
        "program",
        "provide",
        "tools",
        "call",
        "sleep_per_command",
    ]
    .contains(&culprit);
    let (cause, fix) = if message.starts_with("unknown field") && is_general {
        (
            unknown("key", Vec::new()).0,
            "move it above the first [table]".to_owned(),
        )
    } else if message.starts_with("unknown field") {
        unknown("key", named.collect())
    } else if message.starts_with("unknown variant") {
        unknown("value", named.collect())
    } else {
        let usual = if message.ends_with("expected a string") {
            "write it as one text, in quotes"
        } else {
            "`puzzlebatch schema task` gives each key's form"
        };
        let (cause, fix) = message.split_once("; ").unwrap_or((message, usual));
        (cause.to_owned(), fix.to_owned())
    };
    let diagnostic = Diagnostic::error(cause).with_fix(fix);
    match culprit {
        "" => diagnostic,
        _ => diagnostic.blaming(culprit),
    }
}

/// Where the last of these nested keys stands.
fn span_of(mut table: &DeTable, keys: &[&str]) -> Range<usize> {
    let mut span = 0..0;
    for wanted in keys {
        if let Some((key, value)) = table.iter().find(|(key, _)| key.get_ref() == wanted) {
            span = key.span();
            table = value.get_ref().as_table().unwrap_or(table);
        }
    }
    span
}

/// A key whose value is well formed but cannot work, with the cause and the fix.
fn contradiction(task: &Task) -> Option<(Vec<&str>, String)> {
    let (input, output) = (&task.input, &task.output);
    let is_inside = |name: &str| {
        let mut parts = Path::new(name).components();
        let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        Path::new(name).file_name().is_some() && !name.contains('{') && parts.all(is_plain)
    };
    let has = |text: &str, wanted| Placeholder::all_in(text).any(|found| found == wanted);
    let is_typed = input.texts().any(|text| has(text, Placeholder::Script))
        || task.run.words().any(|word| has(&word, Placeholder::Script));
    let odd_file = (input.files.keys()).find(|name| !is_inside(name) || name.contains(['/', '\\']));
    let not_inside =
        "this is not a file in the program's folder; give a plain name, such as puzzle.txt";
    let (keys, message) = if let Some(name) = odd_file {
        (vec!["input", "files", name], not_inside)
    } else if output.from.0.iter().any(|name| !is_inside(name)) {
        (vec!["output", "from"], not_inside)
    } else if task.program.0.iter().any(|name| !is_inside(name)) {
        (vec!["program"], not_inside)
    } else if (task.build.words()).any(|word| Placeholder::all_in(&word).next().is_some()) {
        (
            vec!["build"],
            "a program is built once for all entries; use placeholders in run or [input]",
        )
    } else if input.frame().next().is_some() && input.stdin.is_none() && input.files.is_empty() {
        (
            vec![
                "input",
                if input.header.is_some() {
                    "header"
                } else {
                    "footer"
                },
            ],
            "there is no text for this to go with; add stdin or files, with the text for each entry",
        )
    } else if !(0.0..=60.0).contains(&task.sleep_per_command) {
        (
            vec!["sleep_per_command"],
            "no game sleeps for this long; give seconds from 0 to 60",
        )
    } else if let Some(key) = unseparated(task) {
        (
            vec!["input", key],
            "this would run straight into the next entry; end it with \\n",
        )
    } else if let Some(game) = &task.game {
        if let Some((key, message)) = game.mistake() {
            return Some((vec!["game", key], message));
        } else if !is_typed {
            (
                vec!["game"],
                "the game is never given its commands; add stdin = \"{script}\\n\" under [input]",
            )
        } else if output.lines.is_some() || output.path.is_some() {
            (
                vec!["output"],
                "a game's output is compared with [game]; keep only from under [output]",
            )
        } else {
            return None;
        }
    } else {
        return None;
    };
    Some((keys, message.to_owned()))
}

/// A key of a part, or of a value to judge, that does not go with the others.
fn misfit(task: &Task) -> Option<(Vec<&str>, String)> {
    let output = &task.output;
    let values = [
        output.equals.is_some(),
        output.same_as.is_some(),
        output.heuristic.is_some(),
    ];
    let faults: [(bool, &[&str], &str); 9] = [
        (
            task.points.is_some_and(|it| !(0.0..=1e9).contains(&it)),
            &["points"],
            "no part is worth this; give a number of points from 0 up",
        ),
        (
            task.call.is_some() && !task.run.is_empty(),
            &["call"],
            "`call` takes the place of run; keep one of the two",
        ),
        (
            task.call.is_some() && task.program.0.is_empty(),
            &["call"],
            "it is not known where the function is; add program = \"solver.py\"",
        ),
        (
            values.iter().filter(|it| **it).count() > 1,
            &["output"],
            "an output is judged in one way; keep one of equals, same_as and heuristic",
        ),
        (
            output.heuristic.is_some() && task.call.is_none(),
            &["output", "heuristic"],
            "a heuristic is tried on thousands of boards in one process; give it as a call",
        ),
        (
            output.at_least.is_some() && output.heuristic.is_none(),
            &["output", "at_least"],
            "this is for a heuristic; add heuristic = \"admissible\"",
        ),
        (
            output.at_least == Some(Quantity::Solvable),
            &["output", "at_least"],
            "this is no heuristic; write misplaced or manhattan",
        ),
        (
            output.search.is_some() && !output.counters.contains_key("expanded"),
            &["output", "search"],
            "there is no count to judge; add counters = { expanded = 'nodes: (\\d+)' }",
        ),
        (
            output.path == Some(Notation::None) && output.accept != Accept::Cheapest,
            &["output", "accept"],
            "a cost alone can only be the least; remove accept",
        ),
    ];
    let (_, keys, message) = faults.into_iter().find(|fault| fault.0 && !task.by_hand)?;
    Some((keys.to_vec(), message.to_owned()))
}

/// The key under `[input]` whose text has nothing between it and an entry's.
fn unseparated(task: &Task) -> Option<&'static str> {
    let input = &task.input;
    let stdin = input.stdin.iter().map(|text| ("stdin", text));
    let mut each = stdin.chain(input.files.values().map(|text| ("files", text)));
    each.find_map(|(key, text)| {
        if (input.header.as_ref()).is_some_and(|header| run_together(&header.0, &text.0)) {
            return Some("header");
        }
        (task.takes_many() && run_together(&text.0, &text.0)).then_some(key)
    })
}
