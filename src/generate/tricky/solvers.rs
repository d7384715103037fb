//! Boards on which a faulty solver goes wrong. Each is drawn until models of its fault do.

use std::ops::RangeInclusive;

use tiles::{Costs, Direction, Flaw, NamedGoal, Puzzle, Search, Shape, Ties};

use super::entry::{entry, least_cost};
use crate::generate::entry::Generated;
use crate::generate::random::Seed;

struct Trap {
    id: &'static str,
    purpose: &'static str,
    side: usize,
    /// Short walks keep the set quick for the slowest correct solver.
    walk: RangeInclusive<u32>,
    prices: RangeInclusive<u32>,
    catches: fn(&Puzzle) -> bool,
}

const USUAL: Trap = Trap {
    id: "",
    purpose: "",
    side: 3,
    walk: 10..=22,
    prices: 1..=40,
    catches: |_| true,
};

const TRAPS: [Trap; 12] = [
    Trap {
        id: "costs-by-tile-number",
        purpose: "Catches reading the costs by tile number, and not in order of appearance.",
        catches: misleads_by_tile_number,
        ..USUAL
    },
    Trap {
        id: "fewest-moves",
        purpose: "Catches finding the fewest moves: every shortest path here is dearer.",
        catches: |puzzle| misleads(puzzle, |price| price + 10_000),
        ..USUAL
    },
    Trap {
        id: "goal-when-generated",
        purpose: "Catches stopping when the goal is generated, and not when it leaves the queue.",
        walk: 6..=14,
        catches: |puzzle| defeats(puzzle, Some(Flaw::StopsWhenGoalIsGenerated), &[0]),
        ..USUAL
    },
    Trap {
        id: "cost-never-lowered",
        purpose: "Catches keeping a queued state's cost when a cheaper way to it is found.",
        catches: |puzzle| {
            defeats(puzzle, Some(Flaw::LowersOnlyInTies), &[10])
                && defeats(puzzle, Some(Flaw::NeverLowersACost), &[10, 0])
        },
        ..USUAL
    },
    Trap {
        id: "overestimating-heuristic",
        purpose: "Catches a heuristic that can be more than the cost that remains.",
        catches: |puzzle| defeats(puzzle, None, &[13, 15, 20, 30, 50]),
        ..USUAL
    },
    Trap {
        id: "zero-prices",
        purpose: "Catches taking a price of 0 for 1, or for no price at all.",
        prices: 0..=3,
        catches: |puzzle| misleads(puzzle, |price| price.max(1)),
        ..USUAL
    },
    Trap {
        id: "total-past-16-bits",
        purpose: "Catches totals that are kept in 16 bits.",
        prices: 10_000..=32_000,
        catches: |puzzle| least_cost(puzzle) > 1 << 17,
        ..USUAL
    },
    Trap {
        id: "row-wrap",
        purpose: "Catches sliding a tile from the end of one row to the start of the next.",
        walk: 10..=14,
        catches: rewards_wrapping,
        ..USUAL
    },
    Trap {
        id: "odd-width-parity",
        purpose: "Catches judging a 4x4 board by its inversions alone: this one is solvable.",
        side: 4,
        walk: 5..=8,
        prices: 5..=9,
        catches: |puzzle| {
            let rows = [puzzle.start(), puzzle.goal()].map(|b| puzzle.shape().row(b.blank()));
            rows[0] % 2 != rows[1] % 2
        },
    },
    Trap {
        id: "blank-first-in-argument",
        purpose: "Catches trimming the board's text, which starts with the blank.",
        catches: |puzzle| puzzle.start().blank() == 0 && puzzle.start() != puzzle.goal(),
        ..USUAL
    },
    Trap {
        id: "blank-last-in-argument",
        purpose: "Catches trimming the board's text, which ends with the blank.",
        catches: |puzzle| puzzle.start().blank() == 8 && puzzle.start() != puzzle.goal(),
        ..USUAL
    },
    Trap {
        id: "already-solved",
        purpose: "Catches looking for the goal only after a move.",
        walk: 0..=0,
        ..USUAL
    },
];

const UNSOLVABLE_ID: &str = "missed-unsolvable";

pub fn ids() -> impl Iterator<Item = &'static str> {
    TRAPS.iter().map(|trap| trap.id).chain([UNSOLVABLE_ID])
}

pub fn entries(seed: Seed, goal: NamedGoal) -> Vec<Generated> {
    let square = |side| goal.board(Shape::new(side, side).expect("the sides are 3 and 4"));
    let set_trap = |trap: &Trap| {
        let (goal, mut random) = (square(trap.side), seed.of(trap.id).random());
        loop {
            let moves = random.within(trap.walk.clone());
            let costs = random.prices(goal.shape(), &trap.prices);
            let puzzle = Puzzle::new(random.scramble(&goal, moves), goal.clone(), costs);
            if (trap.catches)(&puzzle) {
                return entry(trap.id, trap.purpose, puzzle, None);
            }
        }
    };
    let mut entries: Vec<Generated> = TRAPS.iter().map(set_trap).collect();

    let (id, goal) = (UNSOLVABLE_ID, square(3));
    let mut random = seed.of(id).random();
    let costs = random.prices(goal.shape(), &USUAL.prices);
    let puzzle = Puzzle::new(random.board(&goal, false), goal, costs);
    let purpose = "Catches a search that never ends, or fails, when there is no path.";
    entries.push(entry(id, purpose, puzzle, None));
    entries
}

fn repriced(puzzle: &Puzzle, prices: &[u32]) -> Puzzle {
    let costs = Costs::by_tile_number(puzzle.shape(), prices).expect("the prices are low");
    Puzzle::new(puzzle.start().clone(), puzzle.goal().clone(), costs)
}

fn misleads_by_tile_number(puzzle: &Puzzle) -> bool {
    let misread = repriced(puzzle, &puzzle.costs().in_order_of(puzzle.start()));
    least_cost(&misread) != least_cost(puzzle)
}

/// Whether no path that is cheapest at the wrong prices is cheapest at the right ones.
fn misleads(puzzle: &Puzzle, wrong: fn(u32) -> u32) -> bool {
    // The right price breaks ties, which gives the faulty solver its best chance.
    let scale = if wrong(1) > 1 { 1 } else { 1_000 };
    let prices = puzzle.costs().by_tile().iter();
    let prices: Vec<u32> = prices.map(|&price| wrong(price) * scale + price).collect();
    let mut board = puzzle.start().clone();
    Search::CORRECT
        .solve(&repriced(puzzle, &prices))
        .is_some_and(|found| {
            let tiles = found.moves.iter().filter_map(|&way| board.move_blank(way));
            puzzle.costs().total(&tiles.collect::<Vec<_>>()) > least_cost(puzzle)
        })
}

/// Whether the models with these heuristics all find a dearer path, however they break ties.
fn defeats(puzzle: &Puzzle, flaw: Option<Flaw>, heuristics: &[u64]) -> bool {
    let least = least_cost(puzzle);
    heuristics.iter().all(|&tenths| {
        // Under a heuristic, ties are common.
        let shuffled = (0..if tenths == 0 { 0 } else { 12 }).map(Ties::Shuffled);
        [Ties::Newest, Ties::Oldest]
            .into_iter()
            .chain(shuffled)
            .all(|ties| {
                let model = Search {
                    tenths,
                    flaw,
                    ties,
                    ..Search::CORRECT
                };
                model.solve(puzzle).is_some_and(|found| found.cost > least)
            })
    })
}

/// Whether wrapping pays, even to a solver that wraps in one direction only.
fn rewards_wrapping(puzzle: &Puzzle) -> bool {
    let least = least_cost(puzzle);
    [10, 0].into_iter().all(|tenths| {
        [Direction::Left, Direction::Right].into_iter().all(|way| {
            let flaw = Some(Flaw::Wraps(way));
            let model = Search {
                tenths,
                flaw,
                ..Search::CORRECT
            };
            model.solve(puzzle).is_some_and(|found| found.cost < least)
        })
    })
}
