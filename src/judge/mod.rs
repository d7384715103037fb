//! From answers and transcripts to verdicts.

mod credit;
mod question;
pub mod transcript;
mod verdict;

pub use credit::Credit;
pub use question::{Paper, Question};
pub use verdict::{Difference, Evidence, Judgement, Verdict};
