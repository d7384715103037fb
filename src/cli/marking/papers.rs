//! The set that a class was given, or the folder with a set for each student.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::bail;
use unicode_normalization::UnicodeNormalization;

use crate::batch::solve_all;
use crate::cli::console::{self, Progress};
use crate::cli::set_args::SetArgs;
use crate::input::{Expect, Set, header_name, read_table};
use crate::judge::{Paper, Question};
use crate::puzzle::Puzzle;
use crate::report::file::FileNames;
use crate::solve::{Options, Solution};

pub struct Papers {
    /// The stem of the set's file, or the folder's name.
    pub name: String,
    pub title: Option<String>,
    pub sources: Vec<PathBuf>,
    /// How many entries did not have the result that their `expect` gives.
    pub missed_expectations: usize,
    /// One for the class, or one for each student. Never empty.
    sets: Vec<Paper>,
    /// For each question of each paper.
    expectations: Vec<Option<Expect>>,
    roster: Option<Roster>,
}

struct Roster {
    /// The papers whose names are alike but for case, accents and punctuation.
    by_plain_name: HashMap<String, Vec<usize>>,
    /// For a student who has no set: the same ids, all skipped.
    blank: Paper,
}

impl Papers {
    pub fn load(path: &Path, set_args: &SetArgs) -> anyhow::Result<Self> {
        let files = sets_of_students(path);
        let sets: Vec<Set> = if files.is_empty() {
            vec![set_args.read(path)?]
        } else {
            files
                .iter()
                .map(|file| set_args.read(file))
                .collect::<Result<_, _>>()?
        };
        let title = sets[0].title.clone();
        let mut papers = Self {
            name: sets[0].name.clone(),
            title: title.filter(|title| sets.iter().all(|set| set.title.as_ref() == Some(title))),
            sources: sets.iter().flat_map(|set| set.sources.clone()).collect(),
            missed_expectations: 0,
            expectations: sets
                .iter()
                .flat_map(|set| &set.entries)
                .map(|entry| entry.expect)
                .collect(),
            sets: sets.into_iter().map(paper_of).collect(),
            roster: None,
        };
        if !files.is_empty() {
            let folder = fs::canonicalize(path)?;
            papers.name = folder
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            papers.roster = Some(Roster::new(&papers.sets, path)?);
        }
        Ok(papers)
    }

    /// The class's paper, or each student's own.
    pub fn all(&self) -> &[Paper] {
        &self.sets
    }

    /// The paper that a student was given. If each has their own and this one has none, every
    /// entry of it is skipped.
    pub fn of(&self, student: &str) -> &Paper {
        match &self.roster {
            Some(roster) => self
                .position(student)
                .map_or(&roster.blank, |at| &self.sets[at]),
            None => &self.sets[0],
        }
    }

    /// The papers of those on the roster who are not among `students`, and so handed nothing in.
    /// Warns of the students who are not on the roster.
    pub fn unclaimed<'s>(&self, students: impl IntoIterator<Item = &'s str>) -> Vec<&Paper> {
        if self.roster.is_none() {
            return Vec::new();
        }
        let mut unclaimed: Vec<Option<&Paper>> = self.sets.iter().map(Some).collect();
        for student in students {
            match self.position(student) {
                Some(at) => unclaimed[at] = None,
                None => console::warn(format_args!(
                    "no set in {} is named after {student:?}, so that student's entries are skipped; give the work and the set the same name",
                    self.name
                )),
            }
        }
        unclaimed.into_iter().flatten().collect()
    }

    fn position(&self, student: &str) -> Option<usize> {
        let roster = self.roster.as_ref()?;
        let alike = |name: &str| {
            roster
                .by_plain_name
                .get(&plain_name(name))
                .map_or(&[][..], Vec::as_slice)
        };
        let named = |name: &str| {
            alike(name)
                .iter()
                .copied()
                .find(|&at| self.sets[at].name == name)
        };
        // A name that is not safe for a file, or is taken but for its case, was given a tag.
        let mut files = FileNames::default();
        let spellings = [student.to_owned(), files.stem(student), files.stem(student)];
        spellings
            .iter()
            .find_map(|stem| named(stem))
            .or(match alike(student) {
                &[only] => Some(only),
                _ => None,
            })
    }

    /// The valid entries whose puzzles are wanted, each with its paper's name.
    pub(super) fn questions_mut(
        &mut self,
        wanted: impl Fn(&Puzzle) -> bool,
    ) -> impl Iterator<Item = (&str, &mut Question)> {
        let papers = self.sets.iter_mut();
        papers
            .flat_map(|Paper { name, questions }| {
                questions
                    .iter_mut()
                    .map(|question| (name.as_str(), question))
            })
            .filter(move |(_, question)| question.puzzle.as_ref().is_ok_and(&wanted))
    }

    pub(super) fn solve(&mut self, options: &Options, wanted: impl Fn(&Puzzle) -> bool) {
        let questions: Vec<_> = self
            .questions_mut(wanted)
            .map(|(_, question)| question)
            .collect();
        let puzzles: Vec<&Puzzle> = questions
            .iter()
            .flat_map(|question| &question.puzzle)
            .collect();
        let solutions = vec![OnceLock::new(); puzzles.len()];
        let all: Vec<usize> = (0..puzzles.len()).collect();
        let progress = Progress::new("solving", puzzles.len());
        solve_all(&puzzles, &all, options, &progress, &|index, solution, _| {
            solutions[index].get_or_init(|| solution);
            progress.advance();
        });
        for (question, solution) in questions.into_iter().zip(solutions) {
            question.solution = solution.into_inner();
        }
    }

    /// A missed `expect` often means that the set's prices or goal are not the ones that were meant.
    pub(super) fn compare_with_expectations(&mut self) {
        let questions = self.sets.iter().flat_map(|paper| {
            paper
                .questions
                .iter()
                .map(move |question| (paper, question))
        });
        for ((paper, question), expect) in questions.zip(&self.expectations) {
            let (Some(solution), Some(expect)) = (&question.solution, *expect) else {
                continue;
            };
            let found = match (solution, expect) {
                (Solution::Unsolvable, Expect::Unsolvable) => continue,
                (Solution::Optimal(path), Expect::Cost(cost)) if cost == path.cost() => continue,
                (
                    Solution::Bounded {
                        path, lower_bound, ..
                    },
                    Expect::Cost(cost),
                ) if (*lower_bound..=path.cost()).contains(&cost) => continue,
                (Solution::Unsolvable, _) => "is unsolvable".to_owned(),
                (Solution::Optimal(path), _) => format!("has the least cost {}", path.cost()),
                (
                    Solution::Bounded {
                        path, lower_bound, ..
                    },
                    _,
                ) => {
                    format!("has a least cost from {lower_bound} to {}", path.cost())
                }
            };
            self.missed_expectations += 1;
            console::warn(format_args!(
                "entry {:?} of {} {found}, which is not its `expect`; check the set before you use these marks",
                question.id, paper.name
            ));
        }
    }
}

impl Roster {
    fn new(papers: &[Paper], folder: &Path) -> anyhow::Result<Self> {
        let ids = |paper: &Paper| -> Vec<String> {
            paper
                .questions
                .iter()
                .map(|question| question.id.clone())
                .collect()
        };
        let (first, first_ids) = (&papers[0].name, ids(&papers[0]));
        let mut by_plain_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, paper) in papers.iter().enumerate() {
            let (folder, name) = (folder.display(), &paper.name);
            if ids(paper) != first_ids {
                bail!(
                    "{folder} holds a set for each student, but the sets {first:?} and {name:?} have different ids; give all the same ids in the same order, or name one set's file"
                );
            }
            let alike = by_plain_name.entry(plain_name(name)).or_default();
            if alike.iter().any(|&other| papers[other].name == *name) {
                bail!(
                    "{folder} holds two sets for {name:?}; remove the one that was not handed out"
                );
            }
            alike.push(at);
        }
        let skipped = |id| Question::new(id, Err("no set is named after this student".to_owned()));
        let blank = Paper {
            name: String::new(),
            questions: first_ids.into_iter().map(skipped).collect(),
        };
        Ok(Self {
            by_plain_name,
            blank,
        })
    }
}

fn plain_name(name: &str) -> String {
    // Without the tag that a file gets whose name had to be made safe.
    let is_tag = |tag: &str| tag.len() == 8 && tag.chars().all(|c| c.is_ascii_hexdigit());
    let name = name
        .rsplit_once('~')
        .filter(|(_, tag)| is_tag(tag))
        .map_or(name, |(name, _)| name);
    header_name(&name.nfkd().collect::<String>())
}

fn paper_of(set: Set) -> Paper {
    let questions = set.entries.into_iter().map(|entry| {
        let puzzle = entry
            .puzzle
            .map_err(|invalid| format!("the entry is invalid: {}", invalid.diagnostic));
        Question {
            script: entry.script,
            points: entry.points,
            extra_credit: entry.extra_credit,
            hidden: entry.hidden,
            ..Question::new(entry.id, puzzle)
        }
    });
    Paper {
        questions: questions.collect(),
        name: set.name,
    }
}

/// The files of a folder that holds mostly whole sets. A folder of bare boards is one set, and has none.
fn sets_of_students(folder: &Path) -> Vec<PathBuf> {
    let is_set = |file: &Path| match file.extension().map(std::ffi::OsStr::to_ascii_lowercase) {
        Some(extension) if extension == "toml" => true,
        Some(extension) if extension == "csv" => read_table(file, None).is_ok_and(|table| {
            let mut cells = table.rows().take(20).flat_map(crate::input::Row::cells);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_whose_file_name_was_made_safe_still_matches_its_student() {
        let stem = FileNames::default().stem("Smith, Al Jr.");
        assert!(stem.contains('~'));
        assert_eq!(plain_name(&stem), plain_name("smithaljr"));
    }
}
