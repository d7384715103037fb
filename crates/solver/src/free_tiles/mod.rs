//! Puzzles with many tiles that cost nothing.
//!
//! A search would drown in their arrangements, which all cost the same. So it first treats them as
//! interchangeable, which gives a lower bound, and then tries to sort them with free moves along
//! the path that it found. If that works the path is optimal. If not, the tile that was hardest to
//! sort gets its identity back, and the search runs again.

mod cycles;
mod relaxation;
mod repair;
mod shorten;

pub use relaxation::solve;
