//! Tables of answers: a row for each answer, a row for each student, or a column for each student.

mod columns;
mod layout;
mod rows;
mod students;
mod time;

pub use columns::{Declared, Unsettled};
pub use rows::AnswerTable;
