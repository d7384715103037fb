//! From a folder or a download to each student's files.

mod archive;
mod files;
mod names;
mod source_text;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

pub use files::{Files, Refusal, has_extension};
use names::{Identity, Label};
pub use names::{is_version_of, split_version};

/// What one student handed in.
pub struct Submission {
    pub student: String,
    /// The student's number in Canvas, where the download is from there.
    pub canvas_id: Option<String>,
    /// Oldest first.
    parts: Vec<Part>,
}

/// A folder, an archive or a single file.
struct Part {
    path: PathBuf,
    label: Label,
}

impl Submission {
    /// Every place that the student's files are read from.
    pub fn places(&self) -> impl Iterator<Item = &Path> {
        self.parts.iter().map(|part| part.path.as_path())
    }
}

#[derive(Default)]
pub struct Class {
    /// In order of name.
    pub submissions: Vec<Submission>,
    /// For the instructor.
    pub warnings: Vec<String>,
}

impl Class {
    /// Drops the folders that hold the instructor's own files, where those lie among the students'.
    pub fn leave_out(&mut self, own: &[&Path]) {
        let own: Vec<PathBuf> = own.iter().flat_map(fs::canonicalize).collect();
        let holds_own = |place: PathBuf| own.iter().any(|path| path.starts_with(&place));
        if self.submissions.len() > 1 {
            (self.submissions)
                .retain(|work| !work.places().flat_map(fs::canonicalize).any(holds_own));
        }
    }
}

/// How to tell a program from the other files that lie around.
pub struct Sources {
    /// The file that the task or the commands ask for.
    pub main_file: String,
    pub extensions: Vec<String>,
}

impl Sources {
    fn include(&self, file: &Path) -> bool {
        (self.extensions.iter()).any(|extension| has_extension(file, extension))
    }
}

/// Finds the submissions at `path`. A zipped download is unpacked into `spare`, a new folder.
pub fn discover(path: &Path, sources: &Sources, spare: &Path) -> anyhow::Result<Class> {
    let kind = fs::metadata(path)
        .with_context(|| format!("cannot read the submissions at {}", path.display()))?;
    let mut warnings = Vec::new();
    let mut class = if kind.is_dir() {
        list(path, sources, false)?
    } else if has_extension(path, "zip") {
        archive::unpack_download(path, spare, &mut warnings)?;
        list(spare, sources, true)?
    } else if sources.include(path) {
        None
    } else {
        bail!(
            "{} is not a folder, a zip archive or a program; give a folder with one folder or zip \
             for each student, or a Canvas or Moodle download",
            path.display()
        );
    }
    .unwrap_or_else(|| one_submission(path));
    class.warnings.append(&mut warnings);
    if class.submissions.is_empty() {
        bail!(
            "{} holds no submissions; it needs one folder or zip for each student, or the files of \
             a Canvas or Moodle download",
            path.display()
        );
    }
    Ok(class)
}

fn one_submission(path: &Path) -> Class {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let label = Label::plain(&path);
    Class {
        submissions: group(vec![Part { path, label }]),
        warnings: Vec::new(),
    }
}

/// The submissions in a folder, or `None` if the folder is itself one student's work.
fn list(folder: &Path, sources: &Sources, is_unpacked: bool) -> anyhow::Result<Option<Class>> {
    let mut parts = parts_of(folder)?;
    // Zipping a folder of submissions, or unzipping a download, puts one more folder around it.
    if let [only] = &parts[..]
        && only.path.is_dir()
        && !only.label.is_from_course_site()
    {
        let inner = parts_of(&only.path)?;
        let is_main = |part: &Part| is_version_of(&part.label.file, &sources.main_file);
        let is_work = |part: &&Part| holds_work(part, sources) || sources.include(&part.path);
        let holders = inner.iter().filter(is_work);
        if inner.iter().any(|part| part.label.is_from_course_site())
            || (is_unpacked && !inner.iter().any(is_main) && holders.count() > 1)
        {
            parts = inner;
        }
    }
    let is_download = parts.iter().any(|part| part.label.is_from_course_site());
    let is_loose = |part: &Part| part.path.is_file() && !has_extension(&part.path, "zip");
    let is_main =
        |part: &Part| is_loose(part) && is_version_of(&part.label.file, &sources.main_file);
    let has_main = !is_download && parts.iter().any(is_main);
    let holders = (parts.iter()).filter(|part| !is_loose(part) && holds_work(part, sources));
    if has_main && holders.count() == 0 {
        return Ok(None);
    }
    let (parts, ignored): (Vec<Part>, Vec<Part>) = parts.into_iter().partition(|part| {
        let is_program = sources.include(&part.path) || files::is_unreadable_archive(&part.path);
        part.label.is_from_course_site()
            || !is_loose(part)
            || (is_program && !has_main && !is_download)
    });
    let warning = |part: &Part| format!("{} is no student's work; ignored", part.label.file);
    Ok(Some(Class {
        submissions: group(parts),
        warnings: ignored.iter().map(warning).collect(),
    }))
}

/// Whether a part looks like a whole submission, and not like a folder inside one.
fn holds_work(part: &Part, sources: &Sources) -> bool {
    let mut inside = walkdir::WalkDir::new(&part.path).into_iter().flatten();
    inside.any(|entry| {
        let name = entry.file_name().to_string_lossy();
        has_extension(entry.path(), "zip") || is_version_of(&name, &sources.main_file)
    })
}

fn parts_of(folder: &Path) -> anyhow::Result<Vec<Part>> {
    let unreadable = || format!("cannot read the folder {}", folder.display());
    let mut parts = Vec::new();
    for entry in fs::read_dir(folder).with_context(unreadable)? {
        let path = entry.with_context(unreadable)?.path();
        let label = Label::of(&path);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if !name.starts_with('.') && !files::is_litter(&name) {
            parts.push(Part { path, label });
        }
    }
    parts.sort_by(|a, b| (a.label.upload, &a.path).cmp(&(b.label.upload, &b.path)));
    Ok(parts)
}

/// Gathers each student's parts, and tells apart students who share a name.
fn group(parts: Vec<Part>) -> Vec<Submission> {
    let mut by_student: BTreeMap<(String, Identity), Vec<Part>> = BTreeMap::new();
    for part in parts {
        let key = (part.label.student.clone(), part.label.identity.clone());
        by_student.entry(key).or_default().push(part);
    }
    let mut bearers: BTreeMap<String, usize> = BTreeMap::new();
    for (name, _) in by_student.keys() {
        *bearers.entry(name.clone()).or_default() += 1;
    }
    let submission = |((name, identity), parts): ((String, Identity), Vec<Part>)| Submission {
        student: match &identity {
            _ if bearers[&name] == 1 => name,
            Identity::Canvas(id) | Identity::Moodle(id) => format!("{name}_{id}"),
            Identity::Entry(entry) => entry.to_string_lossy().into_owned(),
        },
        canvas_id: match identity {
            Identity::Canvas(id) => Some(id),
            Identity::Moodle(_) | Identity::Entry(_) => None,
        },
        parts,
    };
    by_student.into_iter().map(submission).collect()
}
