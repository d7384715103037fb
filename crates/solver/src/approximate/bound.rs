//! A cost that no path can beat.

use tiles::{BLANK, Puzzle};

/// The priced Manhattan distance, plus the priced linear conflicts.
///
/// The tiles that never leave their goal row keep their order in it, so each of the row's other
/// tiles makes two vertical moves that its distance does not count. Columns likewise add
/// horizontal moves, so no move is counted twice.
pub fn lower_bound(puzzle: &Puzzle) -> u64 {
    let shape = puzzle.shape();
    let homes = puzzle.goal().places();
    let mut rows = vec![Vec::new(); shape.height()];
    let mut columns = vec![Vec::new(); shape.width()];
    let mut distance = 0;
    for (cell, &tile) in puzzle.start().cells().iter().enumerate() {
        if tile == BLANK {
            continue;
        }
        let (home, price) = (homes[usize::from(tile)], u64::from(puzzle.costs().of(tile)));
        distance += price * shape.distance(cell, home) as u64;
        if shape.row(cell) == shape.row(home) {
            rows[shape.row(cell)].push((home, price));
        }
        if shape.column(cell) == shape.column(home) {
            columns[shape.column(cell)].push((home, price));
        }
    }
    let lines = rows.iter().chain(&columns);
    distance + 2 * lines.map(|line| cheapest_to_leave(line)).sum::<u64>()
}

/// The least total price of tiles to take out of a line of `(home, price)`, so that the rest are
/// in order: all but the dearest increasing subsequence.
fn cheapest_to_leave(line: &[(usize, u64)]) -> u64 {
    let mut dearest_ending_at: Vec<u64> = Vec::with_capacity(line.len());
    for &(home, price) in line {
        let earlier = line.iter().zip(&dearest_ending_at);
        let before = earlier.filter(|((other, _), _)| *other < home);
        dearest_ending_at.push(price + before.map(|(_, &sum)| sum).max().unwrap_or(0));
    }
    let total: u64 = line.iter().map(|&(_, price)| price).sum();
    total - dearest_ending_at.into_iter().max().unwrap_or(0)
}
