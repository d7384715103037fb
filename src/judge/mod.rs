//! From answers and transcripts to verdicts.

pub mod answer;
mod cause;
mod credit;
pub mod detail;
mod mistaken;
mod output;
mod question;
mod replay;
#[cfg(test)]
mod tests;
pub mod transcript;
mod verdict;

pub use answer::{CheaperThanLeast, Rules, judge_answer};
pub use credit::Credit;
pub use output::judge_output;
pub use question::{ProblemSet, Question};
pub use verdict::{Difference, Evidence, Judgement, Response, Verdict};
