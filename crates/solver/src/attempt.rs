//! Takes one puzzle through the searches, within the limits, to a solution that is honest about them.

use std::time::Duration;

use tiles::{Costs, Limit, Path, Puzzle, Solution};

use super::goal_class::GoalClass;
use super::problem::{COST_CEILING, Problem, Progress};
use super::resources::{Clock, Stop, Turns};
use super::solution::{assert_agree, path_of};
use super::stages::{Job, Shared, Task};
use super::{Algorithm, Options, Stats, Watcher, approximate, free_tiles};

/// A large board that is further from its goal than this is proved at once, or never.
const HOPELESS_DISTANCE: usize = 150;
const MOST_HOPELESS_SEARCH: Duration = Duration::from_secs(5);
const MOST_HOPELESS_NODES: u64 = 10_000;
/// Where a proof may be in reach, no more of the time than this is kept for improving a path.
const MOST_IMPROVING: Duration = Duration::from_secs(10);
const IMPROVING_MEMORY: usize = 512 << 20;
/// Under a node limit the memory for improving must not depend on what other entries have left.
const FIXED_IMPROVING_MEMORY: usize = 64 << 20;

const SHORTENING_NODES: u64 = 10_000;

/// [`Algorithm::Auto`] comes back only for the race of the best-first searches.
pub fn algorithm_for(options: &Options, problem: &Problem) -> Algorithm {
    match (options.algorithm, problem.price_range()) {
        (Algorithm::Auto, (1, 1)) if problem.shape.cells() <= 25 => Algorithm::DepthFirst,
        (chosen, _) => chosen,
    }
}

pub struct Attempt<'a> {
    pub options: &'a Options,
    pub shared: &'a Shared,
    pub turns: &'a Turns,
    pub puzzle: &'a Puzzle,
    pub class: &'a GoalClass,
    pub watcher: &'a dyn Watcher,
}

impl Attempt<'_> {
    /// `None` after an interruption.
    pub fn run(&self, stats: &mut Stats) -> Option<Solution> {
        let (puzzle, problem) = (self.puzzle, Problem::new(self.puzzle));
        if problem.price_range().1 == 0 || problem.distance == 0 {
            stats.algorithm = "constructive";
            let path = self.short_path();
            return (!self.watcher.is_interrupted()).then_some(Solution::Optimal(path));
        }
        let (clock, mut progress) = (self.search_clock(&problem), Progress::default());
        let outcome = if problem.manhattan() < u64::from(COST_CEILING / 2) {
            self.search(&problem, &clock, &mut progress, stats)
        } else {
            Ok(())
        };
        if outcome == Err(Stop::Interrupted) {
            return None;
        }
        (stats.expanded, stats.generated) = (progress.expanded, progress.generated);
        let found = progress.path.as_ref().map(|moves| path_of(puzzle, moves));
        let proved = u64::from(progress.lower_bound);
        let proved = (proved + (proved + problem.manhattan()) % 2) * u64::from(problem.factor);
        let lower_bound = proved.max(approximate::lower_bound(puzzle));

        let (mut path, mut is_late) = (found, outcome == Err(Stop::Time));
        if path.as_ref().is_none_or(|path| path.units() > lower_bound) {
            stats.algorithm = "approximate";
            let paths = path.into_iter().chain([approximate::first_path(puzzle)]);
            let time_left = self.options.time_limit.saturating_sub(clock.elapsed());
            let clock =
                Clock::start(time_left, self.watcher).with_node_limit(self.options.node_limit);
            path = Some(self.improve(puzzle, paths.min_by_key(Path::units)?, lower_bound, &clock));
            match clock.check() {
                Err(Stop::Interrupted) => return None,
                outcome => is_late |= outcome.is_err(),
            }
        }
        let path = path?;
        assert_agree(puzzle, lower_bound, &path);
        if path.units() == lower_bound {
            return Some(Solution::Optimal(path));
        }
        let limit = if clock.has_node_limit() && !is_late && outcome != Err(Stop::Memory) {
            Limit::Nodes
        } else if progress.lacked_memory {
            Limit::Memory
        } else {
            Limit::Time
        };
        Some(Solution::bounded(path, lower_bound, limit))
    }

    /// The part of the limits that goes into the proof. The rest of the time is for a good path.
    fn search_clock(&self, problem: &Problem) -> Clock<'_> {
        let (time, nodes) = (self.options.time_limit, self.options.node_limit);
        let cells = problem.shape.cells();
        let (time, nodes) = if cells > 25 && problem.distance > HOPELESS_DISTANCE {
            match nodes {
                Some(nodes) => (time / 2, Some(nodes.min(MOST_HOPELESS_NODES))),
                None => ((time / 10).min(MOST_HOPELESS_SEARCH), None),
            }
        } else {
            let tenths = match cells {
                ..=20 => 1,
                21..=25 => 3,
                _ => 4,
            };
            (
                time.saturating_sub((time / 10 * tenths).min(MOST_IMPROVING)),
                nodes,
            )
        };
        Clock::start(time, self.watcher).with_node_limit(nodes)
    }

    /// Searches until the least cost is proved or a limit is reached.
    fn search(
        &self,
        problem: &Problem,
        clock: &Clock,
        progress: &mut Progress,
        stats: &mut Stats,
    ) -> Result<(), Stop> {
        let (shared, turns, no_class) = (self.shared, self.turns, GoalClass::empty());
        let mut run = |algorithm, is_alone, progress: &mut Progress| {
            let search = |problem: &Problem, progress: &mut Progress| {
                let class = problem.interchangeable.map_or(self.class, |_| &no_class);
                let task = Task {
                    shared,
                    problem,
                    class,
                    clock,
                    is_alone,
                };
                task.run(Job::Search(algorithm), progress, stats)
            };
            free_tiles::solve(problem, &shared.memory, clock, progress, search)
        };
        let algorithm = algorithm_for(self.options, problem);
        // What earlier entries have left would change where the memory runs out, and so the path.
        let is_alone =
            turns.side_by_side == 1 && shared.memory.unused() == shared.memory.allowance();
        let mut outcome =
            turns.beside_others(&shared.cores, clock, || run(algorithm, is_alone, progress));
        if outcome == Err(Stop::Memory) && !is_alone {
            // From the beginning, so that the path is the one that a single thread finds.
            let afresh = Progress {
                expanded: progress.expanded,
                generated: progress.generated,
                ..Progress::default()
            };
            let earlier = std::mem::replace(progress, afresh);
            clock.reset_nodes();
            outcome = self.alone(clock, || run(algorithm, true, progress));
            if outcome == Err(Stop::Time) {
                progress.keep_best_of(earlier);
                progress.lacked_memory = true;
            }
        }
        if outcome == Err(Stop::Memory) {
            // Beside others, it could find no memory at all, and there is nothing after it.
            outcome = self.alone(clock, || run(Algorithm::DepthFirst, true, progress));
            progress.lacked_memory = true;
        }
        outcome
    }

    /// Does `work` with all the memory: other entries wait, and the databases kept for them are freed.
    fn alone<T>(&self, clock: &Clock, work: impl FnOnce() -> T) -> T {
        self.turns.alone(&self.shared.cores, clock, || {
            self.shared.store.release_all();
            work()
        })
    }

    /// Where every path costs nothing: a fairly short one, and always the same.
    fn short_path(&self) -> Path {
        let (start, goal) = (self.puzzle.start(), self.puzzle.goal());
        let by_moves = Puzzle::new(start.clone(), goal.clone(), Costs::unit(start.shape()));
        let clock = Clock::unlimited(self.watcher).with_node_limit(Some(SHORTENING_NODES));
        let (first, fewest) = (
            approximate::first_path(&by_moves),
            approximate::lower_bound(&by_moves),
        );
        let path = self.improve(&by_moves, first, fewest, &clock);
        path_of(self.puzzle, &path.blank_moves(start).collect::<Vec<_>>())
    }

    fn improve(&self, puzzle: &Puzzle, path: Path, lower_bound: u64, clock: &Clock) -> Path {
        let (Shared { memory, cores, .. }, turns) = (self.shared, self.turns);
        let within = |bytes| {
            let _lease = memory.lease(bytes).ok()?;
            Some(approximate::improve(
                puzzle,
                path.clone(),
                lower_bound,
                bytes,
                clock,
            ))
        };
        let improved = if clock.has_node_limit() {
            let bytes = (memory.allowance() / 4).min(FIXED_IMPROVING_MEMORY);
            (turns.beside_others(cores, clock, || within(bytes)))
                .or_else(|| self.alone(clock, || within(bytes)))
        } else {
            // Other entries may still be searching, and must not be left with nothing.
            let share = || (memory.unused() / turns.side_by_side).min(IMPROVING_MEMORY);
            turns.beside_others(cores, clock, || within(share()))
        };
        improved.unwrap_or(path)
    }
}
