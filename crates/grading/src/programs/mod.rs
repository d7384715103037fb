//! Builds and runs programs as a task says, and judges what they print.

mod batch;
mod build;
mod calls;
mod copies;
mod diagnosis;
mod failure;
mod journal;
mod layout;
mod marker;
mod own;
mod preview;
mod recipe;
mod runner;
mod scratch;
mod student;
mod tokens;
mod tools;
mod verdicts;

pub use marker::ProgramMarker;
pub use own::OwnProgram;
