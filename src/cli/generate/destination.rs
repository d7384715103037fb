//! Where `generate` writes. It is tried before the long work.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use formats::{FileNames, Inputs, prepare_folder, write_atomically};
use tiles::diagnostic::counted;

use crate::cli::console::{self, escape_controls};
use crate::generate::{Format, Generated, in_quotes};

/// The comment that ends the set of a student whose name is not that of the file.
const STUDENT: &str = "# student: ";

pub struct Destination {
    format: Format,
    /// One for each set. With none, the set goes to standard output.
    files: Vec<PathBuf>,
    /// Where the students' files are.
    folder: Option<PathBuf>,
    /// Whose each file is.
    students: Vec<String>,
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
            students: Vec::new(),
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
            students: students.to_vec(),
        })
    }

    pub fn write(&self, sets: &[Vec<Generated>], command: &str, force: bool) -> Result<()> {
        let render = |set| self.format.render(set, &format!("# {command}"));
        let Some(first) = self.files.first() else {
            return console::with_stdout(|out| out.write_all(&render(&sets[0])?));
        };
        let mut files = Vec::new();
        for (index, (file, set)) in self.files.iter().zip(sets).enumerate() {
            let mut content = render(set)?;
            // A file's name cannot hold every character, and the handout needs the student's own.
            if let Some(name) = self
                .students
                .get(index)
                .filter(|name| file.file_stem() != Some(name.as_ref()))
            {
                content.extend(format!("{STUDENT}{}\n", in_quotes(name)).bytes());
            }
            files.push((&**file, content));
        }
        write_unless_different(&files, force)?;
        let mut written = counted(sets[0].len(), "entry", "entries");
        if let Some(folder) = &self.folder {
            self.warn_of_other_sets(folder);
            written = format!("{} of {written}", counted(sets.len(), "set", "sets"));
        }
        let place = self.folder.as_ref().unwrap_or(first).to_string_lossy();
        console::summary(format_args!(
            "Wrote {written} to {}",
            escape_controls(&place)
        ));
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

/// The roster's name for the student whose set this is, if the file has it and was not renamed.
pub fn student_of(file: &Path) -> Option<String> {
    let text = fs::read_to_string(file).ok()?;
    let name: String = serde_json::from_str(text.lines().last()?.strip_prefix(STUDENT)?).ok()?;
    let stems = [
        &FileNames::default().stem(&name),
        file.file_stem()?.to_str()?,
    ]
    .map(|stem| FileNames::untagged(stem).to_owned());
    (stems[0] == stems[1]).then_some(name)
}

/// Writes the files, or none of them if one would replace another content.
pub fn write_unless_different(files: &[(&Path, Vec<u8>)], force: bool) -> Result<()> {
    for (file, content) in files.iter().filter(|(file, _)| !force && file.is_file()) {
        ensure!(
            fs::read(file).is_ok_and(|old| old == *content),
            "{} exists, and differs from what would be written; add --force to replace it, or name another place with --out",
            file.display()
        );
    }
    files
        .iter()
        .try_for_each(|(file, content)| write_atomically(file, |out| out.write_all(content)))
}
