//! Puzzles with many tiles that cost nothing.
//!
//! A search would drown in their arrangements, which all cost the same. So it first treats them as
//! interchangeable, which gives a lower bound, and then tries to sort them with free moves along
//! the path that it found. If that works the path is optimal. If not, the tile that was hardest to
//! sort gets its identity back, and the search runs again.

mod cycles;
mod repair;

use std::sync::Arc;

use super::problem::{Findings, Problem};
use super::resources::{Clock, Memory, Stop};
use crate::puzzle::Tile;

/// Fewer free tiles have so few arrangements, and so little room to move, that a plain search is faster.
const FEWEST_WORTH_MERGING: usize = 4;

/// Solves a problem with `search`, which is given relaxed problems first where that helps.
pub fn solve(
    problem: &Problem,
    memory: &Arc<Memory>,
    clock: &Clock,
    findings: &mut Findings,
    mut search: impl FnMut(&Problem, &mut Findings) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut merged: Vec<Tile> = (1..problem.prices.len() as Tile)
        .filter(|&tile| problem.prices[usize::from(tile)] == 0)
        .collect();
    while merged.len() >= FEWEST_WORTH_MERGING && findings.path.is_none() {
        let mut relaxed = Findings {
            lower_bound: findings.lower_bound,
            ..Findings::default()
        };
        let outcome = search(&merge(problem, &merged), &mut relaxed);
        findings.expanded += relaxed.expanded;
        findings.generated += relaxed.generated;
        findings.lacked_memory |= relaxed.lacked_memory;
        findings.raise_lower_bound(relaxed.lower_bound);
        outcome?;
        let Some(path) = relaxed.path else {
            return Ok(());
        };
        findings.raise_lower_bound(relaxed.cost);
        match repair::sort_free_tiles(problem, &path, memory, clock)? {
            Ok(path) => {
                (findings.path, findings.cost) = (Some(path), relaxed.cost);
                return Ok(());
            }
            Err(stubborn) => {
                let known = stubborn
                    .into_iter()
                    .find(|tile| merged.contains(tile))
                    .unwrap_or(merged[0]);
                merged.retain(|&tile| tile != known);
            }
        }
    }
    search(problem, findings)
}

/// The problem in which all of `tiles` bear the first one's number.
fn merge(problem: &Problem, tiles: &[Tile]) -> Problem {
    let renumber = |board: &[Tile]| {
        board
            .iter()
            .map(|tile| {
                if tiles.contains(tile) {
                    tiles[0]
                } else {
                    *tile
                }
            })
            .collect()
    };
    Problem {
        start: renumber(&problem.start),
        goal: renumber(&problem.goal),
        interchangeable: Some(tiles[0]),
        ..problem.clone()
    }
}
