//! Marking, from what a class handed in to the files of its marks. `check`, `grade` and `test` differ
//! only in their [`Marker`], and all that touches a terminal is left to a [`Host`].

mod class;
mod decisions;
mod judging;
mod marker;
mod marking;
mod rubric;
mod setup;
#[cfg(test)]
pub(crate) mod tests;

pub use marker::{Assigned, Command, Graded, Host, Marker, Waiting};
pub use marking::{Marking, Mode, Outcome, Request};
pub use rubric::Rubric;
pub use setup::Setup;
