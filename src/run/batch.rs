//! Solves a set, or a share of it, so that no finished entry is ever lost.

use std::path::Path;
use std::sync::OnceLock;

use formats::journal::Journal;
use formats::sets::Entry;
use solver::{Algorithm, Options, REPEAT, Stats, Watcher, solve_all};
use tiles::{Amount, Limit, Puzzle, Solution};
use xxhash_rust::xxh3::Xxh3Default;

use super::record;
use super::resume::{JOURNAL, StoredSolutions};
use crate::run::results::{Effort, RESULTS_CSV};

/// An entry that needs no more work.
pub struct Finished {
    /// Its place in the set, from 0.
    pub position: usize,
    /// `None` for an invalid entry.
    pub solution: Option<Solution>,
    pub effort: Option<Box<Effort>>,
}

/// One entry of this run.
struct Task {
    position: usize,
    /// Its index among the set's puzzles, unless it is invalid.
    puzzle: Option<usize>,
    earlier: Option<Solution>,
}

/// A run whose journal is open.
pub struct Batch<'a> {
    /// Of the whole set, even for a shard: tables are planned from them all.
    puzzles: Vec<&'a Puzzle>,
    tasks: Vec<Task>,
    options: &'a Options,
    folder: &'a Path,
    resume: bool,
    journal: Journal,
}

impl<'a> Batch<'a> {
    /// Starts the journal for the entries at `positions`, which rise. The caller holds the folder's lock.
    pub fn open(
        entries: &'a [Entry],
        positions: &[usize],
        options: &'a Options,
        folder: &'a Path,
        resume: bool,
        watcher: &dyn Watcher,
    ) -> anyhow::Result<Self> {
        let mut puzzles = Vec::with_capacity(entries.len());
        let mut tasks = Vec::with_capacity(positions.len());
        for (position, entry) in entries.iter().enumerate() {
            if positions.get(tasks.len()) == Some(&position) {
                tasks.push(Task {
                    position,
                    puzzle: entry.puzzle.is_ok().then_some(puzzles.len()),
                    earlier: None,
                });
            }
            puzzles.extend(entry.puzzle.as_ref().ok());
        }
        let plan = plan_of(&puzzles, options.algorithm);
        let earlier = if resume {
            StoredSolutions::read(folder, &puzzles, watcher)?
        } else {
            // Someone who forgot --resume can still stop this run and add it.
            StoredSolutions::of_plan(folder, &puzzles, plan)
        };
        recall(&earlier, &puzzles, &mut tasks);
        let known = tasks
            .iter()
            .filter_map(|task| Some((puzzles[task.puzzle?], task.earlier.as_ref()?)));
        let journal = Journal::start(
            &folder.join(JOURNAL),
            plan,
            known.map(|(puzzle, solution)| (record::fingerprint(puzzle), record::encode(solution))),
        )?;
        if !resume && tasks.iter().any(|task| task.earlier.is_some()) {
            watcher.warning("an earlier run of this set was cut short, and this one starts afresh; to keep that run's work, stop and add --resume");
            for task in &mut tasks {
                task.earlier = None;
            }
        }
        Ok(Self {
            puzzles,
            tasks,
            options,
            folder,
            resume,
            journal,
        })
    }

    /// How many entries an earlier run settled.
    pub fn kept(&self) -> usize {
        self.tasks
            .iter()
            .filter(|task| task.is_settled(self.options))
            .count()
    }

    /// The puzzles that need a search.
    pub fn wanted(&self) -> Vec<usize> {
        let open = self
            .tasks
            .iter()
            .filter(|task| !task.is_settled(self.options));
        open.filter_map(|task| task.puzzle).collect()
    }

    /// Solves what is wanted, and calls `advance` with each one's index among the puzzles. After an interruption, the entries that
    /// neither this run nor an earlier one has a result for are left out.
    pub fn solve(
        &mut self,
        with_stats: bool,
        watcher: &dyn Watcher,
        advance: &(dyn Fn(usize) + Sync),
    ) -> anyhow::Result<Vec<Finished>> {
        let (puzzles, journal) = (&self.puzzles, &self.journal);
        let mut found: Vec<OnceLock<_>> = puzzles.iter().map(|_| OnceLock::new()).collect();
        let done = |index: usize, solution: Solution, stats: &Stats| {
            // A record serves every entry with its puzzle.
            if stats.algorithm != REPEAT {
                journal.add(
                    record::fingerprint(puzzles[index]),
                    &record::encode(&solution),
                );
            }
            let effort = with_stats.then(|| Box::new(Effort::from(stats)));
            found[index].get_or_init(|| (solution, effort));
            advance(index);
        };
        let (wanted, watcher) = (self.wanted(), WhileJournalLasts { watcher, journal });
        if !wanted.is_empty() {
            journal.keep_during(|| solve_all(puzzles, &wanted, self.options, &watcher, &done))?;
        }
        if watcher.is_interrupted() && !self.resume {
            // The files are about to be replaced, and must not lose what this run did not get to.
            recall(
                &StoredSolutions::read(self.folder, puzzles, &watcher)?,
                puzzles,
                &mut self.tasks,
            );
        }
        let finished = self.tasks.drain(..).filter_map(|task| {
            let new = task.puzzle.and_then(|index| found[index].take());
            task.finish(new)
        });
        Ok(finished.collect())
    }

    /// Removes the journal, once the folder's files hold every result.
    pub fn close(self) -> anyhow::Result<()> {
        self.journal.hand_over_to(&self.folder.join(RESULTS_CSV))
    }
}

impl Task {
    fn is_settled(&self, options: &Options) -> bool {
        self.earlier
            .as_ref()
            .is_some_and(|earlier| match earlier.limit() {
                None => true,
                Some(Limit::Within) => options
                    .within
                    .is_some_and(|factor| earlier.is_within(factor)),
                Some(_) => false,
            })
    }

    fn finish(self, new: Option<(Solution, Option<Box<Effort>>)>) -> Option<Finished> {
        let (solution, effort) = match (self.earlier, new) {
            (Some(earlier), Some((new, effort))) => (Some(record::combine(earlier, new)), effort),
            (None, Some((new, effort))) => (Some(new), effort),
            (earlier, None) => (earlier, None),
        };
        (solution.is_some() || self.puzzle.is_none()).then_some(Finished {
            position: self.position,
            solution,
            effort,
        })
    }
}

fn recall(earlier: &StoredSolutions, puzzles: &[&Puzzle], tasks: &mut [Task]) {
    for task in tasks {
        task.earlier = task
            .puzzle
            .and_then(|index| earlier.solution(puzzles[index]));
    }
}

/// A fingerprint of all that decides which paths a run writes.
fn plan_of(puzzles: &[&Puzzle], algorithm: Algorithm) -> u128 {
    let mut hasher = Xxh3Default::new();
    hasher.update(format!("{} {algorithm:?}", env!("CARGO_PKG_VERSION")).as_bytes());
    for puzzle in puzzles {
        hasher.update(&record::fingerprint(puzzle).to_le_bytes());
    }
    hasher.digest128()
}

/// Stops the solver once its results can no longer be kept, as on a full disk.
struct WhileJournalLasts<'a> {
    watcher: &'a dyn Watcher,
    journal: &'a Journal,
}

impl Watcher for WhileJournalLasts<'_> {
    fn is_interrupted(&self) -> bool {
        self.watcher.is_interrupted() || self.journal.has_failed()
    }

    fn wants_unfinished(&self) -> bool {
        true
    }

    fn bounds(&self, entry: usize, cost: Option<Amount>, lower_bound: Amount) {
        self.watcher.bounds(entry, cost, lower_bound);
    }

    fn activity(&self, what: Option<&str>) {
        self.watcher.activity(what);
    }

    fn warning(&self, message: &str) {
        self.watcher.warning(message);
    }
}
