//! Chooses among BAE* and A* from each end, and runs the choice.
//!
//! BAE* averages its two heuristics. Where one is far better than the other, as skewed prices often
//! make it, A* with the better one needs far fewer nodes. A short trial of each shows which.

use tiles::Tile;

use super::estimates::Estimates;
use super::search::Search;
use crate::heuristic::Heuristic;
use crate::problem::{Problem, Progress};
use crate::resources::{Clock, Stop};
use crate::space::Cells;
use crate::stages::Shared;

/// Once the sides have met the end is usually near, so the budget stretches so many times.
const PATIENCE_WITH_A_PATH: u64 = 4;
const BOARDS_IN_A_SAMPLE: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A* from the start.
    Forward,
    /// A* from the goal.
    Backward,
    /// BAE*.
    Bidirectional,
}

impl Method {
    pub const ALL: [Self; 3] = [Self::Bidirectional, Self::Forward, Self::Backward];
}

pub struct Portfolio<'a> {
    pub problem: &'a Problem,
    /// Toward the goal, and toward the start. A* takes the higher of two, and BAE* the first.
    pub heuristics: [&'a [Heuristic<'a>]; 2],
    pub shared: &'a Shared,
    /// Once [`Progress::expanded`] reaches this, a search is split among threads.
    pub split_from: u64,
    pub clock: &'a Clock<'a>,
}

impl<'a> Portfolio<'a> {
    /// Lowers `progress.cost` to the least cost, or stops after about `budget` expansions.
    ///
    /// Each of `methods` first gets a `trial` of so many nodes. The one that finishes, or else the one with
    /// the highest bound, goes on alone, and is returned.
    pub fn run<C: Cells>(
        &self,
        methods: &[Method],
        trial: u64,
        budget: u64,
        progress: &mut Progress,
    ) -> (Method, Result<(), Stop>) {
        let (first, cost_before) = (progress.expanded, progress.cost);
        let mut best: Option<(Method, Search<C>)> = None;
        for &method in methods {
            let mut search = match self.start(method) {
                Ok(search) => search,
                Err(stop) => return (method, Err(stop)),
            };
            match search.run(trial, self.clock, progress) {
                Err(Stop::Budget) => {}
                outcome => return (method, outcome),
            }
            if best
                .as_ref()
                .is_none_or(|(_, best)| search.bound() > best.bound())
            {
                best = Some((method, search));
            }
        }
        let (method, mut search) = best.expect("there is a method");
        let mut outcome = search.run(
            budget.saturating_sub(progress.expanded - first),
            self.clock,
            progress,
        );
        if outcome == Err(Stop::Budget) && progress.cost < cost_before {
            outcome = search.run(
                (PATIENCE_WITH_A_PATH - 1).saturating_mul(budget),
                self.clock,
                progress,
            );
        }
        (method, outcome)
    }

    /// Runs one method, and collects some of the boards from the second half of the budget.
    pub fn sample<C: Cells>(
        &self,
        method: Method,
        budget: u64,
        boards: &mut Vec<Vec<Tile>>,
        progress: &mut Progress,
    ) -> Result<(), Stop> {
        let (mut search, mut nodes) = (self.start::<C>(method)?, budget / 2);
        while search.expanded < budget {
            match search.run(nodes.max(1), self.clock, progress) {
                Err(Stop::Budget) => boards.extend(search.latest()),
                outcome => return outcome,
            }
            nodes = budget / 2 / BOARDS_IN_A_SAMPLE;
        }
        Err(Stop::Budget)
    }

    fn start<C: Cells>(&self, method: Method) -> Result<Search<'a, C>, Stop> {
        let [to_goal, to_start] = self.heuristics;
        let estimates = match method {
            Method::Forward => Estimates::OneWay(to_goal),
            Method::Backward => Estimates::OneWay(to_start),
            Method::Bidirectional => Estimates::BothWays([&to_goal[0], &to_start[0]]),
        };
        Search::new(
            self.problem,
            method == Method::Backward,
            estimates,
            self.shared,
            self.split_from,
        )
    }
}
