//! The set that a class was given, or the folder with a set for each student.

mod owners;
mod parts;
mod sets;
mod solutions;

pub use sets::Assignment;
pub use solutions::Wanted;
