//! What all the threads of one search share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::memo::Memo;
use crate::heuristic::{Heuristic, Slides};
use crate::problem::Problem;
use crate::resources::{Clock, Memory, Stop};
use crate::space::Moves;

pub struct Context<'a, C> {
    pub problem: &'a Problem,
    pub heuristics: &'a [Heuristic<'a>],
    /// Of each heuristic.
    pub slides: Vec<Slides>,
    pub moves: Moves,
    /// What a move adds to the cost so far plus the priced Manhattan distance: by tile, and then by crossing.
    pub detour_costs: Vec<u32>,
    pub has_bit_databases: bool,
    /// Those that no walk is using.
    pub memos: Mutex<Vec<Box<Memo<'a>>>>,
    pub goal: C,
    pub memory: &'a Arc<Memory>,
    pub clock: &'a Clock<'a>,
    pub expanded: AtomicU64,
    pub generated: AtomicU64,
    /// The count of generated nodes at which the present walk ends.
    pub last_node: AtomicU64,
}

impl<C> Context<'_, C> {
    pub fn count(&self, [expanded, generated]: [u64; 2]) {
        self.expanded.fetch_add(expanded, Relaxed);
        self.generated.fetch_add(generated, Relaxed);
        self.clock.count(expanded);
    }

    pub fn check(&self) -> Result<(), Stop> {
        if self.generated.load(Relaxed) >= self.last_node.load(Relaxed) {
            return Err(Stop::Budget);
        }
        self.clock.check_nodes()?;
        self.clock.check()
    }
}
