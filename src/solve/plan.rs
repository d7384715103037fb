//! What a whole set decides before anything is solved: which puzzles are the same, and which share tables.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Family, Options, Solver, Watcher, Workload};
use crate::puzzle::Puzzle;

/// A board that is nearer to its goal than this takes no time to speak of.
const QUICK_SCRAMBLE: usize = 20;

/// The distinct puzzles of a set that need an informed search, and their families.
pub struct Plan<'a> {
    pub distinct: Vec<&'a Puzzle>,
    numbers: FxHashMap<&'a Puzzle, usize>,
    families: Vec<Family>,
    family_numbers: Vec<usize>,
}

impl<'a> Plan<'a> {
    pub fn new(puzzles: &[&'a Puzzle], options: &Options) -> Self {
        let (mut distinct, mut numbers) = (Vec::new(), FxHashMap::default());
        for &puzzle in puzzles
            .iter()
            .filter(|puzzle| !Solver::is_small(options, puzzle) && puzzle.is_solvable())
        {
            if *numbers.entry(puzzle).or_insert(distinct.len()) == distinct.len() {
                distinct.push(puzzle);
            }
        }
        let (families, family_numbers) = Family::sort(&distinct);
        Self {
            distinct,
            numbers,
            families,
            family_numbers,
        }
    }

    /// A puzzle's place in [`Self::distinct`], unless it is small or unsolvable.
    pub fn number_of(&self, puzzle: &Puzzle) -> Option<usize> {
        self.numbers.get(puzzle).copied()
    }

    pub fn family(&self, number: usize) -> &Family {
        &self.families[self.family_numbers[number]]
    }

    /// Quick puzzles go first and larger boards last, so that an interrupted run has the most to show.
    /// Among boards of a size, families stay together, so that their tables can be freed, and the
    /// hardest go first, so that threads end together.
    pub fn order(&self, numbers: &mut [usize]) {
        let mut hardest = vec![0; self.families.len()];
        for &number in &*numbers {
            let family = &mut hardest[self.family_numbers[number]];
            *family = self.distinct[number].manhattan_distance().max(*family);
        }
        numbers.sort_by_cached_key(|&number| {
            let (puzzle, family) = (self.distinct[number], self.family_numbers[number]);
            let cells = if hardest[family] < QUICK_SCRAMBLE {
                0
            } else {
                puzzle.shape().cells()
            };
            (
                cells,
                Reverse(hardest[family]),
                family,
                puzzle.manhattan_distance() >= QUICK_SCRAMBLE,
                number,
            )
        });
    }

    /// Builds the large tables that each family can share, and keeps them in the cache.
    pub fn prepare_tables(&self, options: &Options, watcher: &dyn Watcher) {
        let (solver, mut prepared) = (Solver::new(options, Workload::default(), watcher), 0);
        for (number, puzzle) in self.distinct.iter().enumerate() {
            // Families are numbered in the order of their first members.
            if self.family_numbers[number] == prepared && !watcher.is_interrupted() {
                solver.prepare(puzzle, self.family(number), watcher);
                prepared += 1;
            }
        }
    }
}
