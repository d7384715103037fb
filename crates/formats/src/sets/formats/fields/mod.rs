//! Any plain text, read as words whose order the user declares.

mod cells;
mod fitting;
mod layout;
mod reader;
mod words;

pub use fitting::{Fit, fits, read_square};
pub use layout::{Field, Layout};
pub use reader::read;
pub use words::is_prose;
