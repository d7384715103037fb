//! A class's files of answers: whose each answer is, and which entry it is for. Both follow from the
//! files, the order and the boards, and never from the key.

mod agreement;
mod class;
mod entries;
mod file;
mod find;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod labels;
mod marker;
mod order;
mod sheet;
mod table;
#[cfg(test)]
mod tests;

pub use marker::AnswerMarker;
