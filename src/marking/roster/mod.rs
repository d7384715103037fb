//! Who is in the class.

mod identity;
mod list;

pub use identity::Identity;
pub use list::read_roster;
