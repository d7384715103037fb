//! The stages of a depth-first search. With nearly equal prices its path does not depend on its
//! databases, so it takes whatever other entries or the cache make cheap.

use std::sync::Arc;

use tiles::Shape;

use super::databases::Stages;
use super::task::Task;
use crate::depth_first::{self, Pruning, Setup};
use crate::goal_class::Stage;
use crate::heuristic::{Group, Heuristic};
use crate::pdb::{self, Pattern, Spec};
use crate::problem::{Problem, blank_of};
use crate::resources::{Stop, lock};
use crate::space::Cells;

/// Depth-first nodes that take as long as one best-first expansion.
const NODES_AN_EXPANSION: u64 = 4;
/// Bytes of a cached database that are checked in the time of one node.
const BYTES_A_NODE: usize = 256;
/// A set is usually run more than once, so a database that will be cached pays sooner.
const EXPECTED_RUNS: u64 = 3;

impl<C: Cells> Stages<'_, C> {
    pub(super) fn search_depth_first(&mut self) -> Result<(), Stop> {
        let (lowest, highest) = self.task.problem.price_range();
        let prunes = lowest > 0 && highest <= 2 * lowest;
        let (mut higher, too_large) = self.depth_first_stages();
        let (mut stage, mut groups, mut least_budget) = (higher.remove(0), Vec::new(), 1000);
        loop {
            let budgets: Vec<_> = higher
                .iter()
                .map(|&next| self.nodes_before(next, stage, prunes).max(least_budget))
                .collect();
            let budget = budgets.iter().copied().min().unwrap_or(u64::MAX);
            match self.deepen(stage, &groups, prunes, budget) {
                Err(Stop::Budget) => {}
                Err(Stop::Time) => {
                    let was_due = |next: &Stage| {
                        next.size > stage.size
                            && self.progress.generated
                                >= NODES_AN_EXPANSION * self.build_cost(next.size)
                    };
                    self.progress.lacked_memory = too_large.iter().any(was_due);
                    return Err(Stop::Time);
                }
                // The databases have left the search no room, so it starts again and stops below them.
                Err(Stop::Memory) if self.task.is_alone && stage.size > 0 => {
                    higher = self.depth_first_stages().0;
                    higher.retain(|lower| lower.size < stage.size);
                    (stage, groups) = (higher.remove(0), Vec::new());
                    self.task.shared.store.release_all();
                    continue;
                }
                outcome => return outcome,
            }
            let chosen = budgets
                .iter()
                .rposition(|&other| other / 4 <= budget)
                .unwrap_or(0);
            let (goal, start) = (&self.task.problem.goal, &self.task.problem.start);
            let databases = if prunes {
                self.share(&self.class_plan(higher[chosen]))
            } else {
                self.build(&self.plan_partitions(1, higher[chosen].size, goal, Some(start)))
            };
            match databases {
                Ok(databases) => {
                    (stage, groups, higher) =
                        (higher[chosen], databases, higher.split_off(chosen + 1));
                }
                // Other entries may have given their memory back by the next try.
                Err(Stop::Memory) if !self.needs_a_turn_alone(prunes) => {
                    if self.task.is_alone {
                        self.task.shared.store.release_all();
                    }
                    least_budget = budget.saturating_mul(2);
                }
                Err(stop) => return Err(stop),
            }
        }
    }

    pub(super) fn prepare_depth_first(&mut self) -> Result<(), Stop> {
        let (stages, too_large) = self.depth_first_stages();
        self.prepare(self.depth_first_plan(stages[stages.len() - 1]))?;
        too_large.is_empty().then_some(()).ok_or(Stop::Memory)
    }

    /// Whether making do with less memory would let other entries change this one's result.
    fn needs_a_turn_alone(&self, prunes: bool) -> bool {
        !self.task.is_alone && (!prunes || self.task.clock.has_node_limit())
    }

    fn has_bit_databases(&self) -> bool {
        self.task.problem.price_range() == (1, 1)
    }

    /// Those that fit in memory, from the one without databases on, and those that do not.
    fn depth_first_stages(&self) -> (Vec<Stage>, Vec<Stage>) {
        let stages = self.all_sizes().into_iter().flat_map(|size| {
            (1..=self.fixed_partitions(size).len().max(1))
                .map(move |partitions| Stage { size, partitions })
        });
        let is_cached = |plan: &Spec| {
            let cache = self.task.shared.store.cache_for(&plan.pattern);
            cache.is_some_and(|cache| cache.has(&plan.pattern)) && !self.task.clock.has_node_limit()
        };
        stages.partition(|&stage| {
            let bytes = |databases: &[usize]| stage.partitions * databases.iter().sum::<usize>();
            if !self.has_bit_databases() {
                return self.fits(stage.size, bytes);
            }
            // A database of bits is filled as one of bytes.
            self.fits(stage.size, |databases| bytes(databases) / 8 + databases[0])
                || self.fits(stage.size, |databases| bytes(databases) / 8)
                    && self.class_plan(stage).iter().all(is_cached)
        })
    }

    fn fixed_partitions(&self, size: usize) -> Vec<Vec<Vec<usize>>> {
        let Problem { shape, goal, .. } = self.task.problem;
        if self.has_bit_databases() {
            pdb::for_equal_prices(*shape, blank_of(goal), size)
        } else {
            Vec::new()
        }
    }

    fn class_plan(&self, stage: Stage) -> Arc<[Spec]> {
        self.task.class.plan(stage, || self.depth_first_plan(stage))
    }

    /// Databases that suit any start, one partition after another.
    fn depth_first_plan(&self, Stage { size, partitions }: Stage) -> Vec<Spec> {
        let Problem { shape, goal, .. } = self.task.problem;
        let fixed = |homes: Vec<usize>| {
            let prices = vec![1; homes.len()];
            let pattern = Pattern::new(*shape, homes, blank_of(goal), &prices);
            Spec { pattern, prices }
        };
        let groups = self.fixed_partitions(size).into_iter().take(partitions);
        let mut specs: Vec<_> = groups.flatten().map(fixed).collect();
        if specs.is_empty() {
            specs = self.plan_partitions(1, size, goal, None);
        }
        if self.has_bit_databases() {
            for spec in &mut specs {
                spec.pattern.keep_only_bits();
            }
        }
        specs
    }

    /// How many nodes to generate on one stage before the databases of the `next` pay.
    fn nodes_before(&self, next: Stage, stage: Stage, is_shared: bool) -> u64 {
        let &Task { problem, class, .. } = self.task;
        // Under a node limit, neither the cache nor other entries may change how far a search gets.
        if !is_shared || self.task.clock.has_node_limit() {
            return NODES_AN_EXPANSION * next.partitions as u64 * self.build_cost(next.size);
        }
        let cost: u64 = self
            .class_plan(next)
            .iter()
            .map(|plan| self.nodes_to_get(plan))
            .sum();
        // The searches so far are a sample of those to come. While it is small, it counts for less.
        let ((searches, nodes), to_come) =
            (class.spent(stage), class.peers_to_come(problem.distance));
        (cost.saturating_mul(searches + 8) / (to_come + 8))
            .saturating_sub(nodes)
            .min(cost)
    }

    fn nodes_to_get(&self, plan: &Spec) -> u64 {
        let store = &self.task.shared.store;
        let build = NODES_AN_EXPANSION * plan.pattern.build_cost();
        match store.cache_for(&plan.pattern) {
            _ if store.is_kept(&plan.pattern) != Some(false) => 0,
            Some(cache) if cache.has(&plan.pattern) => (plan.pattern.bytes() / BYTES_A_NODE) as u64,
            Some(_) if self.task.class.distances().len() > 1 => build / EXPECTED_RUNS,
            _ => build,
        }
    }

    fn deepen(
        &mut self,
        stage: Stage,
        groups: &[Group],
        prunes: bool,
        budget: u64,
    ) -> Result<(), Stop> {
        let &Task {
            shared,
            problem,
            class,
            clock,
            ..
        } = self.task;
        let (shape, goal, prices) = (problem.shape, &problem.goal, &problem.prices);
        let partitions: Vec<_> = groups
            .chunks((groups.len() / stage.partitions).max(1))
            .collect();
        let first = partitions.first().copied().unwrap_or_default();
        self.note_databases("depth-first", first, partitions.len());
        let mut heuristics = vec![Heuristic::new(shape, goal, prices, first)];
        let others = partitions.iter().skip(1);
        heuristics.extend(others.map(|groups| Heuristic::new(shape, goal, prices, groups)));
        if let Some(mirror) = self.mirror() {
            heuristics.extend(partitions.iter().map(|groups| {
                Heuristic::mirrored(shape, goal, prices, groups, |cell| mirror[cell])
            }));
        }

        let key = (shape, problem.price_range());
        let pruning = prunes.then(|| {
            if clock.has_node_limit() {
                return Arc::new(Pruning::new(key.0, key.1));
            }
            Arc::clone(
                lock(&shared.prunings)
                    .entry(key)
                    .or_insert_with(|| Arc::new(Pruning::new(key.0, key.1))),
            )
        });
        let setup = Setup {
            problem,
            heuristics: &heuristics,
            pruning: pruning.as_deref(),
            budget,
            memory: &shared.memory,
            makes_do: !self.needs_a_turn_alone(prunes),
            cores: &shared.cores,
            clock,
        };
        let before = self.progress.generated;
        let outcome = depth_first::search::<C>(&setup, self.progress);
        class.spend(stage, self.progress.generated - before);
        outcome
    }

    /// Each cell's image in a mirror that leaves the goal's blank and its prices where they are.
    fn mirror(&self) -> Option<Vec<usize>> {
        let problem = self.task.problem;
        let shape = problem.shape;
        let prices = problem.prices_by_cell(&problem.goal);
        let blank = blank_of(&problem.goal);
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
