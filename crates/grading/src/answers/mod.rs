//! A class's files of answers: whose each answer is, and which entry it is for. Both follow from the
//! files, the order and the boards, and never from the key.

mod agreement;
mod class;
mod damage;
mod entries;
mod file;
mod find;
#[cfg(test)]
mod fuzz;
mod ids;
mod marking;
mod submission;
mod table;
mod text;

pub use class::{Class, Work};
pub use entries::Entries;
pub use find::Found;
