//! A student's solver, with one fault or none. It shares no code with the generator's models: it
//! takes the assignment's arguments, orders its moves otherwise, and breaks ties by the board.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    None,
    CostsByTileNumber,
    FewestMoves,
    StopsWhenGoalIsGenerated,
    DijkstraNeverLowers,
    AStarNeverLowers,
    DoubledHeuristic,
    ZeroIsOne,
    SixteenBitTotal,
    WrapsAroundRows,
    OddWidthParity,
    TrimsTheStart,
    TrimsTheEnd,
    MovesBeforeLooking,
    PanicsWithoutAPath,
}

type Cells = [u8; 16];

struct Solver {
    fault: Fault,
    side: usize,
    goal: Cells,
    prices: [u64; 16],
}

/// What the program prints. `goal` is written as `board` is.
pub fn run(fault: Fault, board: &str, goal: &str, costs: &[u32]) -> String {
    let board = match fault {
        Fault::TrimsTheStart => board.trim_start(),
        Fault::TrimsTheEnd => board.trim_end(),
        _ => board,
    };
    if board.len() != goal.len() {
        return "ArrayIndexOutOfBoundsException".to_owned();
    }
    let (start, mut prices) = (cells(board), [0; 16]);
    let tiles = start.iter().filter(|&&tile| tile != 0);
    for (at, (&tile, &cost)) in tiles.zip(costs).enumerate() {
        let by_number = fault == Fault::CostsByTileNumber;
        prices[if by_number { at + 1 } else { tile.into() }] = cost.into();
    }
    let solver = Solver {
        fault,
        side: board.len().isqrt(),
        goal: cells(goal),
        prices,
    };
    if solver.parity(&start) != solver.parity(&solver.goal) {
        let panics = fault == Fault::PanicsWithoutAPath;
        return if panics { "" } else { "Unsolvable." }.to_owned();
    }
    let path = solver.search(start);
    let total: u64 = path.iter().map(|&tile| prices[usize::from(tile)]).sum();
    let total = match fault {
        Fault::SixteenBitTotal => total % 65_536,
        _ => total,
    };
    let digits: Vec<String> = path.iter().map(|tile| format!("{tile:X}")).collect();
    format!("{} = ${total}", digits.concat())
}

fn cells(text: &str) -> Cells {
    let mut cells = [0; 16];
    for (cell, digit) in cells.iter_mut().zip(text.chars()) {
        *cell = digit.to_digit(16).unwrap_or(0) as u8;
    }
    cells
}

fn find(cells: &Cells, tile: u8) -> usize {
    cells.iter().position(|&other| other == tile).unwrap()
}

impl Solver {
    fn parity(&self, cells: &Cells) -> usize {
        let smaller = |at: usize| {
            cells[at..]
                .iter()
                .filter(move |&&t| t != 0 && t < cells[at])
        };
        let inversions = (0..16).flat_map(smaller).count();
        let counts_row = self.side == 4 && self.fault != Fault::OddWidthParity;
        (inversions + usize::from(counts_row) * (find(cells, 0) / self.side)) % 2
    }

    /// The price that the search goes by.
    fn weight(&self, tile: u8) -> u64 {
        let price = self.prices[usize::from(tile)];
        match self.fault {
            Fault::FewestMoves => 1,
            Fault::ZeroIsOne => price.max(1),
            _ => price,
        }
    }

    fn heuristic(&self, cells: &Cells) -> u64 {
        let factor = match self.fault {
            Fault::StopsWhenGoalIsGenerated | Fault::DijkstraNeverLowers => return 0,
            Fault::DoubledHeuristic => 2,
            _ => 1,
        };
        let (side, mut sum) = (self.side, 0);
        for (at, &tile) in cells.iter().enumerate().filter(|(_, tile)| **tile != 0) {
            let home = find(&self.goal, tile);
            let steps = (at / side).abs_diff(home / side) + (at % side).abs_diff(home % side);
            sum += steps as u64 * self.weight(tile);
        }
        factor * sum
    }

    fn neighbours(&self, blank: usize) -> impl Iterator<Item = usize> {
        let (side, wraps) = (self.side, self.fault == Fault::WrapsAroundRows);
        (0..side * side).rev().filter(move |&at| {
            let is_beside = at.abs_diff(blank) == 1 && (wraps || at / side == blank / side);
            is_beside || at.abs_diff(blank) == side
        })
    }

    fn search(&self, start: Cells) -> Vec<u8> {
        let never_lowers = [Fault::DijkstraNeverLowers, Fault::AStarNeverLowers];
        let mut known = HashMap::from([(start, 0)]);
        if self.fault == Fault::MovesBeforeLooking {
            known.clear();
        }
        let mut queue = BinaryHeap::from([Reverse((0, start, 0, Vec::new()))]);
        loop {
            let Reverse((_, cells, cost, path)) = queue.pop().unwrap();
            let looks = !path.is_empty() || self.fault != Fault::MovesBeforeLooking;
            if looks && cells == self.goal {
                return path;
            }
            let blank = find(&cells, 0);
            for from in self.neighbours(blank) {
                let (mut next, cost) = (cells, cost + self.weight(cells[from]));
                next.swap(blank, from);
                let stands = |&old: &u64| old <= cost || never_lowers.contains(&self.fault);
                if known.get(&next).is_some_and(stands) {
                    continue;
                }
                let path = [&path[..], &[cells[from]]].concat();
                if next == self.goal && self.fault == Fault::StopsWhenGoalIsGenerated {
                    return path;
                }
                known.insert(next, cost);
                queue.push(Reverse((cost + self.heuristic(&next), next, cost, path)));
            }
        }
    }
}
