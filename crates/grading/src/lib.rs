//! From one answer to its verdict, and from what a class handed in to its marks.

pub mod answer;
pub mod judge;

#[cfg(feature = "marking")]
pub mod answers;
#[cfg(feature = "marking")]
mod assignment;
#[cfg(feature = "marking")]
pub mod marks;
#[cfg(feature = "marking")]
pub mod pipeline;
#[cfg(feature = "marking")]
pub mod programs;
#[cfg(feature = "marking")]
pub mod roster;
#[cfg(feature = "marking")]
pub mod shrink;
#[cfg(feature = "marking")]
pub mod sites;
#[cfg(feature = "marking")]
pub mod submissions;
#[cfg(feature = "marking")]
pub mod task;

#[cfg(feature = "marking")]
pub use assignment::{Assignment, Wanted};
