//! Beam searches ahead of IDA* change neither a cost nor what a path depends on.

use tiles::{Costs, NamedGoal, Puzzle, Shape};

use super::reference::Dice;
use super::{least_costs, options, solve_every, solve_these};
use crate::approximate::beam_path;
use crate::resources::Clock;
use crate::{Algorithm, Options};

#[test]
fn the_first_beam_to_find_the_least_cost_gives_the_path_whenever_it_runs() {
    let (mut dice, shape) = (Dice::new(12), Shape::new(5, 5).unwrap());
    let goal = NamedGoal::BlankLast.board(shape);
    let puzzles: Vec<_> = (44..64)
        .map(|moves| Puzzle::new(dice.walk(&goal, moves), goal.clone(), Costs::unit(shape)))
        .collect();
    let least = least_costs(&puzzles, &options(Algorithm::Bidirectional));
    let whole = solve_every(&puzzles, &options(Algorithm::Auto));
    let threaded = Options {
        jobs: Some(3),
        ..options(Algorithm::Auto)
    };
    let mut scouted = 0;
    for (index, puzzle) in puzzles.iter().enumerate() {
        let path = whole[index].path().unwrap();
        assert_eq!(path.units(), least[index], "{puzzle:?}");
        // Alone, an entry gets its databases at other times.
        assert_eq!(
            solve_these(&puzzles, &[index], &threaded),
            whole[index..=index]
        );
        let beam = beam_path(puzzle, 1 << 10, u64::MAX, &Clock::unlimited(&())).unwrap();
        if let Some(moves) = beam.filter(|moves| moves.len() as u64 == least[index])
            && moves.len() >= 30
        {
            assert!(path.blank_moves(puzzle.start()).eq(moves), "{puzzle:?}");
            scouted += 1;
        }
    }
    assert!(scouted >= 10, "{scouted}");
}
