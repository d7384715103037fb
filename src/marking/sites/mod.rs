//! Marks in the forms that course sites take.

pub mod canvas;
pub mod gradescope;
