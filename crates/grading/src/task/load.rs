//! Reads a task file, and places each mistake in it.

use std::ops::Range;
use std::path::{Component, Path};

use formats::{Source, read_text};
use tiles::Diagnostic;
use tiles::diagnostic::{did_you_mean, quoted};
use toml::de::DeTable;

use super::definition::Task;
use super::placeholder::{Placeholder, run_together};

/// The name and the text of each file in `tasks/`.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/tasks.rs"));

pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|&(name, _)| name)
}

/// The text of a built-in task's file.
pub fn built_in(name: &str) -> Result<&'static str, Diagnostic> {
    let found = BUILT_IN.iter().find(|(known, _)| *known == name);
    found.map(|&(_, text)| text).ok_or_else(|| {
        let names = built_in_names().collect::<Vec<_>>().join(", ");
        let fix = did_you_mean(name, built_in_names())
            .unwrap_or_else(|| format!("the built-in tasks are {names}"));
        Diagnostic::error(format!("there is no task {}", quoted(name))).with_fix(fix)
    })
}

/// The built-in task of that name, or else the task in that file.
pub fn load(name_or_path: &str) -> Result<Task, Diagnostic> {
    let path = Path::new(name_or_path);
    let mut source = match built_in(name_or_path) {
        Ok(text) => Source::decode(name_or_path, text.into())?,
        Err(error) if !path.is_file() && !name_or_path.contains(['.', '/']) => return Err(error),
        Err(_) => read_text(path)?,
    };
    // Text from a web page has these for spaces, and they would reach the programs unseen.
    source.text = source.text.replace('\u{a0}', " ");
    let mut task = parse(&source)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    for provided in &mut task.provide {
        *provided = folder.join(&provided);
    }
    name_or_path.clone_into(&mut task.name);
    Ok(task)
}

pub fn parse(source: &Source) -> Result<Task, Diagnostic> {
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
    let mut task: Task =
        toml::from_str(&source.text).map_err(|error| locate(&error, explain(error.message())))?;
    if let Some((keys, message)) = contradiction(&task) {
        return Err(source.locate(span_of(document.get_ref(), &keys), explain(&message)));
    }
    task.output.from.take_if(|name| name == "stdout");
    task.text.clone_from(&source.text);
    Ok(task)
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
        "functions",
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
    } else if output.from.as_ref().is_some_and(|name| !is_inside(name)) {
        (vec!["output", "from"], not_inside)
    } else if task.program.as_ref().is_some_and(|name| !is_inside(name)) {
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
