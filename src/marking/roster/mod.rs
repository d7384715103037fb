//! Who is in the class.

mod identity;
mod list;
mod matching;
mod name;
#[cfg(test)]
mod tests;

pub use identity::{Identity, tell_apart};
pub use list::read_roster;
pub use matching::{Match, Roster, group};
pub use name::{NameKey, tidy};
