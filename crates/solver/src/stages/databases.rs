//! Plans the pattern databases of a stage, and builds or shares them.

use std::marker::PhantomData;
use std::sync::OnceLock;
use std::time::Instant;

use tiles::{BLANK, Tile};

use super::task::Task;
use crate::Stats;
use crate::heuristic::Group;
use crate::pdb::{self, Candidate, Interactions, MAX_GROUP, Pattern, Spec};
use crate::problem::{Progress, blank_of, cell_of};
use crate::resources::{Clock, Stop};
use crate::space::Cells;

pub const SMALLEST_GROUP: usize = 4;

/// A task's way through its stages, for one way to pack a board.
pub struct Stages<'a, C> {
    pub task: &'a Task<'a>,
    pub progress: &'a mut Progress,
    pub stats: &'a mut Stats,
    /// The count of expanded nodes at which its best-first searches begin to be split among threads.
    pub split_from: u64,
    pub cells: PhantomData<C>,
}

impl<C: Cells> Stages<'_, C> {
    pub fn prepare(&mut self, mut specs: Vec<Spec>) -> Result<(), Stop> {
        let store = &self.task.shared.store;
        specs.retain(|plan| store.cache_for(&plan.pattern).is_some());
        self.share(&specs).map(drop)
    }

    /// Interchangeable tiles have no home of their own, and so no place in a database.
    fn has_a_home(&self, tile: Tile) -> bool {
        tile != BLANK && Some(tile) != self.task.problem.interchangeable
    }

    pub fn group_sizes(&self, size: usize) -> Vec<usize> {
        let tiles = self
            .task
            .problem
            .goal
            .iter()
            .filter(|&&tile| self.has_a_home(tile))
            .count();
        pdb::group_sizes(tiles, size, C::GROUPS)
    }

    pub fn all_sizes(&self) -> Vec<usize> {
        let largest = match self.task.problem.shape.cells() {
            // Half of a database for all the tiles could never be reached.
            cells @ ..=16 => MAX_GROUP.min(cells - 2),
            17..=20 => 7,
            21..=25 => 6,
            _ => 0,
        };
        let is_new = |&size: &usize| {
            let first = self.group_sizes(size).first().copied();
            first.is_some_and(|first| first == size || size == SMALLEST_GROUP)
        };
        [0].into_iter()
            .chain((SMALLEST_GROUP..=largest).filter(is_new))
            .collect()
    }

    /// Whether a stage leaves room for a search beside `bytes`, given the sizes of its databases.
    pub fn fits(&self, size: usize, bytes: impl Fn(&[usize]) -> usize) -> bool {
        let (shape, sizes) = (self.task.problem.shape, self.group_sizes(size));
        let databases: Vec<_> = sizes
            .iter()
            .map(|&size| pdb::database_bytes(shape, size))
            .collect();
        let room = self.task.shared.memory.allowance() / 4 * 3;
        size == 0 || bytes(&databases) + pdb::index_bytes(shape, size) <= room
    }

    /// The stages that fit with so many sets of databases.
    pub fn sizes(&self, sets: usize) -> Vec<usize> {
        let mut sizes = self.all_sizes();
        sizes.retain(|&size| self.fits(size, |databases| sets * databases.iter().sum::<usize>()));
        sizes
    }

    /// What a stage's databases toward one target take to build, counted in best-first expansions so
    /// that results repeat.
    pub fn build_cost(&self, size: usize) -> u64 {
        self.group_sizes(size)
            .iter()
            .map(|&size| pdb::build_cost(self.task.problem.shape, size))
            .sum()
    }

    /// So many partitions' databases toward `target`, one after another, suited to `origin` or, with none, to any start.
    pub fn plan_partitions(
        &self,
        count: usize,
        size: usize,
        target: &[Tile],
        origin: Option<&[Tile]>,
    ) -> Vec<Spec> {
        if self.group_sizes(size).is_empty() {
            return Vec::new();
        }
        let tiles = self.candidates(target, origin);
        let interactions =
            Interactions::estimated(self.task.problem.shape, blank_of(target), &tiles);
        self.plan_by(&tiles, interactions, count, size, target)
    }

    /// Databases toward `target` for the groups with the strongest interactions.
    pub fn plan_by(
        &self,
        tiles: &[Candidate],
        interactions: Interactions,
        count: usize,
        size: usize,
        target: &[Tile],
    ) -> Vec<Spec> {
        let plan = |group: Vec<Candidate>| {
            let (homes, prices): (_, Vec<_>) =
                group.iter().map(|tile| (tile.home, tile.price)).unzip();
            let pattern = Pattern::new(self.task.problem.shape, homes, blank_of(target), &prices);
            Spec { pattern, prices }
        };
        pdb::partitions(tiles, interactions, &self.group_sizes(size))
            .take(count)
            .flatten()
            .map(plan)
            .collect()
    }

    /// The tiles that have homes, in the order of those.
    pub fn candidates(&self, target: &[Tile], origin: Option<&[Tile]>) -> Vec<Candidate> {
        let candidate = |(home, &tile): (usize, &Tile)| Candidate {
            home,
            origin: origin.map(|origin| cell_of(origin, tile)),
            price: self.task.problem.prices[usize::from(tile)],
        };
        (target.iter().enumerate())
            .filter(|&(_, &tile)| self.has_a_home(tile))
            .map(candidate)
            .collect()
    }

    /// Builds databases for this puzzle alone.
    pub fn build(&mut self, specs: &[Spec]) -> Result<Vec<Group>, Stop> {
        let (Task { shared, clock, .. }, started) = (self.task, Instant::now());
        let databases: Vec<_> = specs.iter().map(|_| OnceLock::new()).collect();
        // Two partitions may have a group in common.
        let database = |number: usize| {
            let pattern = &specs[number].pattern;
            let first = specs.iter().position(|plan| plan.pattern == *pattern);
            databases[first.unwrap_or(number)].get_or_init(|| shared.store.build(pattern, clock))
        };
        shared
            .cores
            .for_each(specs.len(), |number| _ = database(number));
        self.stats.table_time += started.elapsed();
        let group = |(number, spec): (usize, &Spec)| {
            Ok(Group::new(database(number).clone()?, &spec.prices))
        };
        specs.iter().enumerate().map(group).collect()
    }

    /// Gets databases that the class shares. Unless the puzzle is its only member, that is off its clock.
    pub fn share(&mut self, specs: &[Spec]) -> Result<Vec<Group>, Stop> {
        let &Task {
            shared,
            class,
            clock,
            ..
        } = self.task;
        let started = Instant::now();
        let get_all = |clock: &Clock| {
            for plan in specs {
                class.uses(&plan.pattern);
            }
            let missing: Vec<_> = specs
                .iter()
                .filter(|plan| shared.store.is_kept(&plan.pattern) != Some(true))
                .collect();
            // Entries that need the same databases at once each build some, and only then wait for the rest.
            shared.cores.for_each(missing.len(), |number| {
                if shared.store.is_kept(&missing[number].pattern).is_some() {
                    drop(shared.store.share(&missing[number].pattern, clock));
                }
            });
            let group = |spec: &Spec| {
                Ok(Group::new(
                    shared.store.share(&spec.pattern, clock)?,
                    &spec.prices,
                ))
            };
            specs.iter().map(group).collect()
        };
        let groups = if class.distances().len() > 1 {
            clock.pause(|| get_all(&clock.without_limits()))
        } else {
            get_all(clock)
        };
        self.stats.table_time += started.elapsed();
        groups
    }

    pub fn note_databases(&mut self, algorithm: &'static str, groups: &[Group], partitions: usize) {
        let sizes: Vec<_> = groups
            .iter()
            .map(|group| group.database.homes().len().to_string())
            .collect();
        (self.stats.algorithm, self.stats.tables) = (algorithm, sizes.join("-"));
        if partitions > 1 {
            self.stats.tables = format!("{} x{partitions}", self.stats.tables);
        }
    }
}
