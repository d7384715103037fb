//! Where `generate` writes. It is tried before the long work.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use formats::{FileNames, Inputs, prepare_folder, write_atomically};
use tiles::diagnostic::counted;

use crate::cli::console::{self, harmless};
use crate::generate::{Format, Generated};

pub struct Destination {
    format: Format,
    /// One for each set. With none, the set goes to standard output.
    files: Vec<PathBuf>,
    /// Where the students' files are.
    folder: Option<PathBuf>,
}

impl Destination {
    pub fn for_one(out: Option<&Path>, format: Option<Format>) -> Result<Self> {
        let file = out.filter(|&path| path != Path::new("-"));
        let format = match (file, file.and_then(Format::of), format) {
            (Some(file), ..) if file.is_dir() => bail!(
                "{} is a folder; name a file that ends in .toml or .csv",
                file.display()
            ),
            (Some(file), Some(named), Some(given)) if named != given => bail!(
                "{} does not end in .{}; change its name, or leave --format out",
                file.display(),
                given.ending()
            ),
            (Some(file), None, None) => bail!(
                "the name {} does not say which format to write; end it in .toml or .csv",
                file.display()
            ),
            (_, named, given) => named.or(given).unwrap_or(Format::Toml),
        };
        if let Some(folder) = file.and_then(Path::parent) {
            prepare_folder(&Path::new(".").join(folder))?;
        }
        Ok(Self {
            format,
            files: file.map(Path::to_owned).into_iter().collect(),
            folder: None,
        })
    }

    pub fn for_students(
        folder: &Path,
        format: Option<Format>,
        students: &[String],
        roster: &Path,
    ) -> Result<Self> {
        ensure!(
            Format::of(folder).is_none() && folder != Path::new("-"),
            "with --roster, --out names a folder for the students' sets, such as week3; --format chooses TOML or CSV"
        );
        let (format, mut names) = (format.unwrap_or(Format::Toml), FileNames::default());
        let file = |name: &String| folder.join(format!("{}.{}", names.stem(name), format.ending()));
        let files: Vec<PathBuf> = students.iter().map(file).collect();
        let inputs = Inputs::new([roster]);
        files
            .iter()
            .try_for_each(|file| inputs.protect_from(file))?;
        prepare_folder(folder)?;
        Ok(Self {
            format,
            files,
            folder: Some(folder.to_owned()),
        })
    }

    pub fn write(&self, sets: &[Vec<Generated>], command: &str) -> Result<()> {
        let Some(first) = self.files.first() else {
            return console::with_stdout(|out| self.format.write(out, &sets[0], command));
        };
        for (file, set) in self.files.iter().zip(sets) {
            write_atomically(file, |out| self.format.write(out, set, command))?;
        }
        let mut written = counted(sets[0].len(), "entry", "entries");
        if let Some(folder) = &self.folder {
            self.warn_of_other_sets(folder);
            written = format!("{} of {written}", counted(sets.len(), "set", "sets"));
        }
        let place = self.folder.as_ref().unwrap_or(first).to_string_lossy();
        console::summary(format_args!("Wrote {written} to {}", harmless(&place)));
        Ok(())
    }

    fn warn_of_other_sets(&self, folder: &Path) {
        let ours = Inputs::new(&self.files);
        let paths = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut others: Vec<PathBuf> = paths.map(|entry| entry.path()).collect();
        others.retain(|path| Format::of(path).is_some() && !ours.contains(path));
        if let Some(name) = others.iter().min().and_then(|path| path.file_name()) {
            console::warn(format_args!(
                "{} also holds {}, such as {}; `check` and `grade` take every set there for a student's, so remove those that are not",
                folder.display(),
                counted(others.len(), "other file", "other files"),
                OsStr::display(name)
            ));
        }
    }
}
