//! Finds the program among a student's files, and puts it where the commands expect it.
//!
//! A slip in a name or a folder costs no marks where there is only one thing that it can mean.

mod files;
mod java;

use std::path::Path;

use self::files::{common_folder, enter, folder_matching, name_of, place};
use super::recipe::Recipe;
use crate::submissions::{Files, Refusal, has_extension};
use crate::task::CommandLine;

pub struct Commands {
    pub build: CommandLine,
    pub run: CommandLine,
}

/// Why no program can be built.
pub enum Unbuilt {
    Refused(Refusal),
    /// Several files may be the program, and the instructor must say which.
    Doubtful(String),
}

/// Rearranges the files, and tells the student in their notes.
pub fn arrange(files: &mut Files, recipe: &Recipe) -> Result<Commands, Unbuilt> {
    // A copy of the instructor's file is not the program, and gives way to the original.
    (files.contents)
        .retain(|path, _| !recipe.task.provided.keys().any(|name| path.ends_with(name)));
    if files.contents.is_empty() {
        let why = "the submission holds no file that can be used";
        return Err(Unbuilt::Refused(Refusal(why.to_owned())));
    }
    let (task, given) = (&recipe.task, recipe.given_source());
    let has_task_language =
        (files.contents.keys()).any(|path| recipe.is_in_task_language(path) != Some(false));
    // Of several names that the task allows, the student's has the ending of some file of theirs.
    let has_kind_of = |name: &&String| {
        let ending = name.rsplit('.').next().unwrap_or_default();
        files
            .contents
            .keys()
            .any(|path| has_extension(path, ending))
    };
    let is_there = |name: &&String| files.contents.keys().any(|path| path.ends_with(name));
    let names = || task.program.0.iter();
    let program = names()
        .find(is_there)
        .or(names().find(has_kind_of))
        .or(names().next())
        .cloned();
    let follows_task = recipe.given_build.is_none()
        && (recipe.given_run.is_none() || (given.is_none() && has_task_language));
    let mut plan = Commands {
        build: (recipe
            .given_build
            .as_ref()
            .or(follows_task.then_some(&task.build)))
        .cloned()
        .unwrap_or_default(),
        run: task.run.clone(),
    };
    let is_built = !plan.build.is_empty();
    if follows_task && is_built {
        // What was built on the student's machine must not stand in for what fails to build here.
        let is_made = |path: &Path, content: &[u8]| {
            let is_run = task.run.program() == Some(&format!("./{}", name_of(path)));
            (is_run && !content.starts_with(b"#!")) || has_extension(path, "class")
        };
        files
            .contents
            .retain(|path, content| !is_made(path, content));
    }
    let source = match given {
        None if follows_task => program.or(recipe.task_source.clone()),
        None if recipe.given_run.is_none() => program.or(recipe.source_in(&[&task.run])),
        given => given,
    };
    let main_class = recipe.main_class().filter(|(_, class)| {
        !task
            .provided
            .contains_key(Path::new(&format!("{class}.java")))
    });
    match (source, main_class) {
        (Some(source), Some((at, class))) if source == "*.java" && plan.build.starts("javac") => {
            let found = java::arrange(files, &class)?;
            plan.run = plan.run.spliced(at..at + 1, &[&found]);
            if found.contains('.') && !plan.build.words().any(|word| word == "-d") {
                let at = plan.build.program_index() + 1;
                plan.build = plan.build.spliced(at..at, &["-d", "."]);
            }
        }
        (Some(name), _) if !name.contains('*') => match place(files, &name) {
            Ok(()) => {}
            // The build may be what makes the file.
            Err(Unbuilt::Refused(_)) if is_built && !(follows_task && is_input(&name, recipe)) => {
                enter(files, &common_folder(files));
            }
            Err(refusal) => return Err(refusal),
        },
        (pattern, _) => {
            let folder = pattern.and_then(|pattern| folder_matching(files, &pattern));
            enter(files, &folder.unwrap_or_else(|| common_folder(files)));
        }
    }
    Ok(plan)
}

/// Whether the task's build starts from this file.
fn is_input(name: &str, recipe: &Recipe) -> bool {
    !recipe.task.program.0.is_empty() || recipe.task.build.words().any(|word| word == name)
}
