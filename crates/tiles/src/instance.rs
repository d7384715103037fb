//! One puzzle to solve.

use super::{Board, Costs, Shape};

/// A start board, the goal to take it to, and what each tile's moves cost.
///
/// ```
/// # use puzzlebatch_tiles as puzzlebatch;
/// let puzzle = puzzlebatch::Puzzle::from_cells(&[1, 2, 0, 3], 2)?.with_whole_prices(&[5, 6, 7])?;
/// assert!(puzzle.is_solvable() && puzzle.start() != puzzle.goal());
/// assert_eq!(puzzle.costs().by_tile(), [5, 6, 7]);
/// # Ok::<(), puzzlebatch::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    start: Board,
    goal: Board,
    costs: Costs,
}

impl Puzzle {
    /// # Panics
    /// If the parts are for different boards: readers check that first, where they can name the place.
    pub fn new(start: Board, goal: Board, costs: Costs) -> Self {
        assert_eq!(start.shape(), goal.shape(), "the goal has another shape");
        assert_eq!(costs.by_tile().len(), start.shape().tiles());
        Self { start, goal, costs }
    }

    /// The board to solve.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The price of each tile.
    pub fn costs(&self) -> &Costs {
        &self.costs
    }

    pub fn shape(&self) -> Shape {
        self.start.shape()
    }

    /// The sum of the tiles' distances from their goal cells: a rough measure of difficulty.
    pub fn manhattan_distance(&self) -> usize {
        let places = self.start.places().into_iter().zip(self.goal.places());
        places
            .skip(1)
            .map(|(cell, home)| self.shape().distance(cell, home))
            .sum()
    }

    /// Whether any path leads from the start to the goal. Parity decides that, with no search.
    pub fn is_solvable(&self) -> bool {
        self.start.can_reach(&self.goal)
    }
}
