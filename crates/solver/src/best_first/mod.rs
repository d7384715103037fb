//! Best-first search: A* from one end, or BAE* from both.
//!
//! BAE* orders each side by `2g + h(ahead) − h(behind)`. With consistent estimates that is Dijkstra's
//! algorithm from both ends on reduced prices. Half the sum of a board's two keys is the cost of the
//! path through it, and half the sum of the two least keys bounds every path not yet found.
//!
//! The blank changes its colour on a chequered board with each move. Only boards on which it has the goal's
//! colour are remembered, since every move begins or ends on one.
//!
//! Nodes are expanded in batches, a step at a time for the whole batch, so that cache misses
//! overlap. A board that a batch expands too early is expanded again when it turns up cheaper.
//!
//! A long search is split by the boards' hashes into lanes, which work in rounds. Within a round no lane
//! sees another, and between rounds they swap mail, so the path does not depend on which thread runs which.

mod admit;
mod estimates;
mod expand;
mod lane;
mod node;
mod overlaps;
mod parents;
mod portfolio;
mod reached;
mod rounds;
mod search;

pub use portfolio::{Method, Portfolio};
