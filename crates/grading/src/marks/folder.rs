//! The folder that the marks go to. Its files change together, and none that a person wrote is lost.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use formats::staging::{Manifest, Stage};
use formats::{FolderLock, Inputs, prepare_folder, write_atomically};
use tiles::parallel;
use walkdir::WalkDir;

use super::feedback::{self, FEEDBACK, Feedback};
use super::store::{STORE, Settings, write_store};
use super::tables::{TIMINGS_CSV, VERDICTS_CSV};
use super::{Marks, json, junit, review, tables};

pub type PageWriter = fn(&mut dyn Write, &Marks<'_>) -> io::Result<()>;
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
const PREVIOUS: &str = "previous";

/// Holds the folder until it is dropped.
pub struct MarksFolder {
    path: PathBuf,
    junit: Option<PathBuf>,
    inputs: Inputs,
    /// Whether the folder's own `review.csv` is the file of overrides.
    is_review_given: bool,
    _lock: FolderLock,
}

/// All that goes into the folder.
pub struct Contents<'a> {
    pub marks: &'a Marks<'a>,
    pub settings: &'a Settings,
    pub scale_to: Option<f64>,
    pub write_page: PageWriter,
    pub uploads: Vec<(&'static str, Vec<u8>)>,
    /// The positions of the students whose feedback stands as it is.
    pub unchanged: HashSet<usize>,
    /// Whether the folder has marks or overrides that these leave out.
    pub drops_marks: bool,
}

/// The files that would have been lost, and the folder that has them now.
pub struct SetAside {
    pub names: Vec<String>,
    pub folder: PathBuf,
}

impl MarksFolder {
    pub fn open<'a>(
        path: PathBuf,
        junit: Option<PathBuf>,
        overrides: Option<&'a Path>,
        inputs: impl Iterator<Item = &'a PathBuf>,
    ) -> anyhow::Result<Self> {
        let is_review_given = Inputs::new(overrides).contains(&path.join(REVIEW));
        let inputs = Inputs::new(
            inputs
                .map(PathBuf::as_path)
                .chain(overrides.filter(|_| !is_review_given)),
        );
        for file in ALWAYS.map(|name| path.join(name)) {
            inputs.protect_from(&file)?;
        }
        let lock = FolderLock::acquire(&path)?;
        Stage::recover(&path)?;
        prepare_folder(&path.join(FEEDBACK))?;
        let names = || ALWAYS.iter().chain(&SOMETIMES);
        if let Some(taken) = names().map(|name| path.join(name)).find(|it| it.is_dir()) {
            bail!(
                "cannot write {}: it is a folder; move it, or choose another folder with --out",
                taken.display()
            );
        }
        if let Some(junit) = &junit {
            let parent = junit
                .parent()
                .filter(|parent| !parent.as_os_str().is_empty());
            let parent = parent.unwrap_or(Path::new("."));
            prepare_folder(parent)
                .with_context(|| format!("cannot write --junit {}", junit.display()))?;
            let is_ours =
                names().any(|name| junit.ends_with(name)) && Inputs::new([&path]).contains(parent);
            if is_ours || junit.is_dir() || inputs.contains(junit) {
                bail!(
                    "--junit {} names an input, another output or a folder; give it a file of its own",
                    junit.display()
                );
            }
        }
        Ok(Self {
            path,
            junit,
            inputs,
            is_review_given,
            _lock: lock,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&self, contents: &Contents<'_>) -> anyhow::Result<Option<SetAside>> {
        let (marks, stage, manifest) = (
            contents.marks,
            Stage::new(&self.path)?,
            Manifest::of(&self.path),
        );
        let has_timings = marks.students.iter().any(|it| !it.timings.is_empty());
        let files: [(&str, bool, Writer); 7] = [
            (ALWAYS[0], true, &|out| tables::write_verdicts(out, marks)),
            (ALWAYS[1], true, &|out| {
                tables::write_gradebook(out, marks, contents.scale_to)
            }),
            (ALWAYS[2], true, &|out| json::write_verdicts(out, marks)),
            (ALWAYS[3], true, &|out| (contents.write_page)(out, marks)),
            (STORE, true, &|out| {
                write_store(out, marks, contents.settings)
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
        // The task with no file writes the feedback, and says which old feedback goes.
        let wanted = files.iter().filter(|file| file.1).map(Some);
        let tasks: Vec<_> = [None].into_iter().chain(wanted).collect();
        let written = parallel::map(&tasks, tasks.len(), |task| match task {
            Some((name, _, writer)) => write(name, writer).map(|()| Vec::new()),
            None => self.stage_feedback(contents, &stage, &manifest),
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
        leaving.retain(|name| {
            let is_edited = || !manifest.vouches_for(name, &self.path.join(name));
            (contents.drops_marks || is_edited()) && !stage.repeats(name)
        });
        let set_aside = self.set_aside(leaving)?;
        retired.push(FEEDBACK);
        stage.commit(&retired)?;
        if let Some(file) = &self.junit {
            write_atomically(file, |out| junit::write_junit(out, marks))?;
        }
        Ok(set_aside)
    }

    /// Returns the old feedback files that are replaced or removed. Any other file there stays.
    fn stage_feedback(
        &self,
        contents: &Contents<'_>,
        stage: &Stage,
        manifest: &Manifest,
    ) -> anyhow::Result<Vec<String>> {
        let students = &contents.marks.students;
        let names = feedback::file_names(students.iter().map(|it| it.identity.name.as_str()));
        let (mut feedback, mut written, mut kept) = (
            Feedback::new(contents.marks),
            HashSet::new(),
            HashSet::new(),
        );
        for (at, (student, name)) in students.iter().zip(names).enumerate() {
            let file = self.path.join(&name);
            if contents.unchanged.contains(&at) && file.is_file() {
                kept.insert(name);
            } else {
                self.inputs.protect_from(&file)?;
                stage.write(&name, |out| feedback.write(out, student))?;
                written.insert(name);
            }
        }
        let mut leaving = Vec::new();
        for entry in WalkDir::new(self.path.join(FEEDBACK)).min_depth(1) {
            let entry = entry?;
            let (file, name) = (
                entry.path(),
                format!("{FEEDBACK}/{}", entry.file_name().display()),
            );
            // Feedback for a name that is gone would be handed back with the rest.
            let is_stale = || {
                let is_ours = manifest.lists(&name)
                    || file.extension().is_some_and(|end| end == "txt") && Feedback::is_at(file);
                is_ours && !kept.contains(&name) && !self.inputs.contains(file)
            };
            if entry.file_type().is_dir() {
                continue;
            }
            if entry.depth() == 1 && (written.contains(&name) || is_stale()) {
                leaving.push(name);
            } else if entry.depth() == 1 && kept.contains(&name) {
                stage.keep(name, manifest)?;
            } else {
                stage.keep(file.strip_prefix(&self.path)?, manifest)?;
            }
        }
        Ok(leaving)
    }

    /// Copies files to `previous/` or, once that is taken, to `previous/2/` and so on.
    fn set_aside(&self, mut names: Vec<String>) -> anyhow::Result<Option<SetAside>> {
        if names.is_empty() {
            return Ok(None);
        }
        let first = self.path.join(PREVIOUS);
        let later = (2..).map(|number: u64| first.join(number.to_string()));
        let mut folders = [first.clone()].into_iter().chain(later);
        let folder = folders
            .find(|folder| folder.symlink_metadata().is_err())
            .expect("the numbers never end");
        for name in &names {
            let copy = folder.join(name);
            (fs::create_dir_all(copy.parent().unwrap_or(&folder)))
                .and_then(|()| fs::copy(self.path.join(name), &copy))
                .with_context(|| format!("cannot write {}", copy.display()))?;
        }
        names.retain(|name| name != STORE);
        names.sort_by_key(|name| (name.starts_with(FEEDBACK), name.clone()));
        Ok(Some(SetAside { names, folder }))
    }
}
