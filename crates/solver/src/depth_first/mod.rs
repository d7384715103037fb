//! Iterative deepening, which needs almost no memory.
//!
//! With nearly equal prices this is IDA* with move pruning, on all idle cores. Its path is the
//! cheapest that comes first in move order, whatever the databases.
//! With other prices IDA* would gain only a few nodes an iteration, so thresholds are chosen by budgeted
//! tree search (IBEX) instead.

mod context;
mod deepening;
mod expand;
mod group_state;
mod look_up;
mod memo;
mod node;
mod probe;
mod pruning;
mod transpositions;
mod tree;

pub use deepening::{Setup, search};
pub use pruning::Pruning;
