//! Finds the program among a student's files, and puts it where the commands expect it.
//!
//! A slip in a name or a folder costs no marks where there is only one thing that it can mean.

mod files;
mod java;

use std::path::{Path, PathBuf};

use self::files::{common_folder, enter, folder_matching, name_of, place, text};
use super::recipe::Recipe;
use crate::submissions::{Files, Refusal, has_extension};
use crate::task::CommandLine;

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
    // A copy of the instructor's file is not the program, and gives way to the original.
    (files.contents).retain(|path, _| !recipe.provided.keys().any(|name| path.ends_with(name)));
    if files.contents.is_empty() {
        return Err(Refusal(
            "the submission holds no file that can be used".to_owned(),
        ));
    }
    let (task, given) = (&recipe.task, recipe.given_source());
    let has_task_language = (recipe.task_extension()).is_none_or(|extension| {
        files
            .contents
            .keys()
            .any(|path| has_extension(path, extension))
    });
    let follows_task = recipe.given_build.is_none()
        && (recipe.given_run.is_none() || (given.is_none() && has_task_language));
    let mut plan = Plan {
        build: (recipe
            .given_build
            .as_ref()
            .or(follows_task.then_some(&task.build)))
        .cloned()
        .unwrap_or_default(),
        run: task.run.clone(),
        main_file: None,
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
    let named = match given {
        None if follows_task => task.program.clone().or(recipe.task_source.clone()),
        None if recipe.given_run.is_none() => {
            task.program.clone().or(recipe.source_in(&[&task.run]))
        }
        given => given,
    };
    let main_class = recipe.main_class().filter(|(_, class)| {
        !recipe
            .provided
            .contains_key(Path::new(&format!("{class}.java")))
    });
    match (named, main_class) {
        (Some(named), Some((at, class))) if named == "*.java" && plan.build.starts("javac") => {
            let found = java::arrange(files, &class)?;
            plan.run = plan.run.spliced(at..at + 1, &[&found]);
            if found.contains('.') && !plan.build.words().any(|word| word == "-d") {
                let at = plan.build.program_index() + 1;
                plan.build = plan.build.spliced(at..at, &["-d", "."]);
            }
        }
        (Some(name), _) if !name.contains('*') => match place(files, &name) {
            Ok(path) => plan.main_file = Some(path),
            // The build may be what makes the file.
            Err(_) if is_built && !(follows_task && is_input(&name, recipe)) => {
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
    recipe.task.program.is_some() || recipe.task.build.words().any(|word| word == name)
}
