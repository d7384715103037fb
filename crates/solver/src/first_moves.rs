//! Every move that starts a cheapest path.

use std::sync::OnceLock;

use tiles::{Direction, Puzzle, Solution};

use super::{Solver, Watcher, approximate};

impl Solver {
    /// For each puzzle, the moves of the blank after which the least cost falls by their price. It is `None`
    /// where a limit or an interruption leaves that open. `searched` is called after each search.
    pub fn optimal_moves(&mut self, puzzles: &[&Puzzle], watcher: &dyn Watcher, searched: &(dyn Fn() + Sync)) -> Vec<Option<Vec<Direction>>> {
        let mut solve = |puzzles: &[&Puzzle]| -> Vec<Option<Solution>> {
            let solutions = vec![OnceLock::new(); puzzles.len()];
            self.solve_all(puzzles, watcher, &|index, solution, _| {
                _ = solutions[index].set(solution);
                searched();
            });
            solutions.into_iter().map(OnceLock::into_inner).collect()
        };
        let (mut moves, mut steps, mut rests) = (Vec::new(), Vec::new(), Vec::new());
        for (at, (puzzle, solution)) in puzzles.iter().zip(solve(puzzles)).enumerate() {
            let Some(Solution::Optimal(path)) = solution else {
                moves.push((solution == Some(Solution::Unsolvable)).then(Vec::new));
                continue;
            };
            let known = path.blank_moves(puzzle.start()).next();
            moves.push(Some(Vec::from_iter(known)));
            for (way, tile, rest) in puzzle.neighbours().filter(|(way, ..)| known.is_some_and(|known| known != *way)) {
                let left = path.units().checked_sub(puzzle.costs().of(tile).into());
                if let Some(left) = left.filter(|&left| approximate::lower_bound(&rest) <= left) {
                    steps.push((at, way, left));
                    rests.push(rest);
                }
            }
        }
        for ((at, way, left), solution) in steps.into_iter().zip(solve(&Vec::from_iter(&rests))) {
            let bounds = solution.and_then(|it| it.least_units().zip(it.path().map(tiles::Path::units)));
            match (bounds, &mut moves[at]) {
                (Some((_, cost)), Some(found)) if cost == left => found.insert(found.partition_point(|&it| (it as u8) < way as u8), way),
                (Some((least, _)), _) if least > left => {}
                (_, open) => *open = None,
            }
        }
        moves
    }
}
