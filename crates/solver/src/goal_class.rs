//! Puzzles that can share databases: those with the same price at each cell of the goal.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use rustc_hash::{FxHashMap, FxHashSet};
use tiles::Puzzle;

use super::pdb::{Pattern, Spec, Store};
use super::problem::Problem;
use super::resources::lock;

/// Pattern databases for groups of up to `size` tiles, in so many different partitions of the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stage {
    pub size: usize,
    pub partitions: usize,
}

#[derive(Default)]
pub struct GoalClass {
    /// Each distinct member's [`Puzzle::manhattan_distance`]. It comes from the whole set, so that which
    /// databases an entry gets does not depend on which entries this run solves.
    distances: Vec<usize>,
    /// Members that this run has yet to start, and to finish.
    unstarted: AtomicUsize,
    unfinished: AtomicUsize,
    /// By stage: the depth-first searches that have used its databases, and their nodes.
    spent: Mutex<FxHashMap<Stage, (u64, u64)>>,
    /// By stage: its databases. Choosing their groups takes longer than a shallow search.
    plans: Mutex<FxHashMap<Stage, Arc<[Spec]>>>,
    /// The shared databases to release at the end.
    patterns: Mutex<FxHashSet<Pattern>>,
}

impl GoalClass {
    /// Sorts distinct solvable puzzles into classes, and gives the number of each one's class.
    pub fn sort(puzzles: &[&Puzzle]) -> (Vec<Self>, Vec<usize>) {
        let (mut classes, mut numbers) = (Vec::new(), FxHashMap::default());
        let number_of = |puzzle: &&Puzzle| {
            let problem = Problem::new(puzzle);
            let key = (
                problem.shape,
                puzzle.goal().blank(),
                problem.prices_by_cell(&problem.goal),
            );
            let number = *numbers.entry(key).or_insert(classes.len());
            if number == classes.len() {
                classes.push(Self::default());
            }
            classes[number].distances.push(puzzle.manhattan_distance());
            number
        };
        let numbers = puzzles.iter().map(number_of).collect();
        (classes, numbers)
    }

    /// Notes that this run will solve one more member.
    pub fn expect_member(&self) {
        self.unstarted.fetch_add(1, Relaxed);
        self.unfinished.fetch_add(1, Relaxed);
    }

    pub(super) fn start_member(&self) {
        self.unstarted.fetch_sub(1, Relaxed);
    }

    /// Releases the class's databases once its last member is done.
    pub(super) fn finish_member(&self, store: &Store) {
        if self.unfinished.fetch_sub(1, Relaxed) == 1 {
            *lock(&self.plans) = FxHashMap::default();
            lock(&self.patterns)
                .drain()
                .for_each(|pattern| store.release(&pattern));
        }
    }

    pub(super) fn plan(&self, stage: Stage, make: impl FnOnce() -> Vec<Spec>) -> Arc<[Spec]> {
        let mut plans = lock(&self.plans);
        Arc::clone(plans.entry(stage).or_insert_with(|| make().into()))
    }

    pub(super) fn uses(&self, pattern: &Pattern) {
        lock(&self.patterns).insert(pattern.clone());
    }

    pub(super) fn has_databases(&self) -> bool {
        !lock(&self.patterns).is_empty()
    }

    pub(super) fn distances(&self) -> &[usize] {
        &self.distances
    }

    /// About how many members that are nearly as far from the goal as this one have yet to start.
    pub(super) fn peers_to_come(&self, distance: usize) -> u64 {
        let sample = self
            .distances
            .iter()
            .step_by(self.distances.len() / 256 + 1);
        let sampled = sample.len();
        let peers = sample.filter(|&&other| 4 * other >= 3 * distance).count();
        (self.unstarted.load(Relaxed) * peers / sampled.max(1)) as u64
    }

    /// How many searches have used the databases of this stage, and how many nodes they generated.
    pub(super) fn spent(&self, stage: Stage) -> (u64, u64) {
        lock(&self.spent).get(&stage).copied().unwrap_or_default()
    }

    pub(super) fn spend(&self, stage: Stage, nodes: u64) {
        let mut by_stage = lock(&self.spent);
        let spent = by_stage.entry(stage).or_default();
        *spent = (spent.0 + 1, spent.1 + nodes);
    }
}
