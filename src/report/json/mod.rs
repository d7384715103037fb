//! Results and verdicts for programs, as described by the files in `schemas/`.
//!
//! Each entry and each verdict has a line of its own, so that the files diff well.

mod buffer;
mod results;
mod verdicts;

pub use results::{write_results, write_solution};
pub use verdicts::write_verdicts;

/// Rises when a field is removed or changes its meaning, but not when one is added.
const FORMAT_VERSION: u32 = 1;
