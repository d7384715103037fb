//! Builds and runs students' programs, and judges what they print.

mod class;
mod command;
mod contain;
mod failure;
mod functions;
pub mod intake;
mod journal;
mod layout;
mod recipe;
mod ruling;
mod scratch;
mod student;
mod task;
mod tokens;

pub use class::{Candidate, grade_all};
pub use command::CommandLine;
pub use contain::{Limits, Sandbox};
pub use journal::Journal;
pub use recipe::Recipe;
pub use scratch::Scratch;
pub use student::{Graded, Grader};
pub use task::Task;
