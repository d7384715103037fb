//! The databases of a best-first search toward each end, and one search with them.

use std::time::Instant;

use tiles::Tile;

use super::databases::Stages;
use crate::best_first::{Method, Portfolio};
use crate::heuristic::{Group, Heuristic};
use crate::pdb::{Interactions, groups_with_walls};
use crate::problem::{Problem, blank_of};
use crate::resources::Stop;
use crate::space::Cells;

pub const GOAL: usize = 0;
pub const START: usize = 1;
/// By end, the A* that leads there.
const TOWARD: [Method; 2] = [Method::Forward, Method::Backward];
/// A* takes the higher of so many partitions' estimates.
pub const PAIR: usize = 2;

/// By end, what one stage leaves to the next.
pub struct Ends {
    /// Of the groups toward the goal that the class shares, or 0.
    pub class_size: usize,
    /// The search that the larger databases are for.
    pub method: Method,
    /// The size of the groups.
    sizes: [usize; 2],
    partitions: [Vec<Vec<Group>>; 2],
}

/// One partition with no groups, which gives the priced Manhattan distance.
fn without_databases() -> Vec<Vec<Group>> {
    vec![Vec::new()]
}

fn board_at(problem: &Problem, end: usize) -> &[Tile] {
    [&problem.goal, &problem.start][end]
}

impl Ends {
    pub fn new(class_size: usize, method: Method) -> Self {
        Self {
            class_size,
            method,
            sizes: [0; 2],
            partitions: [GOAL, START].map(|_| without_databases()),
        }
    }

    /// Whether the class's databases take the place of groups of this size.
    pub fn is_shared(&self, end: usize, size: usize) -> bool {
        end == GOAL && (1..=self.class_size).contains(&size)
    }

    fn heuristics<'a>(&'a self, problem: &'a Problem) -> [Vec<Heuristic<'a>>; 2] {
        [GOAL, START].map(|end| {
            let target = board_at(problem, end);
            (self.partitions[end].iter())
                .map(|groups| Heuristic::new(problem.shape, target, &problem.prices, groups))
                .collect()
        })
    }
}

impl<'t, C: Cells> Stages<'t, C> {
    /// Leaves an end with at least so many partitions, in groups of this size, or with the class's.
    pub(super) fn partition_by_estimate(
        &mut self,
        ends: &mut Ends,
        end: usize,
        count: usize,
        size: usize,
    ) -> Result<(), Stop> {
        let is_shared = ends.is_shared(end, size);
        let (count, size) = if is_shared {
            (PAIR, ends.class_size)
        } else {
            (count, size)
        };
        if size == 0 || ends.sizes[end] == size && ends.partitions[end].len() >= count {
            return Ok(());
        }
        // The old ones make room. Should the new ones not fit, a later stage can still search toward this end.
        (ends.sizes[end], ends.partitions[end]) = (0, without_databases());
        let [target, origin] = [end, 1 - end].map(|end| board_at(self.task.problem, end));
        let groups = if is_shared {
            self.share(&self.plan_partitions(count, size, target, None))?
        } else {
            self.build(&self.plan_partitions(count, size, target, Some(origin)))?
        };
        ends.partitions[end] = groups.chunks(groups.len() / count).map(Vec::from).collect();
        ends.sizes[end] = size;
        Ok(())
    }

    /// Runs A* toward an end for so many nodes. Unless that solves the problem, the end gets a new second
    /// partition for the boards that were expanded, which are those where the first is weak.
    pub(super) fn partition_by_measuring(
        &mut self,
        ends: &mut Ends,
        end: usize,
        nodes: u64,
    ) -> Result<(), Stop> {
        let (task, mut boards) = (self.task, Vec::new());
        ends.partitions[end].truncate(1);
        self.note_databases("astar", &ends.partitions[end][0], 1);
        let ([to_goal, to_start], method) = (ends.heuristics(task.problem), TOWARD[end]);
        match self.portfolio([&to_goal, &to_start]).sample::<C>(
            method,
            nodes,
            &mut boards,
            self.progress,
        ) {
            Err(Stop::Budget) => {}
            outcome => return outcome,
        }
        let shape = task.problem.shape;
        let target = board_at(task.problem, end);
        let started = Instant::now();
        let tiles = self.candidates(target, None);
        let interactions = Interactions::measured(
            shape,
            target,
            &tiles,
            &boards,
            &task.shared.store,
            &task.shared.cores,
            task.clock,
        )?;
        self.stats.table_time += started.elapsed();
        let groups = self.build(&self.plan_by(&tiles, interactions, 1, ends.sizes[end], target))?;
        ends.partitions[end].push(groups);
        Ok(())
    }

    /// Lets groups with walls take the place of one of an end's partitions, if A* then proves more in so many nodes.
    /// Alone they are often weak, since a wall's detour that only one group sees counts only for its share.
    pub(super) fn try_walls(
        &mut self,
        ends: &mut Ends,
        end: usize,
        size: usize,
        nodes: u64,
    ) -> Result<(), Stop> {
        let [target, origin] = [end, 1 - end].map(|end| board_at(self.task.problem, end));
        let (shape, tiles) = (
            self.task.problem.shape,
            self.candidates(target, Some(origin)),
        );
        let groups = groups_with_walls(
            shape,
            blank_of(target),
            tiles,
            self.dear_tiles(),
            (size, C::GROUPS),
        );
        let walled = self.build(&groups)?;
        let mut choices = vec![ends.partitions[end].clone(); 1 + ends.partitions[end].len()];
        for (place, choice) in choices[1..].iter_mut().enumerate() {
            choice[place].clone_from(&walled);
        }
        let mut best = (0, Vec::new());
        for choice in choices {
            ends.partitions[end] = choice;
            let Some(bound) = self.bound_after(ends, end, nodes)? else {
                return Ok(());
            };
            if bound > best.0 || best.1.is_empty() {
                best = (bound, ends.partitions[end].clone());
            }
        }
        ends.partitions[end] = best.1;
        Ok(())
    }

    /// What A* toward an end proves by itself in so many nodes, unless it solves the problem.
    fn bound_after(
        &mut self,
        ends: &mut Ends,
        end: usize,
        nodes: u64,
    ) -> Result<Option<u32>, Stop> {
        let known = std::mem::take(&mut self.progress.lower_bound);
        let outcome = self.run_portfolio(ends, &[TOWARD[end]], 0, nodes);
        let bound = self.progress.lower_bound;
        self.progress.raise_lower_bound(known);
        match outcome {
            Err(Stop::Budget) if self.progress.worth_finding().is_some() => Ok(Some(bound)),
            Ok(()) | Err(Stop::Budget) => Ok(None),
            Err(stop) => Err(stop),
        }
    }

    /// See [`Portfolio::run`]. The method that it chooses becomes the one in `ends`.
    pub(super) fn run_portfolio(
        &mut self,
        ends: &mut Ends,
        methods: &[Method],
        trial: u64,
        budget: u64,
    ) -> Result<(), Stop> {
        let [to_goal, to_start] = ends.heuristics(self.task.problem);
        let (method, outcome) =
            self.portfolio([&to_goal, &to_start])
                .run::<C>(methods, trial, budget, self.progress);
        if methods.len() > 1 {
            ends.method = method;
        }
        let (algorithm, partitions) = match method {
            Method::Forward => ("astar", &ends.partitions[GOAL][..]),
            Method::Backward => ("astar", &ends.partitions[START][..]),
            Method::Bidirectional => ("bidirectional", &ends.partitions[GOAL][..1]),
        };
        self.note_databases(algorithm, &partitions[0], partitions.len());
        outcome
    }

    pub(super) fn portfolio<'a>(&self, heuristics: [&'a [Heuristic<'a>]; 2]) -> Portfolio<'a>
    where
        't: 'a,
    {
        Portfolio {
            problem: self.task.problem,
            heuristics,
            shared: self.task.shared,
            split_from: self.split_from,
            clock: self.task.clock,
        }
    }
}
