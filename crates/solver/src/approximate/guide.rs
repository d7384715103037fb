//! Guesses what a position will still cost, to rank the nodes of a beam. It may overestimate.
//!
//! The constants are in mean prices, and affect only how cheap a path is. They come from a logistic
//! regression of which node of a layer led to the best path, on random 5x5 boards, and were then adjusted
//! on larger ones. `cargo bench --bench solving -- priced-gap` prints the costs to judge a change by.

use tiles::Direction;

use super::grid::Grid;

/// The most tiles that one search may be asked to place.
pub const MOST_TARGETS: usize = 8;

/// Guesses are counted in this many parts of a unit of cost.
pub const SCALE: i64 = 256;

/// What each step of a tile's distance adds. With the square, a last step still adds a little.
const STEP: f64 = -0.55;
/// What the square of its distance along each axis adds, so that no straggler is left behind: for any
/// tile, for each mean price that it costs, and for a target.
const SQUARE: f64 = 0.68;
const SQUARE_BY_PRICE: f64 = 0.25;
const SQUARE_OF_TARGET: f64 = 0.9;
/// What the product of its two distances adds.
const SLANT: f64 = 0.45;
/// The part of a price above this is simply paid for each step.
const USUAL_PRICE: f64 = 2.0;
/// What a linear conflict adds: in an inner line, and along an edge, where there is less room to make way.
const CONFLICT: [f64; 2] = [2.8, 7.0];
/// What each step adds that two neighbours must take past each other.
const CROWDING: f64 = 1.15;
/// What each step from the blank to the nearest target adds.
const TARGET_PULL: f64 = 3.0;
/// On a smaller grid one search sorts most of the tiles, and the blank's gain by going outwards soon fades.
const FULL_TILT_CELLS: usize = 150;

/// What a tile's distance along one axis adds to a guess: for each step, and for their square.
#[derive(Clone, Copy)]
struct Weights {
    step: i64,
    square: i64,
}

pub struct Guide {
    width: usize,
    height: usize,
    /// The column and row of each cell.
    spots: Vec<[u8; 2]>,
    /// The unlocked cell in each direction from each cell.
    pub steps: Vec<[Option<u16>; 4]>,
    /// By tile.
    weights: Vec<Weights>,
    slant: i64,
    conflict: [i64; 2],
    crowding: i64,
    /// The tiles to place. With none, the whole grid is to be solved.
    pub targets: Vec<u16>,
    /// For each step from the blank to the nearest target that is out of place.
    pull: i64,
    /// What the blank's column, and its row, add to the guess.
    tilts: [Vec<i64>; 2],
}

impl Guide {
    /// `trust` is how much the guess counts beside the cost so far, and is near 1.
    pub fn new(grid: &Grid, trust: f64, targets: &[usize]) -> Self {
        let (shape, mean) = (grid.shape, grid.mean_price());
        let scaled = |value: f64| (value * SCALE as f64) as i64;
        let trusted = |value: f64| scaled(trust * value * mean);
        let weights = |&price: &u32| {
            let usual = f64::from(price).min(USUAL_PRICE * mean);
            Weights {
                step: trusted(STEP) + scaled(f64::from(price) - usual),
                square: trusted(SQUARE + SQUARE_BY_PRICE * usual / mean),
            }
        };
        let mut weights: Vec<_> = grid.prices.iter().map(weights).collect();
        for &tile in targets {
            weights[tile].square += trusted(SQUARE_OF_TARGET);
        }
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
            slant: trusted(SLANT),
            conflict: CONFLICT.map(trusted),
            crowding: trusted(CROWDING),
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
        let share = grid.tiles.len().min(FULL_TILT_CELLS) as i64;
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
                height += slope / (2 * across * FULL_TILT_CELLS) as i64 * share;
                *tilt = height;
            }
        }
    }

    /// How a tile's part of the guess changes when it moves along an axis.
    #[inline]
    fn slide(&self, tile: usize, axis: usize, from: u8, to: u8) -> i64 {
        let [from, to] = [from, to].map(|at| i64::from(at.abs_diff(self.spots[tile][axis])));
        (to - from) * (self.weights[tile].step + self.weights[tile].square * (to + from))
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
        let away = i64::from(new[axis].abs_diff(home)) - i64::from(old[axis].abs_diff(home));
        let aside = i64::from(old[1 - axis].abs_diff(self.spots[tile][1 - axis]));
        let crowded = self.crowd(tiles, tile, to, from) - self.crowd(tiles, tile, from, to);
        let change = self.slide(tile, axis, old[axis], new[axis])
            + self.slant * away * aside
            + self.crowding * crowded
            + (lean(old) - lean(new));
        if new[axis] == home {
            change + self.conflicts(tiles, tile, new, axis, to)
        } else if old[axis] == home {
            change - self.conflicts(tiles, tile, old, axis, to)
        } else {
            change
        }
    }

    /// The steps that `tile`, in `cell`, and each of its neighbours must take past each other.
    #[inline]
    fn crowd(&self, tiles: &[u16], tile: usize, cell: u16, blank: u16) -> i64 {
        let [x, y] = self.spots[tile].map(i64::from);
        let steps = |(way, next): (Direction, Option<u16>)| {
            let next = next.unwrap_or(blank);
            let other = self.spots[usize::from(tiles[usize::from(next)])].map(i64::from);
            let ahead = match way {
                Direction::Up => y - other[1],
                Direction::Down => other[1] - y,
                Direction::Left => x - other[0],
                Direction::Right => other[0] - x,
            };
            i64::from(next != blank) * (1 - ahead).max(0)
        };
        (Direction::ALL
            .into_iter()
            .zip(self.steps[usize::from(cell)]))
        .map(steps)
        .sum()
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
            total += i64::from(crossed);
        }
        let is_edge = line == 0 || line + 1 == [self.width, self.height][axis];
        total * self.conflict[usize::from(is_edge)]
    }

    /// What draws the blank to the targets, which are in `places`.
    #[inline]
    pub fn attraction(&self, blank: u16, places: &[u16; MOST_TARGETS]) -> i64 {
        let astray = self.targets.iter().zip(places).filter(|(t, at)| t != at);
        let nearest = astray.map(|(_, &at)| self.distance(blank, at)).min();
        self.pull * i64::from(nearest.unwrap_or(0))
    }
}
