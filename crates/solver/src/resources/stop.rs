//! Why work ended before it had an answer.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The search has cost as much as larger pattern databases would.
    Budget,
    Time,
    Nodes,
    Memory,
    Interrupted,
}
