//! One bounded walk of the search tree.
//!
//! The walk takes a batch of nodes from the deepest level at a time, so that their table look-ups
//! overlap. Levels keep move order, and a goal counts only once all before it has been searched, so
//! goals are found in the order that a plain depth-first search would find them.

use std::ops::Range;

use super::pruning::{PRUNED, START};
use super::transpositions::Transpositions;
use super::{Context, VIEWS};
use crate::puzzle::Direction;
use crate::solve::problem::{COST_STEP, blank_of};
use crate::solve::resources::{Lease, Stop};
use crate::solve::space::{Cells, Move, NO_DIRECTION, Probe, with_best_instructions};

const BATCH: usize = 64;
const NODES_BETWEEN_CHECKS: u64 = 4096;
const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Node<C: Cells> {
    cells: C,
    /// The cost so far plus each estimate.
    totals: [u32; VIEWS],
    parts: [C::Parts; VIEWS],
    pruner_state: u32,
    parent: u32,
    blank: u16,
    last: u8,
}

impl<C: Cells> Node<C> {
    pub fn root(context: &Context<C>) -> Self {
        let (start, views) = (&context.problem.start, context.estimators);
        let evaluated: [_; VIEWS] =
            std::array::from_fn(|view| views[view.min(views.len() - 1)].evaluate::<C>(start));
        Self {
            cells: C::pack(start),
            totals: evaluated.map(|(total, _)| total),
            parts: evaluated.map(|(_, parts)| parts),
            pruner_state: START,
            parent: NO_PARENT,
            blank: blank_of(start) as u16,
            last: NO_DIRECTION,
        }
    }

    pub fn total(&self) -> u32 {
        self.totals.into_iter().max().unwrap_or(0)
    }
}

/// A move that may become a node.
#[derive(Clone, Copy, Default)]
struct Candidate {
    parent: u32,
    step: Move,
    pruner_state: u32,
}

/// The way to a node from one of the roots.
pub struct Found {
    pub root: usize,
    pub moves: Vec<Direction>,
    pub cost: u32,
}

pub struct Tree<'a, C: Cells> {
    context: &'a Context<'a, C>,
    /// No node's total is above this.
    threshold: u32,
    /// The least total that was above it.
    pub least_excess: u32,
    pub found: Option<Found>,
    /// The levels of the tree, one after another.
    pub nodes: Vec<Node<C>>,
    leases: Vec<Lease>,
    candidates: [Candidate; 4 * BATCH],
    probes: [[Probe<'a>; VIEWS]; 4 * BATCH],
    totals: [[u32; VIEWS]; 4 * BATCH],
    /// Expanded and generated, since the context was last told.
    counts: [u64; 2],
}

impl<'a, C: Cells> Tree<'a, C> {
    pub fn new(context: &'a Context<'a, C>, roots: &[Node<C>], threshold: u32) -> Self {
        Self {
            context,
            threshold,
            least_excess: u32::MAX,
            found: None,
            nodes: roots
                .iter()
                .map(|&root| Node {
                    parent: NO_PARENT,
                    ..root
                })
                .collect(),
            leases: Vec::new(),
            candidates: [Candidate::default(); 4 * BATCH],
            probes: [[Probe::default(); VIEWS]; 4 * BATCH],
            totals: [[0; VIEWS]; 4 * BATCH],
            counts: [0; 2],
        }
    }

    /// Finds the cheapest goal within the threshold, stopping at one that costs `lower_bound`.
    pub fn walk(
        &mut self,
        lower_bound: u32,
        mut transpositions: Option<&mut Transpositions<C>>,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<(), Stop> {
        let mut levels = Vec::new();
        levels.push(0..self.nodes.len());
        while let Some(level) = levels.last_mut() {
            self.nodes.truncate(level.end);
            if level.start == level.end {
                levels.pop();
                continue;
            }
            let first = &self.nodes[level.start];
            if first.cells == self.context.goal {
                let cost = first.total();
                if cost <= self.threshold {
                    self.found = Some(Found {
                        cost,
                        ..self.way_to(level.start)
                    });
                    if cost < lower_bound + COST_STEP {
                        break;
                    }
                    self.threshold = cost - COST_STEP;
                }
                level.start += 1;
                continue;
            }
            level.start += self.expand(level.clone(), transpositions.as_deref_mut())?;
            let children = level.end..self.nodes.len();
            levels.push(children);
            if self.counts[1] >= NODES_BETWEEN_CHECKS {
                self.report()?;
                if !is_wanted() {
                    break;
                }
            }
        }
        self.context.count(std::mem::take(&mut self.counts));
        Ok(())
    }

    /// Expands whole levels until one has `width` nodes, holds a goal or is empty, and returns it.
    pub fn spread(&mut self, width: usize) -> Result<Range<usize>, Stop> {
        let mut level = 0..self.nodes.len();
        while (1..width).contains(&level.len())
            && self.nodes[level.clone()]
                .iter()
                .all(|node| node.cells != self.context.goal)
        {
            while !level.is_empty() {
                level.start += self.expand(level.clone(), None)?;
            }
            level.end = self.nodes.len();
        }
        self.report().map(|()| level)
    }

    pub fn way_to(&self, mut index: usize) -> Found {
        let mut moves = Vec::new();
        while self.nodes[index].parent != NO_PARENT {
            moves.push(Direction::ALL[usize::from(self.nodes[index].last)]);
            index = self.nodes[index].parent as usize;
        }
        moves.reverse();
        Found {
            root: index,
            moves,
            cost: 0,
        }
    }

    fn report(&mut self) -> Result<(), Stop> {
        self.context.count(std::mem::take(&mut self.counts));
        self.context.check()
    }

    /// Appends the children of the first nodes of `level`, up to a goal, and returns how many it took.
    fn expand(
        &mut self,
        level: Range<usize>,
        transpositions: Option<&mut Transpositions<C>>,
    ) -> Result<usize, Stop> {
        let taken = level
            .len()
            .min(BATCH)
            .min((16 << 10) / size_of::<Node<C>>());
        if self.nodes.capacity() - self.nodes.len() < 4 * taken {
            let more = self.nodes.capacity().max(4 * taken);
            self.leases
                .push(self.context.memory.lease(more * size_of::<Node<C>>())?);
            self.nodes.reserve_exact(more);
        }
        Ok(with_best_instructions(
            #[inline(always)]
            || {
                let (taken, count) =
                    self.list_moves(level.start..level.start + taken, transpositions);
                self.keep_promising(count);
                taken
            },
        ))
    }

    #[inline(always)]
    fn list_moves(
        &mut self,
        batch: Range<usize>,
        mut transpositions: Option<&mut Transpositions<C>>,
    ) -> (usize, usize) {
        let Context {
            goal,
            moves,
            pruner,
            ..
        } = self.context;
        let nodes = &self.nodes[batch.clone()];
        if let Some(table) = &transpositions {
            for node in nodes {
                table.prefetch(&node.cells);
            }
        }
        let (mut taken, mut count) = (0, 0);
        for (parent, node) in (batch.start as u32..)
            .zip(nodes)
            .take_while(|(_, node)| node.cells != *goal)
        {
            taken += 1;
            if transpositions
                .as_mut()
                .is_some_and(|table| table.is_repeat(&node.cells, node.totals[0]))
            {
                continue;
            }
            let (choices, states) = (
                moves.onward(node.blank.into(), node.last),
                pruner.after(node.pruner_state),
            );
            // Writing all four and counting only some saves branches that cannot be predicted.
            for (number, &step) in choices.moves.iter().enumerate() {
                let pruner_state = states[usize::from(step.direction) % 4];
                self.candidates[count % (4 * BATCH)] = Candidate {
                    parent,
                    step,
                    pruner_state,
                };
                count += usize::from((number < choices.count) & (pruner_state != PRUNED));
            }
        }
        self.counts = [self.counts[0] + taken as u64, self.counts[1] + count as u64];
        (taken, count)
    }

    /// Asks each estimator only about the candidates that the ones before it let through.
    #[inline(always)]
    fn keep_promising(&mut self, mut count: usize) {
        let (estimators, prices) = (self.context.estimators, &self.context.problem.prices[..]);
        let mut alive: [u8; 4 * BATCH] = std::array::from_fn(|number| number as u8);
        let (nodes, threshold, mut least_excess) =
            (&self.nodes[..], self.threshold, self.least_excess);
        for (view, estimator) in estimators.iter().enumerate().take(VIEWS) {
            for &number in &alive[..count] {
                let number = usize::from(number);
                let Candidate { parent, step, .. } = self.candidates[number];
                let node = &nodes[parent as usize];
                let tile = node.cells.tile(step.from.into());
                self.probes[number][view] =
                    estimator.probe::<C>(&node.parts[view], tile, step, node.blank.into());
                self.totals[number][view] = node.totals[view] + prices[tile];
            }
            for place in 0..std::mem::take(&mut count) {
                let number = alive[place % (4 * BATCH)];
                let total = &mut self.totals[usize::from(number)][view];
                *total = total.wrapping_add_signed(self.probes[usize::from(number)][view].change());
                alive[count % (4 * BATCH)] = number;
                count += usize::from(*total <= threshold);
                least_excess =
                    least_excess.min(*total | u32::from(*total <= threshold).wrapping_neg());
            }
        }
        self.least_excess = least_excess;
        for &number in &alive[..count] {
            let number = usize::from(number);
            let Candidate {
                parent,
                step,
                pruner_state,
            } = self.candidates[number];
            self.nodes.push(self.nodes[parent as usize]);
            let Some(child) = self.nodes.last_mut() else {
                continue;
            };
            child.cells = child.cells.slid(step.from.into(), child.blank.into());
            (child.parent, child.pruner_state, child.blank, child.last) =
                (parent, pruner_state, step.from, step.direction);
            child.totals = self.totals[number];
            for (probe, parts) in self.probes[number].iter().zip(&mut child.parts) {
                probe.apply::<C>(parts);
            }
        }
    }
}
