//! The states of a small board, their places in an array, and the moves between them.

use std::sync::LazyLock;

use tiles::{Board, Costs, Direction, Shape};

use crate::space::onward_directions;

pub const MAX_CELLS: usize = 9;
/// Every rank is below this.
pub const MAX_STATES: usize = 181_440;
const MAX_TILES: usize = MAX_CELLS - 1;
const ORDER_MASK: u32 = (1 << 24) - 1;

/// The tiles in reading order, three bits each with the last lowest, under the blank's cell. A
/// smaller board has idle tiles in front, so every board ranks in the same way.
#[derive(Clone, Copy, Default)]
pub struct State(pub u32);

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
    pub fn of(board: &Board) -> Self {
        let idle = (MAX_TILES - board.shape().tiles()) as u32;
        let digits = (0..idle).chain(board.tiles().map(|tile| u32::from(tile) - 1 + idle));
        Self(digits.fold(board.blank() as u32, |state, digit| state << 3 | digit))
    }

    #[inline]
    pub fn blank(self) -> usize {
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

pub struct Graph {
    ranks: &'static Ranks,
    prices: [u32; MAX_TILES],
    /// By the blank's cell and then by direction.
    rotations: [[Rotation; 4]; 16],
    /// By the blank's cell and then by its last direction: the directions that do not turn back.
    onward: [[u8; 8]; 16],

    pub lowest_price: u32,
}

impl Graph {
    pub fn new(shape: Shape, costs: &Costs) -> Self {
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
        Self {
            ranks: &RANKS,
            prices,
            rotations,
            onward,

            lowest_price: costs.by_tile().iter().copied().min().unwrap_or(0),
        }
    }

    #[inline]
    pub fn rank(&self, state: State) -> usize {
        state.rank(self.ranks)
    }

    /// The directions that do not undo the blank's `last`, a bit each.
    #[inline]
    pub fn onward(&self, state: State, last: usize) -> u8 {
        self.onward[state.blank()][last]
    }

    /// The state after a move of the blank, and the move's price.
    #[inline]
    pub fn step(&self, state: State, direction: usize) -> (State, u32) {
        let rotation = &self.rotations[state.blank()][direction];
        (rotation.apply(state), self.prices[rotation.mover(state)])
    }
}
