//! What goes to the terminal. Styles are dropped on a pipe and under `NO_COLOR`.

mod interrupt;
mod print;
mod progress;

pub use interrupt::{catch_interrupts, is_interrupted, survive_file_size_limit};
pub use print::*;
pub use progress::{Progress, Searches};
