//! What a whole set decides before anything is solved: which puzzles are the same, and which share databases.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use tiles::Puzzle;

use super::goal_class::GoalClass;
use super::{Options, Solver, Watcher};

/// A board that is nearer to its goal than this takes no time to speak of.
const QUICK_DISTANCE: usize = 20;

/// The distinct puzzles of a set that need an informed search, and their classes.
pub struct Plan<'a> {
    pub distinct: Vec<&'a Puzzle>,
    numbers: FxHashMap<&'a Puzzle, usize>,
    classes: Vec<GoalClass>,
    class_numbers: Vec<usize>,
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
        let (classes, class_numbers) = GoalClass::sort(&distinct);
        Self {
            distinct,
            numbers,
            classes,
            class_numbers,
        }
    }

    /// A puzzle's place in [`Self::distinct`], unless it is small or unsolvable.
    pub fn number_of(&self, puzzle: &Puzzle) -> Option<usize> {
        self.numbers.get(puzzle).copied()
    }

    pub fn class(&self, number: usize) -> &GoalClass {
        &self.classes[self.class_numbers[number]]
    }

    /// Quick puzzles go first and larger boards last, so that an interrupted run has the most to show.
    /// Among boards of a size, classes stay together, so that their databases can be freed, and the
    /// hardest go first, so that threads end together.
    pub fn order(&self, numbers: &mut [usize]) {
        let mut hardest = vec![0; self.classes.len()];
        for &number in &*numbers {
            let class = &mut hardest[self.class_numbers[number]];
            *class = self.distinct[number].manhattan_distance().max(*class);
        }
        numbers.sort_by_cached_key(|&number| {
            let (puzzle, class) = (self.distinct[number], self.class_numbers[number]);
            let cells = if hardest[class] < QUICK_DISTANCE {
                0
            } else {
                puzzle.shape().cells()
            };
            (
                cells,
                Reverse(hardest[class]),
                class,
                puzzle.manhattan_distance() >= QUICK_DISTANCE,
                number,
            )
        });
    }

    /// Builds the large databases that each class can share, and keeps them in the cache. Returns whether
    /// any class has one.
    pub fn prepare_tables(&self, options: &Options, watcher: &dyn Watcher) -> bool {
        let (solver, mut prepared, mut has_any) = (Solver::new(options), 0, false);
        for (number, puzzle) in self.distinct.iter().enumerate() {
            // Classes are numbered in the order of their first members.
            if self.class_numbers[number] == prepared && !watcher.is_interrupted() {
                has_any |= solver.prepare(puzzle, self.class(number), watcher);
                prepared += 1;
            }
        }
        has_any
    }
}
