//! Iterative deepening, which needs almost no memory.
//!
//! With nearly equal prices this is IDA* with move pruning, on all idle cores. Its path is the
//! cheapest that comes first in move order, whatever the tables. With other prices IDA* would gain
//! only a few nodes an iteration, so thresholds are chosen by budgeted tree search (IBEX) instead.

mod expand;
mod pruning;
mod transpositions;
mod tree;

use pruning::Pruner;
pub use pruning::Pruning;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::problem::{COST_STEP, Findings, Problem};
use super::resources::{Clock, Cores, Memory, Stop, lock};
use super::space::{Cells, Estimator, Moves, Quintets, working_bytes};
use super::tables::MOST_PARTITIONS;
use expand::Node;
use transpositions::Transpositions;
use tree::Tree;

/// The most estimators whose maximum is taken: each partition, and its mirror image.
const MOST_VIEWS: usize = 2 * MOST_PARTITIONS;
/// Iterations smaller than this are not worth sharing among threads.
const WORTH_SHARING: u64 = 200_000;
const SHARED_ROOTS: usize = 4096;
const ROOTS_IN_A_TASK: usize = 16;

pub struct Setup<'a> {
    pub problem: &'a Problem,
    /// All toward the goal.
    pub estimators: &'a [Estimator<'a>],
    /// `None` where prices differ too much for move pruning. Repeats are then found by hashing.
    pub pruning: Option<&'a Pruning>,
    /// Nodes to generate before giving up.
    pub budget: u64,
    pub memory: &'a Arc<Memory>,
    pub cores: &'a Cores,
    pub clock: &'a Clock<'a>,
}

/// What all the threads of one search share.
struct Context<'a, C> {
    problem: &'a Problem,
    estimators: &'a [Estimator<'a>],
    moves: Moves,
    /// What a move adds to the cost so far plus the priced Manhattan distance: by tile, and then by crossing.
    detour_costs: Vec<u32>,
    has_bit_tables: bool,
    goal: C,
    memory: &'a Arc<Memory>,
    clock: &'a Clock<'a>,
    expanded: AtomicU64,
    generated: AtomicU64,
    /// The count of generated nodes at which the present walk ends.
    last_node: AtomicU64,
}

impl<C> Context<'_, C> {
    fn count(&self, [expanded, generated]: [u64; 2]) {
        self.expanded.fetch_add(expanded, Relaxed);
        self.generated.fetch_add(generated, Relaxed);
    }

    fn check(&self) -> Result<(), Stop> {
        if self.generated.load(Relaxed) >= self.last_node.load(Relaxed) {
            return Err(Stop::Budget);
        }
        self.clock.check()
    }
}

/// Lowers `findings.cost` to the least cost, or stops at a limit.
pub fn search<C: Cells>(setup: &Setup, findings: &mut Findings) -> Result<(), Stop> {
    // A node has room for every view, and smaller nodes are faster. Only 24-puzzles need more than
    // two, so the larger search is compiled for no other packing.
    if const { size_of::<C>() == size_of::<Quintets>() } && setup.estimators.len() > 2 {
        search_with::<C, MOST_VIEWS>(setup, findings)
    } else {
        search_with::<C, 2>(setup, findings)
    }
}

fn search_with<C: Cells, const VIEWS: usize>(
    setup: &Setup,
    findings: &mut Findings,
) -> Result<(), Stop> {
    let &Setup {
        problem,
        estimators,
        memory,
        clock,
        ..
    } = setup;
    let _lease = memory.lease(working_bytes(problem.shape) / 3)?;
    let pruner = &Pruner::of_reversals(problem.shape);
    let context = Context {
        problem,
        estimators,

        moves: Moves::new(problem.shape),
        detour_costs: estimators[0]
            .manhattan_changes()
            .iter()
            .map(|&change| 2 * change.max(0) as u32)
            .collect(),
        has_bit_tables: estimators[0].has_bit_tables(),
        goal: C::pack(&problem.goal),
        memory,
        clock,
        expanded: AtomicU64::new(0),
        generated: AtomicU64::new(0),
        last_node: AtomicU64::new(0),
    };
    let root = Node::<C, VIEWS>::root(&context);
    findings.raise_lower_bound(root.total());
    let outcome = Deepening {
        setup,
        context: &context,
        root,
        pruner,
        transpositions: None,
        findings,
    }
    .run();
    findings.expanded += context.expanded.into_inner();
    findings.generated += context.generated.into_inner();
    outcome
}

struct Deepening<'a, C: Cells, const VIEWS: usize> {
    setup: &'a Setup<'a>,
    context: &'a Context<'a, C>,
    root: Node<C, VIEWS>,
    pruner: &'a Pruner,
    transpositions: Option<Transpositions<C>>,
    findings: &'a mut Findings,
}

impl<C: Cells, const VIEWS: usize> Deepening<'_, C, VIEWS> {
    fn run(&mut self) -> Result<(), Stop> {
        let (lowest, highest) = self.setup.problem.price_range();
        let mut size = 0;
        while self.findings.worth_finding().is_some() {
            if let Some(pruning) = self.setup.pruning {
                self.pruner = pruning.after_iteration(size, self.setup.memory);
            } else {
                let old = self.transpositions.take();
                self.transpositions =
                    Some(Transpositions::with_room(old, 4 * size, self.setup.memory)?);
            }
            let share = self.setup.pruning.is_some() && size >= WORTH_SHARING;
            let nodes = self
                .iterate(self.findings.lower_bound, u64::MAX, share)?
                .unwrap_or(u64::MAX);
            size = if lowest == highest || nodes >= 2 * size {
                nodes
            } else {
                self.outgrow(size.max(1024))?
            };
        }
        Ok(())
    }

    /// Looks for a threshold at which an iteration takes 2 to 8 times `size` nodes: first by doubling
    /// the step, and once an iteration has run over, by halving the interval. Returns the new size.
    fn outgrow(&mut self, size: u64) -> Result<u64, Stop> {
        let (mut step, mut too_high) = (COST_STEP, None);
        while self.findings.worth_finding().is_some() {
            let low = self.findings.lower_bound;
            let threshold = match too_high {
                None => low.saturating_add(step),
                Some(high) if low < high => low.midpoint(high),
                Some(_) => break,
            };
            step = step.saturating_mul(2);
            match self.iterate(threshold, 8 * size, false)? {
                Some(nodes) if nodes >= 2 * size => return Ok(nodes),
                Some(_) => {}
                None => too_high = Some(threshold),
            }
        }
        Ok(2 * size)
    }

    /// Searches all paths up to a threshold. Returns its size, or `None` if it ran over `most` nodes.
    fn iterate(&mut self, threshold: u32, most: u64, share: bool) -> Result<Option<u64>, Stop> {
        let threshold = threshold.min(self.findings.cost - COST_STEP);
        let before = self.context.generated.load(Relaxed);
        self.context
            .last_node
            .store(before.saturating_add(most).min(self.setup.budget), Relaxed);
        self.context.check()?;
        let mut tree = Tree::new(self.context, self.pruner, &[self.root], threshold);
        let outcome = if share {
            self.walk_shared(&mut tree, threshold)
        } else {
            self.transpositions
                .iter_mut()
                .for_each(Transpositions::forget_all);
            tree.walk(
                self.findings.lower_bound,
                self.transpositions.as_mut(),
                &|| true,
            )
        };
        let least_unsearched = tree
            .found
            .as_ref()
            .map_or(tree.least_excess, |found| found.cost);
        if let Some(found) = tree.found {
            (self.findings.path, self.findings.cost) = (Some(found.moves), found.cost);
        }
        let after = self.context.generated.load(Relaxed);
        match outcome {
            Ok(()) => self.findings.raise_lower_bound(least_unsearched),
            Err(Stop::Budget) if after < self.setup.budget => return Ok(None),
            Err(stop) => return Err(stop),
        }
        Ok(Some(after - before))
    }

    /// Walks subtrees side by side, at a threshold that no path is cheaper than. The goal in the
    /// earliest subtree wins, so the path does not depend on the number of threads.
    fn walk_shared(&self, top: &mut Tree<C, VIEWS>, threshold: u32) -> Result<(), Stop> {
        let level = top.spread(SHARED_ROOTS)?;
        let tasks: Vec<_> = top.nodes[level.clone()].chunks(ROOTS_IN_A_TASK).collect();
        let (first_to_end, context, pruner) =
            (AtomicUsize::new(usize::MAX), self.context, self.pruner);
        let ends = Mutex::new(Vec::new());
        self.setup.cores.for_each(tasks.len(), |task| {
            let is_wanted = || task < first_to_end.load(Relaxed);
            if is_wanted() {
                let mut tree = Tree::new(context, pruner, tasks[task], threshold);
                let outcome = tree.walk(threshold, None, &is_wanted);
                if outcome.is_err() || tree.found.is_some() {
                    first_to_end.fetch_min(task, Relaxed);
                }
                lock(&ends).push((task, outcome, tree.found, tree.least_excess));
            }
        });
        let mut ends = std::mem::take(&mut *lock(&ends));
        ends.sort_unstable_by_key(|&(task, ..)| task);
        for (task, outcome, found, least_excess) in ends {
            outcome?;
            top.least_excess = top.least_excess.min(least_excess);
            if let Some(rest) = found {
                let mut whole = top.way_to(level.start + task * ROOTS_IN_A_TASK + rest.root);
                whole.moves.extend(rest.moves);
                top.found = Some(tree::Found {
                    cost: rest.cost,
                    ..whole
                });
                break;
            }
        }
        Ok(())
    }
}
