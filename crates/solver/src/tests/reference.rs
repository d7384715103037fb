//! A plain search that shares no code with the solver, and seeded puzzles to try both on.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use rustc_hash::FxHashMap;
use tiles::{Board, Costs, Direction, Puzzle, Shape, Tile};

/// Each board that can be reached from `from`, with the least cost and the fewest moves at that cost,
/// the cheapest first. `prices` go by tile, and tiles may share a number.
pub fn settled<'a>(
    width: usize,
    from: &[Tile],
    prices: &'a [u32],
) -> Box<dyn Iterator<Item = Settled> + 'a> {
    // The boards that are searched in full need no allocation each.
    let mut small = [0; 9];
    match small.get_mut(..from.len()) {
        Some(cells) => {
            cells.copy_from_slice(from);
            Box::new(dijkstra(width, from.len(), &small, prices))
        }
        None => Box::new(dijkstra(width, from.len(), &from.to_vec(), prices)),
    }
}

type Settled = (Vec<Tile>, (u64, usize));

fn dijkstra<'a, B>(
    width: usize,
    cells: usize,
    from: &B,
    prices: &'a [u32],
) -> impl Iterator<Item = Settled> + use<'a, B>
where
    B: AsRef<[Tile]> + AsMut<[Tile]> + Clone + Eq + std::hash::Hash,
{
    const MOVES: u64 = 1 << 16;
    let successors = move |board: &B| {
        let blank = board.as_ref().iter().position(|&tile| tile == 0).unwrap();
        let beside = [
            blank.wrapping_sub(width),
            blank.wrapping_sub(1),
            blank + 1,
            blank + width,
        ];
        let slide = |cell: usize| {
            let is_in_line = cell / width == blank / width || cell % width == blank % width;
            let tile = *board.as_ref()[..cells].get(cell).filter(|_| is_in_line)?;
            let mut next = board.clone();
            next.as_mut().swap(cell, blank);
            Some((next, u64::from(prices[usize::from(tile) - 1]) * MOVES + 1))
        };
        beside.map(slide).into_iter().flatten()
    };
    pathfinding::prelude::dijkstra_reach(from, successors).map(move |reached| {
        let (board, total) = (reached.node.as_ref()[..cells].to_vec(), reached.total_cost);
        (board, (total / MOVES, (total % MOVES) as usize))
    })
}

pub type Distances = FxHashMap<Vec<Tile>, (u64, usize)>;

pub fn distances(goal: &Board, prices: &[u32]) -> Distances {
    settled(goal.width(), goal.cells(), prices).collect()
}

pub fn least(puzzle: &Puzzle) -> (u64, usize) {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    let mut boards = settled(goal.width(), goal.cells(), puzzle.costs().by_tile());
    boards.find(|(board, _)| board == start.cells()).unwrap().1
}

/// Each kind of price list that has been a trap for some search.
#[derive(Clone, Copy, Debug)]
pub enum Prices {
    Equal,
    NearlyEqual,
    Even,
    SomeFree,
    MostlyFree,
    FewDear,
    Huge,
    Skewed,
    OneDear,
    ThreeTiers,
}

impl Prices {
    pub const ALL: [Self; 8] = [
        Self::Equal,
        Self::NearlyEqual,
        Self::Even,
        Self::SomeFree,
        Self::MostlyFree,
        Self::FewDear,
        Self::Huge,
        Self::Skewed,
    ];
}

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 7))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn board(&mut self, shape: Shape) -> Board {
        let mut cells: Vec<Tile> = (0..shape.cells() as Tile).collect();
        for cell in 1..cells.len() {
            cells.swap(cell, self.below(cell + 1));
        }
        Board::new(shape, cells).unwrap()
    }

    pub fn costs(&mut self, shape: Shape, kind: Prices) -> Costs {
        let mut price = |tile| match kind {
            Prices::OneDear if tile == 1 => [300, 1000, 1_000_000][self.below(3)],
            Prices::OneDear => 1 + self.below(9),
            Prices::ThreeTiers => [1, 2, 5, 700, 1000, 1_000_000][self.below(6)],
            Prices::Equal => 7,
            Prices::NearlyEqual => 4 + self.below(5),
            Prices::Even => 1 + self.below(35),
            Prices::SomeFree => self.below(4),
            Prices::MostlyFree => self.below(30).saturating_sub(18),
            Prices::FewDear => [1, 2, 3, 1_000_000][self.below(4)],
            Prices::Huge => self.below(1_000_001),
            Prices::Skewed => (1 + self.below(9)) * 10_usize.pow(self.below(6) as u32),
        };
        Costs::by_tile_number(
            shape,
            &(0..shape.tiles())
                .map(|tile| price(tile) as u32)
                .collect::<Vec<_>>(),
        )
        .unwrap()
    }

    /// The board after some moves, none of which undoes the one before.
    pub fn walk(&mut self, from: &Board, mut moves: usize) -> Board {
        let (mut board, mut last) = (from.clone(), None);
        while moves > 0 {
            let way = Direction::ALL[self.below(4)];
            if last != Some(way.opposite()) && board.move_blank(way).is_some() {
                (last, moves) = (Some(way), moves - 1);
            }
        }
        board
    }

    /// A solvable puzzle with a random goal.
    pub fn puzzle(
        &mut self,
        (width, height): (usize, usize),
        kind: Prices,
        moves: usize,
    ) -> Puzzle {
        let shape = Shape::new(width, height).unwrap();
        let goal = self.board(shape);
        Puzzle::new(self.walk(&goal, moves), goal, self.costs(shape, kind))
    }
}
