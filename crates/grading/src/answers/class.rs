//! Sorts the answers of all files into students, so that no one's file changes another's marks.

use anyhow::bail;
use formats::source::read_bytes;
use tiles::characters::header_name;

use super::entries::Entries;
use super::file::{Failure, FileReader};
use super::find::{AnswerFile, Content, Found, uploads};
use super::ids::{Ids, Index};
use super::submission::Submission;
use crate::Assignment;
use crate::judge::quote;
use crate::roster::{Identity, Match, Roster, group, tell_apart};

/// All that one student handed in.
#[derive(Default)]
pub struct Work {
    pub identity: Identity,
    pub is_late: bool,
    /// Whether they have a set of their own, and handed in nothing.
    pub is_absent: bool,
    pub(super) submissions: Vec<Submission>,
}

/// What every student handed in.
#[derive(Default)]
pub struct Class {
    /// In the order in which the students first appear.
    pub students: Vec<Work>,
    pub warnings: Vec<String>,
    /// What may change a mark.
    pub alerts: Vec<String>,
    pub(super) index: Index,
}

/// How far a file is believed about whose answers it holds. The strongest claim to a student stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// One student's file has rows for another.
    OfAnother,
    /// A file names one student, and is not named after them.
    ByCell,
    ByClassTable,
    ByFileName,
}

struct Claimed {
    claim: Claim,
    student: Identity,
    owner: Identity,
    is_late: bool,
    submission: Submission,
}

impl Class {
    /// A file that cannot be read costs only its owner's rows. But if the only file leaves a doubt
    /// about its columns, that is an error.
    pub fn read(
        found: Found,
        entries: &Entries<'_>,
        columns: &[(String, String)],
        encoding: Option<&'static encoding_rs::Encoding>,
    ) -> anyhow::Result<Self> {
        let index = Index::of(entries);
        let ids = Ids {
            entries,
            index: &index,
        };
        let mut reader = FileReader {
            ids: &ids,
            columns,
            encoding,
            remarks: <_>::default(),
        };
        let mut claims = Vec::new();
        for file in &found.files {
            let submissions = match &file.content {
                Content::OnDisk(path) => {
                    let read = read_bytes(path)
                        .map_err(Failure::from)
                        .and_then(|bytes| reader.read(&file.name, bytes));
                    if let (Err(Failure::Unsettled(why, _)), [_]) = (&read, &found.files[..]) {
                        bail!("{why}");
                    }
                    read.unwrap_or_else(|failure| vec![failed(&file.name, failure)])
                }
                Content::Uploaded(work) => {
                    let files = uploads(work)?;
                    let mut rest = Submission::of_file(&file.name);
                    files
                        .notes
                        .into_iter()
                        .for_each(|note| rest.notes.add(|| note));
                    rest.strays = files.unread;
                    let read = files.contents.into_iter().flat_map(|(path, bytes)| {
                        let name = path.to_string_lossy();
                        (reader.read(&name, bytes))
                            .unwrap_or_else(|failure| vec![failed(&name, failure)])
                    });
                    [rest].into_iter().chain(read).collect()
                }
            };
            claims.extend(claims_of(file, submissions));
        }
        let mut class = Self {
            warnings: found.warnings,
            alerts: found.alerts,
            ..Self::default()
        };
        class.warnings.append(&mut reader.remarks.warnings);
        class.alerts.append(&mut reader.remarks.alerts);
        for (key, header) in columns {
            let is_ours = matches!(key.as_str(), "student" | "answer");
            if is_ours && header != "*" && !reader.remarks.headers.contains(&header_name(header)) {
                bail!(
                    "no file of answers has the column {}, which --column names",
                    quote(header)
                );
            }
        }
        class.enrol(claims);
        Ok(Self { index, ..class })
    }

    /// Adds those who were given a set of their own, and handed in nothing.
    pub fn add_absent(&mut self, assignment: &Assignment) {
        let present = self.students.iter().map(|work| &work.identity);
        let absent = assignment.absent(present, |alert| self.alerts.push(alert));
        self.students.extend(absent.into_iter().map(|set| Work {
            identity: Identity::named(&set.name),
            is_absent: true,
            ..Work::default()
        }));
    }

    fn enrol(&mut self, claims: Vec<Claimed>) {
        let named: Vec<Identity> = claims
            .iter()
            .map(|claimed| claimed.student.clone())
            .collect();
        let (people, places) = group(&named);
        let mut by_person: Vec<Vec<Claimed>> = people.iter().map(|_| Vec::new()).collect();
        for (claimed, place) in claims.into_iter().zip(places) {
            by_person[place].push(claimed);
        }
        let mut set_aside = Vec::new();
        for claims in by_person {
            let strongest = claims.iter().map(|claimed| claimed.claim).max();
            // Two files that both keep a template's `Your Name` are two students.
            let is_contested = claims
                .iter()
                .filter(|claimed| claimed.claim == Claim::ByCell)
                .count()
                > 1;
            let stands = |claimed: &Claimed| {
                Some(claimed.claim) == strongest
                    && claimed.claim != Claim::OfAnother
                    && !(claimed.claim == Claim::ByCell && is_contested)
            };
            let (kept, refused): (Vec<_>, Vec<_>) = claims.into_iter().partition(stands);
            set_aside.extend(refused.into_iter().map(|claimed| self.set_aside(claimed)));
            if let Some(first) = kept.first() {
                // What a refused claim says of someone counts for nothing either.
                let mut identity = first.student.clone();
                for claimed in &kept {
                    identity.complete_from(&claimed.student);
                }
                self.students.push(Work {
                    identity,
                    is_absent: false,
                    is_late: kept.iter().any(|claimed| claimed.is_late),
                    submissions: kept.into_iter().map(|claimed| claimed.submission).collect(),
                });
            }
        }
        self.students.append(&mut set_aside);
        let mut identities: Vec<Identity> = self
            .students
            .iter()
            .map(|work| work.identity.clone())
            .collect();
        tell_apart(&mut identities);
        for (work, identity) in self.students.iter_mut().zip(identities) {
            work.identity = identity;
        }
    }

    /// Answers whose claim does not stand wait for the instructor under the name of their file.
    fn set_aside(&mut self, claimed: Claimed) -> Work {
        let Claimed {
            claim,
            student,
            owner,
            is_late,
            mut submission,
        } = claimed;
        let (file, name) = (&submission.file, quote(&student.name));
        let (identity, but) = match claim {
            Claim::ByCell => (owner, "so does another file"),
            Claim::OfAnother => (
                Identity::named(format!("{file}: rows for {}", student.name)),
                "it is another student's file",
            ),
            _ => (
                Identity::named(format!("{file}: rows for {}", student.name)),
                "they have a file of their own",
            ),
        };
        let why = format!("{file} holds answers under the name {name}, but {but}");
        self.alerts.push(format!(
            "{why}; they are listed as {}, until you correct the name or remove a file",
            quote(&identity.name)
        ));
        submission.doubt = Some(why);
        Work {
            identity,
            is_late,
            is_absent: false,
            submissions: vec![submission],
        }
    }
}

fn failed(name: &str, failure: Failure) -> Submission {
    let empty = Submission::of_file(name);
    match failure {
        Failure::Unreadable(why) => Submission {
            unreadable: Some(why),
            ..empty
        },
        Failure::Unsettled(why, top) => Submission {
            doubt: Some(why),
            strays: vec![top],
            ..empty
        },
    }
}

fn claims_of(file: &AnswerFile, submissions: Vec<Submission>) -> Vec<Claimed> {
    let (is_uploaded, is_late) = match &file.content {
        Content::Uploaded(work) => (true, work.is_late),
        Content::OnDisk(_) => (false, false),
    };
    let named = submissions
        .iter()
        .filter(|own| own.student.is_some())
        .count();
    // A file is named after a student by its stem, or by a folder that tells it from others.
    let folders = file.owner.name.split('/').map(Identity::named);
    let owners = Roster::new(if is_uploaded {
        vec![file.owner.clone()]
    } else {
        folders.collect()
    });
    let is_owner =
        |student: &Identity| is_uploaded && named == 1 || owners.find(student) != Match::None;
    let is_own_file = is_uploaded
        || submissions
            .iter()
            .flat_map(|own| &own.student)
            .any(is_owner);
    let claim = |mut submission: Submission| {
        let (claim, student) = match submission.student.take() {
            None => (Claim::ByFileName, file.owner.clone()),
            Some(student) if is_uploaded && is_owner(&student) => {
                (Claim::ByFileName, file.owner.clone())
            }
            Some(student) if is_own_file && is_owner(&student) => (Claim::ByFileName, student),
            Some(student) if is_own_file => (Claim::OfAnother, student),
            Some(student) if named > 1 => (Claim::ByClassTable, student),
            Some(student) => (Claim::ByCell, student),
        };
        Claimed {
            claim,
            student,
            owner: file.owner.clone(),
            is_late,
            submission,
        }
    };
    submissions.into_iter().map(claim).collect()
}
