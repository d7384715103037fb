//! Dijkstra's algorithm over a flat array of every state, for boards of up to 9 cells. It runs from both
//! ends, or from the goal alone where many starts share that run. Both ways give the same path.

mod graph;
mod search;
mod side;

pub use graph::MAX_CELLS;
pub use search::{BYTES, Dijkstra};
