//! Runs a search, and beside BAE* also A* from each end.
//!
//! BAE* averages its two heuristics. Where one is far better than the other, as skewed prices often
//! make it, A* with the better one needs far fewer nodes. So each A* gets a small share of the nodes, and
//! most of them while it raises the bound much faster than BAE* did. All share one path and one bound.

use std::sync::Arc;

use super::search::Search;
use crate::solve::heuristic::Heuristic;
use crate::solve::problem::{Problem, Progress};
use crate::solve::resources::{Clock, Memory, Stop};
use crate::solve::space::Cells;

/// Tests take smaller ones, so that the rivals also run on boards that a plain search can check.
const SMALLEST_SLICE: u64 = if cfg!(test) { 1 } else { 500 };
/// A rival gets at least one node for so many of the main search's.
const MOST_BEHIND: u64 = 40;
/// The same where prices are [`SKEWED`] times apart. A bound can then stall for long, and jump.
const MOST_BEHIND_IF_SKEWED: u64 = 4;
const SKEWED: u32 = 1000;
/// It leads if the main search, with so many times its nodes, had a lower bound.
const LEAD: u64 = 2;
/// It then gets up to so many nodes for one of the main search's.
const MOST_AHEAD: u64 = 4;
/// Once the sides have met the end is usually near, so the budget stretches so many times.
const PATIENCE_WITH_A_PATH: u64 = 4;

pub struct Race<'a> {
    pub problem: &'a Problem,
    /// Toward the goal and, for a search from both ends, toward the start.
    pub heuristics: &'a [Heuristic<'a>],
    /// Whether A* from each end runs too. That needs both heuristics.
    pub has_rivals: bool,
    pub memory: &'a Arc<Memory>,
    pub clock: &'a Clock<'a>,
}

impl Race<'_> {
    /// Lowers `progress.cost` to the least cost, or stops after about `budget` expansions.
    pub fn run<C: Cells>(&self, budget: u64, progress: &mut Progress) -> Result<(), Stop> {
        let problems = [self.problem, &self.problem.reversed()];
        let mut main = Search::<C>::new(self.problem, self.heuristics, self.memory)?;
        let mut rivals: [Option<Search<C>>; 2] = [None, None];
        // The main search's nodes, and its bound after them.
        let mut history = Vec::new();
        let (prices, highest) = (&self.problem.prices, self.problem.price_range().1);
        let is_skewed = prices
            .iter()
            .any(|price| (1..=highest / SKEWED).contains(price));
        let most_behind = if is_skewed {
            MOST_BEHIND_IF_SKEWED
        } else {
            MOST_BEHIND
        };
        let (first, cost_before) = (progress.expanded, progress.cost);
        let slice = |search: &Search<C>| (search.expanded / 8).max(SMALLEST_SLICE);
        loop {
            let patience = if progress.cost < cost_before {
                PATIENCE_WITH_A_PATH
            } else {
                1
            };
            if progress.expanded - first >= budget.saturating_mul(patience) {
                return Err(Stop::Budget);
            }
            let due = |&end: &usize| {
                self.has_rivals && is_due(rivals[end].as_ref(), &history, most_behind)
            };
            let outcome = if let Some(end) = (0..2).find(due) {
                let rival = match &mut rivals[end] {
                    Some(rival) => rival,
                    none => none.insert(Search::new(
                        problems[end],
                        &self.heuristics[end..=end],
                        self.memory,
                    )?),
                };
                progress.reverse_if(end == 1);
                let outcome = rival.run(slice(rival), self.clock, progress);
                progress.reverse_if(end == 1);
                outcome
            } else {
                let outcome = main.run(slice(&main), self.clock, progress);
                history.push((main.expanded, main.bound()));
                outcome
            };
            if outcome != Err(Stop::Budget) {
                return outcome;
            }
        }
    }
}

fn is_due<C: Cells>(rival: Option<&Search<C>>, history: &[(u64, u32)], most_behind: u64) -> bool {
    let Some(&latest @ (main_nodes, _)) = history.last() else {
        return false;
    };
    let Some(rival) = rival else {
        return SMALLEST_SLICE * MOST_BEHIND < main_nodes;
    };
    let (_, bound_to_beat) = *(history
        .iter()
        .find(|&&(nodes, _)| nodes >= LEAD * rival.expanded))
    .unwrap_or(&latest);
    rival.expanded * most_behind < main_nodes
        || rival.bound() > bound_to_beat && rival.expanded < MOST_AHEAD * main_nodes
}
