//! The job of `check` and `grade`: what a class handed in, to its marks.

pub mod answers;
mod assignment;
pub mod marks;
pub mod programs;
pub mod roster;
pub mod sites;
pub mod submissions;
pub mod task;

pub use assignment::Assignment;
