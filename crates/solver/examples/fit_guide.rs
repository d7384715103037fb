//! Fits the weights that guide beam searches, on random boards from a fixed seed:
//!
//!     cargo run --release -p puzzlebatch-solver --example fit_guide -- crates/solver/src/approximate/weights.bin
//!
//! A beam solves each board with the weights so far. In each of its layers, a softmax loss then favours the
//! position that the path went through over the others.

use puzzlebatch_solver::fitting::{
    self, BLANK, BLOCKS, Beam, CONFLICTS, COST, Clock, DISTANCE_TABLE, DISTANCES, FINE, Grid,
    Guide, LEN, Layer, Limits, Offset, PHASES, Weights, length, tiles_in,
};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use tiles::{Board, Costs, NamedGoal, Puzzle, Shape};

/// Each stage's boards, width of beam and rate of learning.
const STAGES: [(usize, usize, f32); 3] =
    [(16_000, 100, 5.0), (16_000, 300, 3.0), (4_000, 1000, 1.5)];
const SIDES: [usize; 12] = [4, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8, 10];
const BOARDS_A_STEP: usize = 16;
/// The difference in rank that makes one position e times as likely as another.
const TEMPERATURE: f32 = 24.0;
/// So many positions of a layer stand for the whole of it.
const SAMPLES: usize = 4;
const SETS: usize = 2 * PHASES;

struct Random(Pcg32);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    /// Half have equal prices, and half lead from the usual goal to a random one, as a beam from the other end does.
    fn puzzle(&mut self) -> Puzzle {
        let side = SIDES[self.below(SIDES.len())];
        let height = if self.below(8) == 0 {
            3 + self.below(side)
        } else {
            side
        };
        let shape = Shape::new(side, height).unwrap();
        let mut ends = [(); 2].map(|()| NamedGoal::BlankLast.board(shape));
        while ends[0] == ends[1] || !ends[0].can_reach(&ends[1]) {
            let mut cells = ends[0].cells().to_vec();
            for cell in 1..cells.len() {
                cells.swap(cell, self.below(cell + 1));
            }
            ends[0] = Board::new(shape, cells).unwrap();
        }
        ends.rotate_left(self.below(2));
        let dearest = [1, 35][self.below(2)];
        let prices: Vec<_> = (0..shape.tiles())
            .map(|_| 1 + self.below(dearest) as u32)
            .collect();
        let [start, goal] = ends;
        Puzzle::new(start, goal, Costs::by_tile_number(shape, &prices).unwrap())
    }
}

/// Visits each weight in a position's rank, with its factor.
fn for_each_term(guide: &Guide, position: &[Offset], cost: u64, mut visit: impl FnMut(usize, f32)) {
    let apart = |offset: Offset| offset.map(|steps| usize::from(steps.unsigned_abs()));
    for block in guide.blocks(position) {
        for at in block {
            visit(at, 1.0);
        }
    }
    let mut add = |terms: &[(usize, f32)], share: f32| {
        for &(at, factor) in terms {
            visit(at, share * factor);
        }
    };
    for (cell, offset) in tiles_in(position) {
        let tile = guide.tile(cell, offset);
        add(&fitting::of_distance(0, apart(offset)), 1.0);
        add(&fitting::of_distance(1, apart(offset)), tile.dearness);
        add(&[(COST, FINE)], tile.excess * length(offset) as f32);
        for axis in (0..2).filter(|axis| offset[1 - axis] == 0) {
            guide.for_each_conflict(position, (cell, offset), axis, |terms| add(&terms, 0.5));
        }
    }
    let blank = position.iter().position(|&offset| offset == BLANK).unwrap();
    add(
        &fitting::of_distance(2, apart(guide.blank_offset(blank))),
        1.0,
    );
    add(&[(COST, FINE)], cost as f32 / guide.mean_price);
}

/// By weight: the first of those that are the same but for turning or reflecting the board.
fn representatives() -> Vec<usize> {
    let offsets = |most: i8| -> Vec<Offset> {
        let tiles = (-most..=most).flat_map(|x| (-most..=most).map(move |y| [x, y]));
        tiles.chain([BLANK, fitting::WALL]).collect()
    };
    let symmetries: [_; 8] = std::array::from_fn(|symmetry| {
        move |offset: Offset| match offset {
            BLANK | fitting::WALL => offset,
            [x, y] => {
                let (x, y) = (x * [1, -1][symmetry % 2], y * [1, -1][symmetry / 2 % 2]);
                [[x, y], [y, x]][symmetry / 4]
            }
        }
    });
    let mut first: Vec<_> = (0..LEN).collect();
    let mut join = |same: &[usize]| {
        for &at in same {
            first[at] = *same.iter().min().unwrap();
        }
    };
    for (a, b) in offsets(3)
        .into_iter()
        .flat_map(|a| offsets(3).into_iter().map(move |b| (a, b)))
    {
        for step in [[1, 0], [1, 1]] {
            let images = symmetries.map(|turn| {
                let ([a, b], [x, y]) = (
                    [a, b].map(turn).map(fitting::near),
                    turn(step).map(isize::from),
                );
                [
                    fitting::of_pair(a, [x, y], b),
                    fitting::of_pair(b, [-x, -y], a),
                ]
            });
            join(images.as_flattened());
        }
    }
    let signs = offsets(1);
    for block in 0..DISTANCES - BLOCKS {
        join(&symmetries.map(|turn| {
            let mut image = [0; 4];
            for (digit, corner) in (0..).zip([[-1, -1], [1, -1], [-1, 1], [1, 1]]) {
                let [x, y] = turn(corner).map(|side| usize::from(side > 0));
                image[2 * y + x] = fitting::signs(turn(signs[block / 11_usize.pow(digit) % 11]));
            }
            fitting::of_block(image)
        }));
    }
    for (table, at) in (0..3).flat_map(|table| (0..64).map(move |at| (table, at))) {
        join(
            &[[at / 8, at % 8], [at % 8, at / 8]]
                .map(|apart| fitting::of_distance(table, apart)[0].0),
        );
    }
    first
}

/// A weight is the sum of a part that all sets share, one for its phase, and its own, so that rare features
/// learn from every set. Each part takes steps that shrink with its past gradients, as in `AdaGrad`.
struct Model {
    representatives: Vec<usize>,
    parts: Vec<Vec<Parameter>>,
    gradients: Vec<Vec<f32>>,
}

#[derive(Clone, Copy, Default)]
struct Parameter {
    value: f32,
    squares: f32,
}

impl Model {
    fn new() -> Self {
        let mut parts = vec![vec![Parameter::default(); LEN]; 1 + PHASES + SETS];
        // Squared distances and linear conflicts are enough for the first beams to arrive.
        let polynomial = DISTANCES + 64;
        for (at, value) in [
            (polynomial, -20.0),
            (polynomial + 1, 60.0),
            (polynomial + 2, 30.0),
            (polynomial + DISTANCE_TABLE + 1, 16.0),
            (CONFLICTS, 24.0),
            (CONFLICTS + 2, 56.0),
            (COST, 80.0),
        ] {
            parts[0][at].value = value;
        }
        Self {
            representatives: representatives(),
            parts,
            gradients: vec![vec![0.0; LEN]; SETS],
        }
    }

    fn parts_of(set: usize) -> [usize; 3] {
        [0, 1 + set % PHASES, 1 + PHASES + set]
    }

    fn weights(&self) -> Vec<i8> {
        let mut weights = Vec::with_capacity(SETS * LEN);
        for parts in (0..SETS).map(Self::parts_of) {
            let sum = |&at: &usize| {
                parts
                    .map(|part| self.parts[part][at].value)
                    .iter()
                    .sum::<f32>()
            };
            weights.extend(
                self.representatives
                    .iter()
                    .map(|at| (sum(at) + 1024.5) as i32 - 1024)
                    .map(|weight| weight.clamp(-127, 127) as i8),
            );
        }
        weights
    }

    fn step(&mut self, rate: f32) {
        for gradients in &mut self.gradients {
            for (at, &first) in self.representatives.iter().enumerate() {
                let gradient = std::mem::take(&mut gradients[at]);
                gradients[first] += gradient;
            }
        }
        for at in (0..LEN).filter(|&at| self.representatives[at] == at) {
            let mut sums = [0.0; 1 + PHASES + SETS];
            for set in 0..SETS {
                let gradient = std::mem::take(&mut self.gradients[set][at]);
                for part in Self::parts_of(set) {
                    sums[part] += gradient;
                }
            }
            for (part, gradient) in sums.into_iter().enumerate() {
                let Parameter { value, squares } = &mut self.parts[part][at];
                *squares = 0.9995 * *squares + gradient * gradient;
                let share = if part == 0 { 1.0 } else { 0.5 };
                *value -= share * rate * gradient / (*squares + 400.0).sqrt();
            }
        }
    }

    /// Solves a puzzle, and adds to the gradients. Returns the path's cost over the priced Manhattan distance.
    fn learn(&mut self, weights: &Weights, width: usize, random: &mut Random) -> Option<f64> {
        let (mut grid, clock) = (Grid::of(&random.puzzle()), Clock::unlimited(&()));
        let mut layers = Vec::new();
        let mut observe =
            |guide: &Guide, layer: &Layer| layers.push((guide.phase, sample(layer, random)));
        let limits = Limits {
            patience: 60,
            cost: u64::MAX,
        };
        let reached = Beam::new(width, grid.shape, &clock)
            .search_with(weights, &grid, limits, &mut observe)
            .ok()?;
        // A path that was cut short says little about its last layers.
        let sure = reached
            .moves
            .len()
            .saturating_sub(if reached.arrived { 0 } else { 100 });
        let guide = Guide::new(&grid, weights);
        let start = guide.position(&grid);
        for (depth, (&way, (phase, others))) in reached.moves[..sure].iter().zip(layers).enumerate()
        {
            let gradients =
                &mut self.gradients[usize::from(!guide.has_equal_prices) * PHASES + phase];
            let mut add = |position: &[Offset], cost, share: f32| {
                for_each_term(&guide, position, cost, |at, factor| {
                    gradients[at] += share * factor;
                });
            };
            // Layers that follow each other teach much the same.
            if depth % 2 == 0 {
                add(&guide.position(&grid), grid.cost, 1.0);
                for (position, cost) in others {
                    add(&position, cost, -1.0 / SAMPLES as f32);
                }
            }
            grid.move_blank(way);
        }
        let manhattan: u32 = tiles_in(&start)
            .map(|(cell, offset)| length(offset) * guide.tile(cell, offset).price)
            .sum();
        reached
            .arrived
            .then(|| grid.cost as f64 / f64::from(manhattan))
    }
}

/// Some positions of a layer, with their costs, each as likely as the softmax says.
fn sample(layer: &Layer, random: &mut Random) -> [(Vec<Offset>, u64); SAMPLES] {
    let least = layer
        .nodes
        .iter()
        .map(|node| node.rank)
        .fold(f32::MAX, f32::min);
    let mut total = 0.0;
    let add_up = |rank: f32| {
        total += ((least - rank) / TEMPERATURE).exp();
        total
    };
    let totals: Vec<f32> = layer
        .nodes
        .iter()
        .map(|node| node.rank)
        .map(add_up)
        .collect();
    let cells = layer.positions.len() / totals.len();
    std::array::from_fn(|stratum| {
        let wanted = total * (stratum as f32 + random.below(1000) as f32 / 1000.0) / SAMPLES as f32;
        let node = totals
            .partition_point(|&sum| sum < wanted)
            .min(totals.len() - 1);
        (
            layer.positions[node * cells..][..cells].to_vec(),
            layer.nodes[node].cost,
        )
    })
}

fn main() -> std::io::Result<()> {
    let file = std::env::args().nth(1).expect("name the file to write");
    let (mut model, mut random) = (Model::new(), Random(Pcg32::new(1, 1)));
    for (boards, width, rate) in STAGES {
        let mut ratios = Vec::new();
        for step in 1..=boards / BOARDS_A_STEP {
            let weights = model.weights();
            let weights = weights.as_chunks().0.as_chunks().0.try_into().unwrap();
            ratios.extend(
                (0..BOARDS_A_STEP).filter_map(|_| model.learn(weights, width, &mut random)),
            );
            model.step(rate);
            if step % 250 == 0 {
                let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
                println!(
                    "width {width}: {} paths, {mean:.4} times the Manhattan distance",
                    ratios.len()
                );
                ratios.clear();
                std::fs::write(&file, bytemuck::cast_slice(&model.weights()))?;
            }
        }
    }
    Ok(())
}
