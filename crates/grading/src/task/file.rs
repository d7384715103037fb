//! A task's file with all that it names, ready for marking.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use formats::{Source, read_text};
use tiles::Diagnostic;
use tiles::diagnostic::{did_you_mean, quoted};

use super::built_in::{built_in, built_in_files};
use super::definition::Task;
use super::parse::parse;

/// Files by their relative paths.
pub type Contents = BTreeMap<PathBuf, Vec<u8>>;

#[derive(Clone, Debug)]
pub struct TaskFile {
    /// A built-in task's name, or the file's path. It is empty where no task is given.
    pub name: String,
    pub text: String,
    /// A task with no parts is one part, which has no name.
    pub parts: Vec<Task>,
    /// The files that it names, as they would lie beside it.
    pub beside: Contents,
    /// Where the instructor's own solutions are.
    pub references: Vec<PathBuf>,
}

impl Default for TaskFile {
    fn default() -> Self {
        Self {
            name: String::new(),
            text: String::new(),
            parts: vec![Task::default()],
            beside: Contents::new(),
            references: Vec::new(),
        }
    }
}

pub fn is_built_in(name: &Path) -> bool {
    built_in(&name.to_string_lossy()).is_ok()
}

/// The built-in task of that name, or else the task in that file.
pub fn load(path: &Path) -> anyhow::Result<TaskFile> {
    let name = path.to_string_lossy().into_owned();
    let mut source = match built_in(&name) {
        Ok(text) => Source::decode(&name, text.into())?,
        Err(error) if !path.is_file() && !name.contains(['.', '/']) => bail!(error),
        Err(_) => read_text(path)?,
    };
    // Text from a web page has these for spaces, and they would reach the programs unseen.
    source.text = source.text.replace('\u{a0}', " ");
    let mut file = TaskFile {
        name,
        parts: Vec::new(),
        ..TaskFile::default()
    };
    for mut part in parse(&source)? {
        for named in &part.provide {
            part.provided.extend(file.read_beside(named, &source)?);
        }
        if let Some(named) = &part.output.same_as {
            let inside = |(path, bytes): (PathBuf, _)| {
                let inner: PathBuf = path.iter().skip(1).collect();
                (
                    if inner.as_os_str().is_empty() {
                        path
                    } else {
                        inner
                    },
                    bytes,
                )
            };
            part.reference = file
                .read_beside(named, &source)?
                .into_iter()
                .map(inside)
                .collect();
            file.references.push(path.with_file_name("").join(named));
        }
        file.parts.push(part);
    }
    file.text = source.text;
    Ok(file)
}

impl TaskFile {
    /// A file keeps its name, and a folder its name and all that it holds.
    fn read_beside(&mut self, named: &Path, source: &Source) -> anyhow::Result<Contents> {
        let (task, name) = (Path::new(&self.name), named.file_name().unwrap_or_default());
        // In the copy that a folder of marks keeps, everything lies right beside the task.
        let places = [named, name.as_ref()].map(|path| task.with_file_name("").join(path));
        let own = built_in_files(&self.name).filter(|(path, _)| Path::new(path).starts_with(named));
        let mut contents: Contents = own.map(|(path, text)| (path.into(), text.into())).collect();
        match places
            .iter()
            .find(|place| !name.is_empty() && place.exists())
        {
            _ if !contents.is_empty() => {}
            Some(place) => {
                for entry in walkdir::WalkDir::new(place).follow_links(true) {
                    let file = entry?.into_path();
                    if file.is_file() && !file.iter().any(|part| part == "__pycache__") {
                        let bytes = std::fs::read(&file)
                            .with_context(|| format!("cannot read {}", file.display()))?;
                        contents.insert(
                            [name]
                                .into_iter()
                                .chain(file.strip_prefix(place)?)
                                .collect(),
                            bytes,
                        );
                    }
                }
            }
            None => {
                let written = format!("{}", named.display());
                let at = ['"', '\'']
                    .iter()
                    .find_map(|quote| source.text.find(&format!("{quote}{written}{quote}")))
                    .map_or(0, |at| at + 1);
                let error = Diagnostic::error(format!("there is no file {}", places[0].display()))
                    .with_fix("name a file or a folder, from where the task's file lies");
                bail!(source.locate(at..at + written.len(), error));
            }
        }
        self.beside.extend(contents.clone());
        Ok(contents)
    }

    pub fn has_parts(&self) -> bool {
        !self.parts[0].name.is_empty()
    }

    /// Keeps the parts that `--part` names, in the task's order.
    pub fn select(&mut self, names: &[String]) -> anyhow::Result<()> {
        let known = || self.parts.iter().map(|part| part.name.as_str());
        if let Some(name) = names
            .iter()
            .find(|name| name.is_empty() || !known().any(|known| known == *name))
        {
            let listed = || format!("its parts are {}", known().collect::<Vec<_>>().join(", "));
            let fix = if self.has_parts() {
                did_you_mean(name, known()).unwrap_or_else(listed)
            } else {
                "leave out --part".to_owned()
            };
            bail!(
                Diagnostic::error(format!("the task has no part {}", quoted(name))).with_fix(fix)
            );
        }
        self.parts
            .retain(|part| names.is_empty() || names.contains(&part.name));
        Ok(())
    }
}
