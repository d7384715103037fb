//! What is kept from puzzle to puzzle, and the two ways in: for small boards, and for the others.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use tiles::{Limit, Puzzle, Solution, parallel};

use super::attempt::{Attempt, algorithm_for};
use super::dijkstra::{self, Dijkstra};
use super::goal_class::GoalClass;
use super::pdb::Cache;
use super::problem::{Problem, Progress};
use super::resources::{Budget, Clock, Memory, Process, Stop, Workload, lock};
use super::solution::{assert_agree, path_of};
use super::stages::{Job, Shared, Task};
use super::{Algorithm, Options, Stats, Watcher};

/// A reusable solver keeps the searches of small boards for so many goals and prices.
const SMALL_SEARCHES_KEPT: usize = 4;

pub struct Solver {
    pub(super) options: Options,
    /// Made when it is first needed, since that measures the machine.
    pub(super) shared: OnceLock<Shared>,
    /// Small boards are always solved, whatever the limit.
    pub(super) small_memory: Arc<Memory>,
    /// Each with a puzzle that has its goal and prices, the latest last.
    small_searches: Mutex<Vec<(Puzzle, Dijkstra)>>,
    /// Whether searches and shared databases outlive the puzzles that they were made for.
    pub(super) is_reusable: bool,
}

impl Solver {
    /// A solver for one set.
    pub(super) fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            shared: OnceLock::new(),
            small_memory: Memory::new(usize::MAX),
            small_searches: Mutex::default(),
            is_reusable: false,
        }
    }

    /// A solver for one set after another.
    pub fn reusable(options: &Options) -> Self {
        Self {
            is_reusable: true,
            ..Self::new(options)
        }
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Holds for the calls that follow. Pattern databases are kept unless the memory limit, the threads
    /// or the use of the cache change.
    pub fn set_options(&mut self, options: &Options) {
        let resources = |options: &Options| (options.memory_limit, options.jobs, options.use_cache);
        if resources(options) != resources(&self.options) {
            self.shared.take();
        }
        self.options.clone_from(options);
    }

    pub(super) fn shared(
        &self,
        workload: impl FnOnce() -> Workload,
        watcher: &dyn Watcher,
    ) -> &Shared {
        self.shared.get_or_init(|| {
            let budget = Budget::new(Process::measure(&self.options), workload());
            if let Some(needed) = budget.least_needed {
                watcher.warning(&format!(
                    "the program, these puzzles and their results may take {}MiB, which is over the limit; raise --memory-limit",
                    needed.div_ceil(1 << 20)
                ));
            }
            let jobs = parallel::threads(self.options.jobs).min(budget.threads);
            Shared::new(budget.allowance, jobs, Cache::for_user().filter(|_| self.options.use_cache))
        })
    }

    /// Whether [`Self::solve_small`] is the one for a puzzle.
    pub(super) fn is_small(options: &Options, puzzle: &Puzzle) -> bool {
        puzzle.shape().cells() <= dijkstra::MAX_CELLS
            && matches!(options.algorithm, Algorithm::Auto | Algorithm::Dijkstra)
    }

    /// Solves small solvable puzzles that share a goal and prices.
    pub(super) fn solve_small(
        &self,
        puzzles: &[&Puzzle],
        watcher: &dyn Watcher,
        mut done: impl FnMut(usize, Solution, &Stats),
    ) {
        let mut started = Instant::now();
        let (goal, costs) = (puzzles[0].goal(), puzzles[0].costs());
        let is_same = |(other, _): &mut (Puzzle, _)| (other.goal(), other.costs()) == (goal, costs);
        let kept = lock(&self.small_searches).extract_if(.., is_same).next();
        let (first, mut search) = kept.unwrap_or_else(|| {
            (
                puzzles[0].clone(),
                Dijkstra::new(goal, costs, &self.small_memory),
            )
        });
        search.expect(puzzles.len());
        let puzzles = puzzles.iter().take_while(|_| !watcher.is_interrupted());
        for (number, puzzle) in puzzles.enumerate() {
            let found = search.path_from(puzzle.start());
            let path = path_of(puzzle, &found.moves);
            let stats = Stats {
                algorithm: "dijkstra",
                expanded: found.expanded,
                generated: found.generated,
                time: std::mem::replace(&mut started, Instant::now()).elapsed(),
                ..Stats::default()
            };
            done(number, Solution::Optimal(path), &stats);
        }
        if self.is_reusable {
            let mut kept = lock(&self.small_searches);
            if kept.len() == SMALL_SEARCHES_KEPT {
                kept.remove(0);
            }
            kept.push((first, search));
        }
    }

    /// Solves a solvable member of a class. After an interruption, only a watcher that wants it gets a result.
    pub(super) fn solve(&self, attempt: &Attempt) -> Option<(Solution, Stats)> {
        let (started, mut stats) = (Instant::now(), Stats::default());
        attempt.class.start_member();
        let solution = attempt.run(&mut stats);
        if !self.is_reusable {
            attempt.class.finish_member(&attempt.shared.store);
        }
        stats.time = started.elapsed();
        let is_wanted =
            solution.limit() != Some(Limit::Interrupted) || attempt.watcher.wants_unfinished();
        is_wanted.then(|| (self.with_fewest_moves(attempt.puzzle, solution), stats))
    }

    /// Puts the pattern databases that a class would gain from into the cache, and says whether it has any.
    pub(super) fn prepare(
        &self,
        member: &Puzzle,
        class: &GoalClass,
        watcher: &dyn Watcher,
    ) -> bool {
        let (problem, clock) = (&Problem::new(member), &Clock::unlimited(watcher));
        let shared = self.shared(Workload::default, watcher);
        let task = Task {
            shared,
            problem,
            class,
            clock,
            is_alone: true,
        };
        let job = Job::Prepare(algorithm_for(&self.options, problem));
        if task.run(job, &mut Progress::default(), &mut Stats::default()) == Err(Stop::Memory) {
            watcher.warning("some tables do not fit in memory; raise --memory-limit");
        }
        shared.store.release_all();
        class.has_databases()
    }

    /// Whatever algorithm proved the cost of a small board, its path is one of the shortest at that cost.
    pub(super) fn with_fewest_moves(&self, puzzle: &Puzzle, solution: Solution) -> Solution {
        match solution {
            Solution::Optimal(path) if puzzle.shape().cells() <= dijkstra::MAX_CELLS => {
                let mut search = Dijkstra::new(puzzle.goal(), puzzle.costs(), &self.small_memory);
                let shortest = path_of(puzzle, &search.path_from(puzzle.start()).moves);
                assert_agree(puzzle, path.units(), &shortest);
                assert_agree(puzzle, shortest.units(), &path);
                let is_shorter = shortest.tiles().len() < path.tiles().len();
                Solution::Optimal(if is_shorter { shortest } else { path })
            }
            other => other,
        }
    }
}
