//! Optimal solutions and grading for sliding-tile puzzles in which each tile has its own price.

mod batch;
mod cli;
mod game;
mod generate;
mod grade;
mod input;
mod judge;
mod puzzle;
mod report;
mod solve;

#[doc(hidden)]
pub use cli::command_line;
#[cfg(fuzzing)]
pub use input::fuzz;
