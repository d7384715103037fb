//! The databases of a best-first search toward each end, and one race with them.

use std::time::Instant;

use super::databases::Stages;
use crate::puzzle::Tile;
use crate::solve::best_first::{Course, Race};
use crate::solve::heuristic::{Group, Heuristic};
use crate::solve::pdb::Bonds;
use crate::solve::problem::Problem;
use crate::solve::resources::Stop;
use crate::solve::space::Cells;

pub const GOAL: usize = 0;
pub const START: usize = 1;

/// By end, what one stage leaves to the next.
#[derive(Default)]
pub struct Ends {
    /// The size of the groups.
    sizes: [usize; 2],
    partitions: [Vec<Vec<Group>>; 2],
}

fn board_at(problem: &Problem, end: usize) -> &[Tile] {
    [&problem.goal, &problem.start][end]
}

impl Ends {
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
    /// Leaves each wanted end with one partition, in groups of this size. Up to `class_size`, the one
    /// toward the goal is the class's.
    pub(super) fn partition_by_estimate(
        &mut self,
        ends: &mut Ends,
        wanted: &[usize],
        size: usize,
        class_size: usize,
    ) -> Result<(), Stop> {
        for &end in wanted {
            ends.partitions[end].truncate(usize::from(ends.sizes[end] == size));
            ends.sizes[end] = size;
        }
        let (problem, mut plans, mut counts) = (self.task.problem, Vec::new(), Vec::new());
        for &end in wanted {
            if !ends.partitions[end].is_empty() {
                continue;
            }
            let (target, origin) = (board_at(problem, end), board_at(problem, 1 - end));
            if end == GOAL && (1..=class_size).contains(&size) {
                ends.partitions[end].push(self.share(self.plan(size, target, None))?);
            } else {
                let own = self.plan(size, target, Some(origin));
                counts.push((end, own.len()));
                plans.extend(own);
            }
        }
        // Both ends at once, for the sake of idle cores.
        let mut groups = self.build(plans)?.into_iter();
        for (end, count) in counts {
            ends.partitions[end].push(groups.by_ref().take(count).collect());
        }
        Ok(())
    }

    /// Runs A* toward an end for so many nodes. Unless that solves the problem, the end gets a second
    /// partition for the boards that were expanded, which are those where the first is weak.
    pub(super) fn partition_by_trial(
        &mut self,
        ends: &mut Ends,
        end: usize,
        nodes: u64,
    ) -> Result<(), Stop> {
        let (task, mut boards) = (self.task, Vec::new());
        self.note_databases("astar", &ends.partitions[end][0], 1);
        let ([to_goal, to_start], course) = (
            ends.heuristics(task.problem),
            [Course::Forward, Course::Backward][end],
        );
        match (self.race([&to_goal, &to_start])).sample::<C>(
            course,
            nodes,
            &mut boards,
            self.progress,
        ) {
            Err(Stop::Budget) => {}
            outcome => return outcome,
        }
        let (shape, target, started) = (
            task.problem.shape,
            board_at(task.problem, end),
            Instant::now(),
        );
        let tiles = self.candidates(target, None);
        let bonds = Bonds::measured(
            shape,
            target,
            &tiles,
            &boards,
            &task.shared.store,
            task.clock,
        )?;
        self.stats.table_time += started.elapsed();
        let groups = self.build(self.plan_by(&tiles, &bonds, ends.sizes[end], target))?;
        ends.partitions[end].push(groups);
        Ok(())
    }

    /// See [`Race::run`].
    pub(super) fn run_race(
        &mut self,
        ends: &Ends,
        courses: &mut [Course],
        heat: u64,
        budget: u64,
    ) -> Result<(), Stop> {
        let [to_goal, to_start] = ends.heuristics(self.task.problem);
        let outcome =
            (self.race([&to_goal, &to_start])).run::<C>(courses, heat, budget, self.progress);
        let (algorithm, partitions) = match courses[0] {
            Course::Forward => ("astar", &ends.partitions[GOAL][..]),
            Course::Backward => ("astar", &ends.partitions[START][..]),
            Course::BothWays => ("bidirectional", &ends.partitions[GOAL][..1]),
        };
        self.note_databases(algorithm, &partitions[0], partitions.len());
        outcome
    }

    pub(super) fn race<'a>(&self, heuristics: [&'a [Heuristic<'a>]; 2]) -> Race<'a>
    where
        't: 'a,
    {
        Race {
            problem: self.task.problem,
            heuristics,
            memory: &self.task.shared.memory,
            clock: self.task.clock,
        }
    }
}
