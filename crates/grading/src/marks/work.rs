//! `work/<student>/`: what each student handed in, as it was marked.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::Context;
use formats::staging::Stage;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::submissions::Files;

pub const WORK: &str = "work";

/// Where a student's files are, and what it takes to read them in the same way again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Receipt {
    /// Its name within `work/`.
    pub folder: String,
    files: Vec<String>,
    pub checksum: u64,
    notes: Vec<String>,
    unread: Vec<String>,
    refusal: Option<String>,
    /// Whether an update brought the work.
    pub came_later: bool,
    /// Why all the answers are for review.
    pub doubt: Option<String>,
    pub columns: Vec<(String, String)>,
    pub encoding: Option<String>,
    /// Whether the file is this student's rows of a class's table.
    pub is_excerpt: bool,
}

impl Receipt {
    pub fn stage(&mut self, files: Files, stage: &Stage) -> anyhow::Result<()> {
        (self.notes, self.unread, self.refusal) = (files.notes, files.unread, files.refusal);
        let mut checksum = Xxh3::new();
        for (path, bytes) in &files.contents {
            let name = path
                .iter()
                .map(|part| part.to_string_lossy())
                .collect::<Vec<_>>()
                .join("/");
            checksum.update(bytes);
            match stage.write(&self.place_of(&name), |out| out.write_all(bytes)) {
                Ok(()) => self.files.push(name),
                Err(error) if is_about_the_name(&error) => {
                    let why = format!(
                        "{name} was left out: its name is too long, or is also a folder's."
                    );
                    self.notes.push(why.clone());
                    self.unread.push(why);
                }
                Err(error) => return Err(error),
            }
        }
        self.checksum = checksum.digest();
        Ok(())
    }

    /// The path of each file in the folder of marks.
    pub fn places(&self) -> impl Iterator<Item = String> {
        self.files.iter().map(|name| self.place_of(name))
    }

    fn place_of(&self, name: &str) -> String {
        format!("{WORK}/{}/{name}", self.folder)
    }

    pub fn is_in(&self, marks: &Path) -> bool {
        self.places().all(|place| marks.join(place).is_file())
    }

    pub fn read(&self, marks: &Path) -> anyhow::Result<Files> {
        let mut files = Files::default();
        (files.notes, files.unread, files.refusal) = (
            self.notes.clone(),
            self.unread.clone(),
            self.refusal.clone(),
        );
        for name in &self.files {
            let file = marks.join(self.place_of(name));
            let bytes =
                std::fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
            files.contents.insert(name.into(), bytes);
        }
        Ok(files)
    }
}

fn is_about_the_name(error: &anyhow::Error) -> bool {
    use ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory};
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    matches!(
        kind,
        Some(AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory)
    )
}
