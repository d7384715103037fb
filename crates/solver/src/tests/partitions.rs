//! Whole searches with two partitions: estimated, measured and shared.

use std::sync::Mutex;

use tiles::{Puzzle, Solution};

use super::reference::{Dice, Prices};
use super::{least_costs, of_every_kind, options, solver_with};
use crate::{Algorithm, Stats};

/// Holds `auto` to the expected costs, and returns the tables that each search ended with.
fn tables_that_prove(puzzles: &[Puzzle], expected: &[u64]) -> Vec<String> {
    let asked: Vec<_> = puzzles.iter().collect();
    let tables = Mutex::new(Vec::new());
    let check = |number: usize, solution, stats: &Stats| {
        let Solution::Optimal(path) = solution else {
            panic!("{:?}", puzzles[number]);
        };
        assert_eq!(path.units(), expected[number], "{:?}", puzzles[number]);
        tables.lock().unwrap().push(stats.tables.clone());
    };
    solver_with(&options(Algorithm::Auto), 4096, |it| {
        it.measuring_speedup = 2000;
    })
    .solve_all(&asked, &(), &check);
    tables.into_inner().unwrap()
}

fn pairs_in_groups_of(size: char, tables: &[String]) -> usize {
    let is_pair = |tables: &&String| tables.starts_with(size) && tables.ends_with(" x2");
    tables.iter().filter(is_pair).count()
}

#[test]
fn a_second_partition_leaves_the_least_cost_as_it_is() {
    let mut puzzles = of_every_kind(6, &[(4, 3), (3, 4), (6, 2)], 200);
    puzzles.extend(of_every_kind(8, &[(4, 3), (3, 4), (4, 3), (3, 4)], 300));
    puzzles.extend(of_every_kind(7, &[(4, 4), (6, 3)], 40));
    let expected = least_costs(&puzzles, &options(Algorithm::Bidirectional));
    let tables = tables_that_prove(&puzzles, &expected);
    for size in ['4', '5'] {
        assert!(pairs_in_groups_of(size, &tables) >= 3, "{tables:?}");
    }
}

#[test]
fn entries_that_share_two_partitions_cost_what_each_does_alone() {
    let mut dice = Dice::new(12);
    for kind in [Prices::Even, Prices::Huge, Prices::Skewed] {
        let first = dice.puzzle((4, 3), kind, 0);
        let (goal, costs) = (first.goal(), first.costs());
        let puzzles: Vec<_> = (0..40)
            .map(|_| Puzzle::new(dice.walk(goal, 200), goal.clone(), costs.clone()))
            .collect();
        let expected: Vec<_> = (puzzles.chunks(1))
            .flat_map(|alone| least_costs(alone, &options(Algorithm::Bidirectional)))
            .collect();
        let tables = tables_that_prove(&puzzles, &expected);
        assert!(pairs_in_groups_of('6', &tables) >= 20, "{tables:?}");
    }
}
