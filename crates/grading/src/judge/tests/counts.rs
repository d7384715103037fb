//! Holds the ranges of expanded boards to searches that share no code with them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::answer::SearchKind;

type Cells = [u8; 6];

const GOAL: Cells = [1, 2, 3, 4, 5, 0];
const KINDS: [SearchKind; 4] = [
    SearchKind::Bfs,
    SearchKind::Dijkstra,
    SearchKind::AstarMisplaced,
    SearchKind::AstarManhattan,
];

fn distance(one: usize, other: usize) -> u64 {
    ((one / 3).abs_diff(other / 3) + (one % 3).abs_diff(other % 3)) as u64
}

/// A graph search with lazy deletion. `ties` picks how it orders equal ranks, and whether breadth-first
/// search tests for the goal early. Returns how many boards it expanded, without the goal.
fn expanded(start: Cells, prices: [u64; 5], kind: SearchKind, ties: u64) -> u64 {
    let price = |tile: u8| {
        if kind == SearchKind::Bfs {
            1
        } else {
            prices[usize::from(tile) - 1]
        }
    };
    let estimate = |cells: &Cells| -> u64 {
        let placed = cells.iter().enumerate().filter(|(_, tile)| **tile > 0);
        let steps = |cell, tile: u8| match kind {
            SearchKind::AstarManhattan => distance(cell, usize::from(tile) - 1),
            SearchKind::AstarMisplaced => u64::from(cell + 1 != usize::from(tile)),
            _ => 0,
        };
        placed
            .map(|(cell, &tile)| price(tile) * steps(cell, tile))
            .sum()
    };
    let (mut open, mut best, mut closed, mut clock) = (
        BinaryHeap::from([Reverse((0, 0, start))]),
        HashMap::from([(start, 0)]),
        HashSet::new(),
        0_u64,
    );
    while let Some(Reverse((_, _, cells))) = open.pop().filter(|it| it.0.2 != GOAL) {
        if !closed.insert(cells) {
            continue;
        }
        let blank = cells.iter().position(|&tile| tile == 0).unwrap();
        for cell in (0..6)
            .map(|it| (it + ties as usize / 10) % 6)
            .filter(|&cell| distance(cell, blank) == 1)
        {
            let (mut next, cost) = (cells, best[&cells] + price(cells[cell]));
            next.swap(cell, blank);
            if next == GOAL && kind == SearchKind::Bfs && ties % 2 == 1 {
                return closed.len() as u64;
            }
            if best.get(&next).is_none_or(|&old| cost < old) {
                best.insert(next, cost);
                clock += 1;
                let tie = [
                    clock,
                    !clock,
                    cost,
                    !cost,
                    clock
                        .wrapping_mul(ties | 1)
                        .wrapping_mul(0x9e37_79b9_7f4a_7c15),
                ][ties as usize % 5];
                open.push(Reverse((cost + estimate(&next), tie, next)));
            }
        }
    }
    closed.len() as u64
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(28), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_way_of_breaking_ties_gives_a_count_outside_the_range(start in Just(GOAL).prop_shuffle(), prices in prop::array::uniform5(0..4_u64)) {
        let board = format!("{} {} {}/{} {} {}", start[0], start[1], start[2], start[3], start[4], start[5]);
        let costs: Vec<String> = start.iter().filter(|&&tile| tile > 0).map(|&tile| prices[usize::from(tile) - 1].to_string()).collect();
        let puzzle = puzzle(&board, &costs.join(" "));
        for kind in KINDS {
            let range = expansions::range(&puzzle, kind).unwrap();
            for ties in 0..20 {
                let count = expanded(start, prices, kind, ties);
                prop_assert!(range.contains(&count), "{kind:?}, ties {ties}: {count} is not in {range:?}");
            }
        }
    }
}

#[test]
fn a_count_tells_dijkstras_algorithm_from_a_star_and_a_missing_one_is_not_guessed() {
    let (sample, verdict) = (sample(), |found: Option<(Verdict, String)>| {
        found.map(|it| it.0)
    });
    for (kind, right, wrong) in [
        (SearchKind::Dijkstra, [45_492.0, 47_647.0], 285.0),
        (SearchKind::AstarManhattan, [240.0, 285.0], 45_492.0),
    ] {
        assert_eq!(
            right.map(|count| expansions::fault(&sample, kind, Some(count))),
            [None, None]
        );
        assert_eq!(
            verdict(expansions::fault(&sample, kind, Some(wrong))),
            Some(WrongSearch)
        );
        assert_eq!(
            verdict(expansions::fault(&sample, kind, None)),
            Some(Review)
        );
    }
}
