//! What a student's text says. Reading sees the boards and the prices, and never the key.

mod attempt;
mod boards;
mod cells;
mod claim;
mod declared;
mod figures;
mod form;
mod languages;
mod line;
mod moves;
mod reader;
mod runs;
mod statement;
mod text;
mod undeclared;

pub use attempt::Attempt;
pub use claim::{contradicts, is_claim};
pub use figures::Stated;
pub use form::{Accept, AnswerForm};
pub use line::Line;
pub use moves::{Mover, Moves};
pub use reader::Reader;
pub use statement::{Answer, Statement};
pub use text::{tidy, without_bullet};
