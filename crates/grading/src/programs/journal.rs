//! Keeps each finished student on disk, so that an interrupted run can go on where it stopped.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use formats::journal::{self, Recovered};
use sandbox::Limits;
use tiles::{Puzzle, Solution};
use xxhash_rust::xxh3::Xxh3;

use super::recipe::Recipe;
use super::student::Graded;
use crate::judge::ProblemSet;
use crate::submissions::Files;

const FILE_NAME: &str = ".grade.journal";
/// Where version 0.1.0 kept it.
const FIRST_FILE_NAME: &str = ".grade-journal.jsonl";

/// Each student's marks, under a hash of all that they depend on.
pub struct Journal {
    file: journal::Journal,
    earlier: HashMap<u128, Graded>,
    setting: u128,
    first_path: PathBuf,
    /// What version 0.1.0 hashed for this recipe, if it could express it.
    first_setting: Option<String>,
}

impl Journal {
    /// `confinement` is whatever tells one sandbox from another.
    pub fn open(folder: &Path, recipe: &Recipe, confinement: &str) -> anyhow::Result<Self> {
        let (path, first_path) = (folder.join(FILE_NAME), folder.join(FIRST_FILE_NAME));
        let mut lines = HashMap::new();
        for path in [&first_path, &path] {
            if let Some(recovered) = Recovered::open(path)? {
                recovered.replay(|key, line| _ = lines.insert(key, line.to_owned()))?;
            }
        }
        let parse = |(&key, line): (&u128, &String)| Some((key, serde_json::from_str(line).ok()?));
        let Limits {
            cpu_time,
            memory,
            output,
            ..
        } = recipe.limits;
        let flags = format!(
            "build: {:?}, run: {:?}, limits: Limits {{ cpu_time: {cpu_time:?}, memory: {memory}, output: {output} }}, is_strict: {}, requires_functions: {}",
            recipe.given_build, recipe.given_run, recipe.is_strict, recipe.requires_functions
        );
        let mut hasher = Xxh3::new();
        (env!("CARGO_PKG_VERSION"), &flags, confinement).hash(&mut hasher);
        (
            &recipe.task.text,
            &recipe.provided,
            recipe.rules.within.map(f64::to_bits),
        )
            .hash(&mut hasher);
        let first_task = [("game", "Game"), ("solver", "Solver")]
            .into_iter()
            .find(|(name, _)| *name == recipe.task.name && recipe.rules.within.is_none());
        Ok(Self {
            earlier: lines.iter().filter_map(parse).collect(),
            file: journal::Journal::start(&path, hasher.digest128(), lines.into_iter())?,
            setting: hasher.digest128(),
            first_path,
            first_setting: first_task
                .map(|(_, task)| format!("0.1.0 Recipe {{ task: {task}, {flags} }} {confinement}")),
        })
    }

    pub(super) fn key(&self, student: &str, files: &Files, problem_set: &ProblemSet) -> u128 {
        let mut hasher = Xxh3::new();
        (self.setting, student, &files.contents, &files.notes).hash(&mut hasher);
        for question in &problem_set.questions {
            let solution = format!("{:?}", question.solution);
            (
                &question.id,
                question.hidden,
                question.trusted_cost,
                &question.puzzle,
                &question.script,
                solution,
            )
                .hash(&mut hasher);
        }
        hasher.digest128()
    }

    pub(super) fn earlier(
        &self,
        key: u128,
        student: &str,
        files: &Files,
        problem_set: &ProblemSet,
    ) -> Option<&Graded> {
        self.earlier.get(&key).or_else(|| {
            let setting = self
                .first_setting
                .as_ref()
                .filter(|_| !self.earlier.is_empty())?;
            self.earlier
                .get(&first_key(setting, student, files, problem_set)?.into())
        })
    }

    /// How many students an interrupted run had finished.
    pub fn earlier_count(&self) -> usize {
        self.earlier.len()
    }

    /// Runs `work`, and keeps what it records.
    pub(super) fn keep_during<T>(&self, work: impl FnOnce() -> T) -> anyhow::Result<T> {
        self.file.keep_during(work)
    }

    pub(super) fn has_failed(&self) -> bool {
        self.file.has_failed()
    }

    pub(super) fn record(&self, key: u128, graded: &Graded) -> anyhow::Result<()> {
        self.file.add(key, &serde_json::to_string(graded)?);
        Ok(())
    }

    /// For when every student's marks are in `verdicts`.
    pub fn hand_over_to(self, verdicts: &Path) -> anyhow::Result<()> {
        _ = std::fs::remove_file(self.first_path);
        self.file.hand_over_to(verdicts)
    }
}

/// The key that version 0.1.0 gave a student. It hashed its own types, so this spells out their forms.
fn first_key(setting: &str, student: &str, files: &Files, problem_set: &ProblemSet) -> Option<u64> {
    let mut hasher = Xxh3::new();
    (setting, student, &files.contents, &files.notes).hash(&mut hasher);
    for question in &problem_set.questions {
        let parts = |puzzle: &Puzzle| {
            let boards = [puzzle.start(), puzzle.goal()].map(|board| {
                let (width, height) = (board.width() as u8, board.shape().height() as u8);
                (width, height, board.blank() as u16, board.cells().to_vec())
            });
            let [start, goal] = boards;
            (start, goal, puzzle.costs().by_tile().to_vec())
        };
        let solution = match (&question.puzzle, &question.solution) {
            (Ok(puzzle), _) if puzzle.costs().decimals() > 0 => return None,
            (_, None) => "None".to_owned(),
            (_, Some(Solution::Unsolvable)) => "Some(Unsolvable)".to_owned(),
            (Ok(puzzle), Some(Solution::Optimal(path))) => format!(
                "Some(Optimal(Path {{ shape: Shape {{ width: {}, height: {} }}, tiles: {:?}, cost: {} }}))",
                puzzle.shape().width(),
                puzzle.shape().height(),
                path.tiles(),
                path.units()
            ),
            _ => return None,
        };
        (
            question.puzzle.as_ref().map(parts),
            &question.script,
            solution,
        )
            .hash(&mut hasher);
    }
    Some(hasher.finish())
}
