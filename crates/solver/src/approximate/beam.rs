//! Beam search: breadth-first, but each layer keeps only its most promising positions.

use tiles::{Direction, Shape};

use super::grid::Grid;
use super::guide::{Guide, length, tiles_in};
use super::weights::{self, BLANK, Offset, Weights};
use crate::resources::{Clock, Stop, prefetch};
use crate::space::{Cells, with_best_instructions};

/// Slots in the table of positions seen, for each node of a layer.
const SEEN_PER_NODE: usize = 8;
/// So many children's slots are fetched at a time.
const BATCH: usize = 32;
const NODES_BETWEEN_CHECKS: usize = 1024;
/// The most layers in one search. By then its guide is out of date.
const MOST_LAYERS: usize = 512;

#[derive(Clone, Copy)]
pub struct Node {
    pub cost: u64,
    /// Only its differences within a phase mean anything.
    pub rank: f32,
    /// The least that the moves still to come can cost.
    floor: u64,
    /// The sum of a random number for each tile, times its cell.
    hash: u64,
    /// Its last step's place in [`Beam::steps`].
    number: u32,
    /// The steps between the tiles and their homes.
    distance: u32,
    blank: u16,
    previous_blank: u16,
}

#[derive(Clone, Copy, Default)]
struct Candidate {
    /// The rank, as an integer in the same order.
    key: i32,
    /// The parent's place in its layer, above two bits for the direction.
    step: u32,
}

#[derive(Default)]
pub struct Layer {
    pub nodes: Vec<Node>,
    /// Each node's position, one after another.
    pub positions: Vec<Offset>,
}

/// Where a search got to.
pub struct Reached {
    pub moves: Vec<Direction>,
    /// Whether the tiles are all home. If not, the moves lead to the best position seen.
    pub arrived: bool,
}

/// When a search gives up.
#[derive(Clone, Copy)]
pub struct Limits {
    /// After this many layers in a row with nothing better.
    pub patience: usize,
    /// On any position from which the moves must cost this much in all.
    pub cost: u64,
}

/// The buffers of a search, which serve many.
pub struct Beam<'a> {
    clock: &'a Clock<'a>,
    width: usize,
    layer: Layer,
    next: Layer,
    /// In their parents' order, so that memory is read from end to end.
    candidates: Vec<Candidate>,
    keys: Vec<i32>,
    /// Part of a position's hash, and of its cost. Newer positions push older ones out.
    seen: Vec<(u32, u32)>,
    /// For each node so far but the root: its parent's number, above two bits for the direction.
    steps: Vec<u32>,
    searches: u64,
}

impl<'a> Beam<'a> {
    /// The memory that each unit of width takes, on grids of up to this shape.
    pub fn bytes_per_node(shape: Shape) -> usize {
        2 * (size_of::<Node>() + walled_cells(shape) * size_of::<Offset>())
            + 4 * (size_of::<Candidate>() + size_of::<i32>())
            + SEEN_PER_NODE * size_of::<(u32, u32)>()
            + most_layers(shape) * size_of::<u32>()
    }

    pub fn new(width: usize, shape: Shape, clock: &'a Clock<'a>) -> Self {
        let layer = || Layer {
            nodes: Vec::with_capacity(width),
            positions: Vec::with_capacity(width * walled_cells(shape)),
        };
        Self {
            clock,
            width,
            layer: layer(),
            next: layer(),
            candidates: Vec::with_capacity(4 * width),
            keys: Vec::with_capacity(4 * width),
            seen: vec![(0, 0); SEEN_PER_NODE * width],
            steps: Vec::with_capacity(1 + width * most_layers(shape)),
            searches: 0,
        }
    }

    /// Looks for cheap moves that take all the tiles home.
    pub fn search(&mut self, grid: &Grid, limits: Limits) -> Result<Reached, Stop> {
        self.search_with(weights::fitted(), grid, limits, &mut |_, _| {})
    }

    /// The same with any weights. Fitting them takes a look at each layer.
    pub fn search_with(
        &mut self,
        weights: &Weights,
        grid: &Grid,
        mut limits: Limits,
        observe: &mut dyn FnMut(&Guide, &Layer),
    ) -> Result<Reached, Stop> {
        let mut guide = Guide::new(grid, weights);
        let (mut best, mut idle, mut depth) = (self.start(grid, &mut guide), 0, 0);
        while depth < most_layers(grid.shape)
            && idle < limits.patience
            && !self.layer.nodes.is_empty()
        {
            self.clock.count(self.layer.nodes.len() as u64);
            self.clock.check_nodes()?;
            observe(&guide, &self.layer);
            with_best_instructions(
                #[inline(always)]
                |_| {
                    self.rank_children(&guide)?;
                    self.drop_worst_candidates();
                    self.keep_children(&guide, limits.cost)
                },
            )?;
            (idle, depth) = (idle + 1, depth + 1);
            let Some(leader) = self.leader(&guide) else {
                break;
            };
            let phase = weights::phase(leader.distance as usize, grid.tiles.len());
            if phase < guide.phase && best.distance > 0 {
                self.enter(phase, &mut guide);
                (best, idle) = (self.leader(&guide).unwrap_or(leader), 0);
            } else if leader.merit(&guide) < best.merit(&guide) {
                (best, idle) = (leader, 0);
            }
            if best.distance == 0 {
                limits.cost = best.cost;
            }
        }
        let (mut moves, mut number) = (Vec::new(), best.number as usize);
        while number > 0 {
            moves.push(Direction::ALL[self.steps[number] as usize % 4]);
            number = self.steps[number] as usize / 4;
        }
        moves.reverse();
        Ok(Reached {
            moves,
            arrived: best.distance == 0,
        })
    }

    fn leader(&self, guide: &Guide) -> Option<Node> {
        self.layer
            .nodes
            .iter()
            .min_by_key(|node| node.merit(guide))
            .copied()
    }

    fn start(&mut self, grid: &Grid, guide: &mut Guide) -> Node {
        self.searches += 1;
        let (position, blank) = (guide.position(grid), guide.cell(grid.blank) as u16);
        let mut root = Node {
            cost: 0,
            rank: 0.0,
            floor: 0,
            // No search takes another's positions for its own, so the table is never cleared.
            hash: mix(!self.searches),
            number: 0,
            distance: 0,
            blank,
            previous_blank: blank,
        };
        for (cell, offset) in tiles_in(&position) {
            root.floor += u64::from(length(offset)) * u64::from(guide.tile(cell, offset).price);
            root.distance += length(offset);
        }
        guide.enter(
            weights::phase(root.distance as usize, grid.tiles.len()),
            &position,
        );
        self.steps.clear();
        self.steps.push(0);
        self.layer.nodes.clear();
        self.layer.nodes.push(root);
        self.layer.positions.clone_from(&position);
        root
    }

    /// Ranks the layer again, with the weights of a later phase.
    fn enter(&mut self, phase: usize, guide: &mut Guide) {
        let positions = self.layer.positions.chunks_exact(guide.steps.len());
        guide.enter(phase, &self.layer.positions[..guide.steps.len()]);
        let mut first = None;
        for (node, position) in self.layer.nodes.iter_mut().zip(positions) {
            let rank = guide.value(position, node.blank.into())
                + f64::from(guide.cost_weight) * node.cost as f64;
            node.rank = (rank - *first.get_or_insert(rank)) as f32;
        }
    }

    #[inline(always)]
    fn rank_children(&mut self, guide: &Guide) -> Result<(), Stop> {
        self.candidates.clear();
        let positions = self.layer.positions.chunks_exact(guide.steps.len());
        for (parent, (node, position)) in self.layer.nodes.iter().zip(positions).enumerate() {
            if parent % NODES_BETWEEN_CHECKS == 0 {
                self.clock.check()?;
            }
            let blank = usize::from(node.blank);
            let steps = guide.steps[blank];
            let is_open = |way: Direction| ![0, node.previous_blank].contains(&steps[way as usize]);
            let mut add = |way: Direction, change: f32| {
                let key = ordered(node.rank + change);
                let step = (parent as u32) << 2 | way as u32;
                self.candidates.push(Candidate { key, step });
            };
            if is_open(Direction::Up) {
                add(Direction::Up, guide.change::<1, -1>(position, blank));
            }
            if is_open(Direction::Down) {
                add(Direction::Down, guide.change::<1, 1>(position, blank));
            }
            if is_open(Direction::Left) {
                add(Direction::Left, guide.change::<0, -1>(position, blank));
            }
            if is_open(Direction::Right) {
                add(Direction::Right, guide.change::<0, 1>(position, blank));
            }
        }
        Ok(())
    }

    fn drop_worst_candidates(&mut self) {
        if self.candidates.len() <= self.width {
            return;
        }
        self.keys.clear();
        self.keys
            .extend(self.candidates.iter().map(|candidate| candidate.key));
        let (better, &mut last, _) = self.keys.select_nth_unstable(self.width - 1);
        let mut ties = 1 + better.iter().filter(|&&key| key == last).count();
        let mut kept = 0;
        // Without a branch, which the processor could not predict.
        for place in 0..self.candidates.len() {
            let candidate = self.candidates[place];
            let is_kept_tie = candidate.key == last && ties > 0;
            self.candidates[kept] = candidate;
            kept += usize::from((candidate.key < last) | is_kept_tie);
            ties -= usize::from(is_kept_tie);
        }
        self.candidates.truncate(kept);
    }

    #[inline(always)]
    fn keep_children(&mut self, guide: &Guide, cost_limit: u64) -> Result<(), Stop> {
        let cells = guide.steps.len();
        self.next.nodes.clear();
        self.next.positions.clear();
        let mut children = Vec::with_capacity(BATCH);
        for (number, candidates) in (1..).zip(self.candidates.chunks(BATCH)) {
            if number % (NODES_BETWEEN_CHECKS / BATCH) == 0 {
                self.clock.check()?;
            }
            for candidate in candidates {
                let parent = candidate.step as usize >> 2;
                let position = &self.layer.positions[parent * cells..][..cells];
                let (child, offset) = self.layer.nodes[parent].child(*candidate, position, guide);
                let slot = (((child.hash >> 32) * self.seen.len() as u64) >> 32) as usize;
                prefetch(&raw const self.seen[slot]);
                children.push((child, offset, position, slot));
            }
            for (mut child, offset, position, slot) in children.drain(..) {
                let seen = &mut self.seen[slot];
                let is_no_cheaper = (child.cost as u32).wrapping_sub(seen.1) as i32 >= 0;
                if child.cost + child.floor >= cost_limit
                    || (seen.0 == child.hash as u32 && is_no_cheaper)
                {
                    continue;
                }
                *seen = (child.hash as u32, child.cost as u32);
                let first = self.next.positions.len();
                self.next.positions.extend_from_slice(position);
                self.next.positions[first + usize::from(child.previous_blank)] = offset;
                self.next.positions[first + usize::from(child.blank)] = BLANK;
                let number = self.steps.len() as u32;
                self.steps
                    .push(std::mem::replace(&mut child.number, number));
                self.next.nodes.push(child);
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next);
        Ok(())
    }
}

impl Node {
    /// Compares nodes of any layers, the least first. Arrivals come first, and other positions are valued
    /// as if the rest will go worse than guessed.
    fn merit(&self, guide: &Guide) -> (bool, i64) {
        match self.distance {
            0 => (false, self.cost as i64),
            _ => (
                true,
                ordered(self.rank - 0.75 * guide.cost_weight * self.cost as f32).into(),
            ),
        }
    }

    /// Also gives the new offset of the tile that moves. Until the child is kept, its step stands in for its number.
    #[inline(always)]
    fn child(&self, candidate: Candidate, position: &[Offset], guide: &Guide) -> (Self, Offset) {
        const SHIFTS: [Offset; 4] = [[0, -1], [0, 1], [-1, 0], [1, 0]];
        let way = candidate.step as usize % 4;
        let blank = guide.steps[usize::from(self.blank)][way];
        let old = position[usize::from(blank)];
        let new = [0, 1].map(|axis| old[axis] + SHIFTS[way][axis]);
        let home = guide.home(blank.into(), old);
        let price = guide.tile(blank.into(), old).price;
        let away = length(new) as i32 - length(old) as i32;
        let slide = u64::from(self.blank).wrapping_sub(blank.into());
        let child = Self {
            cost: self.cost + u64::from(price),
            rank: f32::from_bits(flipped(candidate.key) as u32),
            floor: self
                .floor
                .wrapping_add_signed(i64::from(away) * i64::from(price)),
            hash: self.hash.wrapping_add(mix(home as u64).wrapping_mul(slide)),
            number: self.number << 2 | way as u32,
            distance: self.distance.wrapping_add_signed(away),
            blank,
            previous_blank: self.blank,
        };
        (child, new)
    }
}

fn most_layers(shape: Shape) -> usize {
    MOST_LAYERS.min(8 * shape.cells())
}

fn walled_cells(shape: Shape) -> usize {
    (shape.height() + 2) * (shape.width() + 1) + 1
}

/// Integers compare faster than floats do.
#[inline(always)]
fn ordered(rank: f32) -> i32 {
    flipped(rank.to_bits() as i32)
}

/// Reverses the order of the negative numbers.
#[inline(always)]
fn flipped(bits: i32) -> i32 {
    bits ^ (bits >> 31 & i32::MAX)
}

#[inline(always)]
fn mix(value: u64) -> u64 {
    let mixed = Cells::hash(&Cells::hash(&value));
    mixed ^ mixed >> 32
}
