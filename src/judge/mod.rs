//! From answers and transcripts to verdicts.

mod answer;
mod cause;
pub mod class;
mod credit;
mod detail;
mod mistaken;
mod output;
mod question;
mod reading;
#[cfg(test)]
mod tests;
pub mod transcript;
mod verdict;
mod walk;

pub use answer::{CheaperThanLeast, Rules, judge_answer};
pub use credit::Credit;
pub use output::judge_output;
pub use question::{Paper, Question};
pub use reading::{Answer, Mover, whole_number};
pub use verdict::{Difference, Evidence, Judgement, Verdict};
