//! Why a set's expected results may have been missed.

use std::time::Duration;

use solver::{Options, Watcher, solve_each};
use tiles::{Diagnostic, NamedGoal, Puzzle, Solution};

use formats::sets::Expect;

const TIME_FOR_A_HINT: Duration = Duration::from_secs(10);

/// A warning if all the puzzles whose `expect` was `missed` fit another named goal, or the other order
/// of their prices. They are solved one at a time, the easiest first, until one does not fit.
pub fn explain_missed(
    missed: &[(&Puzzle, Expect)],
    options: &Options,
    watcher: &dyn Watcher,
) -> Option<Diagnostic> {
    let mut options = options.clone();
    options.time_limit = options.time_limit.min(TIME_FOR_A_HINT);
    let solve = |puzzle: &Puzzle| solve_each(&[puzzle], &options, watcher)?.pop();
    let all_fit = |change: &dyn Fn(&Puzzle) -> Puzzle| {
        let mut changed: Vec<(Puzzle, Expect)> = Vec::new();
        for &(puzzle, expect) in missed {
            let other = change(puzzle);
            if other == *puzzle || !expect.is_possible(&other) {
                return false;
            }
            changed.push((other, expect));
        }
        changed.sort_by_cached_key(|(puzzle, _)| puzzle.manhattan_distance());
        let is_met = |(puzzle, expect): &(Puzzle, Expect)| {
            let proved = solve(puzzle).filter(|found| !matches!(found, Solution::Bounded { .. }));
            proved.is_some_and(|solution| expect.is_met_by(puzzle, &solution))
        };
        !changed.is_empty() && changed.iter().all(is_met)
    };
    let hint = |fit: &str, fix: &str| {
        Some(Diagnostic::warning(format!("every missed expect fits {fit}")).with_fix(fix))
    };
    for goal in NamedGoal::ALL {
        if all_fit(&|it| {
            Puzzle::new(
                it.start().clone(),
                goal.board(it.shape()),
                it.costs().clone(),
            )
        }) {
            let name = goal.name();
            return hint(
                &format!("the goal {name}"),
                &format!("if that goal is meant, use --goal {name}, or change the set's goal"),
            );
        }
    }
    let priced = |it: &Puzzle, costs| Puzzle::new(it.start().clone(), it.goal().clone(), costs);
    let fits = all_fit(&|it| priced(it, it.costs().taken_by_tile_number(it.start())))
        || all_fit(&|it| priced(it, it.costs().taken_by_appearance(it.start())));
    let fix = "name the prices costs if they are in order of appearance, and tile_costs if they are by tile number";
    hint("the other order of prices", fix).filter(|_| fits)
}
