//! Every cheapest path of a puzzle.
//!
//! A move is on a cheapest path exactly if the least cost falls by its price. So the boards on such paths
//! are found layer by layer, by solving each one's neighbours.

use rustc_hash::{FxHashMap, FxHashSet};
use tiles::{Board, Direction, Path, Puzzle};

use super::solution::path_of;
use super::{Solver, Watcher, approximate};

/// By board: the moves that start a cheapest path from it.
pub struct CheapestPaths<'a> {
    puzzle: &'a Puzzle,
    /// One for each number of moves from the start.
    layers: Vec<FxHashMap<Board, Vec<(Direction, Board)>>>,
}

impl Solver {
    /// The paths that cost as much as `optimal`, a cheapest one. If some tile is free, only those with the
    /// fewest moves count. `None` if a limit or an interruption ends any of the searches that this takes.
    pub fn cheapest_paths<'a>(
        &mut self,
        puzzle: &'a Puzzle,
        optimal: &Path,
        watcher: &dyn Watcher,
    ) -> Option<CheapestPaths<'a>> {
        let (goal, costs) = (puzzle.goal(), puzzle.costs());
        let has_free_tiles = costs.by_tile().contains(&0);
        let mut layer = FxHashMap::from_iter([(puzzle.start().clone(), optimal.units())]);
        let (mut layers, mut passed) = (Vec::new(), FxHashSet::default());
        while !(layer.is_empty() || has_free_tiles && layer.contains_key(goal)) {
            // Without free tiles a board may be on paths of two lengths, but no move leads back to it.
            passed.extend(layer.keys().filter(|_| has_free_tiles).cloned());
            let (mut steps, mut rests) = (Vec::new(), Vec::new());
            for ((board, &least), way) in layer
                .iter()
                .flat_map(|it| Direction::ALL.map(|way| (it, way)))
            {
                let mut next = board.clone();
                let left = next
                    .move_blank(way)
                    .and_then(|tile| least.checked_sub(costs.of(tile).into()));
                let rest = Puzzle::new(next, goal.clone(), costs.clone());
                if let Some(left) = left
                    && !passed.contains(rest.start())
                    && approximate::lower_bound(&rest) <= left
                {
                    steps.push((board, way, left));
                    rests.push(rest);
                }
            }
            let solutions = self.solve_each(&rests.iter().collect::<Vec<_>>(), watcher)?;
            let (mut moves, mut next) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
            for (((board, way, left), rest), solution) in
                steps.into_iter().zip(&rests).zip(solutions)
            {
                if solution.path()?.units() == left {
                    moves
                        .entry(board.clone())
                        .or_default()
                        .push((way, rest.start().clone()));
                    next.insert(rest.start().clone(), left);
                } else if solution.least_units()? <= left {
                    return None;
                }
            }
            layers.push(moves);
            layer = next;
        }
        // With free tiles, some boards reach the goal only in more moves.
        for depth in (0..layers.len()).rev() {
            let (so_far, deeper) = layers.split_at_mut(depth + 1);
            let leads_on = |next: &Board| {
                next == goal || deeper.first().is_some_and(|it| it.contains_key(next))
            };
            so_far[depth].retain(|_, moves| {
                moves.retain(|(_, next)| leads_on(next));
                !moves.is_empty()
            });
        }
        Some(CheapestPaths { puzzle, layers })
    }
}

impl CheapestPaths<'_> {
    /// Visits each path once, in the order of [`Direction::ALL`], until `visit` fails. There can be very many.
    pub fn try_for_each<E>(&self, mut visit: impl FnMut(Path) -> Result<(), E>) -> Result<(), E> {
        self.follow(self.puzzle.start(), &mut Vec::new(), &mut visit)
    }

    fn follow<E>(
        &self,
        board: &Board,
        moves: &mut Vec<Direction>,
        visit: &mut impl FnMut(Path) -> Result<(), E>,
    ) -> Result<(), E> {
        if board == self.puzzle.goal() {
            return visit(path_of(self.puzzle, moves));
        }
        for (way, next) in &self.layers[moves.len()][board] {
            moves.push(*way);
            self.follow(next, moves, visit)?;
            moves.pop();
        }
        Ok(())
    }
}
