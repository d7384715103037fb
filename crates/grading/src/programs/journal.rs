//! Keeps each finished student on disk, so that an interrupted run can go on where it stopped.

use std::collections::HashMap;
use std::path::Path;

use formats::journal::{self, Recovered};

use crate::pipeline::Graded;

const FILE_NAME: &str = ".grade.journal";

/// Each student's verdicts, under a hash of all that they depend on.
pub struct Journal {
    file: journal::Journal,
    earlier: HashMap<u128, String>,
}

impl Journal {
    pub fn open(folder: &Path) -> anyhow::Result<Self> {
        let (path, mut earlier) = (folder.join(FILE_NAME), HashMap::new());
        if let Some(recovered) = Recovered::open(&path)? {
            recovered.replay(|key, line| _ = earlier.insert(key, line.to_owned()))?;
        }
        Ok(Self {
            file: journal::Journal::start(&path, 0, earlier.clone().into_iter())?,
            earlier,
        })
    }

    pub fn earlier(&self, key: u128) -> Option<Graded> {
        serde_json::from_str(self.earlier.get(&key)?).ok()
    }

    /// How many students an interrupted run had finished.
    pub fn earlier_count(&self) -> usize {
        self.earlier.len()
    }

    /// Runs `work`, and keeps what it records.
    pub fn keep_during<T>(&self, work: impl FnOnce() -> T) -> anyhow::Result<T> {
        self.file.keep_during(work)
    }

    pub fn has_failed(&self) -> bool {
        self.file.has_failed()
    }

    pub fn record(&self, key: u128, graded: &Graded) -> anyhow::Result<()> {
        self.file.add(key, &serde_json::to_string(graded)?);
        Ok(())
    }

    /// For when every student's marks are in the folder. A journal that stays costs nothing but room.
    pub fn remove(folder: &Path) {
        _ = std::fs::remove_file(folder.join(FILE_NAME));
    }
}
