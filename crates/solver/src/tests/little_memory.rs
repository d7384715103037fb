//! Short memory may slow a search. It must neither end it nor let other entries change its result.

use std::sync::Mutex;

use tiles::{Puzzle, Solution};

use super::{options, solver_with};
use crate::{Algorithm, Options};

fn solve_within(mebibytes: usize, puzzles: &[Puzzle], options: &Options) -> Vec<Solution> {
    let solutions = Mutex::new(vec![Solution::Unsolvable; puzzles.len()]);
    solver_with(options, mebibytes, |_| {}).solve_all(
        &puzzles.iter().collect::<Vec<_>>(),
        &(),
        &|index, solution, _| solutions.lock().unwrap()[index] = solution,
    );
    solutions.into_inner().unwrap()
}

fn puzzle(start: [u16; 16], prices: [u32; 15]) -> Puzzle {
    let puzzle = Puzzle::from_cells(&start, 4).unwrap();
    let puzzle = puzzle.with_goal("blank-last").unwrap();
    puzzle.with_whole_prices(&prices).unwrap()
}

#[test]
fn databases_that_leave_no_room_give_way_to_smaller_ones() {
    let start = [3, 11, 12, 2, 4, 14, 8, 0, 10, 13, 6, 5, 15, 9, 1, 7];
    let prices = [
        863_805, 946_936, 852_562, 823_567, 917_474, 844_746, 726_044, 954_646, 958_498, 654_511,
        884_364, 560_900, 665_439, 628_814, 930_954,
    ];
    let puzzles = [puzzle(start, prices)];
    // Here groups of 6 fit, and little else.
    for mebibytes in [35, 37] {
        let solutions = solve_within(mebibytes, &puzzles, &options(Algorithm::Auto));
        let [Solution::Optimal(path)] = &solutions[..] else {
            panic!("{solutions:?} in {mebibytes} MiB")
        };
        assert_eq!(path.units(), 45_540_278);
    }
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let prices = [337, 2, 101, 11, 19, 63, 15, 248, 6, 376, 1, 11, 179, 7, 5];
    let puzzles = [
        [4, 10, 11, 8, 0, 3, 5, 6, 12, 14, 7, 13, 15, 2, 9, 1],
        [1, 3, 7, 2, 10, 4, 15, 13, 14, 9, 0, 12, 6, 8, 5, 11],
        [3, 10, 6, 4, 14, 1, 0, 5, 11, 9, 7, 13, 15, 8, 12, 2],
        [4, 14, 13, 11, 5, 9, 10, 12, 15, 1, 3, 2, 6, 8, 7, 0],
        [1, 11, 3, 6, 5, 13, 10, 15, 2, 12, 0, 9, 8, 4, 7, 14],
        [13, 1, 7, 14, 15, 2, 0, 12, 3, 4, 11, 10, 5, 9, 6, 8],
    ]
    .map(|start| puzzle(start, prices));
    for node_limit in [None, Some(400_000)] {
        let [one, two] = [1, 2].map(|jobs| {
            let options = Options {
                jobs: Some(jobs),
                node_limit,
                ..options(Algorithm::Auto)
            };
            solve_within(34, &puzzles, &options)
        });
        assert_eq!(one, two, "{node_limit:?}");
    }
}
