//! Ranks the positions of a beam's layer, by their cost so far and a sum of small learned tables. It may
//! overestimate, and no proof rests on it.
//!
//! A position is an [`Offset`] for each cell, with a wall around the board so that every cell has eight
//! neighbours. One column of wall serves both sides.

use tiles::Direction;

use super::grid::Grid;
use super::weights::{self, BLANK, COST, FINE, LEN, Offset, PAIRS_A_CLASS, PHASES, WALL, Weights};

/// The part of a price above so many mean prices is simply paid for each step.
const USUAL_PRICE: f32 = 2.0;
/// On a smaller grid one search sorts most of the tiles, and the blank's gain by going outwards soon fades.
const FULL_TILT_CELLS: usize = 150;
/// The weights are fitted on boards of up to 10x10. This further one is tuned on 16x16 to 32x32.
const CROWDING: i32 = 8;
/// Only linear conflicts within so many cells count, so that large grids stay quick.
const REACH: usize = 6;

/// The two cells of a move, with their neighbours.
type Lines = [[Offset; 4]; 3];

#[derive(Clone, Copy, Default)]
pub struct Tile {
    pub price: u32,
    /// From -1 for a free tile, through 0 at the mean price, to 1.
    pub dearness: f32,
    /// The part of the price above the usual, in mean prices.
    pub excess: f32,
}

impl Tile {
    #[inline(always)]
    fn weigh(self, values: [f32; 3]) -> f32 {
        values[0] + self.dearness * values[1] + self.excess * values[2]
    }
}

pub struct Guide<'a> {
    sets: &'a [[i8; LEN]; PHASES],
    set: &'a [i8; LEN],
    pub phase: usize,
    pub has_equal_prices: bool,
    pub mean_price: f32,
    /// What a unit of cost adds to a rank.
    pub cost_weight: f32,
    sides: [usize; 2],
    pub stride: usize,
    /// The column and row of each cell.
    spots: Vec<[u8; 2]>,
    /// The cell in each direction from each cell, or 0.
    pub steps: Vec<[u16; 4]>,
    /// By home cell.
    tiles: Vec<Tile>,
    blank_home: usize,
    /// By offset: what it adds for any tile, for each unit of dearness, and for each of excess.
    distances: Vec<[f32; 3]>,
    /// What the blank adds in each cell.
    blanks: Vec<f32>,
}

impl<'a> Guide<'a> {
    /// A guide that has yet to [enter](Self::enter) a phase.
    pub fn new(grid: &Grid, weights: &'a Weights) -> Self {
        let (shape, mean_price) = (grid.shape, grid.mean_price() as f32);
        let stride = shape.width() + 1;
        let len = (shape.height() + 2) * stride + 1;
        let highest = grid.prices.iter().copied().max().unwrap_or(0);
        let has_equal_prices = grid
            .prices
            .iter()
            .filter(|&&price| price != highest)
            .count()
            <= 1;
        let mut guide = Self {
            sets: &weights[usize::from(!has_equal_prices)],
            set: &weights[0][0],
            phase: 0,
            has_equal_prices,
            mean_price,
            cost_weight: 0.0,
            sides: [shape.width(), shape.height()],
            stride,
            spots: vec![[0; 2]; len],
            steps: vec![[0; 4]; len],
            tiles: vec![Tile::default(); len],
            blank_home: 0,
            distances: Vec::new(),
            blanks: Vec::new(),
        };
        for (cell, &price) in grid.prices.iter().enumerate() {
            let (at, relative) = (guide.cell(cell), price as f32 / mean_price);
            guide.spots[at] = [shape.column(cell) as u8, shape.row(cell) as u8];
            guide.steps[at] = Direction::ALL.map(|way| {
                shape
                    .step(cell, way)
                    .map_or(0, |next| guide.cell(next) as u16)
            });
            let (dearness, excess) = (
                relative.min(USUAL_PRICE) - 1.0,
                (relative - USUAL_PRICE).max(0.0),
            );
            guide.tiles[at] = Tile {
                price,
                dearness,
                excess,
            };
        }
        guide.blank_home = guide.cell(grid.blank_home());
        guide
    }

    /// Where a grid's cell is among the walls.
    pub fn cell(&self, cell: usize) -> usize {
        self.stride + 1 + cell + cell / self.sides[0]
    }

    pub fn position(&self, grid: &Grid) -> Vec<Offset> {
        let mut position = vec![WALL; self.spots.len()];
        for (cell, &tile) in grid.tiles.iter().enumerate() {
            position[self.cell(cell)] = self.offset(self.cell(cell), self.cell(tile.into()));
        }
        position[self.cell(grid.blank)] = BLANK;
        position
    }

    /// Takes up a phase's weights, for positions like this one.
    pub fn enter(&mut self, phase: usize, position: &[Offset]) {
        (self.phase, self.set) = (phase, &self.sets[phase]);
        let [width, height] = self.sides;
        let of_mean_price = self.weigh([(COST, FINE)]);
        self.cost_weight = of_mean_price / self.mean_price;
        let values = |at: usize| {
            let [x, y] = [
                (at % (2 * width)).abs_diff(width),
                (at / (2 * width)).abs_diff(height),
            ];
            let [any, by_price] =
                [0, 1].map(|table| self.weigh(weights::of_distance(table, [x, y])));
            [any, by_price, of_mean_price * (x + y) as f32]
        };
        self.distances = (0..4 * width * height).map(values).collect();
        self.blanks = self.tilts(position);
        for cell in 0..self.blanks.len() {
            let apart = (self.blank_offset(cell)).map(|steps| steps.unsigned_abs().into());
            self.blanks[cell] += self.weigh(weights::of_distance(2, apart));
        }
    }

    /// Tiles near an edge mostly belong further in, so the blank gains by going outwards, and would stay
    /// in a corner. It must come back some time, so each cell gets a height that takes such gains away.
    /// What is left is the gain of going round. The heights solve Poisson's equation, by over-relaxation.
    fn tilts(&self, position: &[Offset]) -> Vec<f32> {
        let [width, height] = self.sides;
        let share = (width * height).min(FULL_TILT_CELLS) as f32 / FULL_TILT_CELLS as f32;
        let mut sources = vec![0.0; position.len()];
        for (cell, offset) in tiles_in(position) {
            let (tile, home) = (self.tile(cell, offset), self.home(cell, offset));
            let value = tile.weigh(self.values(offset));
            for next in self.neighbours(cell) {
                let moved = tile.weigh(self.values(self.offset(next, home)));
                let gain = share * (value - moved) / 2.0;
                sources[cell] += gain;
                sources[next] -= gain;
            }
        }
        let rounds = width.max(height);
        let relaxation = 2.0 / (1.0 + 2.2 / rounds as f32);
        let cells: Vec<_> = (0..position.len())
            .filter(|&cell| position[cell] != WALL)
            .map(|cell| (cell, relaxation / self.neighbours(cell).count() as f32))
            .collect();
        let mut tilts = vec![0.0; position.len()];
        for _ in 0..rounds {
            for &(cell, factor) in &cells {
                // A missing neighbour is cell 0, a wall whose tilt stays 0.
                let [up, down, left, right] = self.steps[cell].map(|next| tilts[usize::from(next)]);
                tilts[cell] = (1.0 - relaxation) * tilts[cell]
                    + factor * (sources[cell] + up + down + right + left);
            }
        }
        tilts
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        (self.steps[cell].into_iter().map(usize::from)).filter(|&next| next != 0)
    }

    #[inline(always)]
    fn weigh<const N: usize>(&self, terms: [(usize, f32); N]) -> f32 {
        terms
            .map(|(at, factor)| f32::from(self.set[at]) * factor)
            .iter()
            .sum()
    }

    #[inline(always)]
    fn offset(&self, cell: usize, home: usize) -> Offset {
        [0, 1].map(|axis| self.spots[home][axis] as i8 - self.spots[cell][axis] as i8)
    }

    pub fn blank_offset(&self, cell: usize) -> Offset {
        self.offset(cell, self.blank_home)
    }

    #[inline(always)]
    pub fn home(&self, cell: usize, [x, y]: Offset) -> usize {
        cell.wrapping_add_signed(isize::from(y) * self.stride as isize + isize::from(x))
    }

    #[inline(always)]
    pub fn tile(&self, cell: usize, offset: Offset) -> Tile {
        self.tiles[self.home(cell, offset)]
    }

    #[inline(always)]
    fn values(&self, [x, y]: Offset) -> [f32; 3] {
        let [width, height] = self.sides.map(usize::cast_signed);
        self.distances[((height + isize::from(y)) * 2 * width + width + isize::from(x)) as usize]
    }

    /// The weights of each 2x2 block of a position: of its top and left sides, its diagonals, and the whole.
    #[inline(always)]
    pub fn blocks(&self, position: &[Offset]) -> impl Iterator<Item = [usize; 5]> {
        position.windows(self.stride + 2).map(|rows| {
            let block = [rows[0], rows[1], rows[self.stride], rows[self.stride + 1]];
            let [a, b, c, d] = block.map(weights::near);
            [
                weights::of_pair(a, [1, 0], b),
                weights::of_pair(a, [0, 1], c),
                weights::of_pair(a, [1, 1], d),
                weights::of_pair(b, [-1, 1], c),
                weights::of_block(block.map(weights::signs)),
            ]
        })
    }

    /// Visits the linear conflicts of a tile that is in `cell`, and in its home line along `axis`.
    #[inline(always)]
    pub fn for_each_conflict(
        &self,
        position: &[Offset],
        (cell, offset): (usize, Offset),
        axis: usize,
        mut visit: impl FnMut([(usize, f32); 2]),
    ) {
        let (stride, spot) = ([1, self.stride][axis], self.spots[cell].map(usize::from));
        let is_on_edge = spot[1 - axis] == 0 || spot[1 - axis] + 1 == self.sides[1 - axis];
        for place in spot[axis].saturating_sub(REACH)..self.sides[axis].min(spot[axis] + REACH + 1)
        {
            let at = cell + place * stride - spot[axis] * stride;
            let (other, ahead) = (position[at], place as i32 - spot[axis] as i32);
            let ahead_at_home = ahead + i32::from(other[axis]) - i32::from(offset[axis]);
            // One test for both, since the processor can predict neither.
            if i32::from(other[1 - axis] == 0) * ahead * ahead_at_home < 0 {
                let dearness = self
                    .tile(cell, offset)
                    .dearness
                    .min(self.tile(at, other).dearness);
                visit(weights::of_conflict(is_on_edge, dearness));
            }
        }
    }

    #[inline(always)]
    fn conflict_value(&self, position: &[Offset], tile: (usize, Offset), axis: usize) -> f32 {
        let mut value = 0.0;
        if tile.1[1 - axis] == 0 {
            self.for_each_conflict(position, tile, axis, |terms| value += self.weigh(terms));
        }
        value
    }

    /// On a large grid: what it adds that a tile and its neighbours must pass each other by more steps than
    /// the tables can tell apart. No search enters that phase part way, so [`Self::value`] leaves it out.
    fn crowding(&self, position: &[Offset], cell: usize, offset: Offset, blank: usize) -> i32 {
        let beyond = |at: usize, axis: usize, sign: i32| {
            let passing = sign * (i32::from(offset[axis]) - i32::from(position[at][axis]));
            i32::from(at != blank && position[at] != WALL) * (passing - 3).max(0)
        };
        let (above, below) = (cell - self.stride, cell + self.stride);
        CROWDING
            * (beyond(cell - 1, 0, -1)
                + beyond(cell + 1, 0, 1)
                + beyond(above, 1, -1)
                + beyond(below, 1, 1))
    }

    /// What a position adds to a rank, worked out from nothing.
    pub fn value(&self, position: &[Offset], blank: usize) -> f64 {
        let blocks: i32 = self
            .blocks(position)
            .flatten()
            .map(|at| i32::from(self.set[at]))
            .sum();
        let tiles = tiles_in(position).map(|(cell, offset)| {
            // Each conflict is seen from both of its tiles.
            let [row, column] =
                [0, 1].map(|axis| self.conflict_value(position, (cell, offset), axis));
            f64::from(self.tile(cell, offset).weigh(self.values(offset)) + row.midpoint(column))
        });
        tiles.sum::<f64>() + f64::from(blocks) + f64::from(self.blanks[blank])
    }

    /// What it adds to a rank that the blank moves along `AXIS`, by a `STEP` of 1 or -1.
    #[inline(always)]
    pub fn change<const AXIS: usize, const STEP: i8>(
        &self,
        position: &[Offset],
        blank: usize,
    ) -> f32 {
        let along = [1, self.stride][AXIS];
        let from = if STEP > 0 {
            blank + along
        } else {
            blank - along
        };
        let (old, mut new) = (position[from], position[from]);
        new[AXIS] += STEP;
        let tile = self.tile(from, old);
        let (from_values, to_values) = (self.values(old), self.values(new));
        let conflicts = self.conflict_value(position, (blank, new), 1 - AXIS)
            - self.conflict_value(position, (from, old), 1 - AXIS);
        let around = &position[from.min(blank) - self.stride - 1..];
        let near = pair_change::<AXIS, STEP>(self.set, around, self.stride)
            + block_change::<AXIS, STEP>(self.set, around, self.stride);
        let is_far = self.phase == PHASES - 1 && self.steps.len() > FULL_TILT_CELLS;
        let crowding = if is_far {
            self.crowding(position, blank, new, from) - self.crowding(position, from, old, blank)
        } else {
            0
        };
        (near + crowding) as f32
            + self.cost_weight * tile.price as f32
            + tile.weigh(std::array::from_fn(|term| {
                to_values[term] - from_values[term]
            }))
            + (self.blanks[from] - self.blanks[blank])
            + conflicts
    }
}

/// The two cells of a move and their neighbours, before and after it, as lines that run along `AXIS`.
/// `around` starts with the first of them.
#[inline(always)]
fn lines<const AXIS: usize, const STEP: i8>(around: &[Offset], stride: usize) -> [Lines; 2] {
    let row = |row: usize| &around[row * stride..][..4 - AXIS];
    let rows = [row(0), row(1), row(2), row(2 + AXIS)];
    let at = |line: usize, place: usize| {
        if AXIS == 0 {
            rows[line][place]
        } else {
            rows[place][line]
        }
    };
    let line = |line| [at(line, 0), at(line, 1), at(line, 2), at(line, 3)];
    let [leaves, arrives] = if STEP > 0 { [2, 1] } else { [1, 2] };
    let mut before = [line(0), line(1), line(2)];
    before[1][arrives] = BLANK;
    let mut after = before;
    after[1].swap(leaves, arrives);
    after[1][arrives][AXIS] += STEP;
    [before, after]
}

/// What a move does to the pairs. This and [`block_change`] each need all the processor's registers.
#[inline(never)]
fn pair_change<const AXIS: usize, const STEP: i8>(
    set: &[i8; LEN],
    around: &[Offset],
    stride: usize,
) -> i32 {
    let [before, after] = lines::<AXIS, STEP>(around, stride);
    // A slice that is long enough for any byte needs no bounds checks.
    let pairs =
        |offset| &set[PAIRS_A_CLASS * weights::near(offset).min(50)..][..PAIRS_A_CLASS + 256];
    let weight = |pairs: &[i8], along: isize, across: isize, other: Offset| {
        let step = if AXIS == 0 {
            [along, across]
        } else {
            [across, along]
        };
        i32::from(pairs[weights::of_pair(0, step, weights::near(other))])
    };
    let mut sum = 0;
    for (place, outward) in [(1_usize, -1), (2, 1)] {
        let (gone, come) = (pairs(before[1][place]), pairs(after[1][place]));
        for (along, across) in [
            (-1, -1),
            (-1, 1),
            (0, -1),
            (0, 1),
            (1, -1),
            (1, 1),
            (outward, 0),
        ] {
            let other = before[(1 + across) as usize][place.wrapping_add_signed(along)];
            sum += weight(come, along, across, other) - weight(gone, along, across, other);
        }
    }
    let middle = |lines: Lines| weight(pairs(lines[1][1]), 1, 0, lines[1][2]);
    sum + middle(after) - middle(before)
}

#[inline(never)]
fn block_change<const AXIS: usize, const STEP: i8>(
    set: &[i8; LEN],
    around: &[Offset],
    stride: usize,
) -> i32 {
    let [before, after] = lines::<AXIS, STEP>(around, stride);
    let mut sum = 0;
    for (line, place) in [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2), (1, 2)] {
        let weight = |lines: &Lines| {
            let signs =
                |across: usize, along: usize| weights::signs(lines[line + across][place + along]);
            i32::from(
                set[weights::of_block([
                    signs(0, 0),
                    signs(AXIS, 1 - AXIS),
                    signs(1 - AXIS, AXIS),
                    signs(1, 1),
                ])],
            )
        };
        sum += weight(&after) - weight(&before);
    }
    sum
}

/// Each tile's cell and offset.
#[inline(always)]
pub fn tiles_in(position: &[Offset]) -> impl Iterator<Item = (usize, Offset)> {
    let cells = position.iter().copied().enumerate();
    cells.filter(|&(_, offset)| offset != WALL && offset != BLANK)
}

#[inline(always)]
pub fn length([x, y]: Offset) -> u32 {
    u32::from(x.unsigned_abs() + y.unsigned_abs())
}
