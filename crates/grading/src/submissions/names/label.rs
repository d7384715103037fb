//! What the name of a file or a folder says about whose it is.

use std::path::Path;

use crate::roster::{Identity, tidy};
use crate::submissions::entry::Entry;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SiteName {
    pub student: Identity,
    /// The name that the student gave the file. A folder has none.
    pub file: String,
    /// The quiz question that the file answers.
    pub question: Option<String>,
    pub attempt: Upload,
    pub content: Content,
    pub is_late: bool,
    /// Whether a person might well have chosen such a name.
    pub may_be_chance: bool,
}

/// Where a download holds several attempts, when this one was made.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Upload {
    /// From the year down. Empty if the date cannot be read.
    pub time: Vec<u32>,
    pub written: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Content {
    #[default]
    Files,
    /// Canvas's, to whose names it may have added a number.
    NumberedFiles,
    /// A repository's files.
    Checkout,
    /// A web page with what the student typed.
    Typed,
    /// A web page that leads to the student's address.
    Link,
    /// Blackboard's record of an attempt, with what the student typed.
    Receipt,
}

impl SiteName {
    /// The entry's name is the student's.
    pub fn plain(entry: &Entry) -> Self {
        let stem = Path::new(&entry.name)
            .file_stem()
            .filter(|_| !entry.is_folder());
        let name = stem.map_or(entry.name.as_str().into(), |stem| stem.to_string_lossy());
        Self {
            student: Identity::named(name),
            file: entry.name.clone(),
            ..Self::default()
        }
    }

    pub fn of(name: &str, site_id: Option<&str>, file: &str) -> Self {
        let name = Some(tidy(name)).filter(|name| !name.is_empty());
        Self {
            student: Identity {
                site_id: site_id.map(str::to_owned),
                ..Identity::named(name.as_deref().or(site_id).unwrap_or_default())
            },
            file: file.to_owned(),
            ..Self::default()
        }
    }
}
