//! Puzzles that can share tables: those with the same price at each cell of the goal.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustc_hash::{FxHashMap, FxHashSet};

use super::ladder::Rung;
use super::problem::Problem;
use super::resources::lock;
use super::tables::{Pattern, Store};
use crate::puzzle::Puzzle;

pub struct Family {
    /// Each distinct member's [`Puzzle::manhattan_distance`]. It comes from the whole set, so that which
    /// tables an entry gets does not depend on which entries this run solves.
    scrambles: Vec<usize>,
    /// Members that this run has yet to start, and to finish.
    unstarted: AtomicUsize,
    unfinished: AtomicUsize,
    /// By rung of the ladder: the depth-first searches that have used its tables, and their nodes.
    spent: Mutex<FxHashMap<Rung, (u64, u64)>>,
    /// The shared tables to release at the end.
    patterns: Mutex<FxHashSet<Pattern>>,
}

impl Family {
    /// Sorts distinct solvable puzzles into families, and gives the number of each one's family.
    pub fn sort(puzzles: &[&Puzzle]) -> (Vec<Self>, Vec<usize>) {
        let (mut families, mut numbers) = (Vec::new(), FxHashMap::default());
        let number_of = |puzzle: &&Puzzle| {
            let problem = Problem::new(puzzle);
            let key = (
                problem.shape,
                puzzle.goal().blank(),
                problem.prices_by_cell(&problem.goal),
            );
            let number = *numbers.entry(key).or_insert(families.len());
            if number == families.len() {
                families.push(Self::empty());
            }
            families[number].scrambles.push(puzzle.manhattan_distance());
            number
        };
        let numbers = puzzles.iter().map(number_of).collect();
        (families, numbers)
    }

    /// Stands in where an entry shares nothing.
    pub(super) fn empty() -> Self {
        Self {
            scrambles: Vec::new(),
            unstarted: AtomicUsize::new(0),
            unfinished: AtomicUsize::new(0),
            spent: Mutex::default(),
            patterns: Mutex::default(),
        }
    }

    /// Notes that this run will solve one more member.
    pub fn expect_member(&self) {
        self.unstarted.fetch_add(1, Relaxed);
        self.unfinished.fetch_add(1, Relaxed);
    }

    pub(super) fn start_member(&self) {
        self.unstarted.fetch_sub(1, Relaxed);
    }

    pub(super) fn finish_member(&self, store: &Store) {
        if self.unfinished.fetch_sub(1, Relaxed) == 1 {
            lock(&self.patterns)
                .drain()
                .for_each(|pattern| store.release(&pattern));
        }
    }

    pub(super) fn uses(&self, pattern: &Pattern) {
        lock(&self.patterns).insert(pattern.clone());
    }

    pub(super) fn scrambles(&self) -> &[usize] {
        &self.scrambles
    }

    /// About how many members that are nearly as scrambled as this one have yet to start.
    pub(super) fn peers_to_come(&self, scramble: usize) -> u64 {
        let sample = self
            .scrambles
            .iter()
            .step_by(self.scrambles.len() / 256 + 1);
        let (sampled, peers) = (
            sample.len(),
            sample.filter(|&&other| 4 * other >= 3 * scramble).count(),
        );
        (self.unstarted.load(Relaxed) * peers / sampled.max(1)) as u64
    }

    /// How many searches have used the tables of this rung, and how many nodes they generated.
    pub(super) fn spent(&self, rung: Rung) -> (u64, u64) {
        lock(&self.spent).get(&rung).copied().unwrap_or_default()
    }

    pub(super) fn spend(&self, rung: Rung, nodes: u64) {
        let mut by_rung = lock(&self.spent);
        let spent = by_rung.entry(rung).or_default();
        *spent = (spent.0 + 1, spent.1 + nodes);
    }
}
