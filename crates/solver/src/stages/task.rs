//! What the stages of a search work with.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use tiles::Shape;

use crate::depth_first::Pruning;
use crate::goal_class::GoalClass;
use crate::pdb::{Cache, Store};
use crate::problem::Problem;
use crate::resources::{Clock, Cores, Memory};

/// A split search takes about 15% longer on one thread, and a second copy of its nodes while they are dealt out.
const SPLIT_AFTER: u64 = 2_000_000;
const ROOM_TO_SPLIT: usize = 1 << 30;
/// So many take about as long as the first beams.
const GLANCE_NODES: u64 = 16_000;

/// By shape and range of prices.
type Prunings = FxHashMap<(Shape, (u32, u32)), Arc<Pruning>>;

/// What all the searches of a solver share.
pub struct Shared {
    pub memory: Arc<Memory>,
    pub store: Store,
    pub prunings: Mutex<Prunings>,
    pub cores: Cores,
    pub jobs: usize,
    /// Tests raise this from 1, to reach the measuring of groups on boards that a plain search can check.
    pub measuring_speedup: u64,
    /// The nodes that a problem takes before its searches are split among threads. Tests lower it.
    pub split_after: u64,
    /// The nodes of a search that comes before any beam. Tests lower it, to reach the beams on small boards.
    pub glance_nodes: u64,
}

impl Shared {
    pub fn new(allowance: usize, jobs: usize, cache: Option<Cache>) -> Self {
        let memory = Memory::new(allowance);
        Self {
            store: Store::new(&memory, cache),
            memory,
            prunings: Mutex::default(),
            cores: Cores::new(jobs),
            jobs,
            measuring_speedup: 1,
            glance_nodes: GLANCE_NODES,
            split_after: if allowance >= ROOM_TO_SPLIT {
                SPLIT_AFTER
            } else {
                u64::MAX
            },
        }
    }
}

/// One problem to search.
pub struct Task<'a> {
    pub shared: &'a Shared,
    pub problem: &'a Problem,
    pub class: &'a GoalClass,
    pub clock: &'a Clock<'a>,
    /// Whether no other entry is using memory, so that waiting would not help.
    pub is_alone: bool,
}
