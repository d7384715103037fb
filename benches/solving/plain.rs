//! A* for 15-puzzles with exact tables of three tiles. It shares no code and no choice with the solver.

use std::collections::HashMap;

use pathfinding::prelude::{astar, dijkstra_all};
use puzzlebatch::Puzzle;

/// The blank's cell, and then each tile's.
type Places<const N: usize> = [u8; N];

fn neighbours(cell: u8) -> impl Iterator<Item = u8> {
    (0..16_u8)
        .filter(move |next| (next / 4).abs_diff(cell / 4) + (next % 4).abs_diff(cell % 4) == 1)
}

/// A move of a tile that has no place here is free.
fn moves<const N: usize>(
    places: Places<N>,
    prices: [u64; N],
) -> impl Iterator<Item = (Places<N>, u64)> {
    neighbours(places[0]).map(move |cell| {
        let (mut next, tile) = (
            places,
            places.iter().position(|&at| at == cell).unwrap_or(0),
        );
        next[tile] = places[0];
        next[0] = cell;
        (next, prices[tile])
    })
}

/// The least cost and the nodes expanded, unless those are more than `most`. Each corner's tile shares a
/// table with those of its two neighbours.
pub fn solve(puzzle: &Puzzle, most: u64) -> Option<(u64, u64)> {
    let [start, goal]: [Places<16>; 2] = [puzzle.start(), puzzle.goal()].map(|board| {
        let places = board.places();
        std::array::from_fn(|tile| places[tile] as u8)
    });
    let by_tile = puzzle.costs().by_tile();
    let prices: [u64; 16] =
        std::array::from_fn(|tile| tile.checked_sub(1).map_or(0, |at| by_tile[at].into()));
    let mut tiles = [0, 1, 4, 3, 2, 7, 12, 8, 13, 15, 11, 14, 5, 6, 9, 10]
        .map(|cell| usize::from(puzzle.goal().cells()[cell]));
    let blank = tiles.iter().position(|&tile| tile == 0)?;
    tiles.swap(blank, 15);
    let table = |three: &[usize]| {
        let group = [0, three[0], three[1], three[2]];
        let (home, prices) = (group.map(|tile| goal[tile]), group.map(|tile| prices[tile]));
        let costs = dijkstra_all(&home, |&places| moves(places, prices));
        let costs: HashMap<_, _> = costs
            .into_iter()
            .map(|(places, (_, cost))| (places, cost))
            .collect();
        (group, costs)
    };
    let tables: Vec<_> = tiles.chunks_exact(3).map(table).collect();
    let estimate = |places: &Places<16>| {
        let costs = tables
            .iter()
            .filter_map(|(group, costs)| costs.get(&group.map(|tile| places[tile])));
        costs.sum::<u64>()
    };
    let mut expanded = 0;
    let is_over = |places: &Places<16>| {
        expanded += 1;
        *places == goal || expanded > most
    };
    let (path, cost) = astar(&start, |&places| moves(places, prices), estimate, is_over)?;
    (path.last() == Some(&goal)).then_some((cost, expanded))
}
