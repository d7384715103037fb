//! Searches with the free tiles merged, until they can be sorted.

use std::sync::Arc;

use super::repair;
use crate::puzzle::Tile;
use crate::solve::problem::{Problem, Progress};
use crate::solve::resources::{Clock, Memory, Stop};

/// Fewer free tiles have so few arrangements, and so little room to move, that a plain search is faster.
const FEWEST_WORTH_MERGING: usize = 4;

/// Solves a problem with `search`, which is given relaxed problems first where that helps.
pub fn solve(
    problem: &Problem,
    memory: &Arc<Memory>,
    clock: &Clock,
    progress: &mut Progress,
    mut search: impl FnMut(&Problem, &mut Progress) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut merged: Vec<Tile> = (1..problem.prices.len() as Tile)
        .filter(|&tile| problem.prices[usize::from(tile)] == 0)
        .collect();
    while merged.len() >= FEWEST_WORTH_MERGING && progress.path.is_none() {
        let mut relaxed = Progress {
            lower_bound: progress.lower_bound,
            ..Progress::default()
        };
        let outcome = search(&merge(problem, &merged), &mut relaxed);
        progress.expanded += relaxed.expanded;
        progress.generated += relaxed.generated;
        progress.lacked_memory |= relaxed.lacked_memory;
        progress.raise_lower_bound(relaxed.lower_bound);
        outcome?;
        let Some(path) = relaxed.path else {
            return Ok(());
        };
        progress.raise_lower_bound(relaxed.cost);
        match repair::sort_free_tiles(problem, &path, memory, clock)? {
            Ok(path) => {
                (progress.path, progress.cost) = (Some(path), relaxed.cost);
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
    search(problem, progress)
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
