//! A puzzle in the form that the informed searches take, and what they have found out about it.

use tiles::{BLANK, Direction, Puzzle, Shape, Tile};

/// Searches keep their sums in 32 bits by looking at no path that costs this much.
pub const COST_CEILING: u32 = 1 << 29;

/// The parity of each tile's number of moves is fixed by its start and goal cells, so the costs of
/// any two solutions differ by a multiple of this.
pub const COST_STEP: u32 = 2;

/// A tile is cheap if another costs so many times as much.
const CHEAP: u32 = 25;
/// Fewer cheap tiles have too few ways to move to hold a search up.
const CHEAP_TILES_IF_SKEWED: usize = 3;
/// Prices are steep if three tiles cost so many times the median.
const STEEP: u32 = 100;

#[derive(Clone)]
pub struct Problem {
    pub shape: Shape,
    pub start: Vec<Tile>,
    pub goal: Vec<Tile>,
    /// By tile, the blank's 0 first, and divided by `factor`.
    pub prices: Vec<u32>,
    /// The greatest common divisor of the puzzle's prices.
    pub factor: u32,
    /// A number that several free tiles share, if any do.
    pub interchangeable: Option<Tile>,
    /// See [`Puzzle::manhattan_distance`].
    pub distance: usize,
}

impl Problem {
    pub fn new(puzzle: &Puzzle) -> Self {
        let prices = puzzle.costs().by_tile();
        let factor = prices.iter().copied().fold(0, gcd).max(1);
        Self {
            shape: puzzle.shape(),
            start: puzzle.start().cells().to_vec(),
            goal: puzzle.goal().cells().to_vec(),
            prices: [0]
                .iter()
                .chain(prices)
                .map(|price| price / factor)
                .collect(),
            factor,
            interchangeable: None,
            distance: puzzle.manhattan_distance(),
        }
    }

    pub fn manhattan(&self) -> u64 {
        manhattan(self.shape, &self.start, &self.goal, &self.prices)
    }

    /// Rounds a cost up to one that a path can have. See [`COST_STEP`].
    fn with_parity(&self, cost: u64) -> u64 {
        cost + (cost + self.manhattan()) % 2
    }

    /// A lower bound in these prices, as one in the puzzle's units.
    pub fn units_from(&self, bound: u64) -> u64 {
        self.with_parity(bound) * u64::from(self.factor)
    }

    /// The least cost that a path of at least so many of the puzzle's units can have, or else the ceiling.
    pub fn least_cost_from(&self, units: u64) -> u32 {
        self.with_parity(units.div_ceil(self.factor.into()))
            .min(COST_CEILING.into()) as u32
    }

    /// The lowest and the highest price.
    pub fn price_range(&self) -> (u32, u32) {
        self.prices[1..]
            .iter()
            .fold((u32::MAX, 0), |(low, high), &price| {
                (low.min(price), high.max(price))
            })
    }

    /// Whether several tiles are cheap but not free. A search's bound then stalls while it tries their moves.
    pub fn has_skewed_prices(&self) -> bool {
        let cheap = 1..=self.price_range().1 / CHEAP;
        let cheap_tiles = self.prices.iter().filter(|price| cheap.contains(price));
        cheap_tiles.count() >= CHEAP_TILES_IF_SKEWED
    }

    /// The price of the tile in each cell of a board.
    pub fn prices_by_cell(&self, board: &[Tile]) -> Vec<u32> {
        board
            .iter()
            .map(|&tile| self.prices[usize::from(tile)])
            .collect()
    }
}

/// What searches hand on to each other. Costs are in the problem's prices.
#[derive(Clone)]
pub struct Progress {
    /// The blank's moves on the cheapest path so far.
    pub path: Option<Vec<Direction>>,
    /// That path's cost. Without one, only paths below this are looked for.
    pub cost: u32,
    pub lower_bound: u32,
    pub expanded: u64,
    pub generated: u64,
    /// Whether time ran out after a restart or a fall-back for memory, or on databases that larger ones
    /// would have replaced had they fitted.
    pub lacked_memory: bool,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            path: None,
            cost: COST_CEILING,
            lower_bound: 0,
            expanded: 0,
            generated: 0,
            lacked_memory: false,
        }
    }
}

impl Progress {
    /// The most that a path can cost and still be an improvement, if one can exist.
    pub fn worth_finding(&self) -> Option<u32> {
        self.cost
            .checked_sub(COST_STEP)
            .filter(|&cost| cost >= self.lower_bound)
    }

    /// Takes over another search's path and bound where they are better.
    pub fn keep_best_of(&mut self, other: Self) {
        if other.cost < self.cost {
            (self.path, self.cost) = (other.path, other.cost);
        }
        self.raise_lower_bound(other.lower_bound);
    }

    /// Records that no path is cheaper than both `bound` and the one in hand.
    pub fn raise_lower_bound(&mut self, bound: u32) {
        self.lower_bound = self
            .lower_bound
            .max(bound.min(self.cost).min(COST_CEILING - 1));
    }
}

/// The moves that lead back from where `moves` end.
pub fn undone(moves: &[Direction]) -> impl Iterator<Item = Direction> {
    moves.iter().rev().map(|way| way.opposite())
}

pub fn cell_of(board: &[Tile], tile: Tile) -> usize {
    board
        .iter()
        .position(|&found| found == tile)
        .expect("the tile is on the board")
}

pub fn blank_of(board: &[Tile]) -> usize {
    cell_of(board, BLANK)
}

/// The sum of each tile's price times its distance from its cell in `target`.
pub fn manhattan(shape: Shape, board: &[Tile], target: &[Tile], prices: &[u32]) -> u64 {
    let mut homes = vec![0; target.len()];
    for (cell, &tile) in target.iter().enumerate() {
        homes[usize::from(tile)] = cell;
    }
    let cost = |(cell, &tile): (usize, &Tile)| {
        shape.distance(cell, homes[usize::from(tile)]) as u64 * u64::from(prices[usize::from(tile)])
    };
    board.iter().enumerate().map(cost).sum()
}

/// How many of these prices are at least so many times their median.
pub fn count_dear(prices: impl Iterator<Item = u32>, times: u32) -> usize {
    let mut prices: Vec<_> = prices.collect();
    prices.sort_unstable();
    let median = prices[prices.len() / 2].max(1);
    prices.len() - prices.partition_point(|price| price / times < median)
}

/// Whether three tiles are so dear that a bound which lacks one detour of theirs is of no use.
pub fn is_steep(prices: impl Iterator<Item = u32>) -> bool {
    count_dear(prices, STEEP) >= 3
}

pub fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_searches_keep_the_cheaper_path_and_the_higher_bound() {
        let found = |moves, cost, lower_bound| Progress {
            path: Some(vec![Direction::Up; moves]),
            cost,
            lower_bound,
            ..Progress::default()
        };
        let (cheap, tight) = (found(1, 50, 30), found(2, 60, 40));
        for (mut one, other) in [(cheap.clone(), tight.clone()), (tight, cheap)] {
            one.keep_best_of(other);
            assert_eq!(
                (one.path.unwrap().len(), one.cost, one.lower_bound),
                (1, 50, 40)
            );
        }
    }
}
