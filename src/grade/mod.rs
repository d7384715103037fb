//! Builds and runs students' programs, and judges what they print.

mod class;
mod command;
#[cfg_attr(
    not(target_os = "linux"),
    expect(dead_code, reason = "only Linux has every guard")
)]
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
