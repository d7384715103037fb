//! Rules that can be held against the plain search on every start, since the boards are small.

use tiles::Puzzle;

use super::reference::{Dice, Prices, distances};
use crate::best_first::{Method, Portfolio};
use crate::dijkstra::Dijkstra;
use crate::free_tiles;
use crate::heuristic::Heuristic;
use crate::problem::{Problem, Progress};
use crate::resources::{Clock, Memory};
use crate::space::Nibbles;
use crate::stages::Shared;

#[test]
fn a_search_from_both_ends_gives_each_start_the_path_that_one_from_the_goal_does() {
    let (mut dice, memory) = (Dice::new(2), Memory::new(usize::MAX));
    let small = Prices::ALL
        .into_iter()
        .flat_map(|kind| [((4, 2), kind), ((2, 3), kind)]);
    for (shape, kind) in small.chain([((3, 3), Prices::SomeFree)]) {
        let puzzle = dice.puzzle(shape, kind, 0);
        let (goal, costs) = (puzzle.goal(), puzzle.costs());
        let expected = distances(goal, costs.by_tile());
        let [mut shared, mut alone] = [(); 2].map(|()| Dijkstra::new(goal, costs, &memory));
        shared.expect(usize::MAX);
        for start in (0..150).map(|moves| dice.walk(goal, moves)) {
            let (moves, expected) = (alone.path_from(&start).moves, expected[start.cells()]);
            assert_eq!(moves, shared.path_from(&start).moves);
            let path = Puzzle::new(start, goal.clone(), costs.clone()).path_of_moves(&moves);
            assert_eq!((path.unwrap().units(), moves.len()), expected);
        }
    }
}

#[test]
fn with_free_tiles_a_path_is_the_cheapest_and_not_much_longer_than_it_need_be() {
    let mut dice = Dice::new(12);
    for kind in [Prices::MostlyFree, Prices::SomeFree]
        .into_iter()
        .cycle()
        .take(12)
    {
        let first = dice.puzzle((2, 4), kind, 0);
        let (goal, costs) = (first.goal(), first.costs());
        let (expected, shared) = (
            distances(goal, costs.by_tile()),
            Shared::new(1 << 30, 1, None),
        );
        for start in (40..130).map(|moves| dice.walk(goal, moves)) {
            let (cost, fewest) = expected[start.cells()];
            let puzzle = Puzzle::new(start, goal.clone(), costs.clone());
            let (clock, mut progress) = (Clock::unlimited(&()), Progress::default());
            let search = |problem: &Problem, progress: &mut Progress| {
                let toward = |end| Heuristic::new(problem.shape, end, &problem.prices, &[]);
                let portfolio = Portfolio {
                    problem,
                    heuristics: [&[toward(&problem.goal)], &[toward(&problem.start)]],
                    shared: &shared,
                    split_from: u64::MAX,
                    clock: &clock,
                };
                portfolio
                    .run::<Nibbles>(&Method::ALL, 3, u64::MAX, progress)
                    .1
            };
            free_tiles::solve(
                &Problem::new(&puzzle),
                &shared.memory,
                &clock,
                &mut progress,
                search,
            )
            .unwrap();
            let path = puzzle.path_of_moves(&progress.path.unwrap()).unwrap();
            assert_eq!(path.units(), cost, "{puzzle:?}");
            assert!(path.tiles().len() <= 2 * fewest + 10, "{puzzle:?}");
        }
    }
}
