//! One bounded walk of the search tree.
//!
//! The walk takes a batch of nodes from the deepest level at a time, so that their table look-ups
//! overlap. Levels keep move order, and a goal counts only once all before it has been searched, so
//! goals are found in the order that a plain depth-first search would find them.

use std::ops::Range;

use tiles::Direction;

use super::context::Context;
use super::expand::Expander;
use super::node::{NO_PARENT, Node};
use super::pruning::Pruner;
use super::transpositions::Transpositions;
use crate::problem::COST_STEP;
use crate::resources::{Lease, Stop};
use crate::space::{BATCH, Cells, MoveList, with_best_instructions};

const NODES_BETWEEN_CHECKS: u64 = 4096;
const STRIDE_BYTES: usize = 256 << 10;

/// The way to a node from one of the roots.
pub struct Found {
    pub root: usize,
    pub moves: Vec<Direction>,
    pub cost: u32,
}

pub struct Tree<'c, 'a, C: Cells, const VIEWS: usize> {
    context: &'c Context<'a, C>,
    /// No node's total is above this.
    threshold: u32,
    /// The least total that was above it.
    pub least_excess: u32,
    pub found: Option<Found>,
    /// The levels of the tree, one after another.
    pub nodes: Vec<Node<C, VIEWS>>,
    leases: Vec<Lease>,
    expander: Expander<'c, 'a, C, VIEWS>,
    /// Expanded and generated, since the context was last told.
    counts: [u64; 2],
}

impl<'c, 'a, C: Cells, const VIEWS: usize> Tree<'c, 'a, C, VIEWS> {
    pub fn new(
        context: &'c Context<'a, C>,
        pruner: &'c Pruner,
        roots: &[Node<C, VIEWS>],
        threshold: u32,
    ) -> Result<Self, Stop> {
        Ok(Self {
            context,
            threshold,
            least_excess: u32::MAX,
            found: None,
            nodes: roots.iter().map(Node::as_root).collect(),
            leases: Vec::new(),
            expander: Expander::new(context, pruner)?,
            counts: [0; 2],
        })
    }

    /// Finds the cheapest goal within the threshold, stopping at one that costs `lower_bound`.
    pub fn walk(
        &mut self,
        lower_bound: u32,
        mut transpositions: Option<&mut Transpositions<C>>,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<(), Stop> {
        let stride = self.stride();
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
            let last = level.end.min(level.start + stride);
            while level.start < last && self.nodes[level.start].cells != self.context.goal {
                level.start += self.expand(level.clone(), transpositions.as_deref_mut())?;
                if self.counts[1] >= NODES_BETWEEN_CHECKS || self.context.clock.has_node_limit() {
                    self.report()?;
                    if !is_wanted() {
                        return Ok(());
                    }
                }
            }
            let children = level.end..self.nodes.len();
            levels.push(children);
        }
        self.context.count(std::mem::take(&mut self.counts));
        Ok(())
    }

    /// How many nodes of a level to expand before their children. The levels under them dwindle, so more
    /// make for fuller batches, but also for more work past a goal. That pays only where look-ups are slow.
    fn stride(&self) -> usize {
        let bytes = STRIDE_BYTES.min(self.context.memory.allowance() / 1024);
        let is_worth_it = !C::IS_COMPACT && self.context.heuristics[0].bytes() > 0;
        (usize::from(is_worth_it) * bytes / size_of::<Node<C, VIEWS>>()).max(1)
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
            .min((16 << 10) / size_of::<Node<C, VIEWS>>());
        if self.nodes.capacity() - self.nodes.len() < 4 * taken {
            let more = self.nodes.capacity().max(4 * taken);
            self.leases.push(
                self.context
                    .memory
                    .lease(more * size_of::<Node<C, VIEWS>>())?,
            );
            self.nodes.reserve_exact(more);
        }
        Ok(with_best_instructions(
            #[inline(always)]
            |_| {
                let (taken, mut moves) =
                    self.list_moves(level.start..level.start + taken, transpositions);
                self.counts = [
                    self.counts[0] + taken as u64,
                    self.counts[1] + moves.entries().len() as u64,
                ];
                let least_excess = self.expander.add_children(
                    &mut self.nodes,
                    level.start,
                    moves.entries(),
                    self.threshold,
                );
                self.least_excess = self.least_excess.min(least_excess);
                taken
            },
        ))
    }

    #[inline(always)]
    fn list_moves(
        &self,
        batch: Range<usize>,
        transpositions: Option<&mut Transpositions<C>>,
    ) -> (usize, MoveList) {
        let (mut nodes, mut moves) = (&self.nodes[batch], MoveList::new());
        if let Some(goal) = nodes
            .iter()
            .position(|node| node.cells == self.context.goal)
        {
            nodes = &nodes[..goal];
        }
        if let Some(table) = transpositions {
            for node in nodes {
                table.prefetch(&node.cells);
            }
            for (number, node) in nodes.iter().enumerate() {
                moves.push(
                    number,
                    if table.is_repeat(&node.cells, node.total()) {
                        0
                    } else {
                        node.onward
                    },
                );
            }
        } else {
            for (number, node) in nodes.iter().enumerate() {
                moves.push(number, node.onward);
            }
        }
        (nodes.len(), moves)
    }
}
