//! What a student's text says. Reading sees the boards and the prices, and never the key.

mod attempt;
mod boards;
mod declared;
mod form;
mod line;
mod moves;
mod reader;
mod stated;
mod statement;
mod text;
mod undeclared;
mod words;

pub use attempt::Attempt;
pub use form::{Accept, AnswerForm, Heuristic, Notation, Pattern, Quantity, SearchKind, Several};
pub use moves::{Mover, Moves};
pub use reader::Reader;
pub use stated::Stated;
pub use statement::{Answer, Statement};
pub use text::{is_comment, is_placeholder, tidy, without_bullet};
pub use undeclared::NOT_ALONE;
pub use words::is_claim;
