//! The climb of a depth-first search. With nearly equal prices its path does not depend on its
//! tables, so it takes whatever other entries or the cache make cheap.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::{Climb, Ladder, Plan};
use crate::puzzle::Shape;
use crate::solve::depth_first::{self, Pruning, Setup};
use crate::solve::problem::{Problem, blank_of};
use crate::solve::resources::{Stop, lock};
use crate::solve::space::{Cells, Estimator, Group};
use crate::solve::tables::{self, Pattern};

/// Depth-first nodes that take as long as one best-first expansion.
const NODES_AN_EXPANSION: u64 = 4;
/// Bytes of a cached table that are checked in the time of one node.
const BYTES_A_NODE: usize = 256;
/// A set is usually run more than once, so a table that will be cached pays sooner.
const EXPECTED_RUNS: u64 = 3;

/// By shape and range of prices.
pub type Prunings = Mutex<FxHashMap<(Shape, (u32, u32)), Arc<Pruning>>>;

impl<C: Cells> Ladder<'_, C> {
    pub(super) fn search_depth_first(&mut self) -> Result<(), Stop> {
        let (lowest, highest) = self.climb.problem.price_range();
        let prunes = lowest > 0 && highest <= 2 * lowest;
        let mut higher = self.depth_first_rungs().split_off(1);
        let (mut rung, mut groups, mut least_budget) = (0, Vec::new(), 1000);
        loop {
            let budgets: Vec<_> = higher
                .iter()
                .map(|&next| self.nodes_before(next, rung, prunes).max(least_budget))
                .collect();
            let budget = budgets.iter().copied().min().unwrap_or(u64::MAX);
            match self.deepen(rung, &groups, prunes, budget) {
                Err(Stop::Budget) => {}
                outcome => return outcome,
            }
            let chosen = budgets
                .iter()
                .rposition(|&other| other / 4 <= budget)
                .unwrap_or(0);
            let (goal, start) = (&self.climb.problem.goal, &self.climb.problem.start);
            let tables = if prunes {
                self.share(self.depth_first_plan(higher[chosen]))
            } else {
                self.build(self.plan(higher[chosen], goal, Some(start)))
            };
            match tables {
                Ok(tables) => {
                    (rung, groups, higher) = (higher[chosen], tables, higher.split_off(chosen + 1));
                }
                // Other entries may have given their memory back by the next try.
                Err(Stop::Memory) => least_budget = budget.saturating_mul(2),
                Err(stop) => return Err(stop),
            }
        }
    }

    fn has_bit_tables(&self) -> bool {
        self.climb.problem.price_range() == (1, 1)
    }

    pub(super) fn depth_first_rungs(&self) -> Vec<usize> {
        // A table of bits is filled as one of bytes.
        let most_at_once = |tables: &[usize]| match tables.iter().sum::<usize>() {
            bytes if self.has_bit_tables() => bytes / 8 + tables[0],
            bytes => bytes,
        };
        self.rungs(most_at_once)
    }

    /// Tables that suit any start.
    pub(super) fn depth_first_plan(&self, rung: usize) -> Vec<Plan> {
        let Problem { shape, goal, .. } = self.climb.problem;
        if !self.has_bit_tables() {
            return self.plan(rung, goal, None);
        }
        let blank = blank_of(goal);
        let patterns: Vec<_> = match tables::for_equal_prices(*shape, blank, rung) {
            Some(groups) => groups
                .into_iter()
                .map(|homes| Pattern::new(*shape, homes.clone(), blank, &vec![1; homes.len()]).0)
                .collect(),
            None => self
                .plan(rung, goal, None)
                .into_iter()
                .map(|plan| plan.pattern)
                .collect(),
        };
        patterns
            .into_iter()
            .map(|pattern| Plan {
                unit: 1,
                pattern: pattern.into_bits(),
            })
            .collect()
    }

    /// How many nodes to generate on one rung before the tables of the `next` pay.
    fn nodes_before(&self, next: usize, rung: usize, is_shared: bool) -> u64 {
        let &Climb {
            problem, family, ..
        } = self.climb;
        if !is_shared {
            return NODES_AN_EXPANSION * self.build_cost(next);
        }
        let cost: u64 = self
            .depth_first_plan(next)
            .iter()
            .map(|plan| self.nodes_to_get(plan))
            .sum();
        // The searches so far are a sample of those to come. While it is small, it counts for less.
        let ((searches, nodes), to_come) =
            (family.spent(rung), family.peers_to_come(problem.scramble));
        (cost.saturating_mul(searches + 8) / (to_come + 8))
            .saturating_sub(nodes)
            .min(cost)
    }

    fn nodes_to_get(&self, plan: &Plan) -> u64 {
        let (store, build) = (
            &self.climb.solver.store,
            NODES_AN_EXPANSION * plan.pattern.build_cost(),
        );
        match store.cache_for(&plan.pattern) {
            _ if store.is_kept(&plan.pattern) != Some(false) => 0,
            Some(cache) if cache.has(&plan.pattern) => (plan.pattern.bytes() / BYTES_A_NODE) as u64,
            Some(_) if self.climb.family.scrambles().len() > 1 => build / EXPECTED_RUNS,
            _ => build,
        }
    }

    fn deepen(
        &mut self,
        rung: usize,
        groups: &[Group],
        prunes: bool,
        budget: u64,
    ) -> Result<(), Stop> {
        let &Climb {
            solver,
            problem,
            family,
            clock,
            ..
        } = self.climb;
        let (shape, goal, prices) = (problem.shape, &problem.goal, &problem.prices);
        self.note_tables("depth-first", groups);
        let mut estimators = vec![Estimator::new(shape, goal, prices, groups)];
        let mirror = self.mirror().filter(|_| !groups.is_empty());
        estimators.extend(
            mirror.map(|mirror| {
                Estimator::mirrored(shape, goal, prices, groups, |cell| mirror[cell])
            }),
        );

        let key = (shape, problem.price_range());
        let pruning = prunes.then(|| {
            Arc::clone(
                lock(&solver.prunings)
                    .entry(key)
                    .or_insert_with(|| Arc::new(Pruning::new(key.0, key.1))),
            )
        });
        let setup = Setup {
            problem,
            estimators: &estimators,
            pruning: pruning.as_deref(),
            budget,
            memory: &solver.memory,
            cores: &solver.cores,
            clock,
        };
        let before = self.findings.generated;
        let outcome = depth_first::search::<C>(&setup, self.findings);
        family.spend(rung, self.findings.generated - before);
        outcome
    }

    /// Each cell's image in a mirror that leaves the goal's blank and its prices where they are.
    fn mirror(&self) -> Option<Vec<usize>> {
        let problem = self.climb.problem;
        let (shape, prices, blank) = (
            problem.shape,
            problem.prices_by_cell(&problem.goal),
            blank_of(&problem.goal),
        );
        let is_symmetry = |image: &Vec<usize>| {
            image[blank] == blank
                && image
                    .iter()
                    .zip(&prices)
                    .all(|(&cell, &price)| prices[cell] == price)
        };
        mirrors(shape)
            .find(is_symmetry)
            .filter(|_| problem.interchangeable.is_none())
    }
}

/// The reflections of a shape onto itself.
fn mirrors(shape: Shape) -> impl Iterator<Item = Vec<usize>> {
    let (width, last_row, last_column) = (shape.width(), shape.height() - 1, shape.width() - 1);
    let first_kind = if shape.width() == shape.height() {
        0
    } else {
        2
    };
    (first_kind..4).map(move |kind| {
        let image = |cell| match (kind, shape.row(cell), shape.column(cell)) {
            (0, row, column) => column * width + row,
            (1, row, column) => (last_column - column) * width + last_row - row,
            (2, row, column) => row * width + last_column - column,
            (_, row, column) => (last_row - row) * width + column,
        };
        (0..shape.cells()).map(image).collect()
    })
}
