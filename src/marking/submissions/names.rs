//! What the name of a file or folder says about whose it is.

use std::ffi::OsString;
use std::path::Path;

/// What tells apart two students of one name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Identity {
    Canvas(String),
    Moodle(String),
    /// The whole name of the folder or file.
    Entry(OsString),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Label {
    pub student: String,
    pub identity: Identity,
    /// The name that the student gave the file.
    pub file: String,
    /// Canvas numbers uploads in the order in which they arrive.
    pub upload: u64,
    pub is_late: bool,
}

impl Label {
    pub fn of(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Self::moodle(&name)
            .or_else(|| Self::canvas(&name).filter(|_| !path.is_dir()))
            .unwrap_or_else(|| Self::plain(path))
    }

    pub fn plain(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default();
        let stem = path.file_stem().filter(|_| !path.is_dir());
        Self {
            student: stem.unwrap_or(name).to_string_lossy().into_owned(),
            identity: Identity::Entry(name.to_owned()),
            file: name.to_string_lossy().into_owned(),
            upload: 0,
            is_late: false,
        }
    }

    pub fn is_from_course_site(&self) -> bool {
        !matches!(self.identity, Identity::Entry(_))
    }

    /// `Full Name_participantid_assignsubmission_file_`, and then the file's name if it is one.
    fn moodle(name: &str) -> Option<Self> {
        let (owner, rest) = name.split_once("_assignsubmission_")?;
        let (student, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id))?;
        Some(Self {
            student: student.to_owned(),
            identity: Identity::Moodle(id.to_owned()),
            file: rest
                .split_once('_')
                .map_or(rest, |(_, file)| file)
                .to_owned(),
            upload: 0,
            is_late: false,
        })
    }

    /// `lastfirst_[LATE_]userid_fileid_original.ext`. Typed text and links have no file id.
    fn canvas(name: &str) -> Option<Self> {
        let words: Vec<&str> = name.split('_').collect();
        let (at, upload, file) = (1..words.len()).find_map(|at| match words[at..] {
            [user, upload, _, ..] if is_number(user) && is_number(upload) => {
                Some((at, upload.parse().ok()?, words[at + 2..].join("_")))
            }
            [user, file @ ("text.html" | "link.html")] if is_number(user) => {
                Some((at, 0, file.to_owned()))
            }
            _ => None,
        })?;
        let is_late = at > 1 && words[at - 1].eq_ignore_ascii_case("late");
        Some(Self {
            student: words[..at - usize::from(is_late)].join("_"),
            identity: Identity::Canvas(words[at].to_owned()),
            file,
            upload,
            is_late,
        })
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Splits off what Canvas (`puzzle-2.c`) or a browser (`puzzle (2).c`) adds to a name that it has
/// seen before. A name with no such suffix is version 0.
pub fn split_version(name: &str) -> (String, u32) {
    let (mut stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let mut version = None;
    loop {
        let in_brackets = stem
            .strip_suffix(')')
            .and_then(|stem| stem.rsplit_once('('));
        match in_brackets.or_else(|| stem.rsplit_once('-')) {
            Some((base, number)) if !base.is_empty() && is_number(number) && number.len() < 4 => {
                stem = base.trim_end();
                version = version.or(number.parse().ok());
            }
            _ => return (format!("{stem}{extension}"), version.unwrap_or(0)),
        }
    }
}

/// Whether `name` is `wanted`, but for case and a resubmission's suffix.
pub fn is_version_of(name: &str, wanted: &str) -> bool {
    name.eq_ignore_ascii_case(wanted) || split_version(name).0.eq_ignore_ascii_case(wanted)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(name: &str) -> (String, Identity, String, bool) {
        let label = Label::of(Path::new(name));
        (label.student, label.identity, label.file, label.is_late)
    }

    #[test]
    fn canvas_names_give_the_student_and_the_original_file() {
        let id = || Identity::Canvas("71".into());
        for (name, student, file, is_late) in [
            (
                "onestudent_71_900_puzzle.c",
                "onestudent",
                "puzzle.c",
                false,
            ),
            ("one_b_LATE_71_900_hw_1_2.c", "one_b", "hw_1_2.c", true),
            ("late_71_900_puzzle-1.c", "late", "puzzle-1.c", false),
            ("onestudent_71_text.html", "onestudent", "text.html", false),
        ] {
            assert_eq!(read(name), (student.into(), id(), file.into(), is_late));
        }
    }

    #[test]
    fn moodle_names_give_the_student_and_the_original_file() {
        let id = || Identity::Moodle("8".into());
        assert_eq!(
            read("Student One_8_assignsubmission_file_my_game.c"),
            ("Student One".into(), id(), "my_game.c".into(), false)
        );
        assert_eq!(read("Student One_8_assignsubmission_file").1, id());
    }

    #[test]
    fn other_names_with_numbers_are_taken_as_they_are() {
        assert_eq!(read("student_1_2.zip").0, "student_1_2");
    }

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
