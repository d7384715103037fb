//! Chooses the thresholds, and shares an iteration among threads.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::context::Context;
use super::node::Node;
use super::pruning::{Pruner, Pruning};
use super::transpositions::Transpositions;
use super::tree::{Found, Tree};
use crate::heuristic::Heuristic;
use crate::pdb::MOST_PARTITIONS;
use crate::problem::{COST_STEP, Problem, Progress};
use crate::resources::{Clock, Cores, Memory, Stop, lock};
use crate::space::{Cells, Moves, Quintets, working_bytes};

/// The most heuristics whose maximum is taken: each partition, and its mirror image.
const MOST_VIEWS: usize = 2 * MOST_PARTITIONS;
/// Iterations smaller than this are not worth sharing among threads.
const WORTH_SHARING: u64 = 200_000;
const SHARED_ROOTS: usize = 4096;
const ROOTS_IN_A_TASK: usize = 16;

pub struct Setup<'a> {
    pub problem: &'a Problem,
    /// All toward the goal.
    pub heuristics: &'a [Heuristic<'a>],
    /// `None` where prices differ too much for move pruning. Repeats are then found by hashing.
    pub pruning: Option<&'a Pruning>,
    /// Nodes to generate before giving up.
    pub budget: u64,
    pub memory: &'a Arc<Memory>,
    /// Whether to prune less where memory is short, or else to stop.
    pub makes_do: bool,
    pub cores: &'a Cores,
    pub clock: &'a Clock<'a>,
}

/// Lowers `progress.cost` to the least cost, or stops at a limit.
pub fn search<C: Cells>(setup: &Setup, progress: &mut Progress) -> Result<(), Stop> {
    // A node has room for every view, and smaller nodes are faster. Only 24-puzzles need more than
    // two, so the larger search is compiled for no other packing.
    if const { size_of::<C>() == size_of::<Quintets>() } && setup.heuristics.len() > 2 {
        search_with::<C, MOST_VIEWS>(setup, progress)
    } else {
        search_with::<C, 2>(setup, progress)
    }
}

fn search_with<C: Cells, const VIEWS: usize>(
    setup: &Setup,
    progress: &mut Progress,
) -> Result<(), Stop> {
    let &Setup {
        problem,
        heuristics,
        memory,
        clock,
        ..
    } = setup;
    let _lease = memory.lease(working_bytes(problem.shape) / 3)?;
    let pruner = &Pruner::of_reversals(problem.shape);
    let context = Context {
        problem,
        heuristics,
        slides: heuristics.iter().map(Heuristic::slides).collect(),
        moves: Moves::new(problem.shape),
        detour_costs: heuristics[0]
            .manhattan_changes()
            .iter()
            .map(|&change| 2 * change.max(0) as u32)
            .collect(),
        has_bit_databases: heuristics[0].has_bit_databases(),
        memos: Mutex::default(),
        goal: C::pack(&problem.goal),
        memory,
        clock,
        expanded: AtomicU64::new(0),
        generated: AtomicU64::new(0),
        last_node: AtomicU64::new(0),
    };
    let root = Node::<C, VIEWS>::root(&context);
    progress.raise_lower_bound(root.total());
    let outcome = Deepening {
        setup,
        context: &context,
        root,
        pruner,
        transpositions: None,
        progress,
    }
    .run();
    progress.expanded += context.expanded.into_inner();
    progress.generated += context.generated.into_inner();
    outcome
}

struct Deepening<'c, 'a, C: Cells, const VIEWS: usize> {
    setup: &'a Setup<'a>,
    context: &'c Context<'a, C>,
    root: Node<C, VIEWS>,
    pruner: &'c Pruner,
    transpositions: Option<Transpositions<C>>,
    progress: &'c mut Progress,
}

impl<C: Cells, const VIEWS: usize> Deepening<'_, '_, C, VIEWS> {
    fn run(&mut self) -> Result<(), Stop> {
        let (lowest, highest) = self.setup.problem.price_range();
        let (mut size, memory, makes_do) = (0, self.setup.memory, self.setup.makes_do);
        while self.progress.worth_finding().is_some() {
            if let Some(pruning) = self.setup.pruning {
                self.pruner = pruning.after_iteration(size, memory, makes_do, self.setup.clock)?;
            } else {
                let old = self.transpositions.take();
                self.transpositions =
                    Some(Transpositions::with_room(old, 4 * size, memory, makes_do)?);
            }
            // Threads count their nodes in no fixed order.
            let share = self.setup.pruning.is_some()
                && size >= WORTH_SHARING
                && !self.setup.clock.has_node_limit();
            let nodes = self
                .iterate(self.progress.lower_bound, u64::MAX, share)?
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
        while self.progress.worth_finding().is_some() {
            let low = self.progress.lower_bound;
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
        let threshold = threshold.min(self.progress.cost - COST_STEP);
        self.setup.clock.note_lower_bound(self.progress.lower_bound);
        let before = self.context.generated.load(Relaxed);
        self.context
            .last_node
            .store(before.saturating_add(most).min(self.setup.budget), Relaxed);
        self.context.check()?;
        let mut tree = Tree::new(self.context, self.pruner, &[self.root], threshold)?;
        let outcome = if share {
            self.walk_shared(&mut tree, threshold)
        } else {
            self.transpositions
                .iter_mut()
                .for_each(Transpositions::forget_all);
            tree.walk(
                self.progress.lower_bound,
                self.transpositions.as_mut(),
                &|| true,
            )
        };
        let least_unsearched = tree
            .found
            .as_ref()
            .map_or(tree.least_excess, |found| found.cost);
        if let Some(found) = tree.found {
            (self.progress.path, self.progress.cost) = (Some(found.moves), found.cost);
        }
        let after = self.context.generated.load(Relaxed);
        match outcome {
            Ok(()) => self.progress.raise_lower_bound(least_unsearched),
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
                let walked =
                    Tree::new(context, pruner, tasks[task], threshold).and_then(|mut tree| {
                        tree.walk(threshold, None, &is_wanted)?;
                        Ok((tree.found, tree.least_excess))
                    });
                if !matches!(walked, Ok((None, _))) {
                    first_to_end.fetch_min(task, Relaxed);
                }
                lock(&ends).push((task, walked));
            }
        });
        let mut ends = std::mem::take(&mut *lock(&ends));
        ends.sort_unstable_by_key(|&(task, ..)| task);
        for (task, walked) in ends {
            let (found, least_excess) = walked?;
            top.least_excess = top.least_excess.min(least_excess);
            if let Some(rest) = found {
                let mut whole = top.way_to(level.start + task * ROOTS_IN_A_TASK + rest.root);
                whole.moves.extend(rest.moves);
                top.found = Some(Found {
                    cost: rest.cost,
                    ..whole
                });
                break;
            }
        }
        Ok(())
    }
}
