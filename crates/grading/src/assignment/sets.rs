//! Reads the sets, and says which is whose.

use std::fs;
use std::path::{Path, PathBuf};

use formats::sets::{Entry, Set, read_table};
use formats::source::{file_name, stem};
use tiles::characters::header_name;

use super::owners::Owners;
use crate::judge::{ProblemSet, Question};
use crate::roster::Identity;

pub struct Assignment {
    /// The stem of the set's file, or the folder's name.
    pub name: String,
    pub title: Option<String>,
    pub sources: Vec<PathBuf>,
    /// How many entries did not have the result that their `expect` gives.
    pub missed_expectations: usize,
    /// One for the class, or one for each student. Never empty.
    pub(super) sets: Vec<ProblemSet>,
    /// The entries that no part of the task takes.
    pub untaken: Vec<String>,
    /// If each student has a set of their own.
    pub(super) owners: Option<Owners>,
}

impl Assignment {
    /// The name that the assignment at `path` will have.
    pub fn name_at(path: &Path) -> String {
        match fs::canonicalize(path) {
            Ok(folder) if folder.is_dir() => file_name(&folder),
            _ => stem(&file_name(path)),
        }
    }

    pub fn load(path: &Path, read: impl Fn(&Path) -> anyhow::Result<Set>) -> anyhow::Result<Self> {
        let files = sets_of_students(path);
        let sets: Vec<Set> = if files.is_empty() {
            vec![read(path)?]
        } else {
            files
                .iter()
                .map(|file| read(file))
                .collect::<Result<_, _>>()?
        };
        let title = sets[0].title.clone();
        let mut assignment = Self {
            name: sets[0].name.clone(),
            title: title.filter(|title| sets.iter().all(|set| set.title.as_ref() == Some(title))),
            sources: sets.iter().flat_map(|set| set.sources.clone()).collect(),
            missed_expectations: 0,
            untaken: Vec::new(),
            sets: sets.into_iter().map(problem_set_of).collect(),
            owners: None,
        };
        if !files.is_empty() {
            assignment.name = Self::name_at(path);
            assignment.owners = Some(Owners::new(&assignment.sets, path)?);
        }
        Ok(assignment)
    }

    /// The class's set, or each student's own.
    pub fn all(&self) -> &[ProblemSet] {
        &self.sets
    }

    pub fn has_a_set_for_each(&self) -> bool {
        self.owners.is_some()
    }

    /// Lets a set that is named after a student be found by all that the class list knows of them.
    pub fn introduce(&self, class: &[Identity]) {
        if let Some(owners) = &self.owners {
            owners.introduce(class);
        }
    }

    /// The set that a student was given. If each has their own and this one has none, every entry of
    /// it is skipped.
    pub fn of_student(&self, student: &Identity) -> &ProblemSet {
        match &self.owners {
            Some(owners) => owners
                .find(student)
                .map_or(&owners.blank, |at| &self.sets[at]),
            None => &self.sets[0],
        }
    }

    /// The sets that belong to none of `students`, whose owners so handed in nothing. Warns of the
    /// students who have no set.
    pub fn absent<'s>(
        &self,
        students: impl IntoIterator<Item = &'s Identity>,
        mut warn: impl FnMut(String),
    ) -> Vec<&ProblemSet> {
        let Some(owners) = &self.owners else {
            return Vec::new();
        };
        let mut unclaimed: Vec<Option<&ProblemSet>> = self.sets.iter().map(Some).collect();
        for student in students {
            match owners.find(student) {
                Some(at) => unclaimed[at] = None,
                None => warn(format!(
                    "no set in {} is named after {:?}, so that student's entries are skipped; give the work and the set the same name",
                    self.name, student.name
                )),
            }
        }
        unclaimed.into_iter().flatten().collect()
    }
}

fn problem_set_of(set: Set) -> ProblemSet {
    let question = |entry: Entry| {
        let puzzle = (entry.puzzle)
            .map_err(|invalid| format!("the entry is invalid: {}", invalid.diagnostic));
        Question {
            expect: entry.expect,
            script: entry.script,
            points: entry.points,
            extra_credit: entry.extra_credit,
            hidden: entry.hidden,
            ..Question::new(entry.id, puzzle)
        }
    };
    ProblemSet {
        questions: set.entries.into_iter().map(question).collect(),
        left_out: set
            .left_out
            .into_iter()
            .map(|(place, entry)| (place, question(entry)))
            .collect(),
        name: set.name,
    }
}

/// The files of a folder that holds mostly whole sets. A folder of bare boards is one set, and has none.
fn sets_of_students(folder: &Path) -> Vec<PathBuf> {
    let is_set = |file: &Path| match file.extension().map(std::ffi::OsStr::to_ascii_lowercase) {
        Some(extension) if extension == "toml" => true,
        Some(extension) if extension == "csv" => read_table(file, None).is_ok_and(|table| {
            let mut cells = table.rows().take(20).flat_map(formats::Row::cells);
            cells.any(|cell| matches!(header_name(cell).as_str(), "start" | "board"))
        }),
        _ => false,
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible =
        entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '~']));
    let files = visible
        .map(|entry| entry.path())
        .filter(|path| path.is_file());
    let (mut sets, others): (Vec<_>, Vec<_>) = files.partition(|file| is_set(file));
    if sets.len() < others.len() {
        sets.clear();
    }
    sets.sort();
    sets
}
