//! Good paths and proved lower bounds, for solvable puzzles that are too hard to solve exactly.

mod anytime;
mod beam;
mod bound;
mod construct;
mod grid;
mod guide;
mod route;
mod sweep;
#[cfg(test)]
mod tests;
mod weights;
mod windows;

/// What the program that fits the guide's weights needs.
pub mod fitting {
    pub use super::beam::{Beam, Layer, Limits};
    pub use super::grid::Grid;
    pub use super::guide::{Guide, length, tiles_in};
    pub use super::weights::*;
    pub use crate::resources::Clock;
}

pub use anytime::Improver;
pub use bound::lower_bound;
