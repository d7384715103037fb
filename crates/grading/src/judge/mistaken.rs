//! The least cost that a student finds who mistakes the prices.
//!
//! It only ever names a likely cause, so it comes from a small search that gives up after a fixed
//! effort, and not from the solver, which would build tables and watch the clock for it.

use std::sync::OnceLock;

use tiles::{Costs, Path, Puzzle, least_cost_within};

/// Enough for every board of up to 9 cells.
const SMALL_BOARD_EFFORT: usize = 500_000;
/// Larger boards are either shallow or out of reach.
const LARGE_BOARD_EFFORT: usize = 5_000;

#[derive(Clone, Copy)]
pub enum Mistake {
    ByTileNumber,
    FewestMoves,
}

impl Mistake {
    /// The prices that the student had in mind.
    pub fn costs(self, puzzle: &Puzzle) -> Costs {
        match self {
            Self::ByTileNumber => puzzle.costs().taken_by_tile_number(puzzle.start()),
            Self::FewestMoves => Costs::unit(puzzle.shape()),
        }
    }
}

/// For each mistake, worked out at most once and only if some answer calls for it.
#[derive(Clone, Debug, Default)]
pub struct Mistaken {
    /// What the right path costs at the mistaken prices; `None` if they are the right prices.
    ceiling: [OnceLock<Option<u64>>; 2],
    least: [OnceLock<Option<u64>>; 2],
}

impl Mistaken {
    /// Whether `cost` is what a search finds after this mistake. Where the search is too long, the
    /// right path at the mistaken prices stands in for its result.
    pub fn is_least(&self, puzzle: &Puzzle, path: &Path, mistake: Mistake, cost: u64) -> bool {
        let ceiling = self.ceiling[mistake as usize].get_or_init(|| {
            let costs = mistake.costs(puzzle);
            (costs != *puzzle.costs()).then(|| costs.total(path.tiles()))
        });
        // All paths of one puzzle move each tile an odd or an even number of times alike.
        ceiling.is_some_and(|ceiling| {
            let search = || least_cost(puzzle, mistake.costs(puzzle));
            cost <= ceiling
                && cost % 2 == ceiling % 2
                && cost
                    == self.least[mistake as usize]
                        .get_or_init(search)
                        .unwrap_or(ceiling)
        })
    }
}

fn least_cost(puzzle: &Puzzle, costs: Costs) -> Option<u64> {
    let effort = match puzzle.shape().cells() {
        ..=9 => SMALL_BOARD_EFFORT,
        _ => LARGE_BOARD_EFFORT,
    };
    let mistaken = Puzzle::new(puzzle.start().clone(), puzzle.goal().clone(), costs);
    least_cost_within(&mistaken, effort)
}
