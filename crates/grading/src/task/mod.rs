//! Task files: how an assignment gives a puzzle to a program, and what it wants back.

mod command;
mod definition;
mod entries;
mod input;
mod load;
mod placeholder;
mod shell;
#[cfg(test)]
mod tests;

pub use command::CommandLine;
pub use definition::Task;
pub use input::Invocation;
pub use load::{built_in, built_in_names, load};
pub use shell::is_shell;
