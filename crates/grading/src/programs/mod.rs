//! Builds and runs programs as a task says, and judges what they print.

mod batch;
mod class;
mod copies;
mod diagnosis;
mod failure;
mod functions;
mod journal;
mod layout;
mod own;
mod preview;
mod recipe;
mod runner;
mod scratch;
mod student;
mod tokens;
mod tools;
mod verdicts;

pub use class::{Candidate, candidates, grade_all};
pub use diagnosis::diagnose;
pub use journal::Journal;
pub use own::OwnProgram;
pub use preview::{preview, sample};
pub use recipe::Recipe;
pub use scratch::Scratch;
pub use student::{Graded, Grader};
pub use tools::Tools;
