//! A state machine that rejects move sequences which an earlier, no dearer sequence can replace.
//!
//! The replacement must leave the same board, stay within the rows and columns that the original
//! visits, and be either cheaper or of the same length and first in move order. So the cheapest
//! path that comes first in move order is never rejected, however deep the machine looks.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use tiles::{Direction, Shape};

use crate::resources::{Clock, Memory, Stop};

/// A state is its number, above four bits for the directions that it allows.
pub const START: u32 = 0b1111;

/// Sequences are played from the middle of a grid that none can leave.
const SIDE: usize = 32;
const MIDDLE: usize = SIDE * SIDE / 2 + SIDE / 2;
const MAX_DEPTH: usize = 15;

/// Depths, each with the size of iteration that repays the time to make it, and the memory that takes.
const DEPTHS: [(usize, u64, usize); 5] = [
    (6, 0, 0),
    (8, 20_000, 1 << 20),
    (10, 300_000, 8 << 20),
    (12, 2_000_000, 48 << 20),
    (14, 12_000_000, 320 << 20),
];
/// Wide boards and unequal prices leave too many sequences to go deeper than this.
const SAFE_DEPTH: usize = 10;
const SEQUENCES_BETWEEN_CHECKS: usize = 4096;

/// The pruners for one shape and range of prices, each made when it is first needed.
pub struct Pruning {
    shape: Shape,
    prices: (u32, u32),
    pruners: [OnceLock<Pruner>; DEPTHS.len()],
    /// While one search makes a pruner, the others go on with a shallower one.
    making: Mutex<()>,
}

impl Pruning {
    /// The lowest price must not be 0.
    pub fn new(shape: Shape, prices: (u32, u32)) -> Self {
        Self {
            shape,
            prices,
            pruners: Default::default(),
            making: Mutex::default(),
        }
    }

    /// The deepest pruner that is made already, or that pays after an iteration of `nodes`.
    pub fn after_iteration(
        &self,
        nodes: u64,
        memory: &Arc<Memory>,
        makes_do: bool,
        clock: &Clock,
    ) -> Result<&Pruner, Stop> {
        let may_go_deep = self.shape.cells() <= 25 && self.prices.0 == self.prices.1;
        for (&(depth, due, bytes), pruner) in DEPTHS.iter().zip(&self.pruners).skip(1).rev() {
            if let Some(pruner) = pruner.get() {
                return Ok(pruner);
            }
            if nodes >= due
                && (depth <= SAFE_DEPTH || may_go_deep)
                && let Ok(_turn) = self.making.try_lock()
            {
                let _lease = match memory.lease(bytes) {
                    Err(_) if makes_do => continue,
                    lease => lease?,
                };
                let made = Pruner::new(self.shape, depth, self.prices, clock)?;
                return Ok(pruner.get_or_init(|| made));
            }
        }
        Ok(self.pruners[0].get_or_init(|| Pruner::shallow(self.shape, DEPTHS[0].0, self.prices)))
    }
}

pub struct Pruner(Vec<[u32; 4]>);

impl Pruner {
    /// For sequences of up to `depth` moves, and prices in the range given.
    fn new(shape: Shape, depth: usize, prices: (u32, u32), clock: &Clock) -> Result<Self, Stop> {
        let mut trie = vec![[None; 4]];
        let mut rejects = vec![false];
        for sequence in redundant_sequences(shape, depth.min(MAX_DEPTH), prices, clock)? {
            let mut state = 0;
            for way in sequence.moves() {
                let fresh = trie.len();
                state = *trie[state][way].get_or_insert(fresh);
                trie.resize(fresh.max(state + 1), [None; 4]);
            }
            rejects.resize(trie.len(), false);
            rejects[state] = true;
        }
        // Aho-Corasick. States are numbered breadth first, which keeps the common ones together. No
        // move leads back to state 0, so that stands for a rejected one.
        let mut next: Vec<[u32; 4]> = Vec::new();
        let mut waiting = VecDeque::from([(0, 0)]);
        while let Some((node, fallback)) = waiting.pop_front() {
            let inherited = next.get(fallback as usize).copied().unwrap_or([0; 4]);
            let row = std::array::from_fn(|way| match trie[node][way] {
                None => inherited[way],
                Some(child) if rejects[child] => 0,
                Some(child) => {
                    waiting.push_back((child, inherited[way]));
                    (next.len() + waiting.len()) as u32
                }
            });
            next.push(row);
        }
        let allowed = |state: u32| {
            (0..4)
                .map(|way| u32::from(next[state as usize][way] != 0) << way)
                .sum::<u32>()
        };
        Ok(Self(
            next.iter()
                .map(|row| row.map(|state| state << 4 | allowed(state)))
                .collect(),
        ))
    }

    /// One that takes no time to speak of.
    fn shallow(shape: Shape, depth: usize, prices: (u32, u32)) -> Self {
        Self::new(shape, depth, prices, &Clock::unlimited(&())).expect("nothing stops this clock")
    }

    /// Rejects only the move that undoes the last one, whatever the prices.
    pub fn of_reversals(shape: Shape) -> Self {
        Self::shallow(shape, 2, (1, 1))
    }

    #[inline]
    pub fn after(&self, state: u32, direction: usize) -> u32 {
        self.0[state as usize >> 4][direction]
    }
}

/// Two bits a move, the last lowest, under a leading 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Sequence(u32);

impl Sequence {
    fn len(self) -> usize {
        self.0.ilog2() as usize / 2
    }

    fn moves(self) -> impl Iterator<Item = usize> {
        (0..self.len())
            .rev()
            .map(move |place| (self.0 >> (2 * place) & 3) as usize)
    }

    fn last_moves(self, count: usize) -> Self {
        Self(self.0 & ((1 << (2 * count)) - 1) | 1 << (2 * count))
    }
}

/// What a sequence does. Tiles are named for the cells that they start in.
#[derive(Default)]
struct Effect {
    /// Each tile that has left its cell, and the cell that it is in, sorted.
    displaced: Vec<[u16; 2]>,
    movers: Vec<u16>,
    /// How far the blank goes in each direction.
    reach: [usize; 4],
}

impl Effect {
    fn play(&mut self, sequence: Sequence) {
        self.displaced.clear();
        self.movers.clear();
        self.reach = [0; 4];
        let mut blank = MIDDLE;
        for way in sequence.moves() {
            let (from, reach) = match Direction::ALL[way] {
                Direction::Up => (blank - SIDE, (SIDE / 2 + 1).saturating_sub(blank / SIDE)),
                Direction::Down => (blank + SIDE, (blank / SIDE + 1).saturating_sub(SIDE / 2)),
                Direction::Left => (blank - 1, (SIDE / 2 + 1).saturating_sub(blank % SIDE)),
                Direction::Right => (blank + 1, (blank % SIDE + 1).saturating_sub(SIDE / 2)),
            };
            self.reach[way] = self.reach[way].max(reach);
            let moved_before = self
                .displaced
                .iter()
                .position(|&[_, cell]| usize::from(cell) == from);
            let tile =
                moved_before.map_or(from as u16, |place| self.displaced.swap_remove(place)[0]);
            if usize::from(tile) != blank {
                self.displaced.push([tile, blank as u16]);
            }
            self.movers.push(tile);
            blank = from;
        }
        self.displaced.sort_unstable();
    }

    fn fits(&self, shape: Shape) -> bool {
        let [up, down, left, right] = self.reach;
        up + down < shape.height() && left + right < shape.width()
    }

    fn can_replace(&self, later: &Self, (lowest, highest): (u32, u32)) -> bool {
        let mut saved = later.movers.clone();
        let mut added = 0;
        for tile in &self.movers {
            match saved.iter().position(|other| other == tile) {
                Some(place) => _ = saved.swap_remove(place),
                None => added += 1,
            }
        }
        let must_save = u32::from(self.movers.len() < later.movers.len());
        self.displaced == later.displaced
            && self
                .reach
                .iter()
                .zip(later.reach)
                .all(|(&mine, theirs)| mine <= theirs)
            && added * highest + must_save <= saved.len() as u32 * lowest
    }
}

/// The shortest sequences that can be replaced: none contains another.
fn redundant_sequences(
    shape: Shape,
    depth: usize,
    prices: (u32, u32),
    clock: &Clock,
) -> Result<Vec<Sequence>, Stop> {
    let fingerprint =
        |effect: &Effect| xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&effect.displaced));
    let (mut effect, mut earlier) = (Effect::default(), Effect::default());
    let mut first_with = FxHashMap::from_iter([(fingerprint(&effect), Sequence(1))]);
    let (mut redundant, mut kept) = (Vec::new(), vec![Sequence(1)]);
    for length in 1..=depth {
        let shorter: FxHashSet<Sequence> = kept.iter().copied().collect();
        let mut is_kept = |&sequence: &Sequence| {
            if !shorter.contains(&sequence.last_moves(length - 1)) {
                return false;
            }
            effect.play(sequence);
            if !effect.fits(shape) {
                return false;
            }
            let first = *first_with.entry(fingerprint(&effect)).or_insert(sequence);
            if first == sequence {
                return true;
            }
            earlier.play(first);
            let replaceable = earlier.can_replace(&effect, prices);
            redundant.extend(replaceable.then_some(sequence));
            !replaceable
        };
        for prefixes in std::mem::take(&mut kept).chunks(SEQUENCES_BETWEEN_CHECKS) {
            clock.check()?;
            let longer = (prefixes.iter())
                .flat_map(|prefix| (0..4).map(|way| Sequence(prefix.0 << 2 | way)));
            kept.extend(longer.filter(&mut is_kept));
        }
    }
    Ok(redundant)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_time_limit_stops_the_making_of_a_pruner_and_a_later_search_makes_it_whole() {
        let (shape, memory) = (Shape::new(5, 5).unwrap(), Memory::new(1 << 30));
        let (pruning, (depth, due, _)) = (Pruning::new(shape, (1, 1)), DEPTHS[1]);
        let late = pruning.after_iteration(due, &memory, true, &Clock::start(Duration::ZERO, &()));
        assert_eq!(late.err(), Some(Stop::Time));
        let made = pruning.after_iteration(due, &memory, true, &Clock::unlimited(&()));
        assert_eq!(made.unwrap().0, Pruner::shallow(shape, depth, (1, 1)).0);
    }
}
