//! Finds the program among a student's files, and puts it where the commands expect it.
//!
//! A slip in a name or a folder costs no marks where there is only one thing that it can mean.

mod java;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::tokens::tokens;
use super::{CommandLine, Recipe};
use crate::marking::submissions::{Files, Refusal, has_extension, is_version_of, split_version};
use crate::marking::task::Task;

pub struct Plan {
    pub build: CommandLine,
    pub run: CommandLine,
    /// The file that the build starts from, where that is known.
    main_file: Option<PathBuf>,
}

impl Plan {
    /// The files that make up the program. A spare copy that a C program never includes is not one.
    pub fn sources<'a>(&self, files: &'a Files) -> impl Iterator<Item = &'a [u8]> {
        let main = self
            .main_file
            .as_ref()
            .filter(|_| self.build.program() == Some("cc"));
        let only_main = main.filter(|_| {
            self.build
                .words()
                .filter(|word| word.contains(".c"))
                .count()
                == 1
        });
        let main = only_main.map(|path| (path.clone(), text(files, path)));
        let is_used = move |path: &Path| match &main {
            Some((main, code)) => path == main || code.contains(&format!("{}\"", path.display())),
            None => true,
        };
        let used = files.contents.iter().filter(move |(path, _)| is_used(path));
        used.map(|(_, content)| content.as_slice())
    }
}

/// Rearranges the files, and tells the student in their notes.
pub fn arrange(files: &mut Files, recipe: &Recipe) -> Result<Plan, Refusal> {
    if files.contents.is_empty() {
        return Err(Refusal(
            "the submission holds no file that can be used".to_owned(),
        ));
    }
    let named = recipe.named_source();
    let has_source = |extension| {
        files
            .contents
            .keys()
            .any(|path| has_extension(path, extension))
    };
    let builds_by_default = recipe.build.is_none()
        && (recipe.run.is_none() || (named.is_none() && has_source(recipe.task.extension())));
    let build = match &recipe.build {
        Some(build) => build.clone(),
        None if builds_by_default => recipe.default_build(),
        None => CommandLine::default(),
    };
    if builds_by_default {
        // What was built on the student's machine must not stand in for what fails to build here.
        (files.contents)
            .retain(|path, _| !path.ends_with("a.out") && !has_extension(path, "class"));
    }
    let (mut main_file, mut main_class) = (None, java::MAIN_CLASS.to_owned());
    match named {
        _ if builds_by_default && recipe.task == Task::Solver => main_class = java::arrange(files)?,
        _ if builds_by_default => main_file = Some(place(files, recipe.task.main_file())?),
        // The build may be what makes the file.
        Some(name) if !name.contains('*') => match place(files, &name) {
            Ok(path) => main_file = Some(path),
            Err(refusal) if build.program().is_none() => return Err(refusal),
            Err(_) => enter(files, &common_folder(files)),
        },
        pattern => {
            let folder = pattern.and_then(|pattern| folder_matching(files, &pattern));
            enter(files, &folder.unwrap_or_else(|| common_folder(files)));
        }
    }
    Ok(Plan {
        build,
        run: (recipe.run.clone()).unwrap_or_else(|| recipe.default_run(&main_class)),
        main_file,
    })
}

/// Makes `wanted` the path of the file that is meant by it.
fn place(files: &mut Files, wanted: &str) -> Result<PathBuf, Refusal> {
    let wanted = PathBuf::from(wanted);
    let found = find(files, &name_of(&wanted))?;
    let is_in_place = (found.parent().zip(wanted.parent())).is_some_and(|(a, b)| a.ends_with(b));
    let levels = if is_in_place { depth(&wanted) } else { 1 };
    let folder = found.ancestors().nth(levels).unwrap_or(Path::new(""));
    enter(files, folder);
    rename(files, found.strip_prefix(folder).unwrap_or(&found), &wanted);
    Ok(wanted)
}

/// The file of that name, or else the only one of its kind that could be the program.
fn find(files: &mut Files, wanted: &str) -> Result<PathBuf, Refusal> {
    let paths = || files.contents.keys();
    let mut found: Vec<&PathBuf> =
        (paths().filter(|path| is_version_of(&name_of(path), wanted))).collect();
    found.sort_by_key(|path| {
        let name = name_of(path);
        (
            depth(path),
            name != wanted,
            std::cmp::Reverse(split_version(&name).1),
        )
    });
    if let [first, others @ ..] = &found[..] {
        if let Some(other) = others.first() {
            let (first, other) = (first.display(), other.display());
            (files.notes).push(format!("{first} was graded, and not {other}."));
        }
        return Ok((*first).clone());
    }
    let extension = wanted.rsplit('.').next().unwrap_or_default();
    // Notepad adds an ending that Windows then hides.
    let mut found: Vec<&PathBuf> = paths()
        .filter(|path| {
            has_extension(path, extension)
                || is_version_of(&name_of(path), &format!("{wanted}.txt"))
        })
        .collect();
    if found.len() > 1 {
        found.retain(|path| has_main(&text(files, path)));
    }
    if let [only] = found[..] {
        return Ok(only.clone());
    }
    let names: Vec<_> = paths()
        .take(10)
        .map(|path| path.to_string_lossy())
        .collect();
    let more = if files.contents.len() > names.len() {
        ", …"
    } else {
        ""
    };
    Err(Refusal(format!(
        "there is no {wanted}, and no one file that could be it, among: {}{more}",
        names.join(", ")
    )))
}

fn has_main(code: &str) -> bool {
    tokens(code).windows(2).any(|pair| pair == ["main", "("])
}

fn folder_matching(files: &Files, pattern: &str) -> Option<PathBuf> {
    let levels = depth(Path::new(pattern));
    let pattern = glob::Pattern::new(pattern).ok()?;
    let folders = files.contents.keys().filter_map(|path| {
        let folder = path.ancestors().nth(levels)?;
        (pattern.matches_path(path.strip_prefix(folder).ok()?)).then_some(folder)
    });
    folders
        .min_by_key(|folder| depth(folder))
        .map(Path::to_owned)
}

/// The deepest folder that holds everything.
fn common_folder(files: &Files) -> PathBuf {
    let holds_all = |folder: &&Path| files.contents.keys().all(|path| path.starts_with(folder));
    let first = files.contents.keys().next();
    let folder = first.and_then(|path| path.ancestors().skip(1).find(holds_all));
    folder.map(Path::to_owned).unwrap_or_default()
}

/// Keeps only what is in `folder`, as the top of the submission.
fn enter(files: &mut Files, folder: &Path) {
    if depth(folder) > usize::from(has_extension(folder, "zip")) {
        let folder = folder.display();
        (files.notes).push(format!("The program was found in the folder {folder}."));
    }
    let inside =
        |(path, content): (PathBuf, _)| Some((path.strip_prefix(folder).ok()?.to_owned(), content));
    let contents: BTreeMap<_, _> = std::mem::take(&mut files.contents);
    files.contents = contents.into_iter().filter_map(inside).collect();
}

fn rename(files: &mut Files, from: &Path, to: &Path) {
    if from != to
        && let Some(content) = files.contents.remove(from)
    {
        files.contents.insert(to.to_owned(), content);
        let (from, to) = (from.display(), to.display());
        (files.notes).push(format!(
            "{from} should be named {to}, and was graded under that name."
        ));
    }
}

fn depth(path: &Path) -> usize {
    path.components().count()
}

fn name_of(path: &Path) -> String {
    (path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
}

fn text(files: &Files, path: &Path) -> String {
    let content = files.contents.get(path).map_or(&[][..], Vec::as_slice);
    String::from_utf8_lossy(content).into_owned()
}
