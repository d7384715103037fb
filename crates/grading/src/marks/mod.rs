//! A class's marks, which `check`, `grade` and `test` keep and write in the same ways.

mod earlier;
mod feedback;
mod folder;
mod json;
mod junit;
mod ledger;
mod merge;
mod overrides;
mod points;
mod prepared;
mod review;
mod spread;
mod store;
mod student;
mod tables;

pub use feedback::Feedback;
pub use folder::{Contents, MarksFolder, SetAside};
pub use ledger::Ledger;
pub use overrides::EXTENSION;
pub use points::{Mark, Marks, Total, rounded, written};
pub use prepared::Prepared;
pub use spread::{Spread, Tally};
pub use store::{Judging, Settings, read_store};
pub use student::{Award, Basis, Override, Overrides, Student, Timing};
pub use tables::{TIMINGS_CSV, VERDICT_COLUMNS, VERDICTS_CSV};
