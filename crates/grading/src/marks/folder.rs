//! The folder that the marks go to. Its files change together, and none that a person wrote is lost.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use formats::staging::{Manifest, Stage};
use formats::{Inputs, prepare_folder, write_atomically};
use tiles::parallel;
use walkdir::WalkDir;

use super::feedback::{self, FEEDBACK, Feedback};
use super::inputs::INPUTS;
use super::store::{STORE, write_store};
use super::tables::{TIMINGS_CSV, VERDICTS_CSV};
use super::work::WORK;
use super::{Heading, Marks, json, junit, review, tables};

type Writer<'a> = &'a (dyn Fn(&mut dyn Write) -> io::Result<()> + Sync);

const ALWAYS: [&str; 5] = [
    VERDICTS_CSV,
    "gradebook.csv",
    "verdicts.json",
    "report.html",
    STORE,
];
const REVIEW: &str = "review.csv";
/// Left from an earlier run, they would describe other marks.
const SOMETIMES: [&str; 5] = [
    REVIEW,
    TIMINGS_CSV,
    "upload.csv",
    "canvas.csv",
    "feedback.zip",
];
const SUBFOLDERS: [&str; 3] = [FEEDBACK, WORK, INPUTS];
const PREVIOUS: &str = "previous";

/// The caller holds the folder's lock.
pub struct MarksFolder<'a> {
    path: &'a Path,
    junit: Option<&'a Path>,
    inputs: Inputs,
    /// Whether the folder's own `review.csv` is the file of overrides.
    is_review_given: bool,
    manifest: Manifest,
    pub stage: Stage,
}

/// All that goes into the folder, beside what has been staged.
pub struct Contents<'a> {
    pub marks: &'a Marks<'a>,
    pub heading: &'a Heading,
    pub write_page: Writer<'a>,
    pub uploads: Vec<(&'static str, Vec<u8>)>,
    /// The positions of the students whose feedback stands as it is.
    pub unchanged: HashSet<usize>,
    /// Whether all the old files go to `previous/`, and not only those that were edited.
    pub keeps_old_marks: bool,
}

impl<'a> MarksFolder<'a> {
    pub fn open(
        path: &'a Path,
        junit: Option<&'a Path>,
        overrides: Option<&Path>,
        inputs: &[PathBuf],
    ) -> anyhow::Result<Self> {
        let is_review_given = Inputs::new(overrides).contains(&path.join(REVIEW));
        let inputs = Inputs::new(
            inputs
                .iter()
                .filter(|&input| !is_review_given || Some(input.as_path()) != overrides),
        );
        ALWAYS
            .iter()
            .try_for_each(|name| inputs.protect_from(&path.join(name)))?;
        prepare_folder(&path.join(FEEDBACK))?;
        let (names, manifest) = (|| ALWAYS.iter().chain(&SOMETIMES), Manifest::of(path));
        if let Some(taken) = names().map(|name| path.join(name)).find(|it| it.is_dir()) {
            bail!(
                "cannot write {}: it is a folder; move it, or choose another folder with --out",
                taken.display()
            );
        }
        let is_foreign = !manifest
            .names()
            .any(|name| Path::new(name).starts_with(WORK))
            && files_in(&path.join(WORK)).next().is_some();
        ensure!(
            !is_foreign,
            "{} is where the students' work is kept, but holds other files; move it, or choose another folder with --out",
            path.join(WORK).display()
        );
        if let Some(junit) = junit {
            let parent = Path::new(".").join(junit.parent().unwrap_or(junit));
            prepare_folder(&parent)
                .with_context(|| format!("cannot write --junit {}", junit.display()))?;
            let is_ours =
                names().any(|name| junit.ends_with(name)) && Inputs::new([path]).contains(&parent);
            ensure!(
                !is_ours && !junit.is_dir() && !inputs.contains(junit),
                "--junit {} names an input, another output or a folder; give it a file of its own",
                junit.display()
            );
        }
        Ok(Self {
            path,
            junit,
            inputs,
            is_review_given,
            manifest,
            stage: Stage::new(path)?,
        })
    }

    /// Returns the folder to which files were set aside, and their names.
    pub fn write(self, contents: &Contents<'_>) -> anyhow::Result<Option<(PathBuf, Vec<String>)>> {
        let (marks, stage) = (contents.marks, &self.stage);
        let scale_to = contents
            .heading
            .settings
            .as_ref()
            .and_then(|it| it.scale_to);
        let has_timings = marks.students.iter().any(|it| !it.timings.is_empty());
        let files: [(&str, bool, Writer); 7] = [
            (ALWAYS[0], true, &|out| tables::write_verdicts(out, marks)),
            (ALWAYS[1], true, &|out| {
                tables::write_gradebook(out, marks, scale_to)
            }),
            (ALWAYS[2], true, &|out| json::write_verdicts(out, marks)),
            (ALWAYS[3], true, contents.write_page),
            (STORE, true, &|out| {
                write_store(out, contents.heading, marks)
            }),
            (
                REVIEW,
                self.is_review_given || review::has_rows(marks),
                &|out| review::write_review(out, marks, self.is_review_given),
            ),
            (TIMINGS_CSV, has_timings, &|out| {
                tables::write_timings(out, marks)
            }),
        ];
        let write = |name: &str, writer: Writer| {
            self.inputs.protect_from(&self.path.join(name))?;
            stage.write(name, writer)
        };
        // The task with no file writes the feedback, and says which files of the subfolders go.
        let tasks: Vec<_> = [None]
            .into_iter()
            .chain(files.iter().filter(|file| file.1).map(Some))
            .collect();
        let written = parallel::map(&tasks, tasks.len(), |task| match task {
            Some((name, _, writer)) => write(name, writer).map(|()| Vec::new()),
            None => self.stage_subfolders(contents),
        });
        let mut leaving = written
            .into_iter()
            .collect::<anyhow::Result<Vec<_>>>()?
            .concat();
        for (name, bytes) in &contents.uploads {
            write(name, &|out| out.write_all(bytes))?;
        }

        let is_there = |name: &&str| {
            self.path.join(name).is_file() && !self.inputs.contains(&self.path.join(name))
        };
        let mut retired: Vec<&str> = ALWAYS
            .into_iter()
            .chain(SOMETIMES)
            .filter(is_there)
            .collect();
        leaving.extend(retired.iter().map(|&name| name.to_owned()));
        let is_edited = |name: &str| {
            !self.manifest.vouches_for(name, &self.path.join(name)) && !stage.repeats(name)
        };
        leaving.retain(|name| contents.keeps_old_marks || is_edited(name));
        let set_aside = self.set_aside(leaving, contents.keeps_old_marks)?;
        retired.extend(SUBFOLDERS);
        self.stage.commit(&retired)?;
        if let Some(file) = self.junit {
            write_atomically(file, |out| junit::write_junit(out, marks))?;
        }
        Ok(set_aside)
    }

    /// Returns the old files that are replaced or removed. Any other file there stays.
    fn stage_subfolders(&self, contents: &Contents<'_>) -> anyhow::Result<Vec<String>> {
        let (students, mut feedback) = (&contents.marks.students, Feedback::new(contents.marks));
        let names = feedback::file_names(students.iter().map(|it| it.identity.name.as_str()));
        let mut kept: HashSet<String> = students
            .iter()
            .flat_map(|it| &it.receipt)
            .flat_map(super::Receipt::places)
            .collect();
        for (at, (student, name)) in students.iter().zip(names).enumerate() {
            let file = self.path.join(&name);
            if contents.unchanged.contains(&at) && file.is_file() {
                kept.insert(name);
            } else {
                self.inputs.protect_from(&file)?;
                self.stage
                    .write(&name, |out| feedback.write(out, student))?;
            }
        }
        let mut leaving = Vec::new();
        for file in SUBFOLDERS
            .iter()
            .flat_map(|name| files_in(&self.path.join(name)))
        {
            let file = file?;
            let inner = file.strip_prefix(self.path)?;
            let name = inner
                .iter()
                .map(|part| part.to_string_lossy())
                .collect::<Vec<_>>()
                .join("/");
            // Feedback for a name that is gone would be handed back with the rest.
            let is_feedback = || {
                inner.parent() == Some(FEEDBACK.as_ref())
                    && inner.extension() == Some("txt".as_ref())
                    && Feedback::is_at(&file)
            };
            let is_stale = || {
                !kept.contains(&name)
                    && (self.manifest.lists(&name) || is_feedback())
                    && (inner.starts_with(INPUTS) || !self.inputs.contains(&file))
            };
            if self.stage.place(inner).exists() || is_stale() {
                leaving.push(name);
            } else {
                self.stage.keep(inner, &self.manifest)?;
            }
        }
        Ok(leaving)
    }

    /// Copies files to `previous/` or, once that is taken, to `previous/2/` and so on.
    fn set_aside(
        &self,
        mut names: Vec<String>,
        is_whole: bool,
    ) -> anyhow::Result<Option<(PathBuf, Vec<String>)>> {
        if names.is_empty() {
            return Ok(None);
        }
        names.extend(
            Some(Manifest::FILE.to_owned())
                .filter(|name| is_whole && self.path.join(name).exists()),
        );
        let first = self.path.join(PREVIOUS);
        let later = (2..).map(|number: u64| first.join(number.to_string()));
        let folder = [first.clone()]
            .into_iter()
            .chain(later)
            .find(|folder| folder.symlink_metadata().is_err())
            .expect("the numbers never end");
        for name in &names {
            let copy = folder.join(name);
            fs::create_dir_all(copy.parent().unwrap_or(&folder))
                .and_then(|()| fs::copy(self.path.join(name), &copy))
                .with_context(|| format!("cannot write {}", copy.display()))?;
        }
        names.retain(|name| !name.starts_with('.'));
        names.sort_by_key(|name| (name.contains('/'), name.clone()));
        Ok(Some((folder, names)))
    }
}

/// All that is no folder, at any depth. There is none if `folder` is not there.
fn files_in(folder: &Path) -> impl Iterator<Item = Result<PathBuf, walkdir::Error>> + use<> {
    let entries = folder
        .symlink_metadata()
        .is_ok()
        .then(|| WalkDir::new(folder))
        .into_iter()
        .flatten();
    entries
        .filter(|entry| {
            !entry
                .as_ref()
                .is_ok_and(|it| it.path().is_dir() && (it.depth() == 0 || !it.path_is_symlink()))
        })
        .map(|entry| entry.map(walkdir::DirEntry::into_path))
}
