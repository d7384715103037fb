//! Dijkstra's algorithm over a flat array of every state, for boards of up to 9 cells. It runs from
//! the goal, so one run serves all the starts that share a goal and prices.

use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};

use super::queue::{Keyed, Queue};
use super::resources::{Block, Memory, Stop};
use super::space::{Moves, NO_DIRECTION};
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
        (self.0 >> 24) as usize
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
    direction: u8,
    blank: u32,
}

impl Rotation {
    fn new(shape: Shape, blank: usize, from: usize, direction: u8) -> Self {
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
            direction,
            blank: (from as u32) << 24,
        }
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
    shape: Shape,
    prices: [u32; MAX_TILES],
    /// By the blank's cell and its last direction: the moves onward, and how many there are.
    rotations: Vec<[([Rotation; 4], usize); 5]>,
    labels: Block<Label>,
    open: Queue<Queued>,
    pub expanded: u64,
    pub generated: u64,
}

impl Dijkstra {
    /// `memory` must have no limit: the caller sets [`BYTES`] aside.
    pub fn from_goal(goal: &Board, costs: &Costs, memory: &Arc<Memory>) -> Self {
        let (shape, moves) = (goal.shape(), Moves::new(goal.shape()));
        let mut prices = [0; MAX_TILES];
        prices[MAX_TILES - shape.tiles()..].copy_from_slice(costs.by_tile());
        let onward = |blank, last| {
            let choices = moves.onward(blank, last as u8);
            let mut rotations = [Rotation::default(); 4];
            for (rotation, step) in rotations.iter_mut().zip(&choices.moves[..choices.count]) {
                *rotation = Rotation::new(shape, blank, step.from.into(), step.direction);
            }
            (rotations, choices.count)
        };
        let rotations = (0..shape.cells())
            .map(|blank| std::array::from_fn(|last| onward(blank, last)))
            .collect();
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
            shape,
            prices,
            rotations,
            labels,
            open,
            expanded: 0,
            generated: 0,
        }
    }

    /// The blank's moves from a solvable start to the goal. The search goes only as far as it must.
    pub fn path_from(&mut self, start: &Board) -> Vec<Direction> {
        let (mut state, ranks) = (State::of(start), &*RANKS);
        self.settle(state.rank(ranks)).expect(FITS);
        let mut path = Vec::with_capacity(32);
        while let Some(last) = Direction::ALL.get(self.labels[state.rank(ranks)].last()) {
            let from = self
                .shape
                .step(state.blank(), last.opposite())
                .expect("a move can be undone");
            state = Rotation::new(self.shape, state.blank(), from, 0).apply(state);
            path.push(last.opposite());
        }
        path
    }

    /// Expands every state that costs no more than the one at `rank`: free tiles may yet shorten its path.
    fn settle(&mut self, rank: usize) -> Result<(), Stop> {
        let (labels, ranks) = (&mut self.labels[..], &*RANKS);
        let (mut batch, mut steps, mut improved) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(cost) = self
            .open
            .least_key()?
            .filter(|&cost| cost <= labels[rank].cost())
        {
            self.open.take_all_least(cost, &mut batch);
            for batch in batch.chunks(128) {
                steps.resize(
                    4 * batch.len().max(steps.len() / 4),
                    (State(0), Label(0), &self.rotations[0][0].0[0]),
                );
                improved.resize(steps.len(), [0; 2]);
                // Each list is written at every turn and grows only at some, since which is unpredictable.
                let (mut step_count, mut improved_count) = (0, 0);
                for &[state, _] in batch {
                    let (state, label) = (State(state), labels[State(state).rank(ranks)]);
                    let (rotations, count) = &self.rotations[state.blank()][label.last()];
                    for (step, rotation) in
                        steps[step_count..step_count + 4].iter_mut().zip(rotations)
                    {
                        *step = (state, label, rotation);
                    }
                    step_count += count * usize::from(label.cost() == cost);
                    self.expanded += u64::from(label.cost() == cost);
                }
                for &(state, label, rotation) in &steps[..step_count] {
                    let offer = label.then(
                        self.prices[(state.0 >> rotation.mover_shift & 7) as usize],
                        rotation.direction,
                    );
                    let next = rotation.apply(state);
                    let known = &mut labels[next.rank(ranks)].0;
                    improved[improved_count] = [next.0, offer.cost()];
                    improved_count += usize::from(offer.0 >> 3 < *known >> 3);
                    *known = offer.0.min(*known);
                }
                for &queued in &improved[..improved_count] {
                    *self.open.push(queued.key())? = queued;
                }
                self.generated += step_count as u64;
            }
        }
        Ok(())
    }
}
