//! Finds a file among a student's, and moves files about.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Unbuilt;
use crate::programs::tokens::tokens;
use crate::submissions::{Files, Refusal, has_extension, is_version_of};

/// Makes `wanted` the path of the file that is meant by it.
pub fn place(files: &mut Files, wanted: &str) -> Result<(), Unbuilt> {
    let wanted = PathBuf::from(wanted);
    let found = find(files, &name_of(&wanted))?;
    let is_in_place = (found.parent().zip(wanted.parent())).is_some_and(|(a, b)| a.ends_with(b));
    let levels = if is_in_place { depth(&wanted) } else { 1 };
    let folder = found.ancestors().nth(levels).unwrap_or(Path::new(""));
    enter(files, folder);
    rename(files, found.strip_prefix(folder).unwrap_or(&found), &wanted);
    Ok(())
}

/// The file of that name, or else the only one of its kind that could be the program.
pub fn find(files: &mut Files, wanted: &str) -> Result<PathBuf, Unbuilt> {
    let paths = || files.contents.keys();
    let mut found: Vec<&PathBuf> =
        (paths().filter(|path| is_version_of(&name_of(path), wanted))).collect();
    found.sort_by_key(|path| (name_of(path) != wanted, depth(path)));
    let doubt = |found: &[&PathBuf]| {
        let names: Vec<_> = found
            .iter()
            .take(10)
            .map(|path| path.to_string_lossy())
            .collect();
        Unbuilt::Doubtful(format!("each of {} may be {wanted}", names.join(", ")))
    };
    if let [first, others @ ..] = &found[..] {
        // The very name, at the top of the submission, leaves no doubt.
        let is_exact = |path: &PathBuf| name_of(path) == wanted;
        let is_sure = is_exact(first)
            && (first.parent() == Some(&common_folder(files))
                || !others.iter().any(|it| is_exact(it)));
        if !is_sure
            && others
                .iter()
                .any(|other| files.contents[*other] != files.contents[*first])
        {
            return Err(doubt(&found));
        }
        let note = others.first().map(|other| {
            format!(
                "{} was graded, and not {}.",
                first.display(),
                other.display()
            )
        });
        let first = (*first).clone();
        files.notes.extend(note);
        return Ok(first);
    }
    let extension = wanted.rsplit('.').next().unwrap_or_default();
    // Notepad adds an ending that Windows then hides.
    let mut found: Vec<&PathBuf> = paths()
        .filter(|path| {
            has_extension(path, extension)
                || is_version_of(&name_of(path), &format!("{wanted}.txt"))
        })
        .collect();
    let is_numbered = |path: &&PathBuf| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem.trim_end_matches(|c: char| c.is_ascii_digit() || "_- ".contains(c));
        format!("{stem}.{extension}").eq_ignore_ascii_case(wanted)
    };
    if found.iter().any(is_numbered) {
        found.retain(is_numbered);
    }
    // Any Python file can be run, but a compiled program starts from its one `main`.
    if found.len() > 1 && extension != "py" {
        found.retain(|path| has_main(&text(files, path)));
    }
    match found[..] {
        [] => {}
        [only] => return Ok(only.clone()),
        _ => return Err(doubt(&found)),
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
    Err(Unbuilt::Refused(Refusal(format!(
        "there is no {wanted}, and no one file that could be it, among: {}{more}",
        names.join(", ")
    ))))
}

pub fn has_main(code: &str) -> bool {
    tokens(code).windows(2).any(|pair| pair == ["main", "("])
}

pub fn folder_matching(files: &Files, pattern: &str) -> Option<PathBuf> {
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
pub fn common_folder(files: &Files) -> PathBuf {
    let holds_all = |folder: &&Path| files.contents.keys().all(|path| path.starts_with(folder));
    let first = files.contents.keys().next();
    let folder = first.and_then(|path| path.ancestors().skip(1).find(holds_all));
    folder.map(Path::to_owned).unwrap_or_default()
}

/// Keeps only what is in `folder`, as the top of the submission.
pub fn enter(files: &mut Files, folder: &Path) {
    if depth(folder) > usize::from(has_extension(folder, "zip")) {
        let folder = folder.display();
        (files.notes).push(format!("The program was found in the folder {folder}."));
    }
    let inside =
        |(path, content): (PathBuf, _)| Some((path.strip_prefix(folder).ok()?.to_owned(), content));
    let contents: BTreeMap<_, _> = std::mem::take(&mut files.contents);
    files.contents = contents.into_iter().filter_map(inside).collect();
}

pub fn rename(files: &mut Files, from: &Path, to: &Path) {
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

pub fn depth(path: &Path) -> usize {
    path.components().count()
}

pub fn name_of(path: &Path) -> String {
    (path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
}

pub fn text(files: &Files, path: &Path) -> String {
    let content = files.contents.get(path).map_or(&[][..], Vec::as_slice);
    String::from_utf8_lossy(content).into_owned()
}
