//! The solver, held against a plain search and against itself.

mod all_paths;
mod heuristics;
mod lanes;
mod little_memory;
mod partitions;
mod path_first;
pub mod reference;
mod small_boards;

use std::sync::Mutex;
use std::time::Duration;

use reference::{Dice, Prices, distances, least};
use tiles::{Board, Costs, Limit, Puzzle, Shape, Solution};

use super::{Algorithm, Options, Solver};
use crate::solve_all;
use crate::stages::Shared;

const ALGORITHMS: [Algorithm; 5] = [
    Algorithm::Auto,
    Algorithm::Dijkstra,
    Algorithm::AStar,
    Algorithm::Bidirectional,
    Algorithm::DepthFirst,
];

fn options(algorithm: Algorithm) -> Options {
    Options {
        algorithm,
        use_cache: false,
        jobs: Some(1),
        memory_limit: Some(4 << 30),
        ..Options::default()
    }
}

/// A solver with exactly so many mebibytes for its searches, and with its thresholds changed.
fn solver_with(options: &Options, mebibytes: usize, change: impl Fn(&mut Shared)) -> Solver {
    let solver = Solver::new(options);
    let mut shared = Shared::new(mebibytes << 20, options.jobs.unwrap(), None);
    change(&mut shared);
    solver.shared.get_or_init(|| shared);
    solver
}

/// The solvable puzzles of a file in `tests/data/known`, each with its least cost if that is known.
pub fn known(text: &str) -> impl Iterator<Item = (Puzzle, Option<u64>)> {
    let is_by_number = text.lines().next().unwrap().contains("tile_costs");
    text.lines().skip(1).filter_map(move |line| {
        let fields: Vec<&str> = line.split(',').collect();
        let prices: Vec<u32> = fields[3].split(' ').map(|n| n.parse().unwrap()).collect();
        let puzzle = Puzzle::parse(fields[1], &prices)
            .unwrap()
            .with_goal(fields[2])
            .unwrap();
        let puzzle = if is_by_number {
            puzzle.with_whole_prices(&prices).unwrap()
        } else {
            puzzle
        };
        puzzle
            .is_solvable()
            .then(|| (puzzle, fields[4].parse().ok()))
    })
}

fn solve_these(puzzles: &[Puzzle], wanted: &[usize], options: &Options) -> Vec<Solution> {
    let solutions = Mutex::new(Vec::new());
    solve_all(
        &puzzles.iter().collect::<Vec<_>>(),
        wanted,
        options,
        &(),
        &|index, solution, _| {
            solutions.lock().unwrap().push((index, solution));
        },
    );
    let mut solutions = solutions.into_inner().unwrap();
    solutions.sort_by_key(|&(index, _)| index);
    assert!(solutions.iter().map(|(index, _)| index).eq(wanted));
    solutions
        .into_iter()
        .map(|(_, solution)| solution)
        .collect()
}

fn solve_every(puzzles: &[Puzzle], options: &Options) -> Vec<Solution> {
    solve_these(puzzles, &(0..puzzles.len()).collect::<Vec<_>>(), options)
}

/// The cost and length of each puzzle's optimal path, once a replay has confirmed them.
fn optima(puzzles: &[Puzzle], options: &Options) -> Vec<(u64, usize)> {
    let optimum = |(solution, puzzle): (Solution, &Puzzle)| {
        let Solution::Optimal(path) = solution else {
            panic!("{solution:?} for {puzzle:?}")
        };
        let replay = puzzle.replay(path.tiles());
        assert_eq!(
            (&replay.board, replay.legal_moves, replay.cost),
            (puzzle.goal(), path.tiles().len(), path.units())
        );
        (path.units(), path.tiles().len())
    };
    solve_every(puzzles, options)
        .into_iter()
        .zip(puzzles)
        .map(optimum)
        .collect()
}

fn least_costs(puzzles: &[Puzzle], options: &Options) -> Vec<u64> {
    optima(puzzles, options)
        .into_iter()
        .map(|(cost, _)| cost)
        .collect()
}

fn of_every_kind(seed: u64, shapes: &[(usize, usize)], moves: usize) -> Vec<Puzzle> {
    let mut dice = Dice::new(seed);
    shapes
        .iter()
        .flat_map(|&shape| Prices::ALL.map(|kind| dice.puzzle(shape, kind, moves)))
        .collect()
}

#[test]
fn on_small_boards_every_algorithm_finds_the_least_cost_in_the_fewest_moves() {
    let puzzles = of_every_kind(1, &[(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)], 61);
    let expected: Vec<_> = puzzles.iter().map(least).collect();
    for algorithm in ALGORITHMS {
        assert_eq!(
            optima(&puzzles, &options(algorithm)),
            expected,
            "{algorithm:?}"
        );
    }
}

#[test]
fn two_prices_far_apart_are_no_cliff() {
    let shape = Shape::new(4, 4).unwrap();
    let [start, goal] = [
        [3, 15, 5, 4, 1, 13, 11, 12, 2, 14, 0, 8, 10, 6, 7, 9],
        [1, 15, 5, 12, 13, 3, 4, 11, 2, 0, 7, 8, 10, 14, 6, 9],
    ]
    .map(|cells| Board::new(shape, cells.into()).unwrap());
    let prices = (1..16).map(|tile| {
        if [1, 10, 12, 15].contains(&tile) {
            1_000_000
        } else {
            1
        }
    });
    let costs = Costs::by_tile_number(shape, &prices.collect::<Vec<_>>()).unwrap();
    let both_ways = [
        Puzzle::new(start.clone(), goal.clone(), costs.clone()),
        Puzzle::new(goal, start, costs),
    ];
    let limited = Options {
        node_limit: Some(100_000),
        ..options(Algorithm::Auto)
    };
    assert_eq!(least_costs(&both_ways, &limited), [4_000_025; 2]);
}

#[test]
fn a_long_way_round_three_dear_tiles_is_no_cliff() {
    let prices = [
        2, 2, 2, 2, 365_058, 2, 1, 894_594, 3, 2, 1, 2, 207_966, 1, 3,
    ];
    let puzzle = Puzzle::parse("4 3 10 7/8 14 6 15/5 13 12 9/2 1 11 _", &prices).unwrap();
    let puzzle = puzzle.with_goal("blank-last").unwrap();
    let limited = Options {
        node_limit: Some(10_000_000),
        ..options(Algorithm::Auto)
    };
    // Partitions alone prove this cost in 34 million nodes.
    assert_eq!(
        least_costs(&[puzzle.with_whole_prices(&prices).unwrap()], &limited),
        [3_880_821]
    );
}

#[test]
fn one_very_dear_tile_is_no_cliff() {
    let (puzzles, expected): (Vec<_>, Vec<_>) =
        known(include_str!("../../../../tests/data/known/dear15.csv")).unzip();
    let limited = Options {
        node_limit: Some(200_000),
        ..options(Algorithm::Auto)
    };
    for (cost, expected) in least_costs(&puzzles, &limited).into_iter().zip(expected) {
        assert_eq!(cost, expected.unwrap_or(cost));
    }
}

#[test]
fn a_reusable_solver_takes_new_limits_and_leaves_the_machine_alone_for_a_small_board() {
    let (mut dice, mut solver) = (Dice::new(14), Solver::reusable(&options(Algorithm::Auto)));
    let small = dice.puzzle((3, 3), Prices::Even, 0);
    for moves in 0..40 {
        let puzzle = Puzzle::new(
            dice.walk(small.goal(), moves),
            small.goal().clone(),
            small.costs().clone(),
        );
        let found = solver.solve_each(&[&puzzle], &()).unwrap();
        assert_eq!(found, solve_every(&[puzzle], solver.options()));
    }
    assert!(solver.shared.get().is_none());
    let large = dice.puzzle((4, 4), Prices::Even, 60);
    for node_limit in [Some(1), None] {
        solver.set_options(&Options {
            node_limit,
            ..options(Algorithm::Auto)
        });
        let found = solver.solve_each(&[&large], &()).unwrap();
        assert_eq!(found[0].limit(), node_limit.map(|_| Limit::Nodes));
    }
    std::thread::spawn(move || drop(solver)).join().unwrap();
}

#[test]
fn prices_only_fifty_times_apart_are_no_cliff() {
    let start = [5, 6, 8, 10, 7, 4, 13, 11, 12, 2, 1, 14, 15, 3, 0, 9];
    let goal = [5, 6, 4, 10, 7, 11, 8, 14, 0, 3, 2, 1, 12, 15, 9, 13];
    let prices = [1, 1, 1, 1, 46, 1, 32, 46, 1, 55, 1, 1, 50, 1, 1];
    let shape = Shape::new(4, 4).unwrap();
    let [start, goal] = [start, goal].map(|cells| Board::new(shape, cells.into()).unwrap());
    let costs = Costs::by_tile_number(shape, &prices).unwrap();
    let limited = Options {
        node_limit: Some(400_000),
        ..options(Algorithm::Auto)
    };
    let puzzle = Puzzle::new(start, goal, costs);
    assert_eq!(least_costs(&[puzzle], &limited), [309]);
}

#[test]
fn on_larger_boards_every_algorithm_agrees_with_the_plain_search() {
    let mut dice = Dice::new(3);
    let shapes = [
        (5, 2),
        (3, 4),
        (4, 4),
        (2, 9),
        (5, 5),
        (6, 6),
        (9, 10),
        (25, 25),
    ];
    let puzzles: Vec<_> = shapes
        .into_iter()
        .flat_map(|shape| {
            let moves = if shape.0 * shape.1 > 25 { 6 } else { 10 };
            [Prices::Equal, Prices::NearlyEqual].map(|kind| dice.puzzle(shape, kind, moves))
        })
        .collect();
    let expected: Vec<_> = puzzles.iter().map(|puzzle| least(puzzle).0).collect();
    for algorithm in ALGORITHMS {
        assert_eq!(
            least_costs(&puzzles, &options(algorithm)),
            expected,
            "{algorithm:?}"
        );
    }
}

#[test]
fn the_informed_algorithms_agree_on_every_kind_of_price() {
    let mut puzzles = of_every_kind(4, &[(5, 2), (2, 5), (4, 3)], 80);
    puzzles.extend(of_every_kind(5, &[(4, 4), (3, 5)], 24));
    let expected = least_costs(&puzzles, &options(Algorithm::Bidirectional));
    for algorithm in [Algorithm::AStar, Algorithm::DepthFirst] {
        assert_eq!(
            least_costs(&puzzles, &options(algorithm)),
            expected,
            "{algorithm:?}"
        );
    }
}

#[test]
fn boards_with_any_number_of_free_tiles_are_solved() {
    let (mut dice, shape) = (Dice::new(6), Shape::new(4, 4).unwrap());
    for priced in [0, 1, 2, 4, 6] {
        let goal = dice.board(shape);
        let prices: Vec<_> = (0..15)
            .map(|tile| if tile < priced { 10 + tile } else { 0 })
            .collect();
        let puzzle = Puzzle::new(
            dice.walk(&goal, 500),
            goal,
            Costs::by_tile_number(shape, &prices).unwrap(),
        );
        let costs = [Algorithm::Auto, Algorithm::AStar]
            .map(|algorithm| least_costs(std::slice::from_ref(&puzzle), &options(algorithm)));
        assert_eq!(costs[0], costs[1]);
        assert!(priced > 0 || costs[0] == [0]);
    }
}

#[test]
fn parity_agrees_with_exhaustive_search() {
    let mut dice = Dice::new(7);
    for (width, height) in [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)] {
        let shape = Shape::new(width, height).unwrap();
        let goal = dice.board(shape);
        let reachable = distances(&goal, &[1; 8]);
        assert_eq!(2 * reachable.len(), (1..=shape.cells()).product::<usize>());
        let is_solvable =
            |start: Board| Puzzle::new(start, goal.clone(), Costs::unit(shape)).is_solvable();
        for start in (0..2000).map(|_| dice.board(shape)) {
            assert_eq!(reachable.contains_key(start.cells()), is_solvable(start));
        }
    }
}

#[test]
fn paths_depend_on_neither_the_threads_nor_which_entries_are_wanted() {
    let (mut dice, mut puzzles) = (Dice::new(8), Vec::new());
    for kind in [Prices::Equal, Prices::Even] {
        let first = dice.puzzle((4, 4), kind, 0);
        puzzles.extend((0..8).map(|_| {
            Puzzle::new(
                dice.walk(first.goal(), 56),
                first.goal().clone(),
                first.costs().clone(),
            )
        }));
    }
    let whole = solve_every(&puzzles, &options(Algorithm::Auto));
    let threaded = Options {
        jobs: Some(3),
        ..options(Algorithm::Auto)
    };
    assert_eq!(solve_every(&puzzles, &threaded), whole);
    for (index, solution) in whole.into_iter().enumerate() {
        assert_eq!(solve_these(&puzzles, &[index], &threaded), [solution]);
    }
}

#[test]
fn a_search_that_runs_out_of_time_brackets_the_least_cost() {
    let mut dice = Dice::new(9);
    let puzzles =
        [Prices::Equal, Prices::Even, Prices::Huge].map(|kind| dice.puzzle((4, 4), kind, 70));
    let least = least_costs(&puzzles, &options(Algorithm::Auto));
    let mut bounded = 0;
    for (algorithm, micros) in ALGORITHMS
        .into_iter()
        .flat_map(|algorithm| [1, 3000, 30_000].map(|micros| (algorithm, micros)))
    {
        let brief = Options {
            time_limit: Duration::from_micros(micros),
            ..options(algorithm)
        };
        for (solution, &least) in solve_every(&puzzles, &brief).into_iter().zip(&least) {
            if let Solution::Bounded {
                path,
                lower_bound,
                limit,
            } = solution
            {
                assert!(
                    lower_bound <= least && least <= path.units() && lower_bound < path.units()
                );
                assert_eq!(limit, Limit::Time);
                bounded += 1;
            } else {
                assert_eq!(solution.path().unwrap().units(), least);
            }
        }
    }
    assert!(bounded >= ALGORITHMS.len() * puzzles.len());
}

#[test]
fn a_node_limit_gives_the_same_bounds_whatever_the_threads_and_the_other_entries() {
    let mut dice = Dice::new(10);
    let mut puzzles = [
        Prices::Equal,
        Prices::Equal,
        Prices::Even,
        Prices::MostlyFree,
    ]
    .map(|kind| dice.puzzle((5, 5), kind, 300))
    .to_vec();
    puzzles.push(Puzzle::new(
        dice.walk(puzzles[0].goal(), 300),
        puzzles[0].goal().clone(),
        puzzles[0].costs().clone(),
    ));
    puzzles.push(dice.puzzle((8, 8), Prices::Even, 3000));
    let limited = |jobs| Options {
        node_limit: Some(20_000),
        jobs: Some(jobs),
        ..options(Algorithm::Auto)
    };
    let whole = solve_every(&puzzles, &limited(1));
    assert!(whole.iter().all(|solution| matches!(
        solution,
        Solution::Bounded {
            limit: Limit::Nodes,
            ..
        }
    )));
    assert_eq!(solve_every(&puzzles, &limited(3)), whole);
    assert_eq!(solve_these(&puzzles, &[4], &limited(2)), whole[4..5]);
}

#[test]
#[should_panic(expected = "a bug in puzzlebatch")]
fn a_cheaper_path_than_the_one_called_optimal_stops_the_program() {
    let puzzle = Dice::new(11).puzzle((2, 2), Prices::Even, 1);
    let tile = puzzle.goal().cells()[puzzle.start().blank()];
    let roundabout = Solution::Optimal(puzzle.path(vec![tile; 3]).unwrap());
    Solver::reusable(&options(Algorithm::AStar)).with_fewest_moves(&puzzle, roundabout);
}
