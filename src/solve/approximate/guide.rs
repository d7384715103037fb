//! Guesses what a position will still cost, to rank the nodes of a beam. It may overestimate.

use super::grid::Grid;
use crate::puzzle::Direction;

/// The most tiles that one search may be asked to place.
pub const MOST_TARGETS: usize = 8;

/// Guesses are counted in this many parts of a unit of cost.
pub const SCALE: i64 = 256;

/// What each step of a target's distance adds, in mean prices.
const TARGET_WEIGHT: f64 = 3.0;
/// What each step from the blank to the nearest target adds, in mean prices.
const TARGET_PULL: f64 = 3.0;

/// How a guess is made up.
#[derive(Clone, Copy)]
pub struct Weights {
    /// What each step of a tile's distance adds to its own price, in mean prices: to move a tile,
    /// the blank must move others.
    pub others: f64,
    /// How much more far tiles count. That keeps stragglers from being left behind.
    pub curve: f64,
}

pub struct Guide {
    width: usize,
    height: usize,
    /// The column and row of each cell.
    spots: Vec<[u8; 2]>,
    /// The unlocked cell in each direction from each cell.
    pub steps: Vec<[Option<u16>; 4]>,
    /// By tile.
    weights: Vec<i64>,
    /// What a distance along one axis counts for, in `SCALE` parts of a weight.
    lengths: Vec<i64>,
    /// The tiles to place. With none, the whole grid is to be solved.
    pub targets: Vec<u16>,
    /// For each step from the blank to the nearest target that is out of place.
    pull: i64,
    /// What the blank's column, and its row, add to the guess.
    tilts: [Vec<i64>; 2],
}

impl Guide {
    pub fn new(grid: &Grid, weighting: Weights, targets: &[usize]) -> Self {
        let (shape, mean) = (grid.shape, grid.mean_price());
        let scaled = |value: f64| (value * SCALE as f64) as i64;
        let weight = |&price: &u32| scaled(f64::from(price) + weighting.others * mean);
        let mut weights: Vec<i64> = grid.prices.iter().map(weight).collect();
        for &tile in targets {
            weights[tile] += scaled(TARGET_WEIGHT * mean);
        }
        let length = |d: f64| scaled(d + weighting.curve * d * (d - 1.0));
        let open_step = |cell, way| {
            let next = shape.step(cell, way).filter(|&next| !grid.locked[next]);
            next.map(|next| next as u16)
        };
        let cells = 0..shape.cells();
        let mut guide = Self {
            width: shape.width(),
            height: shape.height(),
            spots: (cells.clone())
                .map(|cell| [shape.column(cell) as u8, shape.row(cell) as u8])
                .collect(),
            steps: cells
                .map(|cell| Direction::ALL.map(|way| open_step(cell, way)))
                .collect(),
            weights,
            lengths: (0..shape.width().max(shape.height()))
                .map(|distance| length(distance as f64))
                .collect(),
            targets: targets.iter().map(|&tile| tile as u16).collect(),
            pull: scaled(TARGET_PULL * mean),
            tilts: [vec![0; shape.width()], vec![0; shape.height()]],
        };
        guide.level(grid, targets);
        guide
    }

    /// Tiles near an edge mostly belong further in, so the blank gains by going outwards, and would
    /// stay in a corner. It must come back some time, so this takes the mean of that gain away.
    fn level(&mut self, grid: &Grid, targets: &[usize]) {
        for (axis, stride, across) in [(0, 1, self.height), (1, self.width, self.width)] {
            let mut slopes = vec![0; self.tilts[axis].len()];
            for cell in (0..grid.tiles.len()).filter(|&cell| self.spots[cell][axis] > 0) {
                let place = self.spots[cell][axis];
                for from in [cell, cell - stride] {
                    let tile = usize::from(grid.tiles[from]);
                    if from != grid.blank && !targets.contains(&tile) {
                        slopes[usize::from(place)] += self.slide(tile, axis, place - 1, place);
                    }
                }
            }
            let mut height = 0;
            for (tilt, slope) in self.tilts[axis].iter_mut().zip(slopes) {
                height += slope / (2 * across as i64);
                *tilt = height;
            }
        }
    }

    /// How a tile's part of the guess changes when it moves along an axis.
    #[inline]
    fn slide(&self, tile: usize, axis: usize, from: u8, to: u8) -> i64 {
        let length = |at: u8| self.lengths[usize::from(at.abs_diff(self.spots[tile][axis]))];
        self.weights[tile] * (length(to) - length(from)) / SCALE
    }

    #[inline]
    pub fn distance(&self, from: u16, to: u16) -> u32 {
        let (from, to) = (self.spots[usize::from(from)], self.spots[usize::from(to)]);
        u32::from(from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]))
    }

    /// How the guess changes when the tile in `from` slides to `to`.
    #[inline]
    pub fn change(&self, tiles: &[u16], from: u16, to: u16) -> i64 {
        let tile = usize::from(tiles[usize::from(from)]);
        let (old, new) = (self.spots[usize::from(from)], self.spots[usize::from(to)]);
        let axis = usize::from(old[0] == new[0]);
        let home = self.spots[tile][axis];
        let lean = |spot: [u8; 2]| self.tilts[axis][usize::from(spot[axis])];
        let change = self.slide(tile, axis, old[axis], new[axis]) + lean(old) - lean(new);
        if new[axis] == home {
            change + self.conflicts(tiles, tile, new, axis, to)
        } else if old[axis] == home {
            change - self.conflicts(tiles, tile, old, axis, to)
        } else {
            change
        }
    }

    /// What it adds that `tile`, at a spot in its goal row (axis 1) or column (axis 0), is on the
    /// wrong side of others of that line. Only near ones count, so that large grids stay quick.
    #[inline]
    fn conflicts(&self, tiles: &[u16], tile: usize, spot: [u8; 2], axis: usize, blank: u16) -> i64 {
        const REACH: usize = 4;
        let (line, place) = (usize::from(spot[axis]), usize::from(spot[1 - axis]));
        let (first, stride, count) = if axis == 1 {
            (line * self.width, 1, self.width)
        } else {
            (line, self.width, self.height)
        };
        let blank = usize::from(tiles[usize::from(blank)]);
        let mut total = 0;
        for index in place.saturating_sub(REACH)..count.min(place + REACH + 1) {
            let other = usize::from(tiles[first + index * stride]);
            let crossed = (self.spots[other][axis] == spot[axis])
                && (other != blank)
                && ((index < place) != (other < tile));
            total += i64::from(crossed) * self.weights[other].min(self.weights[tile]);
        }
        total * 3 / 2
    }

    /// What draws the blank to the targets, which are in `places`.
    #[inline]
    pub fn attraction(&self, blank: u16, places: &[u16; MOST_TARGETS]) -> i64 {
        let astray = self.targets.iter().zip(places).filter(|(t, at)| t != at);
        let nearest = astray.map(|(_, &at)| self.distance(blank, at)).min();
        self.pull * i64::from(nearest.unwrap_or(0))
    }
}
