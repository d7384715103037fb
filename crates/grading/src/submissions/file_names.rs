//! What a file's own name says of it.

use std::path::Path;

pub fn has_extension(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn is_unreadable_archive(path: &Path) -> bool {
    (["rar", "7z", "tar", "gz", "tgz", "xz"].iter()).any(|kind| has_extension(path, kind))
}

/// An archive can hold names that no folder can.
pub fn is_bad_name(error: &std::io::Error) -> bool {
    use std::io::ErrorKind::{AlreadyExists, InvalidFilename, IsADirectory, NotADirectory};
    matches!(
        error.kind(),
        AlreadyExists | InvalidFilename | IsADirectory | NotADirectory
    )
}

/// What file managers, editors and version control leave in a folder.
pub fn is_litter(name: &str) -> bool {
    const LITTER: &str = "__MACOSX .DS_Store Thumbs.db desktop.ini .git .svn .idea .vs .vscode \
        .history .metadata .venv __pycache__ .ipynb_checkpoints";
    name.starts_with("._")
        || name.starts_with("~$")
        || name.ends_with('~')
        || LITTER
            .split_whitespace()
            .any(|litter| litter.eq_ignore_ascii_case(name))
}

/// Splits off what Canvas (`puzzle-2.c`) or a browser (`puzzle (2).c`) adds to a name that it has
/// seen before. A name with no such suffix is version 0.
pub fn split_version(name: &str) -> (String, u32) {
    let (mut name, mut version) = (name.to_owned(), None);
    while let Some((plain, number)) = split_suffix(&name) {
        name = plain;
        version = version.or(Some(number));
    }
    (name, version.unwrap_or(0))
}

/// The name without its last such suffix, and the suffix's number.
pub fn split_suffix(name: &str) -> Option<(String, u32)> {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let in_brackets = (stem.strip_suffix(')')).and_then(|stem| stem.rsplit_once('('));
    let (base, number) = in_brackets.or_else(|| stem.rsplit_once('-'))?;
    let is_number = number.len() < 4 && number.bytes().all(|byte| byte.is_ascii_digit());
    let number = number
        .parse()
        .ok()
        .filter(|_| is_number && !base.is_empty())?;
    Some((format!("{}{extension}", base.trim_end()), number))
}

/// Whether `name` is `wanted`, but for case and a resubmission's suffix.
pub fn is_version_of(name: &str, wanted: &str) -> bool {
    name.eq_ignore_ascii_case(wanted) || split_version(name).0.eq_ignore_ascii_case(wanted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resubmission_suffixes_come_off_however_many_there_are() {
        for (name, version) in [
            ("puzzle.c", 0),
            ("puzzle-12.c", 12),
            ("puzzle (3).c", 3),
            ("puzzle(1)-2.c", 2),
        ] {
            assert_eq!(split_version(name), ("puzzle.c".into(), version));
        }
        assert_eq!(split_version("8-puzzle.c"), ("8-puzzle.c".into(), 0));
    }
}
