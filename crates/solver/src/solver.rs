//! What a run keeps from puzzle to puzzle, and the two ways in: for small boards, and for the others.

use std::sync::Arc;
use std::time::Instant;

use tiles::{Puzzle, Solution, parallel};

use super::attempt::{Attempt, algorithm_for};
use super::dijkstra::{self, Dijkstra};
use super::goal_class::GoalClass;
use super::pdb::Cache;
use super::problem::{Problem, Progress};
use super::resources::{Budget, Clock, Cores, Memory, Process, Stop, Turns, Workload};
use super::solution::{assert_agree, path_of};
use super::stages::{Job, Shared, Task};
use super::{Algorithm, Options, Stats, Watcher};

pub struct Solver {
    pub(super) options: Options,
    shared: Shared,
    /// Small boards are always solved, whatever the limit.
    small_memory: Arc<Memory>,
    jobs: usize,
    turns: Turns,
    /// Whether shared pattern databases outlive the puzzles that they were built for.
    keeps_databases: bool,
}

impl Solver {
    /// A solver for one set.
    pub(super) fn new(options: &Options, workload: Workload, watcher: &dyn Watcher) -> Self {
        let budget = Budget::new(Process::measure(options), workload);
        if let Some(needed) = budget.least_needed {
            watcher.warning(&format!(
                "the program, these puzzles and their results may take {}MiB, which is over the limit; raise --memory-limit",
                needed.div_ceil(1 << 20)
            ));
        }
        let jobs = parallel::threads(options.jobs).min(budget.threads);
        let cache = Cache::for_user().filter(|_| options.use_cache);
        Self {
            options: options.clone(),
            shared: Shared::new(budget.allowance, jobs, cache),
            small_memory: Memory::new(usize::MAX),
            jobs,
            turns: Turns::new(1),
            keeps_databases: false,
        }
    }

    /// A solver for one set after another.
    pub fn reusable(options: &Options) -> Self {
        Self {
            keeps_databases: true,
            ..Self::new(options, Workload::default(), &())
        }
    }

    /// Tests share a process, so what a limit leaves for their searches would vary.
    #[cfg(test)]
    pub(super) fn with_allowance(options: &Options, allowance: usize) -> Self {
        let solver = Self::new(options, Workload::default(), &());
        Self {
            shared: Shared::new(allowance, solver.jobs, None),
            ..solver
        }
    }

    /// Gets ready for a set with so many searches.
    pub(super) fn begin(&mut self, tasks: usize) {
        self.turns = Turns::new(self.jobs.min(tasks).max(1));
        let Shared { memory, store, .. } = &self.shared;
        if memory.unused() < memory.allowance() / 4 * 3 {
            store.release_all();
        }
    }

    /// [`Self::for_each`], for tasks that call [`Self::solve_small`], on as many cores as memory allows.
    pub(super) fn for_each_small(&self, count: usize, task: impl Fn(usize) + Sync) {
        Cores::new(
            self.jobs
                .min(self.shared.memory.allowance() / dijkstra::BYTES),
        )
        .for_each(count, task);
        self.small_memory.free_spare_pages();
    }

    /// Calls `task` with each number below `count`, in order of starting, on all the cores allowed.
    pub(super) fn for_each(&self, count: usize, task: impl Fn(usize) + Sync) {
        self.shared.cores.for_each(count, task);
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
        let mut search = Dijkstra::new(goal, costs, puzzles.len(), &self.small_memory);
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
    }

    /// Solves a solvable member of a class, unless it is interrupted.
    pub(super) fn solve(
        &self,
        puzzle: &Puzzle,
        class: &GoalClass,
        watcher: &dyn Watcher,
    ) -> Option<(Solution, Stats)> {
        let (started, mut stats) = (Instant::now(), Stats::default());
        class.start_member();
        let attempt = Attempt {
            options: &self.options,
            shared: &self.shared,
            turns: &self.turns,
            puzzle,
            class,
            watcher,
        };
        let solution = attempt.run(&mut stats);
        if !self.keeps_databases {
            class.finish_member(&self.shared.store);
        }
        stats.time = started.elapsed();
        Some((self.with_fewest_moves(puzzle, solution?), stats))
    }

    /// Puts the pattern databases that a class would gain from into the cache.
    pub(super) fn prepare(&self, member: &Puzzle, class: &GoalClass, watcher: &dyn Watcher) {
        let (problem, clock) = (&Problem::new(member), &Clock::unlimited(watcher));
        let task = Task {
            shared: &self.shared,
            problem,
            class,
            clock,
            is_alone: true,
        };
        let job = Job::Prepare(algorithm_for(&self.options, problem));
        if task.run(job, &mut Progress::default(), &mut Stats::default()) == Err(Stop::Memory) {
            watcher.warning("some tables do not fit in memory; raise --memory-limit");
        }
        self.shared.store.release_all();
    }

    /// Whatever algorithm proved the cost of a small board, its path is one of the shortest at that cost.
    pub(super) fn with_fewest_moves(&self, puzzle: &Puzzle, solution: Solution) -> Solution {
        match solution {
            Solution::Optimal(path) if puzzle.shape().cells() <= dijkstra::MAX_CELLS => {
                let mut search =
                    Dijkstra::new(puzzle.goal(), puzzle.costs(), 1, &self.small_memory);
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
