//! Task files: how an assignment gives a puzzle to a program, and what it wants back.

mod built_in;
mod call;
mod command;
mod definition;
mod entries;
mod example;
mod file;
mod input;
mod parse;
mod placeholder;
mod shell;
#[cfg(test)]
mod tests;

pub use built_in::{built_in, built_in_files, built_in_names};
pub use call::CALL_END;
pub use command::CommandLine;
pub use definition::Task;
pub use file::{Contents, TaskFile, is_built_in, load};
pub use input::Invocation;
pub use shell::is_shell;
