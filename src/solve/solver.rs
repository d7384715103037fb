//! Takes a puzzle through the searches, within the limits, to a solution that is honest about them.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use super::dijkstra::{self, Dijkstra};
use super::ladder::{Climb, Job, Prunings};
use super::problem::{COST_CEILING, Findings, Problem};
use super::resources::{Budget, Clock, Cores, Memory, Stop, Workload};
use super::solution::path_of;
use super::tables::{Cache, Store};
use super::{Algorithm, Family, Limit, Options, Solution, Stats, Watcher, approximate, free_tiles};
use crate::puzzle::{Path, Puzzle};

/// A large board that is further from its goal than this is proved at once, or never.
const HOPELESS_SCRAMBLE: usize = 150;
const MOST_HOPELESS_SEARCH: Duration = Duration::from_secs(5);
/// Where a proof may be in reach, no more of the time than this is kept for improving a path.
const MOST_IMPROVING: Duration = Duration::from_secs(10);
const IMPROVING_MEMORY: usize = 512 << 20;

/// What all the searches of a run share.
pub struct Solver {
    algorithm: Algorithm,
    time_limit: Duration,
    pub(super) memory: Arc<Memory>,
    /// Small boards are always solved, whatever the limit.
    small_memory: Arc<Memory>,
    pub(super) store: Store,
    pub(super) prunings: Prunings,
    pub(super) cores: Cores,
    /// How many entries may be under way at once.
    side_by_side: usize,
    /// Every entry holds this for reading, and one that needs all the memory holds it for writing.
    turns: RwLock<()>,
}

impl Solver {
    pub fn new(options: &Options, workload: Workload, watcher: &dyn Watcher) -> Self {
        let budget = Budget::for_process(options.memory_limit, workload);
        if let Some(needed) = budget.least_needed {
            watcher.warning(&format!(
                "the program, these puzzles and their results may take {}MiB, which is over the limit; raise --memory-limit",
                needed.div_ceil(1 << 20)
            ));
        }
        let memory = Memory::new(budget.allowance);
        let jobs = options
            .jobs
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
            .min(budget.threads);
        Self {
            algorithm: options.algorithm,
            time_limit: options.time_limit,
            store: Store::new(&memory, Cache::for_user().filter(|_| options.use_cache)),
            memory,
            small_memory: Memory::new(usize::MAX),
            prunings: Prunings::default(),
            cores: Cores::new(jobs),
            side_by_side: jobs.min(workload.tasks).max(1),
            turns: RwLock::default(),
        }
    }

    /// [`Self::for_each`], for tasks that call [`Self::solve_small`], on as many cores as memory allows.
    pub fn for_each_small(&self, count: usize, task: impl Fn(usize) + Sync) {
        Cores::new(
            self.side_by_side
                .min(self.memory.allowance() / dijkstra::BYTES),
        )
        .for_each(count, task);
        self.small_memory.free_spare_pages();
    }

    /// Calls `task` with each number below `count`, in order of starting, on all the cores allowed.
    pub fn for_each(&self, count: usize, task: impl Fn(usize) + Sync) {
        self.cores.for_each(count, task);
    }

    /// Whether [`Self::solve_small`] is the one for a puzzle.
    pub fn is_small(options: &Options, puzzle: &Puzzle) -> bool {
        puzzle.shape().cells() <= dijkstra::MAX_CELLS
            && matches!(options.algorithm, Algorithm::Auto | Algorithm::Dijkstra)
    }

    /// Solves small solvable puzzles that share a goal and prices, with one search for them all.
    pub fn solve_small(
        &self,
        puzzles: &[&Puzzle],
        watcher: &dyn Watcher,
        mut done: impl FnMut(usize, Solution, &Stats),
    ) {
        let mut started = Instant::now();
        let mut search =
            Dijkstra::from_goal(puzzles[0].goal(), puzzles[0].costs(), &self.small_memory);
        for (number, puzzle) in puzzles
            .iter()
            .enumerate()
            .take_while(|_| !watcher.is_interrupted())
        {
            let path = path_of(puzzle, &search.path_from(puzzle.start()));
            let (expanded, generated) = (
                std::mem::take(&mut search.expanded),
                std::mem::take(&mut search.generated),
            );
            let time = std::mem::replace(&mut started, Instant::now()).elapsed();
            done(
                number,
                Solution::Optimal(path),
                &Stats {
                    algorithm: "dijkstra",
                    expanded,
                    generated,
                    time,
                    ..Stats::default()
                },
            );
        }
    }

    /// Solves a solvable member of a family, unless it is interrupted.
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        family: &Family,
        watcher: &dyn Watcher,
    ) -> Option<(Solution, Stats)> {
        let (started, mut stats) = (Instant::now(), Stats::default());
        family.start_member();
        let solution = self.search_or_improve(puzzle, family, watcher, &mut stats);
        family.finish_member(&self.store);
        stats.time = started.elapsed();
        Some((self.with_fewest_moves(puzzle, solution?), stats))
    }

    /// Puts the tables that a family would gain from into the cache.
    pub fn prepare(&self, member: &Puzzle, family: &Family, watcher: &dyn Watcher) {
        let (problem, clock) = (&Problem::new(member), &Clock::unlimited(watcher));
        let climb = Climb {
            solver: self,
            problem,
            family,
            clock,
            is_alone: true,
        };
        let job = Job::Prepare(self.algorithm_for(problem));
        if climb.run(job, &mut Findings::default(), &mut Stats::default()) == Err(Stop::Memory) {
            watcher.warning("some tables do not fit in memory; raise --memory-limit");
        }
        self.store.release_all();
    }

    fn algorithm_for(&self, problem: &Problem) -> Algorithm {
        match (self.algorithm, problem.price_range()) {
            (Algorithm::Auto, (1, 1)) if problem.shape.cells() <= 25 => Algorithm::DepthFirst,
            (Algorithm::Auto, _) => Algorithm::Bidirectional,
            (chosen, _) => chosen,
        }
    }

    fn search_or_improve(
        &self,
        puzzle: &Puzzle,
        family: &Family,
        watcher: &dyn Watcher,
        stats: &mut Stats,
    ) -> Option<Solution> {
        let problem = Problem::new(puzzle);
        let is_large = problem.shape.cells() > 25;
        let improving = if is_large && problem.scramble > HOPELESS_SCRAMBLE {
            self.time_limit
                .saturating_sub((self.time_limit / 10).min(MOST_HOPELESS_SEARCH))
        } else {
            let tenths = if problem.shape.cells() <= 20 { 1 } else { 4 };
            (self.time_limit / 10 * tenths).min(MOST_IMPROVING)
        };
        let clock = Clock::start(self.time_limit.saturating_sub(improving), watcher);
        if problem.price_range().1 == 0 || problem.scramble == 0 {
            stats.algorithm = "constructive";
            return Some(Solution::Optimal(approximate::first_path(puzzle)));
        }

        let mut findings = Findings::default();
        let is_in_range = problem.manhattan() < u64::from(COST_CEILING / 2);
        let limit = if is_in_range {
            self.search(&problem, family, &clock, &mut findings, stats)?
        } else {
            Limit::Time
        };
        (stats.expanded, stats.generated) = (findings.expanded, findings.generated);
        let found = findings.path.as_ref().map(|moves| path_of(puzzle, moves));
        if findings.worth_finding().is_none() && found.is_some() {
            return found.map(Solution::Optimal);
        }

        stats.algorithm = "approximate";
        let proved = u64::from(findings.lower_bound);
        let proved = (proved + (proved + problem.manhattan()) % 2) * u64::from(problem.factor);
        let lower_bound = proved.max(approximate::lower_bound(puzzle));
        let path = found
            .into_iter()
            .chain([approximate::first_path(puzzle)])
            .min_by_key(Path::cost)?;
        let path = if path.cost() > lower_bound {
            self.improve(puzzle, path, &clock)
        } else {
            path
        };
        let solution = if path.cost() > lower_bound {
            Solution::Bounded {
                path,
                lower_bound,
                limit,
            }
        } else {
            Solution::Optimal(path)
        };
        (!watcher.is_interrupted()).then_some(solution)
    }

    /// Searches until the least cost is proved or time is up. Returns the limit to blame if it is not
    /// proved, or `None` after an interruption.
    fn search(
        &self,
        problem: &Problem,
        family: &Family,
        clock: &Clock,
        findings: &mut Findings,
        stats: &mut Stats,
    ) -> Option<Limit> {
        let mut attempt = |algorithm, is_alone, findings: &mut Findings| {
            free_tiles::solve(
                problem,
                &self.memory,
                clock,
                findings,
                |problem, findings| {
                    let no_family = Family::empty();
                    let family = if problem.interchangeable.is_some() {
                        &no_family
                    } else {
                        family
                    };
                    Climb {
                        solver: self,
                        problem,
                        family,
                        clock,
                        is_alone,
                    }
                    .run(Job::Search(algorithm), findings, stats)
                },
            )
        };
        let algorithm = self.algorithm_for(problem);
        let mut outcome = self.beside_others(clock, || {
            attempt(algorithm, self.side_by_side == 1, findings)
        });
        if outcome == Err(Stop::Memory) && self.side_by_side > 1 {
            let _turn = clock.pause(|| {
                self.cores
                    .lend(|| self.turns.write().unwrap_or_else(PoisonError::into_inner))
            });
            self.store.release_all();
            // From the beginning, so that the path is the one that a single thread finds.
            let afresh = Findings {
                expanded: findings.expanded,
                generated: findings.generated,
                ..Findings::default()
            };
            let earlier = std::mem::replace(findings, afresh);
            outcome = attempt(algorithm, true, findings);
            if outcome == Err(Stop::Time) {
                findings.keep_best_of(earlier);
                findings.lacked_memory = true;
            }
        }
        if outcome == Err(Stop::Memory) {
            self.store.release_all();
            outcome = self.beside_others(clock, || attempt(Algorithm::DepthFirst, false, findings));
            findings.lacked_memory = true;
        }
        let limit = if findings.lacked_memory {
            Limit::Memory
        } else {
            Limit::Time
        };
        (outcome != Err(Stop::Interrupted)).then_some(limit)
    }

    fn beside_others<T>(&self, clock: &Clock, work: impl FnOnce() -> T) -> T {
        let wait = || {
            clock.pause(|| {
                self.cores
                    .lend(|| self.turns.read().unwrap_or_else(PoisonError::into_inner))
            })
        };
        let _turn = self.turns.try_read().unwrap_or_else(|_| wait());
        work()
    }

    fn improve(&self, puzzle: &Puzzle, path: Path, clock: &Clock) -> Path {
        self.beside_others(clock, || {
            // Other entries may still be searching, and must not be left with nothing.
            let bytes = (self.memory.unused() / self.side_by_side).min(IMPROVING_MEMORY);
            let lease = self.memory.lease(bytes);
            let left = self
                .time_limit
                .saturating_sub(clock.elapsed())
                .min(Duration::from_secs(u32::MAX.into()));
            approximate::improve(
                puzzle,
                path,
                Instant::now() + left,
                lease.as_ref().map_or(0, |_| bytes),
                clock.watcher,
            )
        })
    }

    /// Whatever algorithm proved the cost of a small board, its path is one of the shortest at that cost.
    fn with_fewest_moves(&self, puzzle: &Puzzle, solution: Solution) -> Solution {
        match solution {
            Solution::Optimal(path) if puzzle.shape().cells() <= dijkstra::MAX_CELLS => {
                let mut search =
                    Dijkstra::from_goal(puzzle.goal(), puzzle.costs(), &self.small_memory);
                let shortest = path_of(puzzle, &search.path_from(puzzle.start()));
                let is_shorter =
                    shortest.cost() == path.cost() && shortest.tiles().len() < path.tiles().len();
                Solution::Optimal(if is_shorter { shortest } else { path })
            }
            other => other,
        }
    }
}
