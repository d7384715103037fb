//! Asks the solver only what has one right answer, so that no file depends on which of several
//! cheapest paths it picks.

use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use solver::{Algorithm, Options, Watcher, solve_all};
use tiles::{Costs, Path, Puzzle, Solution};

use super::state_space;

/// The dearest price with which lengths of up to `most_moves` can be told on a large board.
pub fn dearest_price(most_moves: u32) -> u32 {
    (Costs::MAX_PRICE - 1) / (most_moves / 2 + 2)
}

/// The factor after which a nudge of one a move only breaks ties. Half as much does for dear prices,
/// as the costs of two paths differ by an even number.
fn scale(puzzle: &Puzzle, most_moves: u32) -> u32 {
    let fits = |&price: &u32| price <= (Costs::MAX_PRICE - 1) / (most_moves + 2);
    let halving = if puzzle.costs().by_tile().iter().all(fits) {
        1
    } else {
        2
    };
    most_moves / halving + 2
}

pub struct Measurer<'a> {
    options: Options,
    watcher: &'a dyn Watcher,
    hit_limit: AtomicBool,
    has_warned: AtomicBool,
}

/// One board that is too hard spoils the file, so the others need not be finished.
impl Watcher for Measurer<'_> {
    fn is_interrupted(&self) -> bool {
        self.hit_limit.load(Ordering::Relaxed)
    }

    fn activity(&self, what: Option<&str>) {
        self.watcher.activity(what);
    }

    fn warning(&self, message: &str) {
        // Each batch of boards would say the same again.
        if !self.has_warned.swap(true, Ordering::Relaxed) {
            self.watcher.warning(message);
        }
    }
}

impl<'a> Measurer<'a> {
    pub fn new(options: Options, watcher: &'a dyn Watcher) -> Self {
        Self {
            options,
            watcher,
            hit_limit: AtomicBool::new(false),
            has_warned: AtomicBool::new(false),
        }
    }

    /// The least cost of each of some solvable puzzles.
    pub fn costs(&self, puzzles: &[&Puzzle]) -> Result<Vec<u64>> {
        let paths = self.paths(puzzles, &self.options)?;
        Ok(paths.iter().map(Path::units).collect())
    }

    /// The least cost of each solvable puzzle, and the fewest moves of a path of that cost. On a
    /// large board, a length past the end of the puzzle's range only says that some cheapest path
    /// is too long.
    pub fn costs_and_lengths(
        &self,
        puzzles: &[&Puzzle],
        ranges: &[&RangeInclusive<u32>],
    ) -> Result<Vec<(u64, u32)>> {
        if puzzles
            .iter()
            .all(|puzzle| state_space::covers(puzzle.shape()))
        {
            // This search promises the fewest moves.
            let mut options = self.options.clone();
            options.algorithm = Algorithm::Auto;

            let paths = self.paths(puzzles, &options)?.into_iter();
            return Ok(paths.map(|p| (p.units(), p.tiles().len() as u32)).collect());
        }
        let costs = self.costs(puzzles)?;
        let mut found: Vec<(u64, u32)> = costs.iter().map(|&cost| (cost, 0)).collect();
        let mut uneven = Vec::new();
        for (index, puzzle) in puzzles.iter().enumerate() {
            let prices = puzzle.costs().by_tile();
            if prices[0] > 0 && prices.iter().all(|&price| price == prices[0]) {
                found[index].1 = (costs[index] / u64::from(prices[0])) as u32;
            } else {
                uneven.push(index);
            }
        }
        // Scaled up and then nudged by one, the prices break ties by length: first in favour of
        // short paths, then of long ones. The nudges show in the total.
        for nudge in [1, -1] {
            let scale = |index: usize| scale(puzzles[index], *ranges[index].end());
            let nudged = |&index: &usize| rescaled(puzzles[index], scale(index), nudge);
            let nudged: Vec<Puzzle> = uneven.iter().map(nudged).collect();
            let totals = self.costs(&nudged.iter().collect::<Vec<_>>())?;
            for (&index, total) in uneven.iter().zip(totals) {
                let moves = total.abs_diff(costs[index] * u64::from(scale(index)));
                if nudge == 1 || moves > u64::from(*ranges[index].end()) {
                    found[index].1 = moves.min(u64::from(ranges[index].end() + 2)) as u32;
                }
            }
            // With a free tile, cheapest paths can be of any length.
            uneven.retain(|&index| {
                ranges[index].contains(&found[index].1)
                    && !puzzles[index].costs().by_tile().contains(&0)
            });
        }
        Ok(found)
    }

    fn paths(&self, puzzles: &[&Puzzle], options: &Options) -> Result<Vec<Path>> {
        let paths = vec![OnceLock::new(); puzzles.len()];
        let all: Vec<usize> = (0..puzzles.len()).collect();
        solve_all(
            puzzles,
            &all,
            options,
            self,
            &|index, solution, _| match solution {
                Solution::Optimal(path) => _ = paths[index].set(path),
                _ => self.hit_limit.store(true, Ordering::Relaxed),
            },
        );
        match paths.into_iter().map(OnceLock::into_inner).collect() {
            Some(paths) => Ok(paths),
            None => bail!(
                "a board's least cost was not proved within the limits, so nothing was written; raise --time-limit or --memory-limit, ask for a shorter --length, or leave --length out and add --no-expect"
            ),
        }
    }
}

fn rescaled(puzzle: &Puzzle, scale: u32, nudge: i32) -> Puzzle {
    let prices = puzzle.costs().by_tile().iter();
    let prices = prices.map(|price| (price * scale).saturating_add_signed(nudge));
    let costs = Costs::by_tile_number(puzzle.shape(), &prices.collect::<Vec<_>>());
    let costs = costs.expect("dearer prices were refused");
    Puzzle::new(puzzle.start().clone(), puzzle.goal().clone(), costs)
}

#[cfg(test)]
mod tests {
    use tiles::{NamedGoal, Search, Shape};

    use super::super::random::Seed;
    use super::*;

    #[test]
    fn a_length_is_the_fewest_moves_of_a_cheapest_path() {
        let goal = NamedGoal::BlankLast.board(Shape::new(5, 2).unwrap());
        let mut options = Options::default();
        options.use_cache = false;

        let measurer = Measurer::new(options, &());
        for seed in 0..12 {
            let mut random = Seed::new(seed).random();
            let costs = random.prices(goal.shape(), &(0..=2));
            let puzzle = Puzzle::new(random.scramble(&goal, 14), goal.clone(), costs);
            let by_length = Search::CORRECT.solve(&rescaled(&puzzle, 1000, 1)).unwrap();
            let found = measurer.costs_and_lengths(&[&puzzle], &[&(0..=60)]);
            let (cost, length) = (by_length.cost / 1000, by_length.cost % 1000);
            assert_eq!(found.unwrap(), [(cost, length as u32)]);
            // Too dear for the full scale.
            let dear = measurer.costs_and_lengths(&[&rescaled(&puzzle, 15_000, 0)], &[&(0..=60)]);
            assert_eq!(dear.unwrap(), [(cost * 15_000, length as u32)]);
        }
    }
}
