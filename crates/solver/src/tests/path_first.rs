//! A path that beams find ahead of the search changes neither a cost nor what a result depends on.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tiles::{Costs, Limit, NamedGoal, Puzzle, Shape, Solution};

use super::reference::{Dice, Prices, distances};
use super::{
    ALGORITHMS, least_costs, of_every_kind, options, solve_every, solve_these, solver_with,
};
use crate::{Algorithm, Options, Stats, Watcher, solve_all, solve_each};

fn within(factor: f64, algorithm: Algorithm, jobs: usize) -> Options {
    Options {
        within: Some(factor),
        jobs: Some(jobs),
        ..options(algorithm)
    }
}

/// Without a search ahead of the beams, which would solve most of these boards.
fn with_beams_first(puzzles: &[Puzzle], options: &Options) -> Vec<Solution> {
    let mut solver = solver_with(options, 4096, |it| it.glance_nodes = 0);
    (solver.solve_each(&puzzles.iter().collect::<Vec<_>>(), &())).unwrap()
}

#[track_caller]
fn assert_brackets(solution: &Solution, least: u64) {
    assert!(
        solution.least_units().unwrap() <= least && least <= solution.path().unwrap().units(),
        "{solution:?}"
    );
}

#[test]
fn a_path_within_a_factor_is_so_on_thousands_of_boards() {
    let (mut dice, mut bounded) = (Dice::new(15), 0);
    for kind in Prices::ALL {
        let first = dice.puzzle((4, 2), kind, 0);
        let (goal, costs) = (first.goal(), first.costs());
        let expected = distances(goal, costs.by_tile());
        for (&algorithm, factor) in ALGORITHMS[2..].iter().flat_map(|it| [(it, 1.0), (it, 1.3)]) {
            let starts = (20..60).map(|moves| dice.walk(goal, moves));
            let puzzles: Vec<_> = starts
                .map(|start| Puzzle::new(start, goal.clone(), costs.clone()))
                .collect();
            for (solution, puzzle) in with_beams_first(&puzzles, &within(factor, algorithm, 1))
                .iter()
                .zip(&puzzles)
            {
                assert_brackets(solution, expected[puzzle.start().cells()].0);
                assert!(
                    solution.is_within(factor)
                        && matches!(solution.limit(), None | Some(Limit::Within))
                );
                bounded += usize::from(solution.limit().is_some());
            }
        }
    }
    assert!(bounded > 500, "{bounded}");
}

#[test]
fn a_path_found_first_leaves_the_least_cost_as_it_is() {
    let puzzles = of_every_kind(16, &[(4, 3), (4, 4)], 30);
    let least = least_costs(&puzzles, &options(Algorithm::Auto));
    let exactly = within(1.0, Algorithm::Auto, 1);
    assert_eq!(least_costs(&puzzles, &exactly), least);
    let solutions = with_beams_first(&puzzles, &exactly);
    for ((solution, puzzle), least) in solutions.iter().zip(&puzzles).zip(least) {
        let Solution::Optimal(path) = solution else {
            panic!("{solution:?}")
        };
        let replay = puzzle.replay(path.tiles());
        assert_eq!(
            (&replay.board, replay.legal_moves, replay.cost, path.units()),
            (puzzle.goal(), path.tiles().len(), least, least)
        );
    }
}

#[test]
fn a_large_board_near_its_goal_takes_no_beams() {
    let mut dice = Dice::new(18);
    for kind in [Prices::Equal, Prices::Even] {
        let puzzle = dice.puzzle((20, 20), kind, 20);
        let check = |_, solution, stats: &Stats| {
            assert!(
                matches!(solution, Solution::Optimal(_)) && stats.expanded < 500,
                "{stats:?}"
            );
        };
        solve_all(&[&puzzle], &[0], &options(Algorithm::Auto), &(), &check);
    }
}

#[test]
fn results_depend_on_neither_the_threads_nor_when_the_databases_come() {
    let (mut dice, shape) = (Dice::new(12), Shape::new(5, 5).unwrap());
    let goal = NamedGoal::BlankLast.board(shape);
    let puzzles: Vec<_> = (44..64)
        .map(|moves| Puzzle::new(dice.walk(&goal, moves), goal.clone(), Costs::unit(shape)))
        .collect();
    let least = least_costs(&puzzles, &options(Algorithm::Bidirectional));
    for factor in [None, Some(1.1)] {
        let with = |jobs| Options {
            within: factor,
            ..within(1.0, Algorithm::Auto, jobs)
        };
        for (index, solution) in solve_every(&puzzles, &with(1)).into_iter().enumerate() {
            assert_brackets(&solution, least[index]);
            assert!(solution.is_within(factor.unwrap_or(1.0)));
            // Alone, an entry gets its databases at other times.
            assert_eq!(solve_these(&puzzles, &[index], &with(3)), [solution]);
        }
    }
}

/// Holds up an entry when it first looks at its clock. The one question before that is whether to start it.
struct Slow(AtomicUsize);

impl Watcher for Slow {
    fn is_interrupted(&self) -> bool {
        if self.0.fetch_add(1, Relaxed) == 1 {
            std::thread::sleep(Duration::from_secs(2));
        }
        false
    }
}

#[test]
fn a_time_limit_that_is_not_reached_changes_no_result() {
    let puzzle = Dice::new(19).puzzle((5, 5), Prices::Equal, 26);
    let options = Options {
        time_limit: Duration::from_secs(7),
        ..within(3.0, Algorithm::Auto, 1)
    };
    let solutions = solve_each(&[&puzzle], &options, &Slow(0.into())).unwrap();
    assert!(
        matches!(solutions[..], [Solution::Optimal(_)]),
        "{solutions:?}"
    );
}

/// Interrupts once it has been asked so many times.
struct After(AtomicUsize, bool);

impl Watcher for After {
    fn is_interrupted(&self) -> bool {
        self.0
            .fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1))
            .is_err()
    }

    fn wants_unfinished(&self) -> bool {
        self.1
    }
}

#[test]
fn an_interruption_hands_over_the_best_path_and_bound_to_a_watcher_that_wants_them() {
    let mut dice = Dice::new(17);
    for (shape, kind) in [
        ((4, 4), Prices::Even),
        ((5, 5), Prices::Equal),
        ((8, 8), Prices::Even),
    ] {
        let puzzle = dice.puzzle(shape, kind, 5000);
        for polls in [1, 20] {
            let solve = |wants| {
                solve_each(
                    &[&puzzle],
                    &options(Algorithm::Auto),
                    &After(polls.into(), wants),
                )
            };
            assert_eq!(solve(false), None);
            let solution = solve(true).unwrap().remove(0);
            assert_eq!(solution.limit(), Some(Limit::Interrupted));
            assert!(solution.is_within(3.0), "{solution:?}");
        }
    }
}
