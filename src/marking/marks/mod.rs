//! A class's marks, which `check` and `grade` write in the same ways.

mod feedback;
mod folder;
mod json;
mod junit;
mod points;
mod prepared;
mod spread;
mod tables;

pub use feedback::Feedback;
pub use folder::{MarksFolder, Writer};
pub use junit::write_junit;
pub use prepared::Prepared;
pub use spread::{Spread, Tally};
pub use tables::{write_gradebook, write_verdicts};

pub use points::{Mark, Marks, Student, Timing, Total, rounded, written};
