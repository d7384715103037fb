//! Picks the packing for a board, and the stages for an algorithm.

use std::marker::PhantomData;

use super::databases::Stages;
use super::task::Task;
use crate::problem::Progress;
use crate::resources::Stop;
use crate::space::{Cells, Nibbles, Quintets, Wide};
use crate::{Algorithm, Stats};

#[derive(Clone, Copy)]
pub enum Job {
    Search(Algorithm),

    /// Puts the databases that the class can share into the cache.
    Prepare(Algorithm),
}

impl Task<'_> {
    pub fn run(&self, job: Job, progress: &mut Progress, stats: &mut Stats) -> Result<(), Stop> {
        let run = match self.problem.shape.cells() {
            ..=16 => Self::run_packed::<Nibbles>,
            17..=25 => Self::run_packed::<Quintets>,
            26..=64 => Self::run_packed::<Wide<32>>,
            65..=512 => Self::run_packed::<Wide<256>>,
            _ => Self::run_packed::<Wide<2048>>,
        };
        run(self, job, progress, stats)
    }

    fn run_packed<C: Cells>(
        &self,
        job: Job,
        progress: &mut Progress,
        stats: &mut Stats,
    ) -> Result<(), Stop> {
        let mut stages = Stages::<C> {
            task: self,
            split_from: progress.expanded.saturating_add(self.shared.split_after),
            progress,
            stats,
            cells: PhantomData,
        };
        match job {
            Job::Search(Algorithm::DepthFirst) => stages.search_depth_first(),
            Job::Search(Algorithm::Dijkstra) => stages.search_uninformed(),
            Job::Search(algorithm) => stages.search_best_first(algorithm),

            Job::Prepare(Algorithm::DepthFirst) => stages.prepare_depth_first(),
            Job::Prepare(_) => stages.prepare(stages.best_first_plan()),
        }
    }
}
