//! The job of `check`, `grade` and `test`: what a class handed in, to its marks.

pub mod answers;
mod assignment;
pub mod marks;
pub mod programs;
pub mod roster;
pub mod shrink;
pub mod sites;
pub mod submissions;
pub mod task;

pub use assignment::Assignment;
