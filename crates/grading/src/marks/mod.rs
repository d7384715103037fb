//! A class's marks, which `check`, `grade` and `test` keep and write in the same ways.

mod feedback;
mod folder;
mod inputs;
mod json;
mod junit;
mod merge;
mod migration;
mod overrides;
mod overrides_file;
mod points;
mod prepared;
mod review;
mod settings;
mod spread;
mod store;
mod student;
mod tables;
mod work;

pub use feedback::Feedback;
pub(crate) use folder::{Contents, MarksFolder};
pub(crate) use inputs::InputCopies;
pub(crate) use merge::{locate, merge};
pub(crate) use migration::is_about_the_set;
pub(crate) use overrides::audit;
pub use overrides::{Award, Basis, EVERYONE, Override, Overrides};
pub(crate) use overrides_file::{Decision, OverridesFile};
pub use points::{Mark, Marks, Part, Total, rounded, written};
pub use prepared::Prepared;
pub(crate) use settings::columns_or;
pub use settings::{Means, Settings};
pub use spread::{Spread, Tally};
pub use store::puzzles_in;
pub(crate) use store::{Heading, Ledger, fingerprint};
pub use student::{Record, Student, Timing};
pub use tables::{TIMING_COLUMNS, TIMINGS_CSV, VERDICT_COLUMNS, VERDICTS_CSV};
pub use work::Receipt;
