//! The search from one end.

use std::sync::Arc;

use super::graph::{Graph, MAX_STATES, State};
use crate::queue::{Keyed, Queue};
use crate::resources::{Block, Memory};
use crate::space::{BATCH, MoveList, NO_DIRECTION};

const FITS: &str = "a small board's search fits in memory";
const QUEUE_BYTES: usize = 4 << 20;

/// A queued state and its cost.
type Queued = [u32; 2];

impl Keyed for Queued {
    fn key(&self) -> u32 {
        self[1]
    }
}

/// From the high bits down: a state's cost, its number of moves, and the blank's last direction. So
/// the least label is the cheapest way, and of those the shortest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label(u64);

impl Label {
    #[inline]
    pub fn cost(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub fn last(self) -> usize {
        self.0 as usize & 7
    }

    #[inline]
    pub fn then(self, price: u32, direction: usize) -> Self {
        Self((self.0 | 7) + 1 + (u64::from(price) << 32) + direction as u64)
    }

    /// The cost, above the moves, of a path that is made of two ways to one state.
    #[inline]
    pub fn joined(self, other: Self) -> u64 {
        (self.0 | 7).saturating_add(other.0 | 7)
    }
}

/// A label for each state. Few are ever reached, so a bit for each, which stays in the processor's cache,
/// saves clearing the labels and most reads of them.
pub struct Labels {
    is_set: Vec<u64>,
    labels: Block<u64>,
}

impl Labels {
    /// The greatest label, if the state has none.
    #[inline]
    pub fn get(&self, rank: usize) -> Label {
        let is_set = self.is_set[rank / 64] >> (rank % 64) & 1;
        Label(self.labels[rank * is_set as usize] | is_set.wrapping_sub(1))
    }

    #[inline]
    pub fn set(&mut self, rank: usize, label: Label) {
        self.is_set[rank / 64] |= 1 << (rank % 64);
        self.labels[rank] = label.0;
    }
}

pub struct Side {
    pub labels: Labels,
    open: Queue<Queued>,
    bucket: Vec<Queued>,
    parents: [Label; BATCH],
    improved: [(State, Label); 4 * BATCH],
    pub expanded: u64,
    pub generated: u64,
}

impl Side {
    /// `memory` must have no limit.
    pub fn new(graph: &Graph, root: State, memory: &Arc<Memory>) -> Self {
        let mut side = Self {
            labels: Labels {
                is_set: vec![0; MAX_STATES / 64],
                labels: Block::dirty(memory, MAX_STATES).expect(FITS),
            },
            parents: [Label(0); BATCH],
            improved: [(root, Label(0)); 4 * BATCH],
            open: Queue::new(memory, QUEUE_BYTES),
            bucket: Vec::new(),
            expanded: 0,
            generated: 0,
        };
        side.labels
            .set(graph.rank(root), Label(NO_DIRECTION.into()));
        side.open.push(&[root.0, 0]).expect(FITS);
        side
    }

    /// Every state that costs less is expanded, with its last label.
    pub fn least_cost(&mut self) -> Option<u32> {
        self.open.least_key().expect(FITS)
    }

    /// Expands the states that are queued at the least `cost`, and reports each state, with its label,
    /// to which that opens a cheaper or shorter way.
    #[inline(always)]
    pub fn expand(&mut self, graph: &Graph, cost: u32, mut report: impl FnMut(State, Label)) {
        self.open.take_all_least(cost, &mut self.bucket);
        let (labels, parents, improved) = (&mut self.labels, &mut self.parents, &mut self.improved);
        for batch in self.bucket.chunks(BATCH) {
            let (mut moves, mut count) = (MoveList::new(), 0);

            for (number, (&[state, _], parent)) in batch.iter().zip(&mut *parents).enumerate() {
                *parent = labels.get(graph.rank(State(state)));
                // A state that was queued again at a lower cost has been expanded already.
                let is_due = parent.cost() == cost;
                moves.push(
                    number,
                    graph.onward(State(state), parent.last()) * u8::from(is_due),
                );
                self.expanded += u64::from(is_due);
            }
            for &entry in &*moves.entries() {
                let (number, direction) = MoveList::split(entry);
                let (next, price) = graph.step(State(batch[number][0]), direction);
                let offer = parents[number].then(price, direction);
                let (rank, known) = (graph.rank(next), labels.get(graph.rank(next)));
                // Writing each and keeping only some saves a branch that cannot be predicted.
                improved[count % (4 * BATCH)] = (next, offer);
                count += usize::from(offer.0 | 7 < known.0);
                labels.set(rank, offer.min(known));
            }
            for &(state, label) in &improved[..count] {
                self.open.push(&[state.0, label.cost()]).expect(FITS);
                report(state, label);
            }
            self.generated += moves.entries().len() as u64;
        }
    }
}
