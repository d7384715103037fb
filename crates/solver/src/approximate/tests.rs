use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tiles::{Board, Costs, NamedGoal, Path, Puzzle, Shape};

use super::beam::{Beam, Limits};
use super::construct::first_path;
use super::grid::Grid;
use super::*;
use crate::resources::Clock;
use crate::solution::path_of;
use crate::tests::known;
use crate::tests::reference::{Dice, least};

const NO_LIMITS: Limits = Limits {
    patience: usize::MAX,
    cost: u64::MAX,
};

fn improved(puzzle: &Puzzle, nodes: u64, memory: usize) -> Path {
    let clock = Clock::unlimited(&()).with_node_limit(Some(nodes));
    improved_by(puzzle, memory, &clock)
}

fn improved_by(puzzle: &Puzzle, memory: usize, clock: &Clock) -> Path {
    let (mut improver, floor) = (Improver::new(puzzle), lower_bound(puzzle));
    _ = improver.finish(|path| path.units() == floor, true, memory, clock);
    improver.path
}

/// Solvable puzzles with any goal, and prices that are often zero or the highest allowed.
fn puzzles(shapes: impl Strategy<Value = (usize, usize)>) -> impl Strategy<Value = Puzzle> {
    shapes.prop_flat_map(|(width, height)| {
        let shape = Shape::new(width, height).unwrap();
        let cells = || Just((0..shape.cells() as u16).collect::<Vec<_>>()).prop_shuffle();
        let price = prop_oneof![4 => Just(0), 8 => 1..36u32, 1 => Just(Costs::MAX_PRICE)];
        let prices = prop::collection::vec(price, shape.tiles());
        (cells(), cells(), prices).prop_map(move |(start, goal, prices)| {
            let costs = Costs::by_tile_number(shape, &prices).unwrap();
            solvable(start, Board::new(shape, goal).unwrap(), costs)
        })
    })
}

fn solvable(mut cells: Vec<u16>, goal: Board, costs: Costs) -> Puzzle {
    let board = |cells: &[u16]| Board::new(goal.shape(), cells.to_vec()).unwrap();
    if !board(&cells).can_reach(&goal) {
        let places = board(&cells).places();
        cells.swap(places[1], places[2]);
    }
    Puzzle::new(board(&cells), goal, costs)
}

/// Tiles dealt out in strides of 37, and priced from 1 to 35.
fn scattered(width: usize, height: usize) -> Puzzle {
    let shape = Shape::new(width, height).unwrap();
    let cells = (0..shape.cells()).map(|cell| (cell * 37 % shape.cells()) as u16);
    let prices: Vec<u32> = (0..shape.tiles() as u32).map(|n| 1 + n * 11 % 35).collect();
    let costs = Costs::by_tile_number(shape, &prices).unwrap();
    solvable(cells.collect(), NamedGoal::Snail.board(shape), costs)
}

fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn the_first_path_solves_any_shape_and_goal(puzzle in puzzles((2..8usize, 2..8usize))) {
        let path = first_path(&puzzle);
        prop_assert_eq!(&puzzle.replay(path.tiles()).board, puzzle.goal());
        prop_assert!(lower_bound(&puzzle) <= path.units());
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn the_lower_bound_never_passes_the_least_cost(
        puzzle in puzzles(prop::sample::select(vec![(2, 2), (2, 3), (3, 2), (4, 2), (2, 4)]))
    ) {
        prop_assert!(lower_bound(&puzzle) <= least(&puzzle).0);
    }

    #[test]
    fn improving_never_makes_a_path_worse(
        puzzle in puzzles((2..8usize, 2..8usize)),
        memory in prop::sample::select(vec![0, 100_000, 1 << 22]),
    ) {
        let path = improved(&puzzle, 10_000, memory);
        prop_assert_eq!(&puzzle.replay(path.tiles()).board, puzzle.goal());
        prop_assert!(path.units() <= first_path(&puzzle).units());
    }

    #[test]
    fn polishing_keeps_a_path_legal_and_no_dearer(puzzle in puzzles((2..7usize, 2..7usize))) {
        let first = first_path(&puzzle);
        let mut moves = first.blank_moves(puzzle.start()).collect();
        let clock = Clock::unlimited(&());
        let beam = &mut Beam::new(8, puzzle.shape(), &clock);
        windows::polish(&puzzle, &mut moves, 24, beam).unwrap();
        prop_assert!(path_of(&puzzle, &moves).units() <= first.units());
    }

    #[test]
    fn a_rank_that_follows_the_moves_is_the_one_worked_out_from_nothing(puzzle in puzzles((2..8usize, 2..8usize))) {
        let (grid, clock, mut worst) = (Grid::of(&puzzle), Clock::unlimited(&()), 0.0_f64);
        let mut compare = |guide: &guide::Guide, layer: &beam::Layer| {
            let positions = layer.positions.chunks(guide.steps.len());
            let errors: Vec<_> = layer.nodes.iter().zip(positions).map(|(node, position)| {
                let blank = position.iter().position(|&offset| offset == weights::BLANK).unwrap();
                let cost = f64::from(guide.cost_weight) * node.cost as f64;
                guide.value(position, blank) + cost - f64::from(node.rank)
            }).collect();
            worst = errors.iter().map(|error| (error - errors[0]).abs()).fold(worst, f64::max);
        };
        Beam::new(20, grid.shape, &clock).search_with(weights::fitted(), &grid, NO_LIMITS, &mut compare).unwrap();
        prop_assert!(worst < 0.5, "{worst}");
    }
}

#[test]
fn the_lower_bound_holds_on_a_thousand_boards_of_known_cost() {
    for (puzzle, least) in known(include_str!("../../../../tests/data/known/weighted8.csv")) {
        assert!(lower_bound(&puzzle) <= least.unwrap(), "{puzzle:?}");
    }
}

#[test]
fn a_narrow_beam_comes_within_a_twentieth_of_the_known_costs() {
    let (mut found, mut optimal) = (0, 0);
    for (puzzle, least) in known(include_str!("../../../../tests/data/known/weighted15.csv")) {
        let (clock, least) = (Clock::unlimited(&()), least.unwrap());
        let reached = Beam::new(300, puzzle.shape(), &clock)
            .search(&Grid::of(&puzzle), NO_LIMITS)
            .unwrap();
        let cost = path_of(&puzzle, &reached.moves).units();
        assert!(cost >= least, "{puzzle:?}");
        (found, optimal) = (found + cost, optimal + least);
    }
    assert!(20 * found < 21 * optimal, "{found} against {optimal}");
}

#[test]
fn the_cheapest_tiles_give_way_in_a_linear_conflict() {
    let shape = Shape::new(3, 3).unwrap();
    let start = Board::new(shape, vec![3, 1, 2, 4, 5, 6, 7, 8, 0]).unwrap();
    let costs = Costs::by_tile_number(shape, &[2, 3, 100, 1, 1, 1, 1, 1]).unwrap();
    let puzzle = Puzzle::new(start, NamedGoal::BlankLast.board(shape), costs);
    assert_eq!(lower_bound(&puzzle), 2 + 3 + 2 * 100 + 2 * (2 + 3));
}

#[test]
fn the_longest_sides_get_a_path() {
    for (width, height) in [(64, 2), (2, 64), (3, 64), (32, 32)] {
        let puzzle = scattered(width, height);
        assert!(first_path(&puzzle).units() < 6 * lower_bound(&puzzle));
    }
}

#[test]
fn improving_finds_the_least_cost_of_a_small_board() {
    let puzzle = scattered(4, 2);
    assert_eq!(
        improved(&puzzle, 100_000, 1 << 24).units(),
        least(&puzzle).0
    );
}

#[test]
fn improving_takes_a_fifth_off_a_large_board() {
    let puzzle = scattered(8, 8);
    let cost = improved(&puzzle, 300_000, 1 << 24).units();
    assert!(cost < first_path(&puzzle).units() * 4 / 5, "{cost}");
}

#[test]
fn the_blank_does_not_stay_in_a_corner_of_a_very_large_board() {
    let shape = Shape::new(44, 44).unwrap();
    let cells = Dice::new(3).board(shape).cells().to_vec();
    let puzzle = solvable(cells, NamedGoal::BlankLast.board(shape), Costs::unit(shape));
    let (mut grid, clock) = (Grid::of(&puzzle), Clock::unlimited(&()));
    sweep::solve(&mut grid, &mut Beam::new(16, shape, &clock), u64::MAX).unwrap();
    let ratio = grid.cost as f64 / lower_bound(&puzzle) as f64;
    assert!(ratio < 1.7, "{ratio}");
}

#[test]
fn a_path_leads_to_the_goal_from_whichever_end_the_work_is_stopped() {
    let puzzle = scattered(5, 4);
    for nodes in (1..30).map(|step| 1500 * step) {
        let path = improved(&puzzle, nodes, 1 << 24);
        assert_eq!(&puzzle.replay(path.tiles()).board, puzzle.goal(), "{nodes}");
    }
}

#[test]
fn a_deadline_that_has_passed_leaves_the_path_alone() {
    let puzzle = scattered(5, 5);
    let path = improved_by(&puzzle, 1 << 24, &Clock::start(Duration::ZERO, &()));
    assert_eq!(path, first_path(&puzzle));
}
