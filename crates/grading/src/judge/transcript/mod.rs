//! Compares what a student's game printed on a pipe with what its task describes.

mod compare;
mod game;
mod lines;
pub mod template;
mod terminal;
#[cfg(test)]
mod tests;

pub use compare::Transcript;
pub use game::Game;
