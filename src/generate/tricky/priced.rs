//! The tricky set for a solver that takes only one size and one model of prices.
//!
//! Prices cannot be chosen to spring a trap here, and whether a faulty search goes wrong on a board
//! depends on the order of its moves. So each mistake has models with many orders, and gets the few
//! boards of a random pool that defeat the most of them.

use formats::sets::Expect;
use tiles::{Direction, Flaw, Puzzle, Search, Ties, Tile};

use crate::generate::random::Seed;
use crate::generate::{Generated, Request};

const POOL: usize = 240;
const MOST_ENTRIES_A_TRAP: usize = 6;
/// This keeps the set quick for a plain search.
const MOST_NODES: usize = 20_000;
/// With a free tile, a depth-first search has no other end.
const MOST_MOVES: usize = 200;

pub const TRAPS: [(&str, &str); 5] = [
    (
        "overestimating-heuristic",
        "Catches a heuristic that is doubled, or otherwise too high.",
    ),
    (
        "row-wrap",
        "Catches sliding a tile from the end of one row to the start of the next.",
    ),
    (
        "skipped-bound",
        "Catches an iterative search that raises its bound by too much.",
    ),
    (
        "cost-never-lowered",
        "Catches keeping a queued state's cost when a cheaper way to it is found.",
    ),
    (
        "wrong-price",
        "Catches one tile with a wrong price: between them, these entries move every tile.",
    ),
];

pub fn entries(seed: Seed, request: &Request) -> Vec<Generated> {
    let (goal, mut random) = (&request.goal, seed.of("tricky").random());
    let mut pool: Vec<(Puzzle, u64, [Vec<bool>; 5])> = Vec::new();
    for _ in 0..20 * POOL {
        let costs = request.pricing.draw(goal.shape(), &mut random);
        let puzzle = Puzzle::new(random.solvable(goal, Some(&(8..=44))), goal.clone(), costs);
        let least = best_first(&puzzle, 10, None, Ties::Newest).or_else(|| {
            (!goal.shape().is_compact()).then(|| Deepening::new(&puzzle, 0).solve())?
        });
        if let Some(least) = least.filter(|_| pool.iter().all(|(other, ..)| *other != puzzle)) {
            let defeated = defeated_models(&puzzle, least);
            pool.push((puzzle, least, defeated));
        }
        if pool.len() == POOL {
            break;
        }
    }
    let mut entries = Vec::new();
    for (trap, (id, purpose)) in TRAPS.into_iter().enumerate() {
        let mut defeats = vec![0; pool.first().map_or(0, |(.., models)| models[trap].len())];
        for number in 1..=MOST_ENTRIES_A_TRAP {
            // Each model should fail several times, since a real solver is none of them exactly.
            let gain = |models: &[bool]| -> usize {
                let fresh = models.iter().zip(&defeats).filter(|&(&fails, _)| fails);
                fresh
                    .map(|(_, &defeats)| [1000, 100, 10, 1].get(defeats).unwrap_or(&0))
                    .sum()
            };
            let gains = pool.iter().map(|(.., models)| gain(&models[trap]));
            let Some((1.., best)) = gains.zip(0..).max() else {
                break;
            };
            let (puzzle, least, models) = pool.swap_remove(best);
            defeats
                .iter_mut()
                .zip(&models[trap])
                .for_each(|(count, &fails)| *count += usize::from(fails));
            entries.push(Generated {
                purpose: Some(purpose),
                model: request.pricing.model(),
                expect: Some(Expect::Cost(least)),
                ..Generated::new(format!("{id}-{number}"), puzzle)
            });
        }
    }
    entries
}

/// For each trap, whether each of its models gives a wrong cost.
fn defeated_models(puzzle: &Puzzle, least: u64) -> [Vec<bool>; 5] {
    let is_wrong = |cost: Option<u64>| cost.is_some_and(|cost| cost != least);
    let ties = [
        Ties::Newest,
        Ties::Oldest,
        Ties::Shuffled(1),
        Ties::Shuffled(2),
    ];
    let queued = |tenths, flaw| ties.map(|ties| is_wrong(best_first(puzzle, tenths, flaw, ties)));
    let deep = |orders: usize, change: &dyn Fn(&mut Deepening)| -> Vec<bool> {
        let fails = |order| {
            let mut model = Deepening::new(puzzle, order);
            change(&mut model);
            is_wrong(model.solve())
        };
        (0..orders).map(fails).collect()
    };
    let wraps = |way| {
        [
            deep(1, &|model| model.wraps = Some(way))[0],
            is_wrong(best_first(puzzle, 10, Some(Flaw::Wraps(way)), Ties::Newest)),
        ]
    };
    let cheapest = puzzle
        .costs()
        .by_tile()
        .iter()
        .copied()
        .min()
        .unwrap_or_default();
    let (starts, homes) = (puzzle.start().places(), puzzle.goal().places());
    [
        [
            &deep(8, &|model| model.factor = 2)[..],
            &queued(20, None),
            &queued(15, None),
        ]
        .concat(),
        [Direction::Left, Direction::Right].map(wraps).concat(),
        [2, 4]
            .map(|moves| deep(8, &|model| model.skip = moves * u64::from(cheapest)))
            .concat(),
        [Flaw::NeverLowersACost, Flaw::LowersOnlyInTies]
            .map(|flaw| queued(10, Some(flaw)))
            .concat(),
        starts
            .iter()
            .zip(&homes)
            .skip(1)
            .map(|(start, home)| start != home)
            .collect(),
    ]
}

fn best_first(puzzle: &Puzzle, tenths: u64, flaw: Option<Flaw>, ties: Ties) -> Option<u64> {
    let search = Search {
        tenths,
        flaw,
        ties,
        most_nodes: MOST_NODES,
    };
    search.solve(puzzle).map(|found| found.cost)
}

/// IDA* with the priced Manhattan distance, and perhaps with a mistake.
struct Deepening<'a> {
    puzzle: &'a Puzzle,
    cells: Vec<Tile>,
    homes: Vec<usize>,
    ways: [Direction; 4],
    nodes: usize,
    /// What the heuristic is multiplied by.
    factor: u64,
    /// What is added to each bound after the first.
    skip: u64,
    wraps: Option<Direction>,
}

impl<'a> Deepening<'a> {
    /// `order` picks one of eight orders of the moves.
    fn new(puzzle: &'a Puzzle, order: usize) -> Self {
        let mut ways = Direction::ALL;
        ways.rotate_left(order % 4);
        ways[1..].rotate_left(order / 4);
        let (cells, homes) = (puzzle.start().cells().to_vec(), puzzle.goal().places());
        Self {
            puzzle,
            cells,
            homes,
            ways,
            nodes: 0,
            factor: 1,
            skip: 0,
            wraps: None,
        }
    }

    fn estimate(&self, tile: Tile, cell: usize) -> u64 {
        let distance = self
            .puzzle
            .shape()
            .distance(cell, self.homes[usize::from(tile)]);
        self.factor * distance as u64 * u64::from(self.puzzle.costs().of(tile))
    }

    fn solve(mut self) -> Option<u64> {
        let start = self.puzzle.start();
        let tiles = start
            .cells()
            .iter()
            .zip(0..)
            .filter(|&(_, cell)| cell != start.blank());
        let estimate = tiles.map(|(&tile, cell)| self.estimate(tile, cell)).sum();
        let mut bound = estimate;
        while self.nodes < MOST_NODES {
            match self.descend(&mut vec![start.blank()], 0, estimate, bound) {
                Ok(cost) => return Some(cost),
                Err(next) => bound = next.saturating_add(self.skip),
            }
        }
        None
    }

    /// The cost of the first path within the bound, or else the least total past it.
    fn descend(
        &mut self,
        blanks: &mut Vec<usize>,
        cost: u64,
        estimate: u64,
        bound: u64,
    ) -> Result<u64, u64> {
        self.nodes = if blanks.len() > MOST_MOVES {
            MOST_NODES
        } else {
            self.nodes + 1
        };
        if cost + estimate > bound || self.nodes >= MOST_NODES {
            return Err(cost + estimate);
        } else if estimate == 0 && self.cells == self.puzzle.goal().cells() {
            return Ok(cost);
        }
        let (blank, before, mut next) = (
            blanks[blanks.len() - 1],
            blanks.iter().nth_back(1).copied(),
            u64::MAX,
        );
        for way in self.ways {
            let from = match self.wraps.filter(|&wraps| wraps == way) {
                Some(Direction::Left) => blank.checked_sub(1),
                Some(_) => Some(blank + 1).filter(|&cell| cell < self.cells.len()),
                None => self.puzzle.shape().step(blank, way),
            };
            let Some(from) = from.filter(|&from| Some(from) != before) else {
                continue;
            };
            let tile = self.cells[from];
            let estimate = estimate + self.estimate(tile, blank) - self.estimate(tile, from);
            self.cells.swap(blank, from);
            blanks.push(from);
            let found = self.descend(
                blanks,
                cost + u64::from(self.puzzle.costs().of(tile)),
                estimate,
                bound,
            );
            blanks.pop();
            self.cells.swap(blank, from);
            match found {
                Ok(cost) => return Ok(cost),
                Err(total) => next = next.min(total),
            }
        }
        Err(next)
    }
}
