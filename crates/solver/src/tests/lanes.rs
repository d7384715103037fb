//! A search that is split among threads finds the least cost, and the same path on any number of them.

use tiles::{Puzzle, Solution};

use super::reference::{Dice, Prices};
use super::{known, least_costs, of_every_kind, options, solver_with};
use crate::best_first::{Method, Portfolio};
use crate::heuristic::Heuristic;
use crate::problem::{Problem, Progress};
use crate::resources::{Clock, Stop};
use crate::space::Nibbles;
use crate::stages::Shared;
use crate::{Algorithm, Options};

const SEARCHES: [Algorithm; 3] = [Algorithm::Auto, Algorithm::AStar, Algorithm::Bidirectional];

/// Solves with searches that are split after so many nodes.
fn solve(
    puzzles: &[Puzzle],
    options: &Options,
    mebibytes: usize,
    split_after: u64,
) -> Vec<Solution> {
    let mut solver = solver_with(options, mebibytes, |it| it.split_after = split_after);
    (solver.solve_each(&puzzles.iter().collect::<Vec<_>>(), &())).unwrap()
}

fn cost(solution: &Solution) -> u64 {
    let Solution::Optimal(path) = solution else {
        panic!("{solution:?}")
    };
    path.units()
}

#[test]
fn splitting_leaves_the_least_cost_as_it_is() {
    let mut puzzles = of_every_kind(31, &[(4, 3), (2, 5), (3, 4)], 201);
    puzzles.extend(of_every_kind(32, &[(4, 4), (5, 4), (5, 5)], 24));
    let expected = least_costs(&puzzles, &options(Algorithm::Auto));
    for (algorithm, split_after) in SEARCHES.into_iter().zip([500, 0, 50]) {
        let solutions = solve(&puzzles, &options(algorithm), 4096, split_after);
        let costs: Vec<_> = solutions.iter().map(cost).collect();
        assert_eq!(costs, expected, "{algorithm:?}");
    }
}

#[test]
fn the_path_is_the_same_on_any_number_of_threads() {
    let (puzzle, least) = known(include_str!("../../../../tests/data/known/weighted15.csv"))
        .max_by_key(|(puzzle, _)| puzzle.manhattan_distance())
        .unwrap();
    let long = Dice::new(33).puzzle((5, 5), Prices::Even, 600);
    for (algorithm, puzzle, mebibytes) in [
        (Algorithm::AStar, &puzzle, 4096),
        (Algorithm::Bidirectional, &puzzle, 4096),
        // This one ends at its limit of nodes, and the next once a lane's memory has run out.
        (Algorithm::Bidirectional, &long, 4096),
        (Algorithm::Dijkstra, &long, 140),
    ] {
        let [one, three] = [1, 3].map(|jobs| {
            let options = Options {
                jobs: Some(jobs),
                node_limit: Some(1_500_000).filter(|_| puzzle == &long),
                ..options(algorithm)
            };
            solve(std::slice::from_ref(puzzle), &options, mebibytes, 1000).remove(0)
        });
        assert_eq!(one, three, "{algorithm:?} in {mebibytes} MiB");
        assert!(puzzle == &long || Some(cost(&one)) == least);
    }
}

#[test]
fn bidirectional_search_takes_the_same_path_with_a_fuller_table() {
    for puzzle in of_every_kind(34, &[(4, 4)], 60) {
        let problem = Problem::new(&puzzle);
        let toward = |end| [Heuristic::new(problem.shape, end, &problem.prices, &[])];
        let (to_goal, to_start) = (toward(&problem.goal), toward(&problem.start));
        let search = |mebibytes: usize| {
            let (shared, mut progress) = (Shared::new(1 << 26, 1, None), Progress::default());
            let _taken = shared.memory.lease((64 - mebibytes) << 20).unwrap();
            let portfolio = Portfolio {
                problem: &problem,
                heuristics: [&to_goal, &to_start],
                shared: &shared,
                split_from: u64::MAX,
                clock: &Clock::unlimited(&()),
            };
            let (_, outcome) =
                portfolio.run::<Nibbles>(&[Method::Bidirectional], 0, 70_000, &mut progress);
            (outcome != Err(Stop::Memory)).then_some((progress.path, progress.generated))
        };
        // In the least memory that is enough, the table often has no room to grow.
        let tight = (8..64).find_map(search).unwrap();
        assert_eq!(Some(tight), search(64), "{puzzle:?}");
    }
}
