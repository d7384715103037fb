//! Searches with the free tiles merged, until they can be sorted.

use std::sync::Arc;

use tiles::Tile;

use super::repair;
use super::shorten::shorten;
use crate::problem::{Problem, Progress};
use crate::resources::{Clock, Memory, Stop};

/// Fewer free tiles have so few arrangements, and so little room to move, that a plain search is faster.
const FEWEST_WORTH_MERGING: usize = 4;

const CHOICES: usize = 3;
/// Shortening a path gets one node for so many of the search's, and at least a few.
const SEARCH_NODES_A_NODE: u64 = 16;
const FEWEST_NODES: u64 = 5_000;
/// It goes ahead whatever memory is left, so this keeps it to a few megabytes.
const MOST_CELLS_HELD: usize = 1 << 19;

/// Solves a problem with `search`, which is given relaxed problems first where that helps.
pub fn solve(
    problem: &Problem,
    memory: &Arc<Memory>,
    clock: &Clock,
    progress: &mut Progress,
    search: impl FnMut(&Problem, &mut Progress) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let before = progress.expanded;
    refine(problem, memory, clock, progress, search)?;
    if let (Some(path), (0, _)) = (&mut progress.path, problem.price_range()) {
        let nodes = ((progress.expanded - before) / SEARCH_NODES_A_NODE).max(FEWEST_NODES);

        let nodes = (nodes as usize).min(MOST_CELLS_HELD / problem.start.len());
        let _lease = memory.lease(12 * nodes * problem.start.len());
        shorten(problem, path, nodes);
    }
    Ok(())
}

fn refine(
    problem: &Problem,
    memory: &Arc<Memory>,
    clock: &Clock,
    progress: &mut Progress,
    mut search: impl FnMut(&Problem, &mut Progress) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let tiles = 1..problem.prices.len() as Tile;
    let mut choices = vec![
        tiles
            .filter(|&tile| problem.prices[usize::from(tile)] == 0)
            .collect::<Vec<_>>(),
    ];
    while choices[0].len() >= FEWEST_WORTH_MERGING && progress.path.is_none() {
        // Each choice of merged tiles whose path could not be sorted, the hardest to sort first.
        let mut failures = Vec::new();
        for merged in &choices {
            let mut relaxed = Progress {
                lower_bound: progress.lower_bound,
                cost: progress.cost,
                ..Progress::default()
            };
            let outcome = search(&merge(problem, merged), &mut relaxed);
            progress.expanded += relaxed.expanded;
            progress.generated += relaxed.generated;
            progress.lacked_memory |= relaxed.lacked_memory;
            let is_higher = relaxed.cost > progress.lower_bound;
            progress.raise_lower_bound(relaxed.lower_bound);
            outcome?;
            let Some(path) = relaxed.path else {
                return Ok(());
            };
            progress.raise_lower_bound(relaxed.cost);
            let mut stubborn = match repair::sort_free_tiles(problem, &path, memory, clock)? {
                Ok(path) => {
                    (progress.path, progress.cost) = (Some(path), relaxed.cost);
                    return Ok(());
                }
                Err(stubborn) => stubborn,
            };
            stubborn.retain(|tile| merged.contains(tile));
            if is_higher {
                failures = vec![stubborn];
                break;
            }
            failures.push(stubborn);
        }
        choices = next_choices(&failures);
    }
    search(problem, progress)
}

/// A few ways to merge one tile fewer. Each gives another path, and a path is far cheaper to find
/// with more tiles merged.
fn next_choices(failures: &[Vec<Tile>]) -> Vec<Vec<Tile>> {
    let mut choices = Vec::new();
    for (rank, failure) in
        (0..failures[0].len()).flat_map(|rank| failures.iter().map(move |failure| (rank, failure)))
    {
        let mut merged = failure.clone();
        merged.remove(rank);
        merged.sort_unstable();
        if choices.len() < CHOICES && !choices.contains(&merged) {
            choices.push(merged);
        }
    }
    choices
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
