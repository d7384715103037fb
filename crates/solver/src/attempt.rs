//! Takes one puzzle through the searches, within the limits, to a solution that is honest about them.
//!
//! Where a proof may take long, beams find a path first. The search then looks only for a path that is
//! cheaper than the bound which it has to prove: the path's own cost, or less if a factor is allowed.

use std::time::Duration;

use tiles::{Costs, Limit, Path, Puzzle, Solution};

use super::approximate::{self, Improver};
use super::goal_class::GoalClass;
use super::problem::{COST_CEILING, Problem, Progress};
use super::resources::{Bounds, Clock, Stop, Turns};
use super::solution::{assert_agree, path_of};
use super::stages::{Job, Shared, Task};
use super::{Algorithm, Options, Stats, Watcher, free_tiles};

/// A board of more than 25 cells is beyond proof if its bound has to rise by so many moves, and one more for
/// each doubling of the time from a second on.
const HOPELESS_GAP: f64 = 17.0;
/// It is also if it is so far from its goal, and its path has so many more moves than that, however cheap.
const HOPELESS_DISTANCE: usize = 100;
const HOPELESS_DETOURS: f64 = 26.0;
const MOST_HOPELESS_SEARCH: Duration = Duration::from_secs(5);
const MOST_HOPELESS_NODES: u64 = 10_000;
/// Where a proof may be in reach, a tenth of the time is kept for improving a path, within these limits.
const LEAST_IMPROVING: Duration = Duration::from_millis(500);
const MOST_IMPROVING: Duration = Duration::from_secs(10);
const IMPROVING_MEMORY: usize = 512 << 20;
/// Where results must repeat, the memory for beams must not depend on what other entries have left.
const FIXED_IMPROVING_MEMORY: usize = 64 << 20;

/// Within this distance of the goal, a short search often ends sooner than the beams would.
const SHALLOW: usize = 40;
/// The nodes for beams: where there is no time to lose, before any search, and before the last of it.
const FEW_NODES: u64 = 20_000;
const FIRST_NODES: u64 = 400_000;
const MOST_NODES: u64 = 30_000_000;
/// Before the longer beams, the search proves a bound so many moves short, in a small part of its time.
const MOVES_SHORT: u64 = 8;

/// [`Algorithm::Auto`] comes back only for the choice among the best-first searches.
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
    pub problem: Problem,
    /// What the watcher knows the puzzle by.
    pub entry: usize,
    pub class: &'a GoalClass,
    pub watcher: &'a dyn Watcher,
}

impl Attempt<'_> {
    pub fn run(&self, stats: &mut Stats) -> Solution {
        let (puzzle, problem, options) = (self.puzzle, &self.problem, self.options);
        if problem.price_range().1 == 0 || problem.distance == 0 {
            stats.algorithm = "constructive";
            return Solution::Optimal(self.short_path());
        }
        let floor = approximate::lower_bound(puzzle);
        let report = |cost, proved| {
            let cost = (cost < u64::MAX).then(|| puzzle.costs().amount(cost));
            let lower_bound = puzzle.costs().amount(problem.units_from(proved).max(floor));
            self.watcher.bounds(self.entry, cost, lower_bound);
        };
        let bounds = Bounds {
            cost: u64::MAX.into(),
            lower_bound: 0.into(),
            report: &report,
        };
        let clock = |time, nodes| {
            Clock::start(time, self.watcher)
                .with_node_limit(nodes)
                .reporting(&bounds)
        };
        let nodes = (self.shared.glance_nodes).min(options.node_limit.unwrap_or(u64::MAX) / 4);
        let whole = clock(options.time_limit, Some(nodes));

        let wants_path_first = problem.shape.cells() > 16 || options.within.is_some();
        let is_in_range = problem.manhattan() < u64::from(COST_CEILING / 2);
        // Free tiles make a search long at any distance.
        let may_be_short = problem.distance <= SHALLOW && problem.price_range().0 > 0;
        if (wants_path_first && is_in_range && may_be_short && nodes > 0)
            && let Some(path) = self.glance(&whole, stats)
        {
            assert_agree(puzzle, floor, &path);
            return Solution::Optimal(path);
        }
        let whole = whole.with_node_limit(None);
        stats.algorithm = "approximate";
        let mut improver = wants_path_first.then(|| Improver::new(puzzle));
        let mut outcome = improver.as_mut().map_or(Ok(()), |improver| {
            self.spend(improver, floor, FIRST_NODES, &whole)
        });
        let (time, nodes) =
            self.search_limits(improver.as_ref().map(|improver| &improver.path), floor);
        let search_clock = clock(time.saturating_sub(whole.elapsed()), nodes);
        let mut progress = Progress::default();
        if outcome.is_ok() && is_in_range {
            outcome = self.prove(
                improver.as_mut(),
                floor,
                &search_clock,
                &mut progress,
                stats,
            );
        }
        let beam_nodes = improver.as_ref().map_or(0, |improver| improver.nodes);
        stats.expanded += progress.expanded + beam_nodes;
        stats.generated += progress.generated + beam_nodes;
        let lower_bound = problem.units_from(progress.lower_bound.into()).max(floor);
        let is_enough = |path: &Path| self.bound_needed(path) <= lower_bound;

        let found = progress.path.as_ref().map(|moves| path_of(puzzle, moves));
        let mut paths = found
            .iter()
            .chain(improver.iter().map(|improver| &improver.path));
        let mut last = Ok(());
        let path = paths
            .find(|path| is_enough(path))
            .cloned()
            .unwrap_or_else(|| {
                stats.algorithm = "approximate";
                let mut improver = improver.unwrap_or_else(|| Improver::new(puzzle));
                if let Some(path) = found {
                    improver.offer(path);
                }
                let taken = whole.elapsed().saturating_sub(search_clock.paused());
                let clock = clock(options.time_limit.saturating_sub(taken), options.node_limit);
                last = self.finish(&mut improver, &is_enough, &clock);
                improver.path
            });
        assert_agree(puzzle, lower_bound, &path);
        let is_late = [outcome, last].contains(&Err(Stop::Time));
        let limit = match () {
            () if path.units() == lower_bound => return Solution::Optimal(path),
            () if is_enough(&path) => Limit::Within,
            () if [outcome, last].contains(&Err(Stop::Interrupted)) => Limit::Interrupted,
            () if options.node_limit.is_some() && !is_late && outcome != Err(Stop::Memory) => {
                Limit::Nodes
            }
            () if progress.lacked_memory => Limit::Memory,
            () => Limit::Time,
        };
        Solution::bounded(path, lower_bound, limit)
    }

    /// The cheapest path, if a search with no path to beat proves one within the clock's few nodes.
    fn glance(&self, clock: &Clock, stats: &mut Stats) -> Option<Path> {
        let mut progress = Progress::default();
        let outcome = self.search(clock, &mut progress, stats);
        (stats.expanded, stats.generated) = (progress.expanded, progress.generated);
        let is_proved = outcome.is_ok() && progress.worth_finding().is_none();
        (progress.path.filter(|_| is_proved)).map(|moves| path_of(self.puzzle, &moves))
    }

    /// The least lower bound that makes a path good enough.
    fn bound_needed(&self, path: &Path) -> u64 {
        let (cost, factor) = (path.units(), self.options.within.unwrap_or(1.0).max(1.0));
        let about = (cost as f64 / factor) as u64;
        (about..cost)
            .find(|&bound| cost as f64 / bound as f64 <= factor)
            .unwrap_or(cost)
    }

    /// How many of a path's moves make up so much of its cost.
    fn moves_in(path: &Path, units: u64) -> f64 {
        path.tiles().len() as f64 * units as f64 / path.units().max(1) as f64
    }

    fn is_hopeless(&self, path: &Path, floor: u64) -> bool {
        let (distance, needed) = (self.problem.distance, self.bound_needed(path));
        // Rows that must repeat do not depend on a time limit that is never reached.
        let time = if self.must_repeat() {
            Options::default().time_limit
        } else {
            self.options.time_limit
        };
        let gap = Self::moves_in(path, needed.saturating_sub(floor))
            - f64::from(time.as_secs().max(1).ilog2());
        let detours = Self::moves_in(path, needed) - distance as f64;
        self.problem.shape.cells() > 25
            && (gap > HOPELESS_GAP || distance > HOPELESS_DISTANCE && detours > HOPELESS_DETOURS)
    }

    /// Whether a path that is not proved the cheapest must still be the same on every run.
    fn must_repeat(&self) -> bool {
        self.options.node_limit.is_some() || self.options.within.is_some()
    }

    /// The time and the nodes that go into the proof. The rest of the time is for a good path.
    fn search_limits(&self, path: Option<&Path>, floor: u64) -> (Duration, Option<u64>) {
        let Options {
            time_limit,
            node_limit,
            ..
        } = *self.options;
        if !path.is_some_and(|path| self.is_hopeless(path, floor)) {
            let least = if self.problem.shape.cells() > 20 {
                LEAST_IMPROVING.min(time_limit / 3 * 2)
            } else {
                Duration::ZERO
            };
            (
                time_limit.saturating_sub((time_limit / 10).clamp(least, MOST_IMPROVING)),
                node_limit,
            )
        } else if self.must_repeat() {
            (
                time_limit / 2,
                Some(node_limit.unwrap_or(u64::MAX).min(MOST_HOPELESS_NODES)),
            )
        } else {
            ((time_limit / 20).min(MOST_HOPELESS_SEARCH), None)
        }
    }

    /// The nodes that beams are worth: a small part of what the proof looks to take. That about doubles
    /// with each move that the bound has to rise from its `floor`.
    fn beam_nodes(&self, path: &Path, floor: u64) -> u64 {
        let gap = self.bound_needed(path).saturating_sub(floor);
        // With a factor, any cheaper path lowers the bound that is needed. Without, only the cheapest helps.
        let unit: u64 = self.options.within.map_or(16, |_| 100);
        let nodes = (unit << (Self::moves_in(path, gap) as u32).min(32)).max(FEW_NODES / 4);
        nodes.min(self.options.node_limit.unwrap_or(u64::MAX) / 4) * u64::from(gap > 0)
    }

    fn spend(
        &self,
        improver: &mut Improver,
        floor: u64,
        most: u64,
        clock: &Clock,
    ) -> Result<(), Stop> {
        let worth = |path: &Path| self.beam_nodes(path, floor).min(most);
        clock.note_cost(improver.path.units());
        self.with_fixed_memory(clock, |bytes| improver.spend(worth, bytes, clock))
    }

    /// Raises the lower bound until the path in hand is good enough, or finds the cheapest path.
    fn prove(
        &self,
        improver: Option<&mut Improver>,
        floor: u64,
        clock: &Clock,
        progress: &mut Progress,
        stats: &mut Stats,
    ) -> Result<(), Stop> {
        // Among the cheapest paths, only the search's own is rid of needless free moves.
        let may_keep_path = self.problem.price_range().0 > 0 || self.options.within.is_some();
        let Some(improver) = improver.filter(|_| may_keep_path) else {
            return self.search(clock, progress, stats);
        };
        let mut search_below = |bound: u64, progress: &mut Progress| {
            if bound <= floor || progress.path.is_some() {
                return Ok(());
            }
            progress.cost = self.problem.least_cost_from(bound);
            self.search(clock, progress, stats)
        };
        // The last iteration of IDA* takes as long as all the others, and a cheapest path saves it.
        let is_deepening = algorithm_for(self.options, &self.problem) == Algorithm::DepthFirst;
        let path = &improver.path;
        let is_long = self.problem.shape.cells() > 16 && self.beam_nodes(path, floor) > FIRST_NODES;
        if (is_deepening || self.options.within.is_some())
            && is_long
            && !self.is_hopeless(path, floor)
        {
            let short = MOVES_SHORT * path.units() / path.tiles().len() as u64;
            search_below(self.bound_needed(path).saturating_sub(short), progress)?;
            if progress.path.is_none() {
                self.spend(improver, floor, MOST_NODES, clock)?;
            }
        }
        search_below(self.bound_needed(&improver.path), progress)
    }

    /// Searches for the cheapest path below `progress.cost`, until that is settled or a limit is reached.
    fn search(
        &self,
        clock: &Clock,
        progress: &mut Progress,
        stats: &mut Stats,
    ) -> Result<(), Stop> {
        let (shared, turns, no_class) = (self.shared, self.turns, GoalClass::default());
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
            free_tiles::solve(&self.problem, &shared.memory, clock, progress, search)
        };
        let algorithm = algorithm_for(self.options, &self.problem);
        let (at_first, nodes_at_first) = (progress.clone(), clock.nodes());
        // What earlier entries have left would change where the memory runs out, and so the path.
        let is_alone =
            turns.side_by_side == 1 && shared.memory.unused() == shared.memory.allowance();
        let mut outcome =
            turns.beside_others(&shared.cores, clock, || run(algorithm, is_alone, progress));
        if outcome == Err(Stop::Memory) && !is_alone {
            // From the beginning, so that the path is the one that a single thread finds.
            let earlier = std::mem::replace(progress, at_first);
            (progress.expanded, progress.generated) = (earlier.expanded, earlier.generated);
            clock.set_nodes(nodes_at_first);
            outcome = self.alone(clock, || run(algorithm, true, progress));
            if matches!(outcome, Err(Stop::Time | Stop::Interrupted)) {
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

    /// Where every path costs nothing: a short one, and always the same.
    fn short_path(&self) -> Path {
        let (start, goal) = (self.puzzle.start(), self.puzzle.goal());
        let by_moves = Puzzle::new(start.clone(), goal.clone(), Costs::unit(start.shape()));
        let mut improver = Improver::new(&by_moves);
        self.improve_briefly(&mut improver);
        path_of(
            self.puzzle,
            &improver.path.blank_moves(start).collect::<Vec<_>>(),
        )
    }

    /// Takes a few milliseconds, and so heeds no limit.
    fn improve_briefly(&self, improver: &mut Improver) {
        let (clock, worth) = (&Clock::unlimited(&()), |path: &Path| {
            FEW_NODES * path.units().min(1)
        });
        _ = self.with_fixed_memory(clock, |bytes| improver.spend(worth, bytes, clock));
    }

    /// Spends what is left of the limits on a cheaper path.
    fn finish(
        &self,
        improver: &mut Improver,
        is_enough: &dyn Fn(&Path) -> bool,
        clock: &Clock,
    ) -> Result<(), Stop> {
        if self.watcher.is_interrupted() {
            self.improve_briefly(improver);
            return Err(Stop::Interrupted);
        }
        clock.note_cost(improver.path.units());
        let fits_the_clock = clock.has_node_limit() || self.options.within.is_none();
        let mut finish = |bytes| improver.finish(is_enough, fits_the_clock, bytes, clock);
        if self.must_repeat() {
            return self.with_fixed_memory(clock, finish);
        }
        let Shared { memory, cores, .. } = self.shared;
        self.turns.beside_others(cores, clock, || {
            // Other entries may still be searching, and must not be left with nothing.
            let bytes = (memory.unused() / self.turns.side_by_side).min(IMPROVING_MEMORY);
            let _lease = memory.lease(bytes)?;
            finish(bytes)
        })
    }

    /// Gives `work` the same number of bytes whatever other entries hold.
    fn with_fixed_memory(
        &self,
        clock: &Clock,
        mut work: impl FnMut(usize) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Shared { memory, cores, .. } = self.shared;
        let bytes = (memory.allowance() / 4).min(FIXED_IMPROVING_MEMORY);
        let mut leased = || {
            let _lease = memory.lease(bytes)?;
            work(bytes)
        };
        match self.turns.beside_others(cores, clock, &mut leased) {
            Err(Stop::Memory) => self.alone(clock, leased),
            outcome => outcome,
        }
    }
}
