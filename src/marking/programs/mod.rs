//! Builds and runs students' programs, and judges what they print.

mod class;
mod command;
mod failure;
mod functions;
mod journal;
mod layout;
mod recipe;
mod scratch;
mod student;
mod tokens;
mod verdicts;

pub use class::{Candidate, grade_all};
pub use command::CommandLine;
pub use journal::Journal;
pub use recipe::Recipe;
pub use scratch::Scratch;
pub use student::{Graded, Grader};
