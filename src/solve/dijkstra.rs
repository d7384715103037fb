//! Dijkstra's algorithm over a flat array of every state, for boards of up to 9 cells. It runs from
//! the goal, so one run serves all the starts that share a goal and prices.

use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};

use super::queue::{Keyed, Queue};
use super::resources::{Block, Memory, Stop};
use super::space::{BATCH, MoveList, NO_DIRECTION, onward_directions, with_best_instructions};
use crate::puzzle::{Board, Costs, Direction, Shape};

pub const MAX_CELLS: usize = 9;
const MAX_TILES: usize = MAX_CELLS - 1;
/// The most memory that a search takes.
pub const BYTES: usize = 4 << 20;
const FITS: &str = "a small board's search fits in memory";
const ORDER_MASK: u32 = (1 << 24) - 1;

/// The tiles in reading order, three bits each with the last lowest, under the blank's cell. A
/// smaller board has idle tiles in front, so every board ranks in the same way.
#[derive(Clone, Copy, Default)]
struct State(u32);

/// Half the lexicographic rank of an order is the sum of an entry for each of its halves. The two
/// orders that share it differ by a swap, so with a given blank only one of them can be reached.
struct Ranks([[u16; 1 << 12]; 2]);

static RANKS: LazyLock<Ranks> = LazyLock::new(|| {
    let tiles = |half: usize| [9, 6, 3, 0].map(|shift| half >> shift & 7);
    let smaller =
        |among: &[usize], tile: usize| among.iter().filter(|&&other| other < tile).count();
    let first = |half| {
        let tiles = tiles(half);
        let digit =
            |place: usize| tiles[place].saturating_sub(smaller(&tiles[..place], tiles[place]));
        (digit(0) * 2520 + digit(1) * 360 + digit(2) * 60 + digit(3) * 12) as u16
    };
    let second = |half| {
        let tiles = tiles(half);
        (smaller(&tiles[1..], tiles[0]) * 3 + smaller(&tiles[2..], tiles[1])) as u16
    };
    Ranks([std::array::from_fn(first), std::array::from_fn(second)])
});

impl State {
    fn of(board: &Board) -> Self {
        let idle = (MAX_TILES - board.shape().tiles()) as u32;
        let digits = (0..idle).chain(board.tiles().map(|tile| u32::from(tile) - 1 + idle));
        Self(digits.fold(board.blank() as u32, |state, digit| state << 3 | digit))
    }

    #[inline]
    fn blank(self) -> usize {
        (self.0 >> 24 & 15) as usize
    }

    #[inline]
    fn rank(self, Ranks([first, second]): &Ranks) -> usize {
        let order = self.0 as usize;
        usize::from(first[order >> 12 & 0xFFF] + second[order & 0xFFF]) * MAX_CELLS + self.blank()
    }
}

/// What a move does to a state: it rotates the tiles from the one that moves to the last one it passes.
#[derive(Clone, Copy, Default)]
struct Rotation {
    field: u32,
    left: u8,
    right: u8,
    mover_shift: u8,
    blank: u32,
}

impl Rotation {
    fn new(shape: Shape, blank: usize, from: usize) -> Self {
        let (first, passed) = (from.min(blank), from.abs_diff(blank) - 1);
        let shift = |place: usize| 3 * (shape.tiles() - 1 - place);
        let (left, right) = if from < blank {
            (3, 3 * passed)
        } else {
            (3 * passed, 3)
        };
        Self {
            field: ((1 << (3 * (passed + 1))) - 1) << shift(first + passed),
            left: left as u8,
            right: right as u8,
            mover_shift: shift(from - usize::from(from > blank)) as u8,
            blank: (from as u32) << 24,
        }
    }

    #[inline]
    fn mover(self, State(state): State) -> usize {
        (state >> self.mover_shift & 7) as usize
    }

    #[inline]
    fn apply(self, State(state): State) -> State {
        let field = state & self.field;
        State(
            self.blank
                | (state ^ field) & ORDER_MASK
                | (field << self.left | field >> self.right) & self.field,
        )
    }
}

/// A queued state and its cost.
type Queued = [u32; 2];

impl Keyed for Queued {
    fn key(&self) -> u32 {
        self[1]
    }
}

/// From the high bits down: a state's cost, its number of moves, and the blank's last direction. So
/// the least label is the cheapest way, and of those the shortest.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Label(u64);

// SAFETY: a label is a plain integer.
unsafe impl Zeroable for Label {}
// SAFETY: as above.
unsafe impl Pod for Label {}

impl Label {
    const UNREACHED: Self = Self(u64::MAX);

    #[inline]
    fn cost(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    fn last(self) -> usize {
        self.0 as usize & 7
    }

    #[inline]
    fn then(self, price: u32, direction: u8) -> Self {
        Self((self.0 | 7) + 1 + (u64::from(price) << 32) + u64::from(direction))
    }
}

pub struct Dijkstra {
    prices: [u32; MAX_TILES],
    /// By the blank's cell and then by direction.
    rotations: [[Rotation; 4]; 16],
    /// By the blank's cell and then by its last direction: the directions that do not turn back.
    onward: [[u8; 8]; 16],
    labels: Block<Label>,
    open: Queue<Queued>,
    pub expanded: u64,
    pub generated: u64,
}

impl Dijkstra {
    /// `memory` must have no limit: the caller sets [`BYTES`] aside.
    pub fn from_goal(goal: &Board, costs: &Costs, memory: &Arc<Memory>) -> Self {
        let shape = goal.shape();
        let mut prices = [0; MAX_TILES];
        prices[MAX_TILES - shape.tiles()..].copy_from_slice(costs.by_tile());
        let (mut rotations, mut onward) = ([[Rotation::default(); 4]; 16], [[0; 8]; 16]);
        for blank in 0..shape.cells() {
            let rotation = |way| {
                shape
                    .step(blank, way)
                    .map(|from| Rotation::new(shape, blank, from))
            };
            rotations[blank] = Direction::ALL.map(|way| rotation(way).unwrap_or_default());
            onward[blank] = std::array::from_fn(|last| onward_directions(shape, blank, last));
        }
        let mut labels = Block::dirty(
            memory,
            (1..=shape.tiles()).product::<usize>() / 2 * MAX_CELLS,
        )
        .expect(FITS);
        labels.fill(Label::UNREACHED);
        let (root, mut open) = (State::of(goal), Queue::new(memory, BYTES));
        labels[root.rank(&RANKS)] = Label(NO_DIRECTION.into());
        *open.push(0).expect(FITS) = [root.0, 0];
        Self {
            prices,
            rotations,
            onward,
            labels,
            open,
            expanded: 0,
            generated: 0,
        }
    }

    /// The blank's moves from a solvable start to the goal. The search goes only as far as it must.
    pub fn path_from(&mut self, start: &Board) -> Vec<Direction> {
        let (mut state, ranks) = (State::of(start), &*RANKS);
        let first_moves = (0..4)
            .filter(|way| self.onward[state.blank()][usize::from(NO_DIRECTION)] >> way & 1 == 1);
        let prices =
            first_moves.map(|way| self.prices[self.rotations[state.blank()][way].mover(state)]);
        let cheapest_move = prices.min().unwrap_or(0);
        with_best_instructions(
            #[inline(always)]
            || self.settle(state.rank(ranks), cheapest_move),
        )
        .expect(FITS);
        let mut path = Vec::with_capacity(32);
        while let Some(last) = Direction::ALL.get(self.labels[state.rank(ranks)].last()) {
            state = self.rotations[state.blank()][last.opposite() as usize].apply(state);
            path.push(last.opposite());
        }
        path
    }

    /// Expands every state from which one more move could reach the state at `rank` at no greater cost.
    #[inline(always)]
    fn settle(&mut self, rank: usize, cheapest_move: u32) -> Result<(), Stop> {
        let (labels, ranks, mut bucket) = (&mut self.labels[..], &*RANKS, Vec::new());
        let (mut parents, mut improved) = ([(State(0), Label(0)); BATCH], [[0; 2]; 4 * BATCH]);
        while let Some(cost) = self
            .open
            .least_key()?
            .filter(|&cost| cost + cheapest_move <= labels[rank].cost())
        {
            self.open.take_all_least(cost, &mut bucket);
            for batch in bucket.chunks(BATCH) {
                let (mut moves, mut expanded, mut count) = (MoveList::new(), 0, 0);
                for (number, (&[state, _], parent)) in batch.iter().zip(&mut parents).enumerate() {
                    let (state, label) = (State(state), labels[State(state).rank(ranks)]);
                    // A state that was queued again at a lower cost has been expanded already.
                    let is_due = label.cost() == cost;
                    moves.push(
                        number,
                        self.onward[state.blank()][label.last()] * u8::from(is_due),
                    );
                    expanded += u64::from(is_due);
                    *parent = (state, label);
                }
                for &entry in &*moves.entries() {
                    let (number, direction) = MoveList::split(entry);
                    let (state, label) = parents[number];
                    let rotation = &self.rotations[state.blank()][direction];
                    let offer = label.then(self.prices[rotation.mover(state)], direction as u8);
                    let next = rotation.apply(state);
                    let known = &mut labels[next.rank(ranks)].0;
                    // Writing each and keeping only some saves a branch that cannot be predicted.
                    improved[count % (4 * BATCH)] = [next.0, offer.cost()];
                    count += usize::from(offer.0 | 7 < *known);
                    *known = offer.0.min(*known);
                }
                for &queued in &improved[..count] {
                    *self.open.push(queued.key())? = queued;
                }
                self.expanded += expanded;
                self.generated += moves.entries().len() as u64;
            }
        }
        Ok(())
    }
}
