//! Marks in the forms that course sites take.

mod blackboard;
mod brightspace;
mod canvas;
mod export;
mod file;
mod gradebook;
pub mod gradescope;
mod moodle;
mod site;
mod uploads;

pub use gradebook::Gradebook;
pub use site::Site;
pub use uploads::Uploads;
