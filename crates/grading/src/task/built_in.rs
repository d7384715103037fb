//! The tasks that come with the program: `tasks/NAME.toml`, and its own files in `tasks/NAME/`.

use tiles::Diagnostic;
use tiles::diagnostic::{did_you_mean, quoted};

/// The path and the text of each file under `tasks/`.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/tasks.rs"));

pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    let mut names: Vec<_> = FILES
        .iter()
        .filter_map(|(path, _)| path.strip_suffix(".toml"))
        .collect();
    names.sort_unstable();
    names.into_iter()
}

/// The text of a built-in task's file.
pub fn built_in(name: &str) -> Result<&'static str, Diagnostic> {
    let found = FILES
        .iter()
        .find(|(path, _)| path.strip_suffix(".toml") == Some(name));
    found.map(|&(_, text)| text).ok_or_else(|| {
        let names = built_in_names().collect::<Vec<_>>().join(", ");
        let fix = did_you_mean(name, built_in_names())
            .unwrap_or_else(|| format!("the built-in tasks are {names}"));
        Diagnostic::error(format!("there is no task {}", quoted(name))).with_fix(fix)
    })
}

/// The drivers and the set that lie beside a built-in task, each with its path from there.
pub fn built_in_files(name: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES
        .iter()
        .filter_map(move |&(path, text)| Some((path.strip_prefix(name)?.strip_prefix('/')?, text)))
}
