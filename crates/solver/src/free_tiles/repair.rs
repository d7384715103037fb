//! Adds free moves to a path that takes the priced tiles home, so that the free ones get home too.

use std::sync::Arc;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use tiles::{Direction, Tile};

use super::cycles::Cycles;
use crate::problem::{Problem, blank_of};
use crate::resources::{Clock, Lease, Memory, Stop};

const ATTEMPTS: usize = 12;
/// Cycles that bring no tile home may clear the way for one that does.
const IDLE_CYCLES: usize = 12;

/// A point on the path just before a priced move, or at its end.
struct Pause {
    /// The number of moves before it.
    position: usize,
    cycles: Cycles,
    /// For each cell: where the rest of the path, as it was given, takes the tile that is there.
    destinations: Vec<usize>,
    _lease: Lease,
}

/// A cycle added at a pause: its number there, and the destinations that it permutes.
type Insertion = (usize, [usize; 3]);

/// The whole path, or else the tiles in order of how often the attempts had them out of place.
pub fn sort_free_tiles(
    problem: &Problem,
    path: &[Direction],
    memory: &Arc<Memory>,
    clock: &Clock,
) -> Result<Result<Vec<Direction>, Vec<Tile>>, Stop> {
    let (pauses, end) = pauses(problem, path, memory, clock)?;
    let mut random = Pcg32::new(1, 1);
    let mut times_astray = vec![0_u32; problem.goal.len()];
    for _ in 0..ATTEMPTS {
        let mut insertions = vec![Vec::new(); pauses.len()];
        let mut idle = 0;
        loop {
            clock.check()?;
            // After each pause: which tile is bound for each destination.
            let mut bound = end.clone();
            let after = |inserted: &Vec<Insertion>| {
                for &(_, [a, b, c]) in inserted {
                    (bound[b], bound[c], bound[a]) = (bound[a], bound[b], bound[c]);
                }
                bound.clone()
            };
            let bound_after: Vec<_> = insertions.iter().map(after).collect();
            let astray: Vec<_> = bound
                .iter()
                .zip(&problem.goal)
                .filter(|(tile, wanted)| tile != wanted)
                .map(|(&tile, _)| tile)
                .collect();
            if astray.is_empty() {
                return Ok(Ok(splice(path, &pauses, &insertions)));
            }
            for tile in astray {
                times_astray[usize::from(tile)] += 1;
            }
            let Some((gain, pause, insertion)) =
                best_insertion(&pauses, &bound_after, &problem.goal, &mut random)
            else {
                break;
            };
            idle += usize::from(gain <= 0);
            if idle > IDLE_CYCLES {
                break;
            }
            insertions[pause].push(insertion);
        }
    }
    let mut stubborn = problem.goal.clone();
    stubborn.sort_by_key(|&tile| std::cmp::Reverse(times_astray[usize::from(tile)]));
    Ok(Err(stubborn))
}

/// The pauses at which some cycle is possible, and the board that the path ends on.
fn pauses(
    problem: &Problem,
    path: &[Direction],
    memory: &Arc<Memory>,
    clock: &Clock,
) -> Result<(Vec<Pause>, Vec<Tile>), Stop> {
    let shape = problem.shape;
    let mut board = problem.start.clone();
    let mut blank = blank_of(&problem.start);
    let is_free = |tile: Tile| problem.prices[usize::from(tile)] == 0;
    let mut found = Vec::new();
    for position in 0..=path.len() {
        let from = path.get(position).and_then(|&way| shape.step(blank, way));
        if from.is_none_or(|from| !is_free(board[from])) {
            clock.check()?;
            let (mut region, mut next) = (vec![blank], 0);
            while let Some(&cell) = region.get(next) {
                let fresh: Vec<_> = shape
                    .neighbours(cell)
                    .filter(|near| is_free(board[*near]) && !region.contains(near))
                    .collect();
                region.extend(fresh);
                next += 1;
            }
            let cycles = Cycles::within(shape, &region);
            // Fewer pauses only make the repair less likely to work.
            if cycles.all().next().is_some()
                && let Ok(lease) = memory.lease(cycles.bytes() + 16 * board.len())
            {
                found.push((position, cycles, board.clone(), lease));
            }
        }
        if let Some(from) = from {
            board.swap(blank, from);
            blank = from;
        }
    }
    let mut ends = vec![0; board.len()];
    for (cell, &tile) in board.iter().enumerate() {
        ends[usize::from(tile)] = cell;
    }
    let pause = |(position, cycles, board, lease): (_, _, Vec<Tile>, _)| Pause {
        _lease: lease,
        position,
        cycles,
        destinations: board.iter().map(|&tile| ends[usize::from(tile)]).collect(),
    };
    Ok((found.into_iter().map(pause).collect(), board))
}

/// One of the cycles that bring the most tiles home, with that number and its pause.
fn best_insertion(
    pauses: &[Pause],
    bound_after: &[Vec<Tile>],
    goal: &[Tile],
    random: &mut Pcg32,
) -> Option<(i32, usize, Insertion)> {
    // What belongs in the cell that each tile now ends in.
    let mut wanted = vec![0; goal.len()];
    for (&tile, &belongs) in bound_after.last()?.iter().zip(goal) {
        wanted[usize::from(tile)] = belongs;
    }
    let takes_place_of = |tile: Tile, other: Tile| i32::from(wanted[usize::from(other)] == tile);
    let (mut best, mut ties): (Option<(i32, _, _)>, u32) = (None, 0);
    for (number, (pause, bound)) in pauses.iter().zip(bound_after).enumerate() {
        for (cycle, cells) in pause.cycles.all() {
            let destinations = cells.map(|cell| pause.destinations[cell]);
            let [a, b, c] = destinations.map(|destination| bound[destination]);
            let home_now: i32 = [a, b, c]
                .map(|tile| takes_place_of(tile, tile))
                .iter()
                .sum();
            let gain =
                takes_place_of(a, b) + takes_place_of(b, c) + takes_place_of(c, a) - home_now;
            let best_gain = best.map_or(i32::MIN, |(gain, ..)| gain);
            ties = if gain > best_gain {
                1
            } else {
                ties + u32::from(gain == best_gain)
            };
            if gain >= best_gain && random.next_u32().is_multiple_of(ties) {
                best = Some((gain, number, (cycle, destinations)));
            }
        }
    }
    best
}

fn splice(path: &[Direction], pauses: &[Pause], insertions: &[Vec<Insertion>]) -> Vec<Direction> {
    let (mut whole, mut done) = (Vec::new(), 0);
    for (pause, inserted) in pauses.iter().zip(insertions) {
        whole.extend(&path[done..pause.position]);
        whole.extend(
            inserted
                .iter()
                .flat_map(|&(cycle, _)| pause.cycles.moves(cycle)),
        );
        done = pause.position;
    }
    let mut without_reversals: Vec<Direction> = Vec::new();
    for way in whole.into_iter().chain(path[done..].iter().copied()) {
        if without_reversals
            .pop_if(|last| *last == way.opposite())
            .is_none()
        {
            without_reversals.push(way);
        }
    }
    without_reversals
}
