//! Beam search: breadth-first, but each layer keeps only its most promising positions.

use tiles::Direction;

use super::grid::Grid;
use super::guide::{Guide, MOST_TARGETS, SCALE};
use super::trail::{Trail, Trails};
use crate::resources::{Clock, Stop, prefetch};

/// Slots in the table of positions seen, for each node of a layer.
const SEEN_PER_NODE: usize = 16;
const NODES_BETWEEN_CHECKS: u32 = 256;
/// So many children's slots are fetched at a time.
const BATCH: usize = 32;
/// The most layers in one search. By then its guide is out of date.
const MOST_LAYERS: usize = 320;
/// How many layers a search for targets goes on after an arrival, in case of a better one.
const PATIENCE_AFTER_ARRIVAL: usize = 4;

#[derive(Clone, Copy)]
struct Node {
    cost: u64,
    /// The guide's guess, less its guess at the start.
    guess: i64,
    /// The least that the moves still to come can cost.
    floor: u64,
    hash: u64,
    trail: Trail,
    /// The steps between the tiles to place and their homes.
    distance: u32,
    blank: u16,
    previous_blank: u16,
    /// Where the guide's targets are.
    places: [u16; MOST_TARGETS],
}

#[derive(Clone, Copy)]
struct Candidate {
    rank: i64,
    guess: i64,
    parent: u32,
    way: u8,
}

#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    /// Each node's tiles, one grid after another.
    tiles: Vec<u16>,
}

/// Where a search got to.
pub struct Reached {
    pub moves: Vec<Direction>,
    /// Whether the tiles to place are all home. If not, the moves lead to the best position seen.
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
    ranks: Vec<i64>,
    /// Part of a position's hash, and of its cost. Newer positions push older ones out.
    seen: Vec<(u32, u32)>,
    trails: Trails,
    searches: u64,
}

impl<'a> Beam<'a> {
    /// The memory that each unit of width takes, on grids of up to `cells`.
    pub fn bytes_per_node(cells: usize) -> usize {
        2 * (size_of::<Node>() + cells * size_of::<u16>())
            + 4 * (size_of::<Candidate>() + size_of::<i64>())
            + SEEN_PER_NODE * size_of::<(u32, u32)>()
            + Trails::bytes_per_node(MOST_LAYERS)
    }

    pub fn new(width: usize, cells: usize, clock: &'a Clock<'a>) -> Self {
        let layer = || Layer {
            nodes: Vec::with_capacity(width),
            tiles: Vec::with_capacity(width * cells),
        };
        Self {
            clock,
            width,
            layer: layer(),
            next: layer(),
            candidates: Vec::with_capacity(4 * width),
            ranks: Vec::with_capacity(4 * width),
            seen: vec![(0, 0); SEEN_PER_NODE * width],
            trails: Trails::new(width, MOST_LAYERS),
            searches: 0,
        }
    }

    /// Looks for cheap moves that place the guide's targets.
    pub fn search(
        &mut self,
        grid: &Grid,
        guide: &Guide,
        mut limits: Limits,
    ) -> Result<Reached, Stop> {
        self.clock.count(1);
        self.clock.check_nodes()?;
        self.clock.check()?;
        let root = self.start(grid, guide);
        let whole = guide.targets.is_empty();
        // Arrivals come first. Other positions are valued as if the rest will go worse than guessed.
        let merit = |node: &Node| {
            let arrived = node.distance == 0;
            let guess = if arrived { node.guess } else { 2 * node.guess };
            (!arrived, node.cost as i64 * SCALE + guess)
        };
        let (mut best, mut idle, mut depth) = (root, 0, 0);
        while depth < MOST_LAYERS && idle < limits.patience && !self.layer.nodes.is_empty() {
            self.clock.count(self.layer.nodes.len() as u64);
            self.clock.check_nodes()?;
            self.rank_children(grid, guide)?;
            self.keep_best_children(grid, guide, limits.cost)?;
            (idle, depth) = (idle + 1, depth + 1);
            for node in &self.layer.nodes {
                if merit(node) < merit(&best) {
                    (best, idle) = (*node, 0);
                }
            }
            if best.distance == 0 && whole {
                limits.cost = best.cost;
            } else if best.distance == 0 {
                limits.patience = limits.patience.min(PATIENCE_AFTER_ARRIVAL);
            }
            if Trail::is_full_at(depth) {
                let nodes = self.layer.nodes.iter_mut();
                self.trails.store(nodes.map(|node| &mut node.trail));
            }
        }
        Ok(Reached {
            moves: self.trails.moves(best.trail),
            arrived: best.distance == 0,
        })
    }

    fn start(&mut self, grid: &Grid, guide: &Guide) -> Node {
        self.searches += 1;
        let mut root = Node {
            cost: 0,
            guess: 0,
            floor: 0,
            // No search takes another's positions for its own, so the table is never cleared.
            hash: mix(!self.searches),
            trail: Trail::EMPTY,
            distance: 0,
            blank: grid.blank as u16,
            previous_blank: grid.blank as u16,
            places: [u16::MAX; MOST_TARGETS],
        };
        for (cell, &tile) in (0..).zip(&grid.tiles) {
            let target = guide.targets.iter().position(|&target| target == tile);
            let distance = guide.distance(cell, tile);
            root.floor += u64::from(distance) * u64::from(grid.prices[usize::from(tile)]);
            if let Some(index) = target {
                root.places[index] = cell;
            }
            if target.is_some() || (guide.targets.is_empty() && cell != root.blank) {
                root.distance += distance;
            }
        }
        self.trails.clear();
        self.layer.nodes.clear();
        self.layer.nodes.push(root);
        self.layer.tiles.clone_from(&grid.tiles);
        root
    }

    fn rank_children(&mut self, grid: &Grid, guide: &Guide) -> Result<(), Stop> {
        self.candidates.clear();
        let grids = self.layer.tiles.chunks_exact(grid.tiles.len());
        for (parent, (node, tiles)) in (0..).zip(self.layer.nodes.iter().zip(grids)) {
            if parent % NODES_BETWEEN_CHECKS == 0 {
                self.clock.check()?;
            }
            for (way, step) in (0..).zip(guide.steps[usize::from(node.blank)]) {
                let Some(to) = step.filter(|&to| to != node.previous_blank) else {
                    continue;
                };
                let price = grid.prices[usize::from(tiles[usize::from(to)])];
                let guess = node.guess + guide.change(tiles, to, node.blank);
                let mut rank = (node.cost + u64::from(price)) as i64 * SCALE + guess;
                if !guide.targets.is_empty() {
                    rank += guide.attraction(to, &node.places_after(to));
                }
                self.candidates.push(Candidate {
                    rank,
                    guess,
                    parent,
                    way,
                });
            }
        }
        self.drop_worst_candidates();
        Ok(())
    }

    fn drop_worst_candidates(&mut self) {
        if self.candidates.len() <= self.width {
            return;
        }
        self.ranks.clear();
        (self.ranks).extend(self.candidates.iter().map(|candidate| candidate.rank));
        let (better, &mut last, _) = self.ranks.select_nth_unstable(self.width - 1);
        let mut ties = 1 + better.iter().filter(|&&rank| rank == last).count();
        let mut kept = 0;
        // Without a branch, which the processor could not predict.
        for place in 0..self.candidates.len() {
            let candidate = self.candidates[place];
            let is_kept_tie = candidate.rank == last && ties > 0;
            self.candidates[kept] = candidate;
            kept += usize::from((candidate.rank < last) | is_kept_tie);
            ties -= usize::from(is_kept_tie);
        }
        self.candidates.truncate(kept);
    }

    fn keep_best_children(
        &mut self,
        grid: &Grid,
        guide: &Guide,
        cost_limit: u64,
    ) -> Result<(), Stop> {
        let cells = grid.tiles.len();
        self.next.nodes.clear();
        self.next.tiles.clear();
        let mut children = Vec::with_capacity(BATCH);
        for (number, candidates) in (1..).zip(self.candidates.chunks(BATCH)) {
            if number % (NODES_BETWEEN_CHECKS / BATCH as u32) == 0 {
                self.clock.check()?;
            }
            children.extend(candidates.iter().map(|candidate| {
                let parent = &self.layer.nodes[candidate.parent as usize];
                let tiles = &self.layer.tiles[candidate.parent as usize * cells..][..cells];
                let child = parent.child(candidate, tiles, grid, guide);
                let slot = (((child.hash >> 32) * self.seen.len() as u64) >> 32) as usize;
                prefetch(&raw const self.seen[slot]);
                (child, tiles, slot)
            }));
            for (child, tiles, slot) in children.drain(..) {
                let seen = &mut self.seen[slot];
                let is_no_cheaper = (child.cost as u32).wrapping_sub(seen.1) as i32 >= 0;
                if child.cost + child.floor >= cost_limit
                    || (seen.0 == child.hash as u32 && is_no_cheaper)
                {
                    continue;
                }
                *seen = (child.hash as u32, child.cost as u32);
                let offset = self.next.tiles.len();
                self.next.tiles.extend_from_slice(tiles);
                self.next.tiles[offset..].swap(child.previous_blank.into(), child.blank.into());
                self.next.nodes.push(child);
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next);
        Ok(())
    }
}

impl Node {
    #[inline]
    fn places_after(&self, blank: u16) -> [u16; MOST_TARGETS] {
        self.places
            .map(|at| if at == blank { self.blank } else { at })
    }

    #[inline]
    fn child(&self, candidate: &Candidate, tiles: &[u16], grid: &Grid, guide: &Guide) -> Self {
        let step = guide.steps[usize::from(self.blank)][usize::from(candidate.way)];
        let blank = step.expect("candidates are legal moves");
        let tile = tiles[usize::from(blank)];
        let price = grid.prices[usize::from(tile)];
        let away = guide.distance(self.blank, tile) as i32 - guide.distance(blank, tile) as i32;
        let counts = guide.targets.is_empty() || self.places.contains(&blank);
        let key = |cell: u16| mix(u64::from(tile) << 16 | u64::from(cell));
        Self {
            cost: self.cost + u64::from(price),
            guess: candidate.guess,
            floor: (self.floor).wrapping_add_signed(i64::from(away) * i64::from(price)),
            hash: self.hash ^ key(blank) ^ key(self.blank),
            trail: self.trail.then(candidate.way),
            distance: self.distance.wrapping_add_signed(away * i32::from(counts)),
            blank,
            previous_blank: self.blank,
            places: self.places_after(blank),
        }
    }
}

#[inline]
fn mix(value: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&value.to_le_bytes())
}
