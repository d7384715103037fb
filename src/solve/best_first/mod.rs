//! Best-first search: A* from the start, or BAE* from both ends.
//!
//! BAE* orders each side by `2g + h(ahead) − h(behind)`. With consistent estimates that is Dijkstra's
//! algorithm from both ends on reduced prices. Each board that is generated is looked up among those
//! that the other side has expanded, so half the sum of the two least keys bounds every path not yet found.
//!
//! Nodes are expanded in batches, a step at a time for the whole batch, so that cache misses
//! overlap. A board that a batch expands too early is expanded again when it turns up cheaper.

mod closed;
mod expand;
mod node;
mod race;
mod search;
mod split;

pub use race::Race;
