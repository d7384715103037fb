//! Turns a puzzle on which a program fails into the smallest that can be found on which it fails alike.

mod case;
mod positions;
mod prices;
mod search;
#[cfg(test)]
mod tests;

pub use case::Case;
pub use search::{Program, Shrunk, shrink};
