//! What a class has handed in, before it is marked.

use std::path::{Path, PathBuf};

use super::{Download, Files, Submission};
use crate::marks::Receipt;
use crate::roster::Identity;
use crate::sites::Site;

/// One student's work.
pub struct Work {
    pub identity: Identity,
    /// Whether the course site marks it as late.
    pub is_late: bool,
    pub receipt: Receipt,
    content: Content,
}

enum Content {
    Read(Files),
    /// A class's programs may not fit in memory together.
    InDownload(Box<Submission>),
}

#[derive(Default)]
pub struct Intake {
    pub class: Vec<Work>,
    /// What was read, and so must be neither written nor shown to a program.
    pub inputs: Vec<PathBuf>,
    pub site: Option<Site>,
    /// Which sites' downloads were recognised.
    pub remarks: Vec<String>,
    pub warnings: Vec<String>,
    /// What may change a mark, and so belongs in the summary.
    pub alerts: Vec<String>,
}

impl Work {
    pub fn of_files(identity: Identity, files: Files) -> Self {
        Self {
            identity,
            is_late: false,
            receipt: Receipt::default(),
            content: Content::Read(files),
        }
    }

    /// An error is a fault of this machine.
    pub fn into_files(self) -> anyhow::Result<Files> {
        match self.content {
            Content::Read(files) => Ok(files),
            Content::InDownload(submission) => Files::of(&submission),
        }
    }
}

impl Intake {
    pub fn add(&mut self, mut download: Download) {
        self.site = self.site.or(download.site);
        self.remarks.extend(download.describe());
        self.warnings.append(&mut download.warnings);
        self.alerts.append(&mut download.alerts);
        for submission in download.submissions {
            self.inputs.extend(submission.places().map(Path::to_owned));
            self.class.push(Work {
                identity: submission.identity.clone(),
                is_late: submission.is_late,
                receipt: Receipt::default(),
                content: Content::InDownload(Box::new(submission)),
            });
        }
    }
}
