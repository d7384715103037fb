//! Who is in the class.

mod columns;
mod identity;
mod list;
mod matching;
mod name;
#[cfg(test)]
mod tests;

pub use columns::{IdentityColumns, column_named};
pub use identity::{Identity, make_names_unique, tell_apart};
pub use list::{read_class_list, read_roster};
pub use matching::{Match, Roster, group};
pub use name::{NameKey, tidy};
