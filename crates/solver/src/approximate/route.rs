//! Leads the blank across a grid, past cheap tiles and those that it helps on their way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tiles::Direction;

use super::grid::Grid;

/// A* over cells. Its buffers serve many searches, most of which see a handful of cells.
pub struct Router {
    /// The least toll to each cell, and the last move of that route.
    reached: Vec<Option<(u64, Direction)>>,
    touched: Vec<usize>,
    open: BinaryHeap<Reverse<(u64, u64, usize)>>,
    /// What any step is charged on top of its tile's price, which keeps routes and searches short.
    step_toll: u64,
}

impl Router {
    pub fn new(grid: &Grid) -> Self {
        Self {
            reached: vec![None; grid.tiles.len()],
            touched: Vec::new(),
            open: BinaryHeap::new(),
            step_toll: grid.mean_price() as u64,
        }
    }

    /// Moves the blank to one of `targets`, around the locked cells.
    pub fn lead_blank(&mut self, grid: &mut Grid, targets: &[usize]) {
        if targets.contains(&grid.blank) {
            return;
        }
        let mut cell = self.search(grid, targets);
        let mut route = Vec::new();
        while cell != grid.blank {
            let (_, way) = self.reached[cell].expect("a route's cells were reached");
            route.push(way);
            let back = grid.shape.step(cell, way.opposite());
            cell = back.expect("a step can be undone");
        }
        route.reverse();
        grid.follow(&route);
        for cell in self.touched.drain(..) {
            self.reached[cell] = None;
        }
        self.open.clear();
    }

    fn search(&mut self, grid: &Grid, targets: &[usize]) -> usize {
        let shape = grid.shape;
        self.open.push(Reverse((0, 0, grid.blank)));
        loop {
            let Reverse((_, toll, cell)) = self.open.pop().expect("open cells are connected");
            if self.reached[cell].is_some_and(|(least, _)| least < toll) {
                continue;
            }
            if targets.contains(&cell) {
                return cell;
            }
            for way in Direction::ALL {
                let step = shape.step(cell, way);
                let Some(next) = step.filter(|&next| !grid.locked[next] && next != grid.blank)
                else {
                    continue;
                };
                let tile = usize::from(grid.tiles[next]);
                let mut toll = toll + self.step_toll;
                // A move towards home had to be paid for anyway. One away from it is paid twice.
                if shape.distance(cell, tile) > shape.distance(next, tile) {
                    toll += u64::from(grid.prices[tile]) + self.step_toll / 2 + 1;
                }
                if self.reached[next].is_none_or(|(least, _)| toll < least) {
                    self.reached[next] = Some((toll, way));
                    self.touched.push(next);
                    let distances = targets.iter().map(|&target| shape.distance(next, target));
                    let rest = distances.min().unwrap_or(0) as u64 * self.step_toll * 3 / 2;
                    self.open.push(Reverse((toll + rest, toll, next)));
                }
            }
        }
    }
}
