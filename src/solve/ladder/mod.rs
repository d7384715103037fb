//! Decides which tables a search gets. It starts with none, and climbs to larger ones each time the
//! search has cost about as much as they would, so an easy puzzle never waits for a large table.
//!
//! A rung is named for the size of its groups, and 0 has no tables.

mod best_first;
mod depth_first;

use std::marker::PhantomData;
use std::sync::OnceLock;
use std::time::Instant;

use super::problem::{Findings, Problem, blank_of, cell_of};
use super::resources::{Clock, Stop};
use super::space::{Cells, Group, Nibbles, Quintets, Wide};
use super::tables::{self, Candidate, MAX_GROUP, Pattern};
use super::{Algorithm, Family, Solver, Stats};
use crate::puzzle::{BLANK, Tile};

pub use depth_first::{Prunings, Rung};

const SMALLEST_GROUP: usize = 4;

/// One puzzle's climb.
pub struct Climb<'a> {
    pub solver: &'a Solver,
    pub problem: &'a Problem,
    pub family: &'a Family,
    pub clock: &'a Clock<'a>,
    /// Whether no other entry is using memory, so that waiting would not help.
    pub is_alone: bool,
}

/// A table to get, and the tiles that it is for.
struct Plan {
    unit: u32,
    pattern: Pattern,
}

/// A climb, for one way to pack a board.
struct Ladder<'a, C> {
    climb: &'a Climb<'a>,
    findings: &'a mut Findings,
    stats: &'a mut Stats,
    cells: PhantomData<C>,
}

/// What to do on the ladder.
#[derive(Clone, Copy)]
pub enum Job {
    Search(Algorithm),
    /// Puts the tables that the family can share into the cache.
    Prepare(Algorithm),
}

impl Climb<'_> {
    pub fn run(&self, job: Job, findings: &mut Findings, stats: &mut Stats) -> Result<(), Stop> {
        let run = match self.problem.shape.cells() {
            ..=16 => Self::run_packed::<Nibbles>,
            17..=25 => Self::run_packed::<Quintets>,
            26..=64 => Self::run_packed::<Wide<64>>,
            65..=512 => Self::run_packed::<Wide<512>>,
            _ => Self::run_packed::<Wide<4096>>,
        };
        run(self, job, findings, stats)
    }

    fn run_packed<C: Cells>(
        &self,
        job: Job,
        findings: &mut Findings,
        stats: &mut Stats,
    ) -> Result<(), Stop> {
        let mut ladder = Ladder::<C> {
            climb: self,
            findings,
            stats,
            cells: PhantomData,
        };
        match job {
            Job::Search(Algorithm::DepthFirst) => ladder.search_depth_first(),
            Job::Search(Algorithm::Dijkstra) => ladder.search_uninformed(),
            Job::Search(algorithm) => ladder.search_best_first(algorithm != Algorithm::AStar),
            Job::Prepare(Algorithm::DepthFirst) => ladder.prepare_depth_first(),
            Job::Prepare(_) => {
                ladder.prepare(ladder.plan(ladder.shared_rung(), &self.problem.goal, None))
            }
        }
    }
}

impl<C: Cells> Ladder<'_, C> {
    fn prepare(&mut self, mut plans: Vec<Plan>) -> Result<(), Stop> {
        let store = &self.climb.solver.store;
        plans.retain(|plan| store.cache_for(&plan.pattern).is_some());
        self.share(plans).map(drop)
    }

    /// Interchangeable tiles have no home of their own, and so no place in a table.
    fn has_a_home(&self, tile: Tile) -> bool {
        tile != BLANK && Some(tile) != self.climb.problem.interchangeable
    }

    fn group_sizes(&self, rung: usize) -> Vec<usize> {
        let tiles = self
            .climb
            .problem
            .goal
            .iter()
            .filter(|&&tile| self.has_a_home(tile))
            .count();
        tables::group_sizes(tiles, rung, C::GROUPS)
    }

    fn all_rungs(&self) -> Vec<usize> {
        let largest = match self.climb.problem.shape.cells() {
            // Half of a table for all the tiles could never be reached.
            cells @ ..=16 => MAX_GROUP.min(cells - 2),
            17..=20 => 7,
            21..=25 => 6,
            _ => 0,
        };
        let is_new = |&rung: &usize| {
            let first = self.group_sizes(rung).first().copied();
            first.is_some_and(|first| first == rung || rung == SMALLEST_GROUP)
        };
        [0].into_iter()
            .chain((SMALLEST_GROUP..=largest).filter(is_new))
            .collect()
    }

    /// Whether a rung leaves room for a search beside `bytes`, given the sizes of its tables.
    fn fits(&self, rung: usize, bytes: impl Fn(&[usize]) -> usize) -> bool {
        let (shape, sizes) = (self.climb.problem.shape, self.group_sizes(rung));
        let tables: Vec<_> = sizes
            .iter()
            .map(|&size| tables::table_bytes(shape, size))
            .collect();
        let room = self.climb.solver.memory.allowance() / 4 * 3;
        rung == 0 || bytes(&tables) + tables::index_bytes(shape, rung) <= room
    }

    /// The rungs that fit with so many sets of tables.
    fn rungs(&self, sets: usize) -> Vec<usize> {
        let mut rungs = self.all_rungs();
        rungs.retain(|&rung| self.fits(rung, |tables| sets * tables.iter().sum::<usize>()));
        rungs
    }

    /// What a rung's tables toward one target take to build, counted in best-first expansions so
    /// that results repeat.
    fn build_cost(&self, rung: usize) -> u64 {
        self.group_sizes(rung)
            .iter()
            .map(|&size| tables::build_cost(self.climb.problem.shape, size))
            .sum()
    }

    /// Tables toward `target`, suited to `origin` or, with none, to any start.
    fn plan(&self, rung: usize, target: &[Tile], origin: Option<&[Tile]>) -> Vec<Plan> {
        let (Problem { shape, prices, .. }, sizes) = (self.climb.problem, self.group_sizes(rung));
        if sizes.is_empty() {
            return Vec::new();
        }
        let candidate = |(home, &tile): (usize, &Tile)| Candidate {
            home,
            origin: origin.map(|origin| cell_of(origin, tile)),
            price: prices[usize::from(tile)],
        };
        let tiles: Vec<_> = target
            .iter()
            .enumerate()
            .filter(|&(_, &tile)| self.has_a_home(tile))
            .map(candidate)
            .collect();
        let plan = |group: Vec<Candidate>| {
            let (homes, prices): (Vec<_>, Vec<_>) =
                group.iter().map(|tile| (tile.home, tile.price)).unzip();
            let (pattern, unit) = Pattern::new(*shape, homes, blank_of(target), &prices);
            Plan { unit, pattern }
        };
        tables::choose_groups(*shape, blank_of(target), &tiles, &sizes)
            .into_iter()
            .map(plan)
            .collect()
    }

    /// Builds tables for this puzzle alone.
    fn build(&mut self, plans: Vec<Plan>) -> Result<Vec<Group>, Stop> {
        let (Climb { solver, clock, .. }, started) = (self.climb, Instant::now());
        let tables: Vec<_> = plans.iter().map(|_| OnceLock::new()).collect();
        solver.cores.for_each(plans.len(), |number| {
            tables[number].get_or_init(|| solver.store.build(&plans[number].pattern, clock));
        });
        self.stats.table_time += started.elapsed();
        let tables = tables.into_iter().filter_map(OnceLock::into_inner);
        plans
            .into_iter()
            .zip(tables)
            .map(|(Plan { unit, .. }, table)| {
                Ok(Group {
                    unit,
                    table: table?,
                })
            })
            .collect()
    }

    /// Gets tables that the family shares. Unless the puzzle is its only member, that is off its clock.
    fn share(&mut self, plans: Vec<Plan>) -> Result<Vec<Group>, Stop> {
        let (
            &Climb {
                solver,
                family,
                clock,
                ..
            },
            started,
        ) = (self.climb, Instant::now());
        let get_all = |clock: &Clock| {
            for plan in &plans {
                family.uses(&plan.pattern);
            }
            let missing: Vec<_> = plans
                .iter()
                .filter(|plan| solver.store.is_kept(&plan.pattern) != Some(true))
                .collect();
            // Entries that need the same tables at once each build some, and only then wait for the rest.
            solver.cores.for_each(missing.len(), |number| {
                if solver.store.is_kept(&missing[number].pattern).is_some() {
                    drop(solver.store.share(&missing[number].pattern, clock));
                }
            });
            let group = |Plan { unit, pattern }| {
                Ok(Group {
                    unit,
                    table: solver.store.share(&pattern, clock)?,
                })
            };
            plans.into_iter().map(group).collect()
        };
        let groups = if family.scrambles().len() > 1 {
            clock.pause(|| get_all(&Clock::unlimited(clock.watcher)))
        } else {
            get_all(clock)
        };
        self.stats.table_time += started.elapsed();
        groups
    }

    fn note_tables(&mut self, algorithm: &'static str, groups: &[Group]) {
        let sizes: Vec<_> = groups
            .iter()
            .map(|group| group.table.homes().len().to_string())
            .collect();
        (self.stats.algorithm, self.stats.tables) = (algorithm, sizes.join("-"));
    }
}
