//! Sorts loose files of answers into students, so that no one's file changes another's marks.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use formats::source::{file_name, is_stdin, read_bytes};
use tiles::parallel;

use super::entries::Entries;
use super::file::{self, Failure, Opened};
use super::table::{AnswerTable, Declared, Unsettled};
use crate::judge::quote;
use crate::roster::{Identity, Match, Roster, group};
use crate::submissions::{Files, Work};

/// How a file says whose answers it holds. The strongest claim to a student stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// A file names one student, and is not named after them.
    Cell,
    ClassTable,
    FileName,
}

struct Claimed {
    claim: Claim,
    student: Identity,
    /// Whom the file is named after.
    owner: Identity,
    file: String,
    bytes: Result<Vec<u8>, String>,
    is_excerpt: bool,
}

pub struct Class<'a> {
    pub entries: &'a Entries<'a>,
    pub declared: Declared<'a>,
    pub encoding: Option<&'a str>,
    pub threads: usize,
    pub alerts: Vec<String>,
    /// The headings of all the tables.
    pub headings: HashSet<String>,
}

impl Class<'_> {
    /// A file that cannot be read costs only its owner's rows. But a class's table, or the only file,
    /// must leave no doubt about its columns.
    pub fn read(&mut self, files: &[(Identity, PathBuf)]) -> anyhow::Result<Vec<Work>> {
        let mut claims = Vec::new();
        for (owner, path) in files {
            claims.extend(self.claims_of(owner, path, files.len() == 1)?);
        }
        let (people, places) = group(
            &claims
                .iter()
                .map(|it| it.student.clone())
                .collect::<Vec<_>>(),
        );
        let mut by_person: Vec<Vec<Claimed>> = people.iter().map(|_| Vec::new()).collect();
        for (claimed, place) in claims.into_iter().zip(places) {
            by_person[place].push(claimed);
        }
        let (mut class, mut set_aside) = (Vec::new(), Vec::new());
        for claims in by_person {
            let strongest = claims.iter().map(|claimed| claimed.claim).max();
            // Two files that both keep a template's `Your Name` are two students.
            let is_contested = strongest == Some(Claim::Cell) && claims.len() > 1;
            let (kept, refused): (Vec<_>, Vec<_>) = claims
                .into_iter()
                .partition(|it| Some(it.claim) == strongest && !is_contested);
            set_aside.extend(refused.into_iter().map(|claimed| self.set_aside(claimed)));
            class.extend(
                kept.first()
                    .map(|first| first.student.clone())
                    .map(|it| work_of(it, kept)),
            );
        }
        class.append(&mut set_aside);
        Ok(class)
    }

    fn claims_of(
        &mut self,
        owner: &Identity,
        path: &Path,
        is_only_file: bool,
    ) -> anyhow::Result<Vec<Claimed>> {
        let mut name = file_name(path);
        // Only a table can be a whole class's, so any other file is refused by its size alone.
        let size = path.metadata().ok().filter(|_| !file::may_be_table(&name));
        let bytes = file::check_size(&name, size.map_or(0, |it| it.len()), self.entries)
            .and_then(|()| read_bytes(path))
            .map_err(|error| error.to_string());
        self.alerts.extend(bytes.as_ref().err().cloned());
        // Standard input has no ending, so it is a table if its first line heads one.
        let first_line = bytes
            .iter()
            .flat_map(|bytes| bytes.split(|&byte| byte == b'\n'))
            .next()
            .unwrap_or_default();
        let first_line = String::from_utf8_lossy(first_line).to_lowercase();
        if is_stdin(path)
            && first_line
                .split([',', ';', '\t', '"'])
                .any(|cell| matches!(cell.trim(), "id" | "student" | "name"))
        {
            name.push_str(".csv");
        }
        let claimed = |claim, student: &Identity, file: &str, bytes, is_excerpt| Claimed {
            claim,
            student: student.clone(),
            owner: owner.clone(),
            file: file.to_owned(),
            bytes,
            is_excerpt,
        };
        let opened = bytes.as_ref().ok().filter(|_| file::may_be_table(&name));
        let opened = opened
            .map(|bytes| file::open(&name, bytes.clone(), self.declared.columns, self.encoding));
        let table = match opened {
            Some(Ok(Opened::Table(table))) => table,
            Some(Err(Failure::Unsettled(error) | Failure::Unreadable(error))) if is_only_file => {
                bail!(error)
            }
            _ => return Ok(vec![claimed(Claim::FileName, owner, &name, bytes, false)]),
        };
        let (answers, shares) = match AnswerTable::of(&table, self.entries, self.declared) {
            Ok(Some(answers)) => {
                self.headings.extend(answers.headings().iter().cloned());
                let shares = answers.shares(&mut self.alerts);
                (answers, shares)
            }
            Err(Unsettled(why))
                if is_only_file
                    && self
                        .entries
                        .form
                        .is_none_or(|form| form.path_pattern.is_none()) =>
            {
                return Err(anyhow!("{name}: {why}"));
            }
            _ => {
                self.headings.extend(
                    table
                        .rows()
                        .take(1)
                        .flat_map(formats::Row::cells)
                        .map(tiles::characters::header_name),
                );
                return Ok(vec![claimed(Claim::FileName, owner, &name, bytes, false)]);
            }
        };
        // A file is named after a student by its stem, or by a folder that tells it from others.
        let owners = Roster::new(owner.name.split('/').map(Identity::named));
        let claim_of = |student: &Identity, otherwise| match owners.find(student) {
            Match::None => otherwise,
            _ => Claim::FileName,
        };
        if let [] | [_] = shares[..] {
            return Ok(vec![
                match shares.first().and_then(|it| it.student.as_ref()) {
                    Some(only) => claimed(claim_of(only, Claim::Cell), only, &name, bytes, false),
                    None => claimed(Claim::FileName, owner, &name, bytes, false),
                },
            ]);
        }
        drop(bytes);
        let file = format!("{}.csv", formats::source::stem(&name));
        let excerpts = parallel::map(&shares, self.threads, |share| answers.excerpt(share));
        let claims = shares.iter().zip(excerpts).map(|(share, excerpt)| {
            let student = share.student.as_ref().unwrap_or(owner);
            let claim = claim_of(student, Claim::ClassTable);
            claimed(claim, student, &file, Ok(excerpt), true)
        });
        Ok(claims.collect())
    }

    /// Answers whose claim does not stand wait for the instructor under the name of their file.
    fn set_aside(&mut self, claimed: Claimed) -> Work {
        let (file, name) = (&claimed.file, &claimed.student.name);
        let identity = match claimed.claim {
            Claim::Cell => claimed.owner.clone(),
            _ => Identity::named(format!("{file}: rows for {name}")),
        };
        let why = "another file holds answers under the same name";
        self.alerts.push(format!(
            "{file} names {}, but {why}; its answers are listed as {}, until you correct the name or remove a file",
            quote(name),
            quote(&identity.name)
        ));
        let mut work = work_of(identity, vec![claimed]);
        work.receipt.doubt = Some(why.to_owned());
        work
    }
}

fn work_of(mut identity: Identity, claims: Vec<Claimed>) -> Work {
    let (mut files, is_excerpt) = (Files::default(), claims.iter().any(|it| it.is_excerpt));
    for claimed in claims {
        identity.complete_from(&claimed.student);
        let mut name = PathBuf::from(&claimed.file);
        if files.contents.contains_key(&name) {
            name = Path::new(&files.contents.len().to_string()).join(name);
        }
        match claimed.bytes {
            Ok(bytes) => _ = files.contents.insert(name, bytes),
            Err(why) => files.refusal = Some(why),
        }
    }
    let mut work = Work::of_files(identity, files);
    work.receipt.is_excerpt = is_excerpt;
    work
}
