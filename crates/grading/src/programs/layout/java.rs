//! Java ties a file's name to its class, and a class's name to its package.

use std::path::{Path, PathBuf};

use super::Unbuilt;
use super::files::{depth, enter, find, has_main, name_of, rename, text};
use crate::programs::tokens::tokens;
use crate::submissions::{Files, has_extension, is_version_of};

/// Brings the program's folder to the top, and returns the class to run for the `wanted` one.
pub fn arrange(files: &mut Files, wanted: &str) -> Result<String, Unbuilt> {
    let wanted_file = format!("{wanted}.java");
    let declared = |path: &Path| Declared::by(&text(files, path));
    let sources = || (files.contents.keys()).filter(|path| has_extension(path, "java"));
    // Several files may each have a `main` to try them with.
    let mut declaring =
        sources().filter(|path| declared(path).classes.iter().any(|name| name == wanted));
    let by_class = declaring
        .next()
        .filter(|_| declaring.next().is_none())
        .cloned();
    let main = find(files, &wanted_file).or_else(|unbuilt| by_class.ok_or(unbuilt))?;
    enter(files, main.parent().unwrap_or(Path::new("")));

    let main = PathBuf::from(name_of(&main));
    let code = text(files, &main);
    let Declared {
        package,
        public,
        classes,
    } = Declared::by(&code);
    let class = match public.as_ref().or(classes.first()) {
        Some(class) if has_main(&code) && !classes.iter().any(|name| name == wanted) => class,
        _ => wanted,
    };
    if public.is_some()
        || !has_extension(&main, "java")
        || is_version_of(&name_of(&main), &wanted_file)
    {
        let name = format!("{}.java", public.as_deref().unwrap_or(wanted));
        rename(files, &main, Path::new(&name));
    }
    name_copies_for_their_classes(files);
    let class = package + class;
    if class != wanted {
        files.notes.push(format!(
            "The main class should be {wanted}, in no package. It is {class}, and was run as that."
        ));
    }
    Ok(class)
}

/// `Node-1.java` becomes `Node.java`, or gives way to it: javac would reject it either way.
fn name_copies_for_their_classes(files: &mut Files) {
    let is_source = |path: &&PathBuf| depth(path) == 1 && has_extension(path, "java");
    let sources: Vec<PathBuf> = files.contents.keys().filter(is_source).cloned().collect();
    for path in sources.iter().rev() {
        let Some(class) = Declared::by(&text(files, path)).public else {
            continue;
        };
        let (name, proper) = (name_of(path), format!("{class}.java"));
        if name == proper || !is_version_of(&name, &proper) {
            continue;
        }
        if files.contents.contains_key(Path::new(&proper)) {
            files.contents.remove(path);
            (files.notes).push(format!("{name} was left out, as a copy of {proper}."));
        } else {
            rename(files, path, Path::new(&proper));
        }
    }
}

/// What a file declares at its top level.
#[derive(Default)]
struct Declared {
    /// With its final dot, or empty.
    package: String,
    public: Option<String>,
    classes: Vec<String>,
}

impl Declared {
    fn by(code: &str) -> Self {
        let tokens = tokens(code);
        let is_name = |token: &str| token.starts_with(|c: char| c.is_alphabetic() || c == '_');
        let mut declared = Self::default();
        if let ["package", rest @ ..] = &tokens[..] {
            let path = rest
                .iter()
                .take_while(|&&token| is_name(token) || token == ".");
            declared.package = path.copied().chain(["."]).collect();
        }
        let (mut depth, mut is_public) = (0_usize, false);
        for pair in tokens.windows(2) {
            match *pair {
                ["{", _] => depth += 1,
                ["}", _] => depth = depth.saturating_sub(1),
                ["public", _] if depth == 0 => is_public = true,
                ["class" | "interface" | "enum" | "record", name]
                    if depth == 0 && is_name(name) =>
                {
                    if std::mem::take(&mut is_public) {
                        declared.public = Some(name.to_owned());
                    }
                    declared.classes.push(name.to_owned());
                }
                _ => {}
            }
        }
        declared
    }
}
