//! Every cheapest path, held against a plain search.

use std::convert::Infallible;

use tiles::{Board, Direction, Puzzle, Tile};

use super::options;
use super::reference::{Dice, Distances, Prices, distances};
use crate::{Algorithm, Solver};

fn plain_paths(puzzle: &Puzzle, board: &Board, distances: &Distances) -> Vec<Vec<Tile>> {
    if board == puzzle.goal() {
        return vec![Vec::new()];
    }
    let ((cost, moves), mut paths) = (distances[board.cells()], Vec::new());
    for way in Direction::ALL {
        let mut next = board.clone();
        if let Some(tile) = next.move_blank(way)
            && let (left, moves_left) = distances[next.cells()]
            && left + u64::from(puzzle.costs().of(tile)) == cost
            && (moves_left + 1 == moves || !puzzle.costs().by_tile().contains(&0))
        {
            let rests = plain_paths(puzzle, &next, distances).into_iter();
            paths.extend(rests.map(|rest| [vec![tile], rest].concat()));
        }
    }
    paths
}

#[test]
fn all_the_cheapest_paths_are_those_of_a_plain_search() {
    let mut dice = Dice::new(18);
    let mut solver = Solver::reusable(&options(Algorithm::Auto));
    let mut several = 0;
    for kind in Prices::ALL {
        let first = dice.puzzle((2, 4), kind, 0);
        let distances = distances(first.goal(), first.costs().by_tile());
        for moves in (0..200).step_by(10) {
            let puzzle = Puzzle::new(
                dice.walk(first.goal(), moves),
                first.goal().clone(),
                first.costs().clone(),
            );
            let solution = solver.solve_each(&[&puzzle], &()).unwrap().remove(0);
            let paths = solver
                .cheapest_paths(&puzzle, solution.path().unwrap(), &())
                .unwrap();
            let mut found = Vec::new();
            let Ok(()) = paths.try_for_each(|path| {
                found.push(path.tiles().to_vec());
                Ok::<_, Infallible>(())
            });
            assert_eq!(
                found,
                plain_paths(&puzzle, puzzle.start(), &distances),
                "{puzzle:?}"
            );
            several += usize::from(found.len() > 1);
        }
    }
    assert!(several >= 20, "{several}");
}
