//! The set that a class was given, or the folder with a set for each student.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::bail;
use unicode_normalization::UnicodeNormalization;

use crate::files::FileNames;
use crate::files::header_name;
use crate::judge::{ProblemSet, Question};
use crate::puzzle::Puzzle;
use crate::sets::{Expect, Set, read_table};
use crate::solve::solve_all;
use crate::solve::{Options, Solution, Watcher};

pub struct Assignment {
    /// The stem of the set's file, or the folder's name.
    pub name: String,
    pub title: Option<String>,
    pub sources: Vec<PathBuf>,
    /// How many entries did not have the result that their `expect` gives.
    pub missed_expectations: usize,
    /// One for the class, or one for each student. Never empty.
    sets: Vec<ProblemSet>,
    /// For each question of each problem set.
    expectations: Vec<Option<Expect>>,
    roster: Option<Roster>,
}

struct Roster {
    /// The assignment whose names are alike but for case, accents and punctuation.
    by_plain_name: HashMap<String, Vec<usize>>,
    /// For a student who has no set: the same ids, all skipped.
    blank: ProblemSet,
}

impl Assignment {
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
            expectations: sets
                .iter()
                .flat_map(|set| &set.entries)
                .map(|entry| entry.expect)
                .collect(),
            sets: sets.into_iter().map(problem_set_of).collect(),
            roster: None,
        };
        if !files.is_empty() {
            let folder = fs::canonicalize(path)?;
            assignment.name = folder
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            assignment.roster = Some(Roster::new(&assignment.sets, path)?);
        }
        Ok(assignment)
    }

    /// The class's problem set, or each student's own.
    pub fn all(&self) -> &[ProblemSet] {
        &self.sets
    }

    /// The problem set that a student was given. If each has their own and this one has none, every
    /// entry of it is skipped.
    pub fn of(&self, student: &str) -> &ProblemSet {
        match &self.roster {
            Some(roster) => self
                .position(student)
                .map_or(&roster.blank, |at| &self.sets[at]),
            None => &self.sets[0],
        }
    }

    /// The assignment of those on the roster who are not among `students`, and so handed nothing in.
    /// Warns of the students who are not on the roster.
    pub fn unclaimed<'s>(
        &self,
        students: impl IntoIterator<Item = &'s str>,
        warn: impl Fn(String),
    ) -> Vec<&ProblemSet> {
        if self.roster.is_none() {
            return Vec::new();
        }
        let mut unclaimed: Vec<Option<&ProblemSet>> = self.sets.iter().map(Some).collect();
        for student in students {
            match self.position(student) {
                Some(at) => unclaimed[at] = None,
                None => warn(format!(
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

    /// The valid entries whose puzzles are wanted, each with its problem set's name.
    pub fn questions_mut(
        &mut self,
        wanted: impl Fn(&Puzzle) -> bool,
    ) -> impl Iterator<Item = (&str, &mut Question)> {
        let assignment = self.sets.iter_mut();
        assignment
            .flat_map(|ProblemSet { name, questions }| {
                questions
                    .iter_mut()
                    .map(|question| (name.as_str(), question))
            })
            .filter(move |(_, question)| question.puzzle.as_ref().is_ok_and(&wanted))
    }

    /// Gives each wanted entry the solution that `look_up` has for its set's name, its id and its puzzle.
    pub fn take_solutions(
        &mut self,
        wanted: impl Fn(&Puzzle) -> bool,
        look_up: impl Fn(&str, &str, &Puzzle) -> anyhow::Result<Solution>,
    ) -> anyhow::Result<()> {
        for (set, question) in self.questions_mut(wanted) {
            if let Ok(puzzle) = &question.puzzle {
                question.solution = Some(look_up(set, &question.id, puzzle)?);
            }
        }
        Ok(())
    }

    pub fn solve(
        &mut self,
        options: &Options,
        wanted: impl Fn(&Puzzle) -> bool,
        watcher: &dyn Watcher,
        advance: impl Fn() + Sync,
    ) {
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

        solve_all(&puzzles, &all, options, watcher, &|index, solution, _| {
            solutions[index].get_or_init(|| solution);
            advance();
        });
        for (question, solution) in questions.into_iter().zip(solutions) {
            question.solution = solution.into_inner();
        }
    }

    /// A missed `expect` often means that the set's prices or goal are not the ones that were meant.
    pub fn compare_with_expectations(&mut self, warn: impl Fn(String)) {
        let questions = self.sets.iter().flat_map(|problem_set| {
            problem_set
                .questions
                .iter()
                .map(move |question| (problem_set, question))
        });
        for ((problem_set, question), expect) in questions.zip(&self.expectations) {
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
            warn(format!(
                "entry {:?} of {} {found}, which is not its `expect`; check the set before you use these marks",
                question.id, problem_set.name
            ));
        }
    }
}

impl Roster {
    fn new(assignment: &[ProblemSet], folder: &Path) -> anyhow::Result<Self> {
        let ids = |problem_set: &ProblemSet| -> Vec<String> {
            problem_set
                .questions
                .iter()
                .map(|question| question.id.clone())
                .collect()
        };
        let (first, first_ids) = (&assignment[0].name, ids(&assignment[0]));
        let mut by_plain_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, problem_set) in assignment.iter().enumerate() {
            let (folder, name) = (folder.display(), &problem_set.name);
            if ids(problem_set) != first_ids {
                bail!(
                    "{folder} holds a set for each student, but the sets {first:?} and {name:?} have different ids; give all the same ids in the same order, or name one set's file"
                );
            }
            let alike = by_plain_name.entry(plain_name(name)).or_default();
            if alike.iter().any(|&other| assignment[other].name == *name) {
                bail!(
                    "{folder} holds two sets for {name:?}; remove the one that was not handed out"
                );
            }
            alike.push(at);
        }
        let skipped = |id| Question::new(id, Err("no set is named after this student".to_owned()));
        let blank = ProblemSet {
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

fn problem_set_of(set: Set) -> ProblemSet {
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
    ProblemSet {
        questions: questions.collect(),
        name: set.name,
    }
}

/// The files of a folder that holds mostly whole sets. A folder of bare boards is one set, and has none.
fn sets_of_students(folder: &Path) -> Vec<PathBuf> {
    let is_set = |file: &Path| match file.extension().map(std::ffi::OsStr::to_ascii_lowercase) {
        Some(extension) if extension == "toml" => true,
        Some(extension) if extension == "csv" => read_table(file, None).is_ok_and(|table| {
            let mut cells = table.rows().take(20).flat_map(crate::files::Row::cells);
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
