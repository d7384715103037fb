//! One thread's part of a search: the boards that hash to it, and its round of work on them.

use std::sync::Arc;

use super::estimates::Estimates;
use super::expand::Expander;
use super::node::Node;
use super::parents::Sorter;
use super::reached::Reached;
use crate::problem::Problem;
use crate::queue::Queue;
use crate::resources::{Lease, Memory, Stop};
use crate::space::{Cells, with_best_instructions, working_bytes};

/// A lane expands at most so many bytes of nodes in a round, so that its mail stays in the processor's cache.
pub const ROUND_BYTES: usize = 128 << 10;

/// Which of so many lanes, a power of two, remembers a board. [`Reached`] uses other bits of the hash.
#[inline(always)]
pub fn owner(cells: &impl Cells, lanes: usize) -> usize {
    (cells.hash() >> 28) as usize & (lanes - 1)
}

/// What every lane is told at the start of a round.
#[derive(Clone, Copy)]
pub struct Round {
    /// The side to expand, and the one that the mail is from.
    pub side: usize,
    pub mail_side: usize,
    /// The most that each lane expands.
    pub batches: usize,
    /// By side: no key is lower, in any lane or in the mail.
    pub least: [u32; 2],
    /// Of the best path so far.
    pub cost: u32,
}

/// What a lane did in a round. The keys and sizes are from when it had all its mail, and had expanded nothing.
#[derive(Clone, Copy)]
pub struct Report<C: Cells> {
    pub least: [u32; 2],
    pub sizes: [usize; 2],
    /// The cost of a cheaper path, and where the sides meet on it.
    pub meeting: Option<(u32, Node<C>)>,
    pub expanded: u64,
    pub generated: u64,
    pub outcome: Result<(), Stop>,
}

impl<C: Cells> Report<C> {
    const EMPTY: Self = Self {
        least: [0; 2],
        sizes: [0; 2],
        meeting: None,
        expanded: 0,
        generated: 0,
        outcome: Ok(()),
    };
}

/// Aligned so that no two threads write to one line of the cache.
#[repr(align(128))]
pub struct Lane<'a, C: Cells> {
    /// 1 for A*, and 2 for BAE*.
    pub sides: usize,
    pub goal: C,
    pub sorter: Sorter,
    pub expander: Expander<'a, C>,
    pub reached: Reached<C>,
    pub open: [Queue<Node<C>>; 2],
    pub batch: Vec<Node<C>>,
    /// The mail: children that are to be remembered, by the lane that they come from and that they go to.
    pub inboxes: Vec<Vec<Node<C>>>,
    pub outboxes: Vec<Vec<Node<C>>>,
    pub report: Report<C>,
    _lease: Lease,
}

impl<'a, C: Cells> Lane<'a, C> {
    pub fn new(
        problem: &Problem,
        estimates: Estimates<'a>,
        lanes: usize,
        memory: &Arc<Memory>,
    ) -> Result<Self, Stop> {
        // A node has up to three children, a box grows by doubling, and there are two sets of boxes.
        let mail = if lanes > 1 { 12 * ROUND_BYTES } else { 0 };
        Ok(Self {
            _lease: memory.lease(working_bytes(problem.shape) + mail)?,
            sides: estimates.sides(),
            goal: C::pack(&problem.goal),
            sorter: Sorter::new(problem),
            expander: Expander::new(problem, estimates),
            reached: Reached::new(memory)?,
            open: [(); 2].map(|()| Queue::new(memory, memory.allowance())),
            batch: Vec::new(),
            inboxes: vec![Vec::new(); lanes],
            outboxes: vec![Vec::new(); lanes],
            report: Report::EMPTY,
        })
    }

    /// Admits the mail, and then expands the nodes with the least keys.
    pub fn work(&mut self, round: Round) {
        self.report = Report::EMPTY;
        self.report.outcome = self.read_mail(round).and_then(|()| self.expand(round));
    }

    /// No cheaper path goes through a node with this key or a higher one.
    pub fn useless_key(&self, side: usize, round: Round) -> u32 {
        let cost = self.report.meeting.map_or(round.cost, |(cost, _)| cost);
        (self.sides as u32 * cost).saturating_sub(round.least[1 - side])
    }

    fn read_mail(&mut self, round: Round) -> Result<(), Stop> {
        let mut inboxes = std::mem::take(&mut self.inboxes);
        for inbox in &mut inboxes {
            if self.sides == 1 {
                self.admit_one_way(inbox, round)?;
            } else {
                self.admit_both_ways(inbox, round)?;
            }
            inbox.clear();
        }
        self.inboxes = inboxes;
        // Another lane may yet send a key below all of this one's.
        let floors = if self.inboxes.len() > 1 {
            round.least
        } else {
            [u32::MAX; 2]
        };
        for (side, open) in self.open[..self.sides].iter_mut().enumerate() {
            self.report.least[side] = open.least_key_from(floors[side])?.unwrap_or(u32::MAX);
            self.report.sizes[side] = open.size();
        }
        Ok(())
    }

    fn expand(&mut self, round: Round) -> Result<(), Stop> {
        let useless_key = self.useless_key(round.side, round);
        for _ in 0..round.batches {
            self.open[round.side].take_least(Node::<C>::BATCH, &mut self.batch);
            if (self.batch.first()).is_none_or(|node| node.key >= useless_key) {
                break;
            }
            self.report.expanded += self.batch.len() as u64;
            with_best_instructions(
                #[inline(always)]
                |instructions| self.expand_batch(round.side, useless_key, instructions),
            )?;
        }
        Ok(())
    }
}
