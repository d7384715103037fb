//! Good paths and proved lower bounds, for solvable puzzles that are too hard to solve exactly.

mod anytime;
mod beam;
mod bound;
mod construct;
mod grid;
mod guide;
mod route;
mod single;
mod sweep;
#[cfg(test)]
mod tests;
mod trail;
mod windows;

pub use anytime::improve;
pub use bound::lower_bound;
pub use construct::first_path;
pub use single::{beam_bytes, beam_path};
